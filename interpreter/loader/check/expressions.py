"""Syntax into typed expressions."""

from typing import assert_never

from ... import limits
from ...documents.nodes import Node
from ...errors import RulesError, past_limit
from ...language.expressions import Comprehension, Conditional, Expr, Logic, MakeDice, Not, Text
from ...language.syntax import Syntax, parse, parse_text
from ...language.types import BOOL, DICE, INT, TEXT, Type, list_of
from ...language.values import sized_text
from . import access, operators
from .scope import Scope, check_name
from .typer import Typer, literal


def expression(scope: Scope, node: Node, wanted: Type | None = None) -> Expr:
    typer = Typer(scope, node)
    if node.is_list:
        items = [literal(item.value) if item.quoted else expression(scope, item) for item in node.items]
        expr = typer.gathered(items, 0)
    elif node.is_mapping:
        raise node.error("YAML reads a value that starts with '{' as a mapping. Write an expression instead.")
    else:
        tree = parse(node)
        if wanted and wanted.kind == "dice":
            reject_old_school_range(tree, node)
        expr = check_syntax(typer, tree)
    return typer.fit(expr, wanted, 0, node.key) if wanted else expr


def reject_old_school_range(tree: Syntax, node: Node) -> None:
    if tree.form == "arithmetic" and tree.signs[0] == "-" and all(p.form == "literal" for p in tree.parts):
        raise node.error(
            f"Here '{node}' would subtract. Write the dice themselves, such as 1d3+1: "
            "a range means dice only in a table, a constant or a sheet."
        )


def truth(scope: Scope, node: Node) -> Expr:
    return Typer(scope, node).truth(expression(scope, node), 0)


def items(scope: Scope, node: Node) -> Expr:
    return Typer(scope, node).items(expression(scope, node), 0)


def template(scope: Scope, node: Node) -> Expr:
    pieces: list[Expr] = []
    for piece in parse_text(node):
        if isinstance(piece, str):
            pieces.append(literal(sized_text(piece)))
        else:
            pieces.append(check_syntax(Typer(scope, node, start=piece[1]), piece[0]))
    return Text(TEXT, tuple(pieces))


def check_syntax(typer: Typer, tree: Syntax) -> Expr:
    match tree.form:
        case "literal":
            return literal(tree.value)
        case "name":
            return typer.scope.lookup(tree.word, typer.place(tree.offset))
        case "list":
            return typer.gathered(_parts(typer, tree), tree.offset)
        case "attribute":
            owner = typer.present(check_syntax(typer, tree.parts[0]), tree.offset)
            return access.member(typer, owner, tree.word, tree.offset)
        case "index":
            owner, *keys = _present_parts(typer, tree)
            return access.index(typer, owner, keys, tree.offset, tree.parts[1].offset)
        case "slice":
            owner, *bounds = _parts(typer, tree)
            return access.sliced(typer, owner, bounds, tree.offset)
        case "comprehension":
            return check_syntax(typer, tree.parts[0])
        case "loop":
            return _loop(typer, tree)
        case "conditional":
            test, then, otherwise = _parts(typer, tree)
            both = typer.joined(
                then.type, otherwise.type, "Both results of an 'if' must be of one kind", tree.offset
            )
            return Conditional(both, typer.truth(test, tree.parts[0].offset), then, otherwise)
        case "logic":
            tests = tuple(map(typer.truth, _parts(typer, tree), _offsets(tree)))
            return (
                Not(BOOL, *tests)
                if tree.word == "not"
                else Logic(BOOL, "or" if tree.word == "or" else "and", tests)
            )
        case "comparison":
            return operators.comparison(typer, tree, _parts(typer, tree))
        case "arithmetic":
            return operators.arithmetic(typer, _present_parts(typer, tree), tree.signs, _offsets(tree))
        case "sign":
            operands = [literal(0), *_present_parts(typer, tree)]
            return operators.arithmetic(typer, operands, [tree.word], [tree.offset, *_offsets(tree)])
        case "call" if tree.parts and tree.parts[0].form == "loop":
            return operators.call_by_key(typer, tree, _loop(typer, tree.parts[0]))
        case "call":
            operators.require_function(typer, tree)
            if function := typer.program.functions.get(tree.word):
                return operators.own_call(typer, function, tree, _parts(typer, tree))
            return operators.built_in_call(typer, tree, _present_parts(typer, tree))
        case "dice":
            return _dice(typer, tree)
    assert_never(tree.form)


def _offsets(tree: Syntax) -> list[int]:
    return [part.offset for part in tree.parts]


def _parts(typer: Typer, tree: Syntax, first: int = 0) -> list[Expr]:
    """Goes on after a mistake, so that the others are told too."""
    typer.context.terms += len(tree.parts)
    if typer.context.terms > limits.TERMS:
        cure = "Keep numbers in tables, and what repeats in functions."
        raise past_limit("terms in a ruleset's expressions", limits.TERMS, cure, typer.place(0)).stopping()
    checked, errors = [], []
    for part in tree.parts[first:]:
        try:
            checked.append(check_syntax(typer, part))
        except RulesError as error:
            if error.stops_checking:
                raise
            errors.append(error)
    if errors:
        raise type(errors[0]).of(problem for error in errors for problem in error.problems)
    return checked


def _present_parts(typer: Typer, tree: Syntax) -> list[Expr]:
    return list(map(typer.present, _parts(typer, tree), _offsets(tree)))


def _dice(typer: Typer, tree: Syntax) -> Expr:
    roles = ["count", "sides", *(mark.letters for mark in tree.marks)]
    number, sides, *numbers = (
        part
        if written.form == "literal" and written.value is None and at > 1
        else typer.fit(part, INT, written.offset, roles[at])
        for at, (part, written) in enumerate(zip(_parts(typer, tree), tree.parts, strict=True))
    )
    return operators.folded(
        typer, MakeDice(DICE, number, sides, tree.word, tree.marks, tuple(numbers)), tree.offset
    )


def _loop(typer: Typer, tree: Syntax) -> Comprehension:
    looping = typer.scope.looping
    source = typer.items(check_syntax(typer, tree.parts[0]), tree.parts[0].offset)
    check_name(typer.context, Node(tree.word, typer.place(tree.offset)))
    looping.append((tree.word, source.type.item))
    try:
        item, *tests = _parts(typer, tree, first=1)
    finally:
        looping.pop()
    tests = list(map(typer.truth, tests, _offsets(tree)[2:]))
    flattens = tree.parts[1].form == "loop"
    kind = item.type if flattens else list_of(item.type)
    return Comprehension(kind, len(looping), source, item, tuple(tests), flattens)
