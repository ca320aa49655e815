"""A campaign's characters: one sheet for each game that they have played."""

from collections.abc import Iterable, Iterator, Mapping
from shlex import quote

from ..errors import Problem, RulesError
from ..language.program import Program, Sheet
from ..play.saved.sheets import Misfit, sheet_of
from ..play.saved.state import CharacterRecord, SheetRecord, StoredState
from ..spelling import listing


class Characters(Mapping[str, Sheet]):
    """Read as they are needed, so that one who no longer fits the rules holds up nobody else."""

    def __init__(self, program: Program, state: StoredState) -> None:
        self.program = program
        self.records = state["characters"].get(program.game, {})
        self.elsewhere = sheets_elsewhere(state, program.game)
        self.renamed = {
            game: names
            for game, names in self.elsewhere.items()
            if is_of_game(program, state["characters"][game].values())
        }
        # They are named too, so that asking for one of them says where the sheet is.
        strays = (name for names in self.elsewhere.values() for name in names if name not in program.roster)
        self.names = dict.fromkeys((*self.records, *strays))

    def __getitem__(self, name: str) -> Sheet:
        if name in self.names and name not in self.records:
            held = {game: [name] for game, names in self.renamed.items() if name in names}
            add = f"To give one a new sheet: rulewright campaign add {quote(name)} like=ROSTER_ENTRY"
            raise RulesError(
                " ".join([f"{name} has no sheet for {self.program.game}.", *carrying_advice(held)])
                + f"\n{add}"
            )
        try:
            sheet = sheet_of(self.program, name, self.records[name])
        except Misfit as error:
            raise with_advice(error, "campaign") from None
        sheet.character = name
        return sheet

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


def is_of_game(program: Program, records: Iterable[SheetRecord]) -> bool:
    """Whether the sheets look like this game's, whatever name they were kept under."""
    fields = {name for record in records for name in record["fields"]}
    return 2 * len(fields & program.sheet.by_name.keys()) >= len(fields)


def in_person(records: Mapping[str, CharacterRecord]) -> list[str]:
    """Without the outsiders who are kept only because a sheet names them."""
    return [name for name, record in records.items() if not record["absent"]]


def sheets_elsewhere(state: StoredState, game: str) -> dict[str, list[str]]:
    """By game, those who have a sheet for it and none for this one."""
    own = state["characters"].get(game, {})
    others = {
        other: [name for name in in_person(records) if name not in own]
        for other, records in state["characters"].items()
    }
    return {other: names for other, names in others.items() if names}


def carrying_advice(elsewhere: Mapping[str, list[str]]) -> list[str]:
    return [
        f"{listing(names)} {'has a sheet' if len(names) == 1 else 'have sheets'} under the name {game}. "
        f"If these are those rules with a new name, carry them over: rulewright campaign carry {quote(game)}"
        for game, names in elsewhere.items()
    ]


def with_advice(error: Misfit, group: str) -> Misfit:
    """`group` is `campaign` or `fight`: the command that can mend it."""
    if not error.problems[1:]:
        change = f"--remove {quote(error.condition)}" if error.condition else f"{error.field}=VALUE"
        way_out = (
            f"mend it: rulewright {group} set {quote(error.who)} {change}"
            if error.who
            else "close the fight: rulewright fight end"
        )
        error.problems.append(Problem(f"Put that back in the rules, or {way_out}"))
    return error
