"""Checking arithmetic, comparisons, logic and calls of functions."""

from collections.abc import Sequence

from ...errors import RulesError
from ...language.dice import COMBINE, combine, make_pool
from ...language.expressions import (
    Arithmetic,
    BuiltInCall,
    ByKey,
    Compare,
    Comprehension,
    Expr,
    FunctionCall,
    HasKey,
    Item,
    ListOf,
    Literal,
    Logic,
    LoopItem,
    MakeDice,
    Not,
    Operator,
    label,
)
from ...language.functions import BY_KEY, FUNCTIONS
from ...language.program import Function
from ...language.syntax import Syntax
from ...language.types import ANYTHING, BOOL, DICE, INT, NOTHING, NUMBER, TEXT, Type, list_of
from ...spelling import counted, listing, offer
from .fit import fits, join
from .typer import Typer, literal

NUMERIC = {"int", "number", "nothing"}
ROLL_FIRST = "Roll them first with a 'roll' step, and use the result."
NO_PLUS = Literal(list_of(ANYTHING), ())
COUNTING = "To count the dice that pass, write cs, as in 5d10cs>=8."


def arithmetic(typer: Typer, operands: Sequence[Expr], signs: Sequence[str], offsets: Sequence[int]) -> Expr:
    found, operators = operands[0].type, []
    for sign, operand, offset in zip(signs, operands[1:], offsets[1:], strict=True):
        found, operator = _result(typer, sign, found, operand.type, offset)
        operators.append(operator)
    return folded(typer, Arithmetic(found, tuple(operands), tuple(operators)), offsets[0])


def _result(typer: Typer, symbol: str, left: Type, right: Type, offset: int) -> tuple[Type, Operator]:
    kinds = {left.kind, right.kind}
    if kinds <= NUMERIC:
        whole = "number" not in kinds and symbol != "/"
        return INT if whole or symbol == "//" else NUMBER, Operator("int" if whole else "number", symbol)
    if kinds <= {"dice", "int", "nothing"} and symbol in COMBINE:
        return DICE, Operator("dice", symbol)
    if kinds == {"list"} and symbol in "+-":
        both = typer.joined(left, right, "A list holds one kind of thing", offset)
        return both if symbol == "+" else left, Operator("list", symbol)
    if kinds == {"text"} and symbol == "+":
        return TEXT, Operator("text", symbol)
    if "dice" in kinds and kinds <= NUMERIC | {"dice"}:
        cure = f"Dice go with whole numbers, by + - * and //. {ROLL_FIRST}"
    elif "faces" in kinds:
        cure = ROLL_FIRST
    elif "bool" in kinds:
        cure = "To count a test, write (1 if test else 0)."
    elif "list" in kinds:
        cure = "To add one item to a list, put it in [brackets]; to add up a list, use sum()."
    elif "text" in kinds:
        cure = "If a table holds this text, give the table a 'type'. To put a value in a line, write {value}."
    else:
        cure = "Name the field that you mean, as in 'x.field'."
    raise typer.error(f"'{symbol}' can't join {left} and {right}. {cure}", offset)


def folded(typer: Typer, expr: MakeDice | Arithmetic, offset: int) -> Expr:
    """Dice that are written out in full become a value now, so that their mistakes are found now."""
    parts = expr.operands if isinstance(expr, Arithmetic) else (expr.number, expr.sides, *expr.numbers)
    values = [part.value for part in parts if isinstance(part, Literal)]
    if expr.type != DICE or len(values) < len(parts):
        return expr
    dice, *others = values
    try:
        if isinstance(expr, MakeDice):
            return Literal(DICE, make_pool(dice, others[0], expr.style, expr.marks, *others[1:]))
        if not all(operator.sign in COMBINE for operator in expr.operators):
            return expr
        for operator, other in zip(expr.operators, others, strict=True):
            dice = combine(operator.sign, dice, other)
    except RulesError as error:
        raise error.locate(typer.place(offset)) from None
    return Literal(DICE, dice)


