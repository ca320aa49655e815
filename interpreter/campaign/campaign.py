"""A folder with its own rules, characters and fights, remembered from one command to the next."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Self, Unpack

from ..documents.nodes import Node
from ..engine.world import Combatant
from ..errors import InputError, Problem, RulesError
from ..explain.sheets import sheet_as_dict, shown_fields
from ..inputs.arguments import Inputs, Supplied, as_logged, new_seed, read_inputs, seed_after
from ..inputs.asking import Asking
from ..inputs.encounter import Encounter, WrittenEncounter
from ..language.program import Program
from ..paths import campaign_file
from ..play.notes import as_durations
from ..play.resolver import Resolver
from ..play.results import Resolution
from ..play.rulings import Ruling, apply_ruling, change_health
from ..play.saved.sheets import Misfit, mend, write_back
from ..play.saved.state import Document, StoredState
from ..play.shorthand import Shorthand
from ..play.status import durations
from ..play.store import LogEntry, Reply, only_notes
from ..ruleset import Ruleset, check
from ..spelling import find, listing, loose, offer
from ..text import tidy
from .characters import Characters, carrying_advice, in_person, sheets_elsewhere
from .database import FILE
from .fight import CampaignFight
from .folder import Folder
from .store import CampaignStore


class Campaign:
    """The nearest, in the folder or above it. Each method is one transaction on its store."""

    def __init__(self, folder: str | PathLike[str] = ".", *, sheet_files: bool = False) -> None:
        self._store = CampaignStore(Folder.nearest(Path(folder)), sheet_files=sheet_files)
        self.fight = CampaignFight(self._store)

    @classmethod
    def create(cls, folder: str | PathLike[str], rules: Ruleset | str | PathLike[str]) -> Self:
        checked = _checked(rules)
        return cls(Folder.create(Path(folder), checked.path).path, sheet_files=checked.sheet_files)

    @classmethod
    @contextmanager
    def on_trial(cls, folder: Path, rules: Ruleset) -> Iterator[Self]:
        """A new campaign, which is taken away again if its first command fails."""
        had_store, campaign = (folder / FILE).exists(), cls.create(folder, rules)
        try:
            yield campaign
        except (RulesError, KeyboardInterrupt):
            if not had_store and not campaign.log():
                (folder / FILE).unlink(missing_ok=True)
                campaign.file.unlink()
            raise

    @property
    def file(self) -> Path:
        return self._store.folder.file

    @property
    def warnings(self) -> list[Problem]:
        """Of the rules that it has loaded so far."""
        return self._store.warnings

    @property
    def rules(self) -> Ruleset:
        """With the characters as they are now."""
        return self.with_characters(self._store.rules())

    def with_characters(self, rules: Ruleset) -> Ruleset:
        rules.characters = Characters(rules.program, self._store.state())
        return rules

    def use(self, rules: Ruleset | str | PathLike[str], like: Mapping[str, str] | None = None) -> list[str]:
        """`like` names a roster entry for each character who is to be carried over. It returns what was carried.

        During a fight, it can only say where the fight's rules have moved to.
        """
        new = _checked(rules)
        with self._store.open(writes=True) as history:
            state = history.state()
            if state["fight"] and (like or self._store.rules_file(state["fight"]) not in (None, new.path)):
                raise RulesError(
                    "The rules can't be swapped during a fight. Finish it first: rulewright fight end"
                )
            told = []
            if like:
                from .carrying import carry_party

                told = carry_party(state, self._store.rules(), new, like)
                entry = {"command": "use", "words": [new.name], "inputs": dict(like), "round": None}
                history.record(only_notes(state, *told).as_dict() | entry, state, None)
            Folder(self.file).use(new.path)
        return told

    def in_need_of_sheets(self, rules: Ruleset) -> list[str]:
        """The characters who have no sheet for that game."""
        elsewhere = sheets_elsewhere(self._store.state(), rules.program.game)
        return list(dict.fromkeys(name for names in elsewhere.values() for name in names))

    def status(self) -> dict[str, Any]:
        rules, state = self._store.rules(), self._store.state()
        characters = Characters(rules.program, state)
        sheets, lasting, misfits = {}, {}, {}
        for name in in_person(characters.records):
            try:
                (who,) = Resolver(rules, characters).input_reader.add_sides(
                    {"party": [Node(name, quoted=True)]}
                )
                sheets[name], lasting[name] = (
                    sheet_as_dict(who),
                    durations(who) + as_durations(state["notes"], name, 0),
                )
            except RulesError as error:
                misfits[name] = str(error)
        return {
            "folder": str(self._store.folder.path),
            "ruleset": rules.name,
            "game": rules.program.game,
            "fight": state["fight"] and {"name": state["fight"]["name"], "round": state["fight"]["round"]},
            "characters": sheets,
            "need_sheets": list(
                dict.fromkeys(name for names in characters.elsewhere.values() for name in names)
            ),
            "sheets_elsewhere": characters.elsewhere,
            "misfits": misfits,
            "advice": [*misfits.values(), *carrying_advice(characters.renamed)],
            "shown": [field.name for field in shown_fields(rules.program)],
            "durations": lasting,
        }

    def _between_fights(
        self, entry: LogEntry, work: Callable[[Resolver, StoredState], None], supplied: Supplied
    ) -> Reply:
        def command(state: StoredState, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            rules, own_seed = self._store.rules(), supplied.get("seed")
            resolver = Resolver(rules, Characters(rules.program, state))
            resolver.input_reader.copies_characters, resolver.notes = False, state["notes"]
            with resolver.move(state["seed"] if own_seed is None else new_seed(own_seed), supplied, asking):
                work(resolver, state)
                _require_not_fighting(
                    state,
                    rules.program.game,
                    [who.name for who in resolver.world.present if who.is_character],
                )
                resolver.note(
                    *write_back(
                        state["characters"].setdefault(rules.program.game, {}), resolver.world.present, {}
                    )
                )
                result = resolver.result()
            if resolver.dice.taken or own_seed is not None:
                state["seed"] = seed_after(resolver.seed)
            return result, entry | {"round": None}

        return self._store.run(command, supplied, in_fight=False)

    def add(self, name: str, fields: Inputs | None = None) -> Resolution:
        """Gives a character a sheet for this game."""

        def work(resolver: Resolver, state: StoredState) -> None:
            games = state["characters"]
            own = find(name, {known for records in games.values() for known in records}) or tidy(name).strip()
            if not loose(own) or set(own) & set(".,="):
                raise InputError(f"'{own}' can't be a character's name. Use one without '.', ',' and '='.")
            if own in games.get(resolver.program.game, {}):
                raise RulesError(
                    f"{own} has a sheet for this game already. Change it: rulewright campaign set {own} FIELD=VALUE"
                )
            sheet = resolver.input_reader.sheet(read_inputs(fields))
            sheet.character = own
            resolver.inputs[own] = resolver.input_reader.add_written(sheet, own, "party", Node(own))
            resolver.input_reader.ready()
            resolver.note(f"{own} joins the campaign.")

        return _unasked(
            self._between_fights({"command": "add", "inputs": {"name": name, **as_logged(fields)}}, work, {})
        )

    def set(
        self,
        name: str,
        fields: Inputs | None = None,
        *,
        apply: Sequence[str] = (),
        remove: Sequence[str] = (),
        rounds: int | str | None = None,
        until: str | None = None,
        times: int = 1,
        of: str | None = None,
        note: Sequence[str] = (),
        **supplied: Unpack[Supplied],
    ) -> Reply:
        """Changes a character. It also mends one who no longer fits the rules."""

        def work(resolver: Resolver, state: StoredState) -> None:
            apply_ruling(resolver, _named(resolver, state, name), ruling)

        def mending(state: StoredState, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            program = self._store.rules().program
            own = _character(program, state, name)
            _require_not_fighting(state, program.game, [own])
            mend(program, state["characters"][program.game][own], read_inputs(ruling.fields), ruling.remove)
            result = only_notes(state, f"The sheet of {own} is changed.")
            try:
                Characters(program, state)[own]
            except Misfit as error:
                result.warnings.append(str(error))
            return result, ruling.as_entry(name) | {"round": None}

        if "name" in (fields or {}):
            raise InputError("A character keeps their name. Add a new one like them, and remove the old.")
        ruling = Ruling(fields or {}, apply, remove, rounds, until, times, of, note)
        try:
            return self._between_fights(ruling.as_entry(name), work, supplied)
        except Misfit:
            if ruling.apply:
                raise
        return self._store.run(mending, supplied, in_fight=False)

    def hurt(self, name: str, amount: int | str, **supplied: Unpack[Supplied]) -> Reply:
        """Damage between fights, through the game's `health`. `name` is one character, `a,b` or `all`."""
        return self._change_health({"command": "hurt", "words": [name, str(amount)]}, "harm", supplied)

    def heal(self, name: str, amount: int | str, **supplied: Unpack[Supplied]) -> Reply:
        return self._change_health({"command": "heal", "words": [name, str(amount)]}, "heal", supplied)

    def _change_health(self, entry: LogEntry, verb: str, supplied: Supplied) -> Reply:
        name, amount = entry["words"]
        return self._between_fights(
            entry,
            lambda resolver, state: change_health(resolver, _named(resolver, state, name), verb, amount),
            supplied,
        )

    def do(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        words: Sequence[str] = (),
        **supplied: Unpack[Supplied],
    ) -> Reply:
        """Resolves an action between fights, and keeps what it does to the characters."""

        def work(resolver: Resolver, state: StoredState) -> None:
            party = dict.fromkeys(in_person(Characters(resolver.program, state).records), "party")
            found = resolver.rules.action(action)
            each = Shorthand(resolver.rules, party).spelled_out(found, read_inputs(inputs), words)
            resolver.do_each(found, each, copies=True)

        return self._between_fights(
            {"command": "do", "inputs": as_logged(inputs), "words": list(words)}, work, supplied
        )

    def sheet(self, name: str) -> list[dict[str, Any]]:
        """Each of a character's fields, with its value and where that comes from."""
        from ..play.sheets import explained_sheet

        rules, state = self._store.rules(), self._store.state()
        resolver, own = (
            Resolver(rules, Characters(rules.program, state)),
            _character(rules.program, state, name),
        )
        (who,) = resolver.input_reader.add_sides({"party": [Node(own, quoted=True)]})
        return explained_sheet(resolver, who)

    def remove(self, name: str) -> Resolution:
        """Takes a character's sheet for this game out of the party. Others' sheets may still name them."""

        def command(state: StoredState, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            program = self._store.rules().program
            own, records = _character(program, state, name), state["characters"][program.game]
            _require_not_fighting(state, program.game, [own])
            record = records.pop(own)
            if json.dumps(own) in json.dumps(
                [[one["fields"], one["conditions"]] for one in records.values()]
            ):
                records[own] = {**record, "absent": True}
            state["notes"] = {key: notes for key, notes in state["notes"].items() if key != own}
            entry = {"command": "remove", "inputs": {"name": own}, "round": None}
            return only_notes(state, f"{own} leaves the campaign. To take this back: campaign undo"), entry

        return _unasked(self._store.run(command, {}, in_fight=False))

    def carry(self, game: str) -> Resolution:
        """Moves the sheets that are kept under a game's old name to the name that it has now."""

        def command(state: StoredState, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            new, games = self._store.rules().program.game, state["characters"]
            elsewhere = sheets_elsewhere(state, new)
            if not (old := find(game, elsewhere)):
                cure = offer(game, elsewhere) if elsewhere else "Everyone has a sheet for these rules."
                raise InputError(f"There are no sheets to carry over from '{game}'. {cure}")
            own = games.setdefault(new, {})
            own |= {name: games[old].pop(name) for name in list(games[old]) if name not in own}
            fight = state["fight"]
            if fight and fight["game"] == old and self._store.rules_of_fight(fight).program.game == new:
                fight["game"] = new
            entry = {"command": "carry", "inputs": {"game": old}, "round": None}
            return only_notes(state, f"Carried over from {old} to {new}: {listing(elsewhere[old])}."), entry

        return _unasked(self._store.run(command, {}, in_fight=False))

    def start(
        self,
        encounter: WrittenEncounter,
        inputs: Inputs | None = None,
        *,
        rules: Ruleset | None = None,
        **supplied: Unpack[Supplied],
    ) -> Reply:
        """Starts a fight, which `fight` then moves. It is by the campaign's rules, unless others are given."""
        return self.fight.begin(
            Encounter.read(encounter), rules or self._store.rules(), inputs, supplied, starts=True
        )

    def set_up(
        self,
        encounter: WrittenEncounter,
        inputs: Inputs | None = None,
        *,
        rules: Ruleset | None = None,
        seed: int | None = None,
    ) -> None:
        """As `start`, but no die is rolled until `fight.play_on`."""
        planned, rules = Encounter.read(encounter), rules or self._store.rules()
        self.fight.begin(planned, rules, inputs, {"seed": seed}, starts=False)

    def log(self) -> Sequence[Document]:
        with self._store.open(writes=False) as history:
            return history.entries()

    def undo(self) -> Document:
        return self.fight.undo()

    def redo(self) -> Document:
        return self.fight.redo()


def rules_of_campaign(folder: Path) -> Path | None:
    file = campaign_file(folder)
    return file and Folder(file).ruleset_path


def _checked(rules: Ruleset | str | PathLike[str]) -> Ruleset:
    return rules if isinstance(rules, Ruleset) else check(rules)


def _unasked(reply: Reply) -> Resolution:
    assert isinstance(reply, Resolution)
    return reply


def _character(program: Program, state: StoredState, name: str) -> str:
    characters = Characters(program, state)
    if not (found := find(name, characters.names)):
        raise InputError(
            f"There is no character called '{name}' in this game. {offer(name, characters.records)}"
        )
    return found


def _named(resolver: Resolver, state: StoredState, text: str) -> list[Combatant]:
    party = dict.fromkeys(in_person(Characters(resolver.program, state).records), "party")
    names = [
        _character(resolver.program, state, name) for name in Shorthand(resolver.rules, party).named(text)
    ]
    return resolver.input_reader.add_sides({"party": [Node(name, quoted=True) for name in names]})


def _require_not_fighting(state: StoredState, game: str, names: list[str]) -> None:
    fight = state["fight"]
    fighting = fight["combatants"] if fight and fight["game"] == game else {}
    for name in names:
        if name in fighting and fighting[name]["character"] == name:
            raise RulesError(
                f"{name} is in the fight. Use 'fight do' or 'fight set', or close it with 'fight end'."
            )
