"""A table laid out as plain cells, with the chance of each row."""

from fractions import Fraction

from ..documents.writer import inline
from ..engine.compiler.functions import Compiler
from ..engine.dice import SeededDice
from ..engine.world import World
from ..errors import InputError, RulesError
from ..language.chances import WorkLimit, totals
from ..language.effects import effect_text
from ..language.printing import plain
from ..language.program import Program, Sheet, Table, TableRow
from ..language.values import Row, Value
from ..spelling import find, offer
from ..tablefiles.cells import TableCells

NEGLIGIBLE = Fraction(1, 10**14)


def lay_out(compiler: Compiler, name: str) -> TableCells:
    tables = compiler.program.tables
    if not (found := find(name, tables)):
        raise InputError(f"{compiler.program.name} has no table '{name}'. {offer(name, tables)}")
    table, world = tables[found], World(compiler, SeededDice(0))
    if table.columns is None:
        rows = [(entry, list(entry.value) if table.across else [entry.value]) for entry in table.rows]
        return TableCells(table, table.across.labels if table.across else ["value"], rows)
    rows = []
    for entry in table.rows:
        with world.running(entry.place):
            rows.append((entry, [compiler.cell(world, entry.row, column.name) for column in table.columns]))
    if not any(entry.inflicts for entry in table.rows):
        return TableCells(table, list(table.columns.by_name), rows)
    rows = [(entry, [*cells, "; ".join(map(effect_text, entry.inflicts)) or None]) for entry, cells in rows]
    return TableCells(table, [*table.columns.by_name, "inflicts"], rows)


def lay_out_roster(program: Program) -> TableCells:
    """A column for each field that some entry gives. `like` is worked out, so each row stands by itself."""
    sheets = list(program.roster.values())
    if not sheets:
        raise InputError(f"{program.name} has nobody in its roster.")
    columns: dict[str, list[Value]] = {
        one.name: [sheet.values.get(one.name) for sheet in sheets] for one in program.sheet
    }
    columns["conditions"] = [_conditions_cell(sheet) for sheet in sheets]
    columns |= {
        key: [getattr(sheet, key) or None for sheet in sheets]
        for key in ("about", "basis")
        if key not in columns
    }
    columns = {name: cells for name, cells in columns.items() if any(cell is not None for cell in cells)}
    entries = [
        TableRow(name=sheet.name, row=Row("roster", at, sheet.name)) for at, sheet in enumerate(sheets)
    ]
    rows = [(entry, [cells[at] for cells in columns.values()]) for at, entry in enumerate(entries)]
    return TableCells(Table(name="roster", rows=entries), list(columns), rows, corner="name")


def _conditions_cell(sheet: Sheet) -> str | None:
    written = [
        {one.condition: {name: plain(value) for name, value in one.given.items()}}
        if one.given
        else one.condition
        for one in sheet.conditions
    ]
    return inline(written) if written else None


def row_chances(table: Table) -> list[Fraction] | None:
    if table.roll is None:
        return None
    try:
        made = totals(table.roll, NEGLIGIBLE, WorkLimit())
    except RulesError:
        return None
    weights = [0] * len(table.rows)
    for total, weight in made.weights.items():
        if (position := table.keys.find(total)) is not None:
            weights[position] += weight
    return [Fraction(weight, made.total) for weight in weights]


def dice_for(table: Table) -> str:
    if table.roll is None:
        cure = (
            "Give it a 'roll', or name the dice to roll."
            if table.keys.words is None
            else "Its keys are words."
        )
        raise InputError(f"The table {table.name} has no dice to roll. {cure}")
    return str(table.roll)