def comparison(typer: Typer, tree: Syntax, parts: Sequence[Expr]) -> Expr:
    links = tuple(
        _compare(typer, sign, parts[at], parts[at + 1], tree.parts[at + 1].offset)
        for at, sign in enumerate(tree.signs)
    )
    return links[0] if len(links) == 1 else Logic(BOOL, "and", links)


def _compare(typer: Typer, symbol: str, left: Expr, right: Expr, offset: int) -> Expr:
    kinds = {left.type.kind, right.type.kind}
    if kinds & {"dice", "faces"} and "null" not in kinds:
        raise typer.error(f"Dice that are not rolled can't be compared. {ROLL_FIRST} {COUNTING}", offset)
    if symbol in ("==", "!="):
        _check_can_be_equal(typer, left, right, offset)
    elif symbol in ("in", "not in"):
        right = typer.present(right, offset)
        if right.type.kind == "table" and left.type.kind != "row":
            left = typer.present(left, offset)
            keys = typer.program.tables[right.type.name].keys
            typer.check_key(right.type._replace(loose=True), keys, left, offset)
            return HasKey(BOOL, right, left) if symbol == "in" else Not(BOOL, HasKey(BOOL, right, left))
        right = typer.items(right, offset)
        written = right.items if isinstance(right, ListOf) else ()
        is_all_written = bool(written) and all(isinstance(item, Literal) for item in written)
        for item in written if is_all_written else [_any_item(right)]:
            _check_can_be_equal(typer, left, item, offset)
    else:
        left, right = typer.present(left, offset), typer.present(right, offset)
        if not {left.type.kind, right.type.kind} <= NUMERIC:
            message = f"'{symbol}' compares numbers, not {left.type} with {right.type}. Use '==' or '!='."
            raise typer.error(message, offset)
    return Compare(BOOL, symbol, left, right)


def _any_item(items: Expr) -> Expr:
    return Item(items.type.item, items, literal(0))


def _check_can_be_equal(typer: Typer, one: Expr, other: Expr, offset: int) -> None:
    left, right = one.type, other.type
    if join(typer.program, left, right) is None:
        kinds = {left.kind, right.kind}
        cures = {"row": "For a row's name, write '.key' after it.", "combatant": "For a name, write '.name'."}
        cure = next((cures[kind] for kind in cures if {kind, "text"} == kinds), "Compare like with like.")
        raise typer.error(f"This compares {left} with {right}, which can never be equal. {cure}", offset)
    # A base's test may become idle when a house rule takes a word away, and that is no mistake.
    is_inherited = typer.node.place is not None and typer.node.place.file in typer.context.inherited
    if is_inherited or (isinstance(one, Literal) and isinstance(other, Literal)) or left.kind != "text":
        return
    if left.words and right.words and not set(left.words) & set(right.words):
        few, many = sorted((right.words, left.words), key=len)
        raise typer.error(f"This can never be '{few[0]}'. {offer(few[0], many)}", offset)


def require_function(typer: Typer, tree: Syntax) -> None:
    name, program = tree.word, typer.program
    if name in program.functions:
        reads_fight = program.functions[name].reads_fight
    elif name in FUNCTIONS:
        reads_fight = FUNCTIONS[name].reads_fight
    elif name in program.actions or name in program.tables:
        cure = f"Look it up as {name}[key]." if name in program.tables else "Use a 'call' step."
        raise typer.error(f"'{name}' is not a function. {cure}", tree.offset)
    else:
        problem = f"There is no function called '{name}'."
        raise typer.context.unknown(problem, name, [*program.functions, *FUNCTIONS], typer.place(tree.offset))
    if reads_fight and not typer.scope.sees_fight:
        raise typer.error(
            f"{name}() needs a fight, and there is none here. Move it into an action.", tree.offset
        )


