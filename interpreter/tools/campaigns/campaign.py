"""What a referee does to a campaign. Each method is one command, and one transaction."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ...api.results import Resolution
from ...api.ruleset import Ruleset, load
from ...api.scene import Scene, find_action, read_inputs
from ...errors import InputError, Place, RulesError
from ...model.program import Program
from ...paths import locate, reference_to
from ...read.nodes import Node
from ...run.encounter import Encounter
from ...run.fight import Fight
from ...spelling import find, loose, offer
from ...text import tidy
from .folder import Folder
from .live import fight_record, resume
from .records import Characters, write_back
from .referee import Ruling, overrule
from .status import fight_status, standing
from .store import FILE, Document, transaction

NO_FIGHT = "There is no fight under way. Start one: rulewright fight start ENCOUNTER"


class Played(NamedTuple):
    result: Resolution
    status: Document | None  # of the fight afterwards


@dataclass
class _Command:
    state: Document
    scene: Scene
    entry: Document
    played: Played = field(init=False)  # once it has been recorded

    @property
    def fight(self) -> Fight:
        assert self.scene.fight
        return self.scene.fight

    def note(self, *texts: str) -> None:
        for text in texts:
            self.scene.tracer.add("say", text=text)


class Campaign:
    """`table` holds what the table supplies to the next command: rolls, choices, a seed and an asker."""

    def __init__(self, folder: Folder, table: Mapping[str, Any] | None = None) -> None:
        self.folder = folder
        self.table = {"rolls": None, "choices": None, "seed": None, **(table or {})}

    def _state(self) -> Document:
        with transaction(self.folder.path, writes=False) as store:
            return store.state()

    def characters(self, program: Program) -> Characters:
        return Characters(program, self._state())

    def _rules_of(self, fight: Document) -> Ruleset:
        return load(locate(fight["ruleset"], self.folder.path, Place(str(self.folder.path / FILE))))

    def _scene(self, ruleset: Ruleset, state: Document) -> Scene:
        return Scene(ruleset.traced, Characters(ruleset.program, state))

    def _resumed(self, state: Document) -> Scene:
        if not state["fight"]:
            raise RulesError(NO_FIGHT)
        scene = self._scene(self._rules_of(state["fight"]), state)
        resume(scene, state["fight"])
        return scene

    @contextmanager
    def _command(self, entry: Document, ruleset: Ruleset | None = None) -> Iterator[_Command]:
        """With no ruleset, it is a move in the fight under way. Any error leaves the store as it was."""
        with transaction(self.folder.path, writes=True) as store:
            state = store.state()
            scene = self._scene(ruleset, state) if ruleset else self._resumed(state)
            seed = state["seed"] if self.table["seed"] is None else self.table["seed"]
            scene.begin(**self.table | {"seed": seed})
            command = _Command(state, scene, entry | {"round": scene.fight and scene.world.this_round})
            yield command
            result = scene.result(command.entry.get("action", ""))
            if scene.fight and state["fight"]:
                state["fight"] = fight_record(scene.fight, state["fight"])
            if scene.luck.rolls or self.table["seed"] is not None:
                state["seed"] = int(Random(f"after {seed}").random() * 10**9)
            store.record(result.as_dict() | command.entry, state, state["fights"] if scene.fight else None)
            command.played = Played(result, fight_status(scene.fight) if scene.fight else None)

    def use(self, ruleset: Ruleset) -> None:
        with transaction(self.folder.path, writes=True) as store:
            if store.state()["fight"]:
                raise RulesError(
                    "The rules can't be swapped during a fight. Finish it first: rulewright fight end"
                )
            self.folder.use(ruleset.path)

    def status(self) -> Document:
        ruleset, state = load(self.folder.ruleset_path), self._state()
        scene = self._scene(ruleset, state)
        games = {
            game: [name for name in records if not records[name].get("absent")]
            for game, records in state["characters"].items()
        }
        own = games.get(ruleset.program.game, [])
        scene.muster.add_sides({"party": [Node(name) for name in own]})
        found = standing(scene.world, scene.world.everyone)
        return {
            "folder": str(self.folder.path),
            "ruleset": ruleset.name,
            "game": ruleset.program.game,
            "fight": state["fight"] and {key: state["fight"][key] for key in ("name", "round")},
            "characters": found.pop("combatants"),
            "need_sheets": list(
                dict.fromkeys(name for names in games.values() for name in names if name not in own)
            ),
        } | found

    @contextmanager
    def _between_fights(self, entry: Document) -> Iterator[_Command]:
        with self._command(entry, load(self.folder.ruleset_path)) as command:
            command.scene.muster.copies_characters = False
            yield command
            scene, fight = command.scene, command.state["fight"]
            fighting = fight["combatants"] if fight and fight["game"] == scene.program.game else {}
            for who in scene.world.cast:
                if who.is_character and fighting.get(who.name, {}).get("character") == who.name:
                    cure = "Use 'fight do' or 'fight set', or close it with 'fight end'."
                    raise RulesError(f"{who.name} is in the fight. {cure}")
            command.note(*write_back(scene.program, command.state, scene.world.cast, {}))

    def add(self, name: str, fields: Mapping[str, str]) -> Played:
        with self._between_fights({"command": "add", "inputs": {"name": name, **fields}}) as command:
            scene, games = command.scene, command.state["characters"]
            name = (
                find(name, {known for records in games.values() for known in records}) or tidy(name).strip()
            )
            if not loose(name) or set(name) & set(".,="):
                raise InputError(f"'{name}' can't be a character's name. Use one without '.', ',' and '='.")
            if name in games.get(scene.program.game, {}):
                raise RulesError(
                    f"{name} has a sheet for this game already. Change it: rulewright campaign set {name} FIELD=VALUE"
                )
            sheet = scene.muster.sheet(read_inputs(fields))
            sheet.character = name
            scene.inputs[name] = scene.muster.enlist(sheet, name, "party", Node(name))
            scene.muster.ready()
            command.note(f"{name} joins the campaign.")
        return command.played

    def _character(self, command: _Command, name: str) -> str:
        known = command.state["characters"].get(command.scene.program.game, {})
        if found := find(name, known):
            return found
        raise InputError(f"There is no character called '{name}' in this game. {offer(name, known)}")

    def set_character(self, name: str, ruling: Ruling) -> Played:
        with self._between_fights(ruling.as_entry(name)) as command:
            (who,) = command.scene.muster.add_sides({"party": [Node(self._character(command, name))]})
            overrule(command.scene, who, ruling)
        return command.played

    def do_between_fights(self, action: str, inputs: Mapping[str, str]) -> Played:
        with self._between_fights({"command": "do", "inputs": dict(inputs)}) as command:
            self._do(command, action, inputs, copies=True)
        return command.played

    def _do(self, command: _Command, name: str, inputs: Mapping[str, str], *, copies: bool) -> None:
        action = find_action(command.scene.program, Node(name))
        command.entry["action"] = action.name
        command.scene.do(action, read_inputs(inputs), copies=copies)

    def start(self, encounter: Encounter, ruleset: Ruleset, inputs: Mapping[str, str]) -> Played:
        with self._command(
            {"command": "start", "encounter": encounter.name, "inputs": dict(inputs)}, ruleset
        ) as command:
            scene, state = command.scene, command.state
            if state["fight"]:
                raise RulesError("A fight is under way already. Close it first: rulewright fight end")
            scene.fight = Fight(scene.world)
            given = encounter.given(read_inputs(inputs)).deploy(scene.muster)
            scene.tracer.changes.meet_newcomers()
            state["fights"] += 1
            rules = {"ruleset": reference_to(ruleset.path, self.folder.path), "game": ruleset.program.game}
            state["fight"] = {"name": encounter.name, **rules, "combatants": self._carried(command)}
            scene.fight.start(given)
        return command.played

    def _carried(self, command: _Command) -> Document:
        """The characters' own records, for whatever they hold that the rules have lost."""
        records = command.state["characters"].get(command.scene.program.game, {})
        return {who.name: records[who.name] for who in command.scene.world.cast if who.is_character}

    def do(self, action: str, inputs: Mapping[str, str]) -> Played:
        with self._command({"command": "do", "inputs": dict(inputs)}) as command:
            self._do(command, action, inputs, copies=False)
        return command.played

    def next(self) -> Played:
        with self._command({"command": "next"}) as command:
            command.fight.next()
        return command.played

    def auto(self, extent: str) -> Played:
        with self._command({"command": "auto", "extent": extent}) as command:
            command.scene.tracer.moment("turn", command.fight.require_turn().who.name)
            command.fight.play(extent)
        return command.played

    def set_combatant(self, name: str, ruling: Ruling) -> Played:
        with self._command(ruling.as_entry(name)) as command:
            overrule(command.scene, command.scene.muster.present(Node(name)), ruling)
        return command.played

    def join(self, side: str, fields: Mapping[str, str]) -> Played:
        with self._command({"command": "join", "inputs": {"side": side, **fields}}) as command:
            scene, record = command.scene, command.state["fight"]
            command.fight.require_turn()
            side = find(side, scene.world.sides) or side
            newcomers = scene.muster.add_sides({side: [read_inputs(fields)]})
            record["combatants"] = self._carried(command) | record["combatants"]
            scene.tracer.changes.meet_newcomers()
            command.note(f"Joining {side}: {', '.join(who.name for who in newcomers)}.")
            command.fight.welcome(newcomers)
        return command.played

    def end(self) -> Played:
        with self._command({"command": "end"}) as command:
            scene, state = command.scene, command.state
            if not command.fight.is_over:
                command.fight.call_off()
            kept = [who.name for who in scene.world.everyone if who.is_character]
            command.note(*write_back(scene.program, state, scene.world.cast, state["fight"]["combatants"]))
            command.note("The fight is closed." + (f" Written back: {', '.join(kept)}." if kept else ""))
            state["fight"] = None
        return command.played

    def fight_status(self) -> Document:
        fight = self._resumed(self._state()).fight
        assert fight
        return fight_status(fight)

    def log(self, *, whole: bool) -> Sequence[Document]:
        """Of the whole campaign, or of the latest fight."""
        with transaction(self.folder.path, writes=False) as store:
            if not (whole or store.state()["fights"]):
                raise RulesError(NO_FIGHT)
            return store.entries(None if whole else store.state()["fights"])

    def undo(self) -> Document:
        with transaction(self.folder.path, writes=True) as store:
            return store.undo()

    def redo(self) -> Document:
        with transaction(self.folder.path, writes=True) as store:
            return store.redo()


@contextmanager
def trial_campaign(ruleset: Ruleset) -> Iterator[Folder]:
    """A new campaign here, which is taken away again if its first command fails."""
    had_store = (Path.cwd() / FILE).exists()
    folder = Folder.create(Path.cwd(), ruleset.path)
    try:
        yield folder
    except RulesError:
        if not had_store and not Campaign(folder).log(whole=True):
            (folder.path / FILE).unlink(missing_ok=True)
            folder.file.unlink()
        raise
