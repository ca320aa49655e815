"""Tables with `inline: true`: reading the holes in their texts, and the steps that fill them after a roll."""

from ...documents.nodes import Node
from ...errors import RulesError
from ...language.expressions import Expr, Inline, Local
from ...language.holes import holes_in
from ...language.program import Hole, Table
from ...language.scalars import read_dice
from ...language.steps import Block, Let, Roll, While
from ...language.syntax import is_name
from ...language.types import ANYTHING, BOOL, DICE, INT, TEXT
from ...spelling import find, offer
from .blocks import Builder
from .context import Context

STEPS_PER_HOLE = 10


def read_holes(context: Context, table: Table, node: Node) -> None:
    if table.across:
        raise RulesError(
            "A grid is never rolled on, so it can't be 'inline'. Remove that.", node["inline"].where
        )
    columns = (
        {one.name: one.type for one in table.columns} if table.columns is not None else {"value": table.type}
    )
    texts = [name for name, kind in columns.items() if kind.kind == "text" and not kind.words]
    for entry, row in zip(table.rows, node["rows"].items, strict=True):
        for column in texts:
            text = entry.value.get(column) if isinstance(entry.value, dict) else entry.value
            with context.report.attempt(row["cells"][column].place):
                if text and "[[" in text:
                    entry.pieces[column] = tuple(
                        _hole(context, piece) if is_hole else piece for piece, is_hole in holes_in(text)
                    )


def _hole(context: Context, written: str) -> Hole:
    times, _, table = written.rpartition(" x ")
    if times and find(table.partition(".")[0], context.program.tables):
        return _hole(context, table)._replace(dice=read_dice(Node(times)))
    tables, (name, _, column) = context.program.tables, written.partition(".")
    if found := find(name, tables):
        columns = tables[found].columns
        if tables[found].roll is None:
            raise RulesError(
                f"[[{written}]] rolls on {found}, which has no dice. Give it some, as in 'roll: 1d20'."
            )
        if column and not (columns and find(column, columns.by_name)):
            raise RulesError(
                f"The table {found} has no column '{column}'. {offer(column, columns.by_name if columns else ())}"
            )
        return Hole(table=found, column=(columns and find(column, columns.by_name)) or "")
    if is_name(name.replace(" ", "_")):
        raise context.unknown(
            f"[[{written}]] is neither dice nor a table. For the brackets themselves, write \\[[.",
            name,
            tables,
            None,
        )
    try:
        return Hole(read_dice(Node(written)))
    except RulesError as error:
        raise RulesError(f"[[{written}]] is neither dice nor a table. {error.problems[0].message}") from None


def fill_holes(code: Builder, entry: Node, table: Expr, number: Local, whose: Expr | None) -> None:
    """The name that the roll bound is bound again, to the same with its holes filled."""
    origin, slot = code.origin(entry, entry.key), code.scope.slots[entry.key]
    filling, thrown = code.unnamed(ANYTHING), code.unnamed(INT)
    asking = Inline(TEXT, "purpose", (filling,))
    body = (
        Roll(origin, thrown.slot, entry.key, Inline(DICE, "dice", (filling,)), whose, asking),
        Let(origin, filling.slot, "", Inline(ANYTHING, "fill", (filling, thrown))),
    )
    code.add(Let(origin, filling.slot, "", Inline(ANYTHING, "begin", (table, number))))
    code.add(While(origin, Inline(BOOL, "is_open", (filling,)), Block(body, STEPS_PER_HOLE)))
    code.add(Let(origin, slot, entry.key, Inline(code.scope.types[entry.key], "result", (filling,))))
