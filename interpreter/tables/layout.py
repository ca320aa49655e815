"""A table laid out as plain cells, with the chance of each row."""

from fractions import Fraction

from ..engine.compiler.functions import Compiler
from ..engine.dice import SeededDice
from ..engine.world import World
from ..errors import InputError, RulesError
from ..language.chances import WorkLimit, totals
from ..language.program import Table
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
    return TableCells(table, list(table.columns.by_name), rows)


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
