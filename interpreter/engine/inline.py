"""Filling in the `[[2d6]]` and `[[table]]` of a row that has come up, one roll at a time.

A half-filled row is plain data, so exact odds can hold it. It has the value that came up, the texts so far
by column, and the pieces that are still to come, each with its column. The first of those is always a hole.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from .. import limits
from ..language.dice import Dice
from ..language.printing import for_people
from ..language.program import Hole, Table, TableRow
from ..language.values import Row, Value, sized_text
from ..spelling import spaced
from .budget import TooDeep
from .world import World

Piece: TypeAlias = tuple[str, str | Hole]
Filling: TypeAlias = tuple[Value, tuple[tuple[str, str], ...], tuple[Piece, ...]]


def begin(world: World, name: str, number: int) -> Filling:
    table = world.program.tables[name]
    entry = table.rows[table.keys.position(number, name)]
    coming = [(column, piece) for column, pieces in entry.pieces.items() for piece in pieces]
    return _up_to_a_hole(world, entry.row if table.columns is not None else entry.value, (), coming)


def is_open(world: World, filling: Filling) -> bool:
    return bool(filling[2])


def dice(world: World, filling: Filling) -> Dice:
    hole = next_hole(filling)
    found = world.program.tables[hole.table].roll if hole.rolled_table else hole.dice
    assert found is not None
    return found


def purpose(world: World, filling: Filling) -> str:
    return f"on {spaced(table)}" if (table := next_hole(filling).rolled_table) else ""


def fill(world: World, filling: Filling, number: int) -> Filling:
    (value, texts, ((column, _), *rest)), hole = filling, next_hole(filling)
    pieces: list[str | Hole] = [str(number)]
    if hole.table and hole.dice is not None:
        world.spend(max(number, 0))
        pieces = [piece for _ in range(number) for piece in (", ", hole._replace(dice=None))][1:] or [""]
    elif hole.table:
        if hole.depth >= limits.CALL_DEPTH:
            raise TooDeep(
                f"This passes the limit of {limits.CALL_DEPTH} for the depth of tables within tables. "
                f"Look for rows of {hole.table} that always lead back to it."
            )
        table = world.program.tables[hole.table]
        found = _pieces_of(world, table, table.rows[table.keys.position(number, table.name)], hole.column)
        pieces = [one if isinstance(one, str) else one._replace(depth=hole.depth + 1) for one in found]
    return _up_to_a_hole(world, value, texts, [*((column, piece) for piece in pieces), *rest])


def result(world: World, filling: Filling) -> Value:
    value, texts, _ = filling
    if not texts:
        return value
    is_own_row = isinstance(value, Row)
    return value._replace(changes=tuple(sorted(texts))) if is_own_row else texts[0][1]


def next_hole(filling: Filling) -> Hole:
    hole = filling[2][0][1]
    assert isinstance(hole, Hole)
    return hole


def _up_to_a_hole(
    world: World, value: Value, texts: Iterable[tuple[str, str]], coming: list[Piece]
) -> Filling:
    so_far, taken = dict(texts), 0
    for column, piece in coming:
        if isinstance(piece, Hole):
            break
        so_far[column], taken = sized_text(so_far.get(column, "") + piece), taken + 1
    world.spend(1 + len(coming) // 4 + sum(map(len, so_far.values())) // 200)
    return value, tuple(so_far.items()), tuple(coming[taken:])


def _pieces_of(world: World, table: Table, entry: TableRow, only: str) -> list[str | Hole]:
    """A row in words: its cells that are not empty, with commas between them."""
    pieces: list[str | Hole] = []
    for column in [only] if only else ["value"] if table.columns is None else table.columns.by_name:
        cell = entry.value if table.columns is None else world.rules.cell(world, entry.row, column)
        if cell not in (None, ""):
            pieces += [", "] * bool(pieces) + list(entry.pieces.get(column) or [for_people(cell)])
    return pieces or [""]


JOBS: dict[str, Callable[..., Value]] = {
    job.__name__: job for job in (begin, is_open, dice, purpose, fill, result)
}
