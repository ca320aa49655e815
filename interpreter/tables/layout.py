"""A table laid out as plain cells, with the chance of each row."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..compile.compiler import Compiler
from ..errors import InputError, RulesError
from ..model.chances import Effort, totals
from ..model.plain import plain, typed
from ..model.program import Table, TableRow
from ..model.values import Row, Value
from ..spelling import find, offer
from ..text import printable
from ..world.dice import SeededDice
from ..world.state import World
from ..write.yaml_text import inline

EXACT_IN_A_SPREADSHEET = 10**15
NEGLIGIBLE = Fraction(1, 10**14)


@dataclass(frozen=True, slots=True)
class Laid:
    table: Table
    headers: list[str]
    rows: list[tuple[TableRow, list[Value]]]


def lay_out(compiler: Compiler, name: str) -> Laid:
    tables = compiler.program.tables
    if not (found := find(name, tables)):
        raise InputError(f"{compiler.program.name} has no table '{name}'. {offer(name, tables)}")
    table, world = tables[found], World(compiler, SeededDice(0))
    if table.columns is None:
        rows = [(entry, list(entry.value) if table.across else [entry.value]) for entry in table.rows]
        return Laid(table, table.across.labels if table.across else ["value"], rows)
    rows = []
    for entry in table.rows:
        with world.running(entry.place):
            rows.append((entry, [compiler.cell(world, entry.row, column.name) for column in table.columns]))
    return Laid(table, list(table.columns.by_name), rows)


def linked_tables(table: Table) -> list[str]:
    rows = table.rows if table.is_inline else ()
    return list(dict.fromkeys(link.table for entry in rows for link in entry.links))


def as_cell(value: Value) -> int | str:
    """As a person would type it into a spreadsheet."""

    def as_data(value: Value) -> Any:
        if isinstance(value, Row) and value.changes:
            return {"like": value.key} | {column: as_data(cell) for column, cell in value.changes}
        return list(map(as_data, value)) if type(value) is tuple else plain(value)

    data = as_data(value)
    is_simple_list = (
        isinstance(data, list)
        and data
        and all(isinstance(item, str | int) and "," not in str(item) and item != "" for item in data)
    )
    if isinstance(data, dict | list) and not is_simple_list:
        return inline(data)
    if isinstance(data, bool):
        return "yes" if data else "no"
    if type(data) is int and abs(data) < EXACT_IN_A_SPREADSHEET:
        return data
    return "" if data is None else printable(", ".join(map(typed, data)) if is_simple_list else typed(data))


def row_chances(table: Table) -> list[Fraction] | None:
    if table.roll is None:
        return None
    try:
        made = totals(table.roll, NEGLIGIBLE, Effort())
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
