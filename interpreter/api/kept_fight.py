"""The fight that a campaign keeps: each move is made on a `Fight`, and stored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from ..errors import RulesError
from ..paths import reference_to
from ..rounds.encounter import Encounter
from ..rounds.loop import Rounds
from ..spelling import find
from ..store.database import transaction
from ..store.records import Document, Misfit, mend, write_back
from ..world.asking import Asking
from .arguments import Inputs, Supplied, new_seed, read_inputs
from .characters import Characters, carrying_advice, with_advice
from .fight import Fight
from .keeping import Keeper, only_notes
from .moves import LogEntry, Moves, Reply, Work, as_logged
from .notes import carried
from .referee import Ruling
from .results import Resolution
from .ruleset import Ruleset
from .stage import Stage
from .status import Status

NO_FIGHT = "There is no fight under way. Start one: rulewright fight start ENCOUNTER"


class KeptFight(Moves):
    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper

    def _record(self, state: Document) -> Document:
        if not state["fight"]:
            raise RulesError(NO_FIGHT)
        record: Document = state["fight"]
        return record

    def resumed(self, state: Document) -> Fight:
        rules = self.keeper.rules_of(self._record(state))
        try:
            return Fight.resumed(rules, state["fight"], state["seed"], Characters(rules.program, state))
        except Misfit as error:
            raise with_advice(error, "fight") from None

    def status(self) -> Status:
        return self.snapshot().status()

    def snapshot(self) -> Fight:
        """A copy in memory, for its sheets and odds. Moves on it are not kept."""
        return self.resumed(self.keeper.state())

    def _moved(self, state: Document, fight: Fight, result: Resolution) -> Resolution:
        # A character's own record comes along, for whatever it holds that the rules have lost.
        records = state["characters"].get(fight.about["game"], {})
        brought = {
            who.name: records[who.name]
            for who in fight.stage.world.cast
            if who.is_character and who.name in records
        }
        fight.about = fight.about | {"combatants": brought | fight.about.get("combatants", {})}
        state["fight"], state["seed"] = fight.record(), fight.seed
        return replace(result, status=fight.status())

    def make(self, entry: LogEntry, work: Work, supplied: Supplied) -> Reply:
        def command(state: Document, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            fight = self.resumed(state)
            began_in = {"round": fight.stage.world.this_round}
            move = fight.or_starting(work) if entry["command"] in ("play", "next", "auto") else work
            return self._moved(state, fight, fight.run(move, supplied, asking)), entry | began_in

        return self.keeper.keep(command, supplied, in_fight=True)

    def begin(
        self,
        encounter: Encounter,
        rules: Ruleset,
        inputs: Inputs | None,
        supplied: Supplied,
        *,
        for_play: bool = False,
    ) -> Reply:
        def command(state: Document, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            if state["fight"]:
                raise RulesError("A fight is under way already. Close it first: rulewright fight end")
            seed = state["seed"] if supplied.get("seed") is None else new_seed(supplied["seed"])
            fight = Fight.of(
                rules, encounter.given(read_inputs(inputs)), seed, Characters(rules.program, state)
            )
            characters = [who.name for who in fight.stage.world.everyone if who.is_character]
            fight.about |= {
                "ruleset": reference_to(rules.path, self.keeper.folder.path),
                "game": rules.program.game,
                "notes": carried(state.get("notes", {}), characters, 0),
            }
            state["fights"] += 1
            entry = {
                "command": "start",
                "encounter": encounter.name,
                "inputs": as_logged(inputs),
                "round": None,
            }
            if for_play:
                fight.spread_blows()
                return self._moved(state, fight, only_notes(state)), entry
            return self._moved(state, fight, fight.run(fight.starting, supplied, asking)), entry

        return self.keeper.keep(command, supplied, in_fight=True)

    def rule(self, name: str, ruling: Ruling, supplied: Supplied) -> Reply:
        def mending(state: Document, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            record = self._record(state)
            program, own = self.keeper.rules_of(record).program, find(name, record["combatants"])
            if own:
                mend(program, record["combatants"][own], read_inputs(ruling.fields), ruling.remove)
            else:
                scene = {"fields": record.setdefault("scene", {}), "conditions": []}
                mend(replace(program, sheet=program.scene), scene, read_inputs(ruling.fields), ruling.remove)
            result = only_notes(state, f"The sheet of {own} is changed." if own else "The scene is changed.")
            try:
                result = replace(result, status=self.resumed(state).status())
            except Misfit as error:
                result.warnings.append(str(error))
            return result, ruling.as_entry(name) | {"round": record["round"]}

        try:
            return super().rule(name, ruling, supplied)
        except Misfit:
            if ruling.apply or not find(name, [*self._record(self.keeper.state())["combatants"], "scene"]):
                raise
        return self.keeper.keep(mending, supplied, in_fight=True)

    def end(self, **supplied: Unpack[Supplied]) -> Reply:
        """Closes the fight, and writes the characters back to the campaign."""

        def command(state: Document, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            def work(stage: Stage, rounds: Rounds | None) -> None:
                if rounds and not rounds.is_over:
                    rounds.call_off()
                stage.note(*write_back(records, stage.world.cast, record["combatants"]), closed)
                if stage.program.game != record["game"]:
                    stage.note(*carrying_advice({record["game"]: kept} if kept else {}))

            record = self._record(state)
            records = state["characters"].setdefault(record["game"], {})
            kept = [
                name
                for name, one in record["combatants"].items()
                if one["character"] == name and one["takes_part"]
            ]
            closed = "The fight is closed." + (f" Written back: {', '.join(kept)}." if kept else "")
            try:
                fight = self.resumed(state)
            except Misfit:
                result = only_notes(state, closed, _write_back_as_stored(records, record, kept))
            else:
                result = self._moved(state, fight, fight.run(work, supplied, asking))
            state["fight"] = None
            state["notes"] = {
                **state.get("notes", {}),
                **carried(record.get("notes", {}), kept, record["round"]),
            }
            return result, {"command": "end", "round": record["round"]}

        return self.keeper.keep(command, supplied, in_fight=True)

    def log(self) -> Sequence[Document]:
        """Of the latest fight."""
        with transaction(self.keeper.folder.path, writes=False) as store:
            if not store.state()["fights"]:
                raise RulesError(NO_FIGHT)
            return store.entries(store.state()["fights"])

    def undo(self) -> Document:
        """Takes back the campaign's last command, and returns its entry in the log."""
        with transaction(self.keeper.folder.path, writes=True) as store:
            return store.undo()

    def redo(self) -> Document:
        with transaction(self.keeper.folder.path, writes=True) as store:
            return store.redo()


def _write_back_as_stored(records: dict[str, Document], fight: Document, names: list[str]) -> str:
    for name in names:
        record = fight["combatants"][name]
        conditions = [one | {"waits": False} for one in record["conditions"] if one["of"] in (None, *names)]
        records[name] = {"like": record["like"], "fields": record["fields"], "conditions": conditions}
    return "It no longer fits the rules, so nothing was done that they do at a fight's end: look over the conditions."
