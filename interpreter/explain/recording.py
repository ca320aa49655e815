"""The values that an expression's parts had, and the numbers among them that the game's author never gave."""

from contextlib import suppress
from typing import Any

from ..engine.compiler.functions import Compiler
from ..engine.compiler.source import LazyFunction
from ..engine.world import Combatant, World
from ..errors import RulesError
from ..language import expressions as e
from ..language.printing import plain
from ..language.program import Definition, Field, Influence, Table
from ..language.values import Row, Value
from ..spelling import spaced

STEPS_TO_OPEN_A_FIELD = 5_000
STEPS_TO_OPEN_FIELDS = 500_000


class Recorded:
    """An expression, its value, and those of its parts that were worked out, in that order.

    The parts of a sheet's field are whose it is, and then its formula and each `Influence` on it.
    """

    __slots__ = ("parts", "value", "what")

    def __init__(self, what: e.Expr | Influence) -> None:
        self.what = what
        self.value: Value = None
        self.parts: list[Recorded] = []


class Recorder:
    def __init__(self, compiler: Compiler, world: World) -> None:
        self.compiler = compiler
        self.program = compiler.program
        self.world = world
        self.finished: list[Recorded] = []
        self.open: list[list[Recorded]] = [self.finished]
        self.basis: dict[str, str] = {}  # each source that is inferred or invented
        self.basis_values: dict[str, Any] = {}  # for those of them that are constants
        self.steps_left = STEPS_TO_OPEN_FIELDS
        self.is_opening = False

    @property
    def recorders(self) -> tuple[object, ...]:
        """Compiled code gives them short names."""
        return self, self.begin, self.end, self.leaf, self.field

    def begin(self, what: e.Expr | Influence) -> Recorded:
        worked = Recorded(what)
        self.open[-1].append(worked)
        self.open.append(worked.parts)
        return worked

    def end(self, worked: Recorded, value: Value) -> Value:
        self.open.pop()
        worked.value = value
        match worked.what:
            case e.Constant(name=name):
                if self.rests_on(self.program.constants[name], name):
                    self.basis_values[name] = plain(value)
            case e.Cell(name=column):
                self._rests_on_cell(worked.parts[0].value, column)
            case e.Lookup() if not (isinstance(value, Row) and isinstance(worked.parts[1].value, str)):
                table, labels = looked_up(self.program.tables, worked)
                self.rests_on(
                    table.rows[table.keys.position(worked.parts[1].value, table.name)],
                    source_of(table, labels),
                )
            case e.Modifier(table=name, position=position) if value:
                self.rests_on_row(self.program.tables[name].rows[position].row)
            case e.FunctionCall(name=name) if not self.program.functions[name].is_implied:
                self.rests_on(self.program.functions[name], name)
            case Influence(condition=name):
                self.rests_on(self.program.conditions[name], name)
        return value

    def leaf(self, what: e.Expr, value: Value) -> Value:
        """For what has no parts. The source is shorter so, and compiling it is much of a command's time."""
        return self.end(self.begin(what), value)

    def field(self, what: e.SheetField, who: Combatant) -> Value:
        """Likewise, for the commonest expression that has a part."""
        worked = self.begin(what)
        return self.end(worked, self.read(self.leaf(what.who, who), self.program.sheet.by_name[what.name]))

    def read(self, who: Combatant, field: Field) -> Value:
        value = who.readings[field.slot]
        self.rests_on(who.origin, who.origin.like or who.name)
        if field.derived and not field.is_formula and field.name not in who.origin.values:
            self._open(self.compiler.formula(field.derived, 1, explains=True), who, [])
        if reader := self.compiler.explained_field(field):
            self._open(reader, who, self.open[-1])
        return value

    def _open(self, reader: LazyFunction, who: Combatant, parts: list[Recorded]) -> None:
        """Records what a field is made of. It costs the action nothing, so that every mode meets the same limits."""
        world, depth, length, was_opening = self.world, len(self.open), len(parts), self.is_opening
        budget, allowed = world.budget, min(STEPS_TO_OPEN_A_FIELD, self.steps_left)
        if not was_opening:
            world.budget, self.is_opening = allowed, True
        self.open.append(parts)
        is_whole = False
        with suppress(RulesError):  # a default may no longer work out, now that the sheet has changed
            world.spend(1)
            reader.run(world, who)
            is_whole = True
        del self.open[depth:], parts[len(parts) if is_whole else length :]
        if not was_opening:
            self.steps_left -= allowed - max(world.budget, 0)
            world.budget, self.is_opening = budget, False

    def take(self) -> dict[int, Recorded]:
        """What has been worked out since it was last asked, by the id of each expression."""
        found = {id(worked.what): worked for worked in self.finished}
        self.finished.clear()
        del self.open[1:]
        return found

    def rests_on(self, entry: Definition, name: str) -> bool:
        if entry.basis in ("inferred", "invented"):
            self.basis[name] = entry.basis
        return name in self.basis

    def rests_on_row(self, row: Row) -> None:
        entry = self.program.tables[row.table].rows[row.position]
        self.rests_on(entry, source_of(self.program.tables[row.table], [entry.name]))

    def _rests_on_cell(self, row: Row, column: str) -> None:
        """A cell that is the column's default, or a sheet's own, is not the row's."""
        entry = self.program.tables[row.table].rows[row.position]
        if entry.basis and column not in entry.defaulted and column not in dict(row.changes):
            self.rests_on_row(row)


def looked_up(tables: dict[str, Table], lookup: Recorded) -> tuple[Table, list[str]]:
    """The table, and the row and perhaps the column, as it labels them."""
    name, *keys = (part.value for part in lookup.parts)
    edges = zip((tables[name].keys, tables[name].across), keys, strict=False)
    return tables[name], [edge.labels[edge.position(key, name)] for edge, key in edges if edge]


def source_of(table: Table, labels: list[str]) -> str:
    return f"{spaced(table.name)} table, {' / '.join(map(spaced, labels))}"