def own_call(typer: Typer, function: Function, tree: Syntax, given: Sequence[Expr]) -> Expr:
    inputs = list(function.inputs)
    if len(given) > len(inputs) or any(field.required for field in inputs[len(given) :]):
        usage = f"{function.name}({', '.join(function.inputs.by_name)})"
        raise typer.error(f"Write {usage}. Here it is given {counted(len(given), 'value')}.", tree.offset)
    if function.result is None:
        raise RulesError
    arguments = [
        typer.fit(argument, field.type, written.offset, field.name)
        for argument, field, written in zip(given, inputs, tree.parts, strict=False)
    ]
    arguments += [Literal(field.type, field.default) for field in inputs[len(given) :]]
    arguments += [NO_PLUS] * function.takes_plus
    return FunctionCall(function.result.type, function.name, tuple(arguments))


def call_by_key(typer: Typer, tree: Syntax, keys: Comprehension) -> Expr:
    if tree.word not in BY_KEY:
        raise typer.error(
            f"Only {listing(BY_KEY)} go by a key. Remove 'by' and what follows it.", tree.offset
        )
    key = typer.present(keys.item, tree.offset)
    if key.type.innermost.kind not in ("int", "number", "text", "bool") or key.type.innermost.optional:
        cure = "Give a number or a text, or a list of them to settle ties."
        raise typer.error(f"The key after 'by' is {key.type}, which has no order. {cure}", tree.offset)
    gives = keys.source.type if tree.word == "sorted" else keys.source.type.item
    return ByKey(gives, tree.word, keys.source, keys._replace(item=key))


def built_in_call(typer: Typer, tree: Syntax, arguments: Sequence[Expr]) -> Expr:
    name, function, given = tree.word, FUNCTIONS[tree.word], [argument.type for argument in arguments]
    if function.gathers and len(arguments) > 1:
        arguments = [typer.gathered(arguments, tree.offset)]
    arguments = [_without_nulls(typer, argument, name, tree.offset) for argument in arguments]
    for position, form in enumerate(function.forms):
        if len(form.takes) == len(arguments) and all(
            map(_takes, [typer] * len(arguments), arguments, form.takes)
        ):
            if form.takes[1:] == (ANYTHING,) and arguments[0].type != NOTHING:
                _compare(typer, "in", arguments[1], arguments[0], tree.parts[1].offset)
            gives = arguments[0].type if form.gives == ANYTHING else form.gives
            return _with_sound_dice(typer, BuiltInCall(gives, name, position, tuple(arguments)), tree.offset)
    cure = f" {ROLL_FIRST}" if {kind.kind for kind in given} & {"dice", "faces"} else ""
    told = listing(map(str, given)) or "nothing"
    raise typer.error(f"Write {function.usage}. Here it is given {told}.{cure}", tree.offset)


def _with_sound_dice(typer: Typer, call: BuiltInCall, offset: int) -> Expr:
    if call.type.kind == "faces" and isinstance(dice := call.arguments[0], Literal):
        try:
            return Literal(call.type, FUNCTIONS[call.name].forms[call.form].run(dice.value))
        except RulesError as error:
            raise error.locate(typer.place(offset)) from None
    return call


def _without_nulls(typer: Typer, arg: Expr, function: str, offset: int) -> Expr:
    if arg.type.kind == "table":
        return typer.items(arg, offset)
    if arg.type.kind != "list" or not arg.type.item.optional or function in ("len", "count", "unique"):
        return arg
    depth, name = len(typer.scope.looping), label(arg.item if isinstance(arg, Comprehension) else arg)
    item = typer.present(LoopItem(arg.type.item, depth, name), offset)
    return Comprehension(arg.type._replace(parts=(item.type,)), depth, arg, item)


def _takes(typer: Typer, arg: Expr, wanted: Type) -> bool:
    if wanted == ANYTHING:
        return True
    if wanted.parts == (ANYTHING,):
        return arg.type.kind == "list" or arg.type == NOTHING
    if wanted.parts == (BOOL,) and arg.type.kind == "list" and arg.type.item.kind == "list":
        return True
    return fits(typer.program, arg.type, wanted)
