"""Tables with `take`. Each becomes a function of the same name, which a roll's `modifiers` calls."""

from itertools import pairwise

from ...documents.nodes import Node
from ...errors import RulesError
from ...language.expressions import Expr, FunctionCall, Literal, Local, Modifier, Modifiers, walk
from ...language.program import Function, Table
from ...language.steps import Roll, TakePlus
from ...language.types import ANYTHING, INT, NOTHING, list_of
from ...spelling import loose
from .blocks import Builder
from .context import Context
from .dependencies import reads_fight
from .expressions import expression, truth
from .operators import NO_PLUS
from .scope import Scope
from .typer import Typer, literal


def check_modifiers(scope: Scope, table: Table, function: Function, node: Node) -> None:
    context, is_sum = scope.context, table.take == "sum"
    plus = Local(NO_PLUS.type, scope.new_slot()) if is_sum else NO_PLUS
    rows, kind, errors = [], INT if is_sum else NOTHING, len(context.report.errors)
    for position, row in enumerate(node["rows"].items):
        with context.report.attempt(row.where):
            rows.append(modifier := _row(scope, table, position, row, plus))
            kind = Typer(scope, row).joined(
                kind, modifier.type, f"The rows of {table.name} must be of one kind", 0
            )
    if len(context.report.errors) > errors or len(rows) < len(node["rows"].items):
        return
    function.result = Modifiers(kind, table.name, table.take, tuple(rows), plus)
    function.reads_fight = any(reads_fight(scope.program, part) for part in walk(function.result))
    if not is_sum:
        _warn_of_rows_never_reached(context, node["rows"].items)


def _row(scope: Scope, table: Table, position: int, row: Node, plus: Expr) -> Modifier:
    cells, is_sum = row["cells"], table.take == "sum"
    if not cells["value"].value:
        raise RulesError(f"The row '{row.key}' has no 'value'. Give it one.", row.where)
    value = expression(scope, cells["value"])
    if is_sum:
        value = Typer(scope, cells["value"]).present(value, 0)
        if value.type.kind not in ("int", "number", "dice"):
            raise cells["value"].error(
                f"A modifier is a number or dice, and this is {value.type}. Change it."
            )
    if cells["kind"].text and (value.type.kind == "dice" or not is_sum):
        why = (
            "Dice can't be compared with other bonuses"
            if is_sum
            else "With 'take: first' only one row counts"
        )
        raise cells["kind"].error(f"{why}, so 'kind' means nothing here. Remove it.")
    test = literal(not is_sum) if cells["when"].is_null else truth(scope, cells["when"])
    return Modifier(value.type, table.name, position, row.key, loose(cells["kind"].text), value, test, plus)


def _warn_of_rows_never_reached(context: Context, rows: list[Node]) -> None:
    for row, after in pairwise(rows):
        if row["cells"]["when"].is_null:
            message = f"'{row.key}' has no 'when', so '{after.key}' below it is never reached. Move it up."
            context.report.warn(message, after.where)
            return


def modifier_table(context: Context, entry: Node) -> str:
    tables = context.program.tables
    if entry.text in tables and tables[entry.text].take != "sum":
        raise entry.error(f"{entry} is no table of modifiers. Give it 'take: sum', or name another.")
    return context.require(
        "table of modifiers", entry, [name for name, one in tables.items() if one.take == "sum"]
    )


def bind_modifiers(code: Builder, entry: Node, whose: Expr | None) -> None:
    """The table's inputs are taken by name from those that the step can see."""
    function = code.program.functions.get(modifier_table(code.context, entry))
    if not (function and function.result):
        raise RulesError
    arguments = []
    for field in function.inputs:
        if field.name in code.scope.bound:
            arguments.append(expression(code.scope, entry.holding(field.name).named(field.name), field.type))
        elif field.required:
            cure = "Bind it with 'let' before this step, or give the table's input a default."
            raise entry.error(f"{function.name} needs '{field.name}', and nothing here has that name. {cure}")
        else:
            arguments.append(Literal(field.type, field.default))
    plus, origin = code.unnamed(list_of(ANYTHING)), code.origin(entry, entry.key)
    code.add(TakePlus(origin, plus.slot, function.name, whose))
    total = FunctionCall(function.result.type, function.name, (*arguments, plus))
    if total.type.kind == "dice":
        code.add(Roll(origin, code.bind(entry.key_node, Local(INT, 0)), entry.key, total, whose))
    else:
        code.assign(entry.key_node, total, entry)
