"""Checking arithmetic, comparisons, logic and calls of functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import RulesError
from ..model.dice import COMBINE, combine, make_pool
from ..model.functions import ANYTHING, FUNCTIONS
from ..model.program import Expr
from ..model.types import BOOL, DICE, INT, NOTHING, NUMBER, TEXT, Type
from ..read.syntax import Syntax
from ..spelling import listing, offer
from .access import check_key
from .fit import fits, join

if TYPE_CHECKING:
    from .expressions import Typer

NUMERIC = {"int", "number", "nothing"}
ROLL_FIRST = "Roll them first with a 'roll' step, and use the result."


def arithmetic(typer: Typer, tree: Syntax) -> Expr:
    checked = zip(typer.check_all(tree.parts), tree.parts, strict=True)
    parts = [typer.present(part, written.offset) for part, written in checked]
    found, operators = parts[0].type, []
    for symbol, part, written in zip(tree.detail, parts[1:], tree.parts[1:], strict=True):
        found, family = _result(typer, symbol, found, part.type, written.offset)
        operators.append((family, symbol))
    return folded(typer, Expr("arithmetic", found, tuple(parts), tuple(operators)), tree.offset)


def _result(typer: Typer, symbol: str, left: Type, right: Type, offset: int) -> tuple[Type, str]:
    kinds = {left.kind, right.kind}
    if kinds <= NUMERIC:
        whole = "number" not in kinds and symbol != "/"
        return INT if whole or symbol == "//" else NUMBER, "int" if whole else "number"
    if kinds <= {"dice", "int", "nothing"} and symbol in COMBINE:
        return DICE, "dice"
    if kinds == {"list"} and symbol in "+-":
        both = typer.joined(left, right, "A list holds one kind of thing", offset)
        return both if symbol == "+" else left, "list"
    if kinds == {"text"} and symbol == "+":
        return TEXT, "text"
    if "dice" in kinds and kinds <= NUMERIC | {"dice"}:
        cure = f"Dice go with whole numbers, by + - * and //. {ROLL_FIRST}"
    elif "bool" in kinds:
        cure = "To count a test, write (1 if test else 0)."
    elif "list" in kinds:
        cure = "To add one item to a list, put it in [brackets]; to add up a list, use sum()."
    elif "text" in kinds:
        cure = "If a table holds this text, give the table a 'type'. To put a value in a line, write {value}."
    else:
        cure = "Name the field that you mean, as in 'x.field'."
    raise typer.error(f"'{symbol}' can't join {left} and {right}. {cure}", offset)


def folded(typer: Typer, expr: Expr, offset: int) -> Expr:
    """Dice that are written out in full become a value now, so that their mistakes are found now."""
    if expr.type != DICE or any(arg.form != "literal" for arg in expr.args):
        return expr
    dice, *others = (arg.detail for arg in expr.args)
    try:
        if expr.form == "pool":
            dice = make_pool(dice, others[0], *expr.detail)
        elif all(symbol in COMBINE for _, symbol in expr.detail):
            for (_, symbol), other in zip(expr.detail, others, strict=True):
                dice = combine(symbol, dice, other)
        else:
            return expr
    except RulesError as error:
        raise error.locate(typer.place(offset)) from None
    return Expr("literal", DICE, detail=dice)


def sign(typer: Typer, tree: Syntax) -> Expr:
    zero = Syntax("literal", tree.offset, detail=0)
    return arithmetic(typer, Syntax("arithmetic", tree.offset, (zero, *tree.parts), (tree.detail,)))


def logic(typer: Typer, tree: Syntax) -> Expr:
    checked = zip(typer.check_all(tree.parts), tree.parts, strict=True)
    return Expr(tree.detail, BOOL, tuple(typer.truth(part, written.offset) for part, written in checked))


def comparison(typer: Typer, tree: Syntax) -> Expr:
    parts = typer.check_all(tree.parts)
    links = tuple(
        _compare(typer, symbol, parts[at], parts[at + 1], tree.parts[at + 1].offset)
        for at, symbol in enumerate(tree.detail)
    )
    return links[0] if len(links) == 1 else Expr("and", BOOL, links)


def _compare(typer: Typer, symbol: str, left: Expr, right: Expr, offset: int) -> Expr:
    kinds = {left.type.kind, right.type.kind}
    if "dice" in kinds and "null" not in kinds:
        raise typer.error(f"Dice that are not rolled can't be compared. {ROLL_FIRST}", offset)
    if symbol in ("==", "!="):
        _check_can_be_equal(typer, left, right, offset)
    elif symbol in ("in", "not in"):
        right = typer.present(right, offset)
        if right.type.kind == "table" and left.type.kind != "row":
            left = typer.present(left, offset)
            check_key(
                typer,
                right.type._replace(loose=True),
                typer.program.tables[right.type.name].keys,
                left,
                offset,
            )
            has = Expr("has", BOOL, (right, left))
            return has if symbol == "in" else Expr("not", BOOL, (has,))
        right = typer.items(right, offset)
        written = [item for item in right.args if right.form == "list" and item.form == "literal"]
        is_all_written = bool(written) and len(written) == len(right.args)
        for item in written if is_all_written else [Expr("item", right.type.item, (right,))]:
            _check_can_be_equal(typer, left, item, offset)
    else:
        left, right = typer.present(left, offset), typer.present(right, offset)
        if not {left.type.kind, right.type.kind} <= NUMERIC:
            message = f"'{symbol}' compares numbers, not {left.type} with {right.type}. Use '==' or '!='."
            raise typer.error(message, offset)
    return Expr("comparison", BOOL, (left, right), symbol)


def _check_can_be_equal(typer: Typer, one: Expr, other: Expr, offset: int) -> None:
    left, right = one.type, other.type
    if join(typer.program, left, right) is None:
        kinds = {left.kind, right.kind}
        cures = {"row": "For a row's name, write '.key' after it.", "combatant": "For a name, write '.name'."}
        cure = next((cures[kind] for kind in cures if {kind, "text"} == kinds), "Compare like with like.")
        raise typer.error(f"This compares {left} with {right}, which can never be equal. {cure}", offset)
    # A base's test may become idle when a house rule takes a word away, and that is no mistake.
    is_inherited = typer.node.place is not None and typer.node.place.file in typer.context.inherited
    if is_inherited or one.form == other.form == "literal" or left.kind != "text":
        return
    if left.words and right.words and not set(left.words) & set(right.words):
        few, many = sorted((right.words, left.words), key=len)
        raise typer.error(f"This can never be '{few[0]}'. {offer(few[0], many)}", offset)


def call(typer: Typer, tree: Syntax) -> Expr:
    name = tree.detail
    if name not in FUNCTIONS:
        if name in typer.program.actions or name in typer.program.tables:
            cure = f"Look it up as {name}[key]." if name in typer.program.tables else "Use a 'call' step."
            raise typer.error(f"'{name}' is not a function. {cure}", tree.offset)
        raise typer.error(f"There is no function called '{name}'. {offer(name, FUNCTIONS)}", tree.offset)
    function = FUNCTIONS[name]
    if function.reads_world and not typer.scope.sees_world:
        raise typer.error(
            f"{name}() needs a fight, and there is none here. Move it into an action.", tree.offset
        )
    checked = zip(typer.check_all(tree.parts), tree.parts, strict=True)
    args = [typer.present(arg, written.offset) for arg, written in checked]
    given = [arg.type for arg in args]
    if function.gathers and len(args) > 1:
        args = [typer.gathered(args, tree.offset)]
    args = [_without_nulls(typer, arg, name, tree.offset) for arg in args]
    for position, form in enumerate(function.forms):
        if len(form.takes) == len(args) and all(map(_takes, [typer] * len(args), args, form.takes)):
            return Expr("call", form.gives, tuple(args), (name, position))
    cure = f" {ROLL_FIRST}" if DICE in given else ""
    told = listing(map(str, given)) or "nothing"
    raise typer.error(f"Write {function.usage}. Here it is given {told}.{cure}", tree.offset)


def _without_nulls(typer: Typer, arg: Expr, function: str, offset: int) -> Expr:
    if arg.type.kind == "table":
        return typer.items(arg, offset)
    if arg.type.kind != "list" or not arg.type.item.optional or function == "len":
        return arg
    label = arg.args[1].label if arg.form == "loop" else arg.label
    item = typer.present(Expr("local", arg.type.item, detail=-1, label=label), offset)
    return Expr("loop", arg.type._replace(parts=(item.type,)), (arg, item), False)


def _takes(typer: Typer, arg: Expr, wanted: Type) -> bool:
    if wanted.parts == (ANYTHING,):
        return arg.type.kind == "list" or arg.type == NOTHING
    if wanted.parts == (BOOL,) and arg.type.kind == "list" and arg.type.item.kind == "list":
        return True
    return fits(typer.program, arg.type, wanted)
