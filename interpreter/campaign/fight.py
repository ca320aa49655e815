"""A campaign's fight: a `Fight` that draws on the campaign's characters, and gives them back at its end."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from ..documents.saving import save
from ..errors import RulesError
from ..inputs.arguments import Inputs, Supplied, as_logged, new_seed, read_inputs, seed_after
from ..inputs.asking import Asking
from ..inputs.encounter import Encounter
from ..paths import cache_file, reference_to
from ..play.fight import Fight, fight_in, make_move
from ..play.live_fight import LiveFight
from ..play.notes import carried
from ..play.results import Resolution
from ..play.rulings import Ruling
from ..play.saved.sheets import Misfit, mend, write_back
from ..play.saved.state import CharacterRecord, ConditionRecord, FightRecord, SheetRecord, StoredState
from ..play.store import LogEntry, Reply, only_notes
from ..ruleset import Ruleset
from ..spelling import find
from .characters import Characters, carrying_advice, with_advice
from .store import CampaignStore


class CampaignFight(Fight):
    store: CampaignStore

    @property
    def is_under_way(self) -> bool:
        return self.store.state()["fight"] is not None

    @property
    def number(self) -> int:
        """Of the latest fight, counting from 1."""
        return self.store.state()["fights"]

    def keep_unfinished(self, answers: Sequence[Sequence[str | None]]) -> None:
        """The answers of a move that is still asking. They are no command, so they wait in the cache."""
        file = cache_file("answers", self.store.folder.path)
        with suppress(RulesError, OSError):
            if answers:
                save(file, json.dumps([self.store.state(), answers]).encode(), replace=True)
            else:
                file.unlink(missing_ok=True)

    def unfinished_answers(self) -> list[Any]:
        """None are given back if the fight has changed since."""
        with suppress(OSError, ValueError, TypeError):
            state, answers = json.loads(cache_file("answers", self.store.folder.path).read_bytes())
            return list(answers) if state == self.store.state() else []
        return []

    def live(self, state: StoredState | None = None) -> LiveFight:
        try:
            return super().live(state)
        except Misfit as error:
            raise with_advice(error, "fight") from None

    def begin(
        self, encounter: Encounter, rules: Ruleset, inputs: Inputs | None, supplied: Supplied, *, starts: bool
    ) -> Reply:
        """Unless it `starts`, no die is rolled, and the first side are the players if nobody else is."""

        def command(state: StoredState, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            if state["fight"]:
                raise RulesError("A fight is under way already. Close it first: rulewright fight end")
            seed = state["seed"] if supplied.get("seed") is None else new_seed(supplied["seed"])
            planned, characters = encounter.given(read_inputs(inputs)), Characters(rules.program, state)
            live = LiveFight.new(rules, planned, seed, characters)
            if not starts and planned.players.is_null and not live.players():
                live = LiveFight.new(rules, planned.with_sides({}, live.world.sides[:1]), seed, characters)
            live.record["ruleset"] = reference_to(rules.path, self.store.folder.path)
            live.record["notes"] |= carried(
                state["notes"], [who.name for who in live.world.everyone if who.is_character], 0
            )
            state["fights"], state["seed"] = state["fights"] + 1, seed_after(seed)
            result = make_move(state, live, LiveFight.start if starts else bool, supplied, asking)
            return result, {
                "command": "start",
                "encounter": encounter.name,
                "inputs": as_logged(inputs),
                "round": None,
            }

        return self.store.run(command, supplied, in_fight=True)

    def _set(self, name: str, ruling: Ruling, supplied: Supplied) -> Reply:
        """It also mends a sheet, or the scene, that no longer fits the rules."""

        def mending(state: StoredState, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            record, fields = fight_in(state), read_inputs(ruling.fields)
            program, own = self.store.rules_of_fight(record).program, find(name, record["combatants"])
            if own:
                mend(program, record["combatants"][own], fields, ruling.remove)
            else:
                scene: SheetRecord = {"like": "", "fields": record["scene"], "conditions": []}
                mend(replace(program, sheet=program.scene), scene, fields, ruling.remove)
            result = only_notes(state, f"The sheet of {own} is changed." if own else "The scene is changed.")
            try:
                result = replace(result, status=self.live(state).status())
            except Misfit as error:
                result.warnings.append(str(error))
            return result, ruling.as_entry(name) | {"round": record["round"]}

        try:
            return super()._set(name, ruling, supplied)
        except Misfit:
            if ruling.apply or not find(name, [*fight_in(self.store.state())["combatants"], "scene"]):
                raise
        return self.store.run(mending, supplied, in_fight=True)

    def end(self, **supplied: Unpack[Supplied]) -> Reply:
        """Closes the fight, and writes the characters back to the campaign."""

        def command(state: StoredState, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            def work(live: LiveFight) -> None:
                if live.rounds and not live.rounds.is_over:
                    live.rounds.call_off()
                live.resolver.note(*write_back(records, live.world.present, record["combatants"]), closed)
                if live.resolver.program.game != record["game"]:
                    live.resolver.note(*carrying_advice({record["game"]: names} if names else {}))

            record = fight_in(state)
            records = state["characters"].setdefault(record["game"], {})
            names = [
                name
                for name, one in record["combatants"].items()
                if one["character"] == name and (one["takes_part"] or one["is_removed"])
            ]
            closed = "The fight is closed." + (f" Written back: {', '.join(names)}." if names else "")
            try:
                live = self.live(state)
            except Misfit:
                result = only_notes(state, closed, _write_back_as_stored(records, record, names))
            else:
                result = make_move(state, live, work, supplied, asking)
            state["fight"], state["seed"] = None, seed_after(state["seed"])
            state["notes"] |= carried(record["notes"], names, record["round"])
            return result, {"command": "end", "round": record["round"]}

        return self.store.run(command, supplied, in_fight=True)


def _write_back_as_stored(records: dict[str, CharacterRecord], fight: FightRecord, names: list[str]) -> str:
    for name in names:
        record = fight["combatants"][name]
        conditions: list[ConditionRecord] = [
            {**one, "waits": False} for one in record["conditions"] if one["of"] in (None, *names)
        ]
        records[name] = {
            "like": record["like"],
            "fields": record["fields"],
            "conditions": conditions,
            "absent": False,
        }
    return "It no longer fits the rules, so nothing was done that they do at a fight's end: look over the conditions."
