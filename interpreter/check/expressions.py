"""Syntax into typed expressions: literals, names, lists and texts, and fitting a value to its place."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from ..errors import Place, RulesError, mistake
from ..model.program import Expr
from ..model.types import BOOL, DICE, INT, NOTHING, NULL, NUMBER, TEXT, Type, list_of, one_of
from ..model.values import Value, sized_text
from ..read.nodes import Node
from ..read.syntax import Syntax, parse, parse_text
from ..spelling import offer
from . import access, operators
from .fit import fits, join
from .scope import Scope, check_name


def literal(value: Value) -> Expr:
    found = (
        one_of(value) if isinstance(value, str) else {bool: BOOL, int: INT, Fraction: NUMBER}.get(type(value))
    )
    return Expr("literal", found or NULL, detail=value)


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
        expr = typer.check(tree)
    return typer.fit(expr, wanted, 0, node.key) if wanted else expr


def reject_old_school_range(tree: Syntax, node: Node) -> None:
    if tree.form == "arithmetic" and tree.detail[0] == "-" and all(p.form == "literal" for p in tree.parts):
        raise node.error(
            f"Here '{node}' would subtract. Write the dice themselves, such as 1d3+1: "
            "a range means dice only in a table, a constant or a sheet."
        )


def truth(scope: Scope, node: Node) -> Expr:
    return Typer(scope, node).truth(expression(scope, node), 0)


def items(scope: Scope, node: Node) -> Expr:
    return Typer(scope, node).items(expression(scope, node), 0)


def template(scope: Scope, node: Node) -> Expr:
    pieces = []
    for piece in parse_text(node):
        if isinstance(piece, str):
            pieces.append(literal(sized_text(piece)))
        else:
            pieces.append(Typer(scope, node, start=piece[1]).check(piece[0]))
    return Expr("text", TEXT, tuple(pieces))


class Typer:
    """Checks the expression in one scalar."""

    def __init__(self, scope: Scope, node: Node, start: int = 0) -> None:
        self.scope = scope
        self.context = scope.context
        self.program = scope.program
        self.node = node
        self.start = start

    def place(self, offset: int) -> Place | None:
        return self.node.place_at(self.start + offset) if self.node.is_scalar else self.node.place

    def error(self, message: str, offset: int) -> RulesError:
        return mistake(message, self.place(offset))

    def check(self, tree: Syntax) -> Expr:
        return FORMS[tree.form](self, tree)

    def check_all(self, trees: Sequence[Syntax]) -> list[Expr]:
        """Goes on after a mistake, so that the others are told too."""
        checked, errors = [], []
        for tree in trees:
            try:
                checked.append(self.check(tree))
            except RulesError as error:
                errors.append(error)
        if errors:
            raise type(errors[0]).of(problem for error in errors for problem in error.problems)
        return checked

    def present(self, expr: Expr, offset: int) -> Expr:
        if expr.type.kind == "null" and expr.form == "literal":
            raise self.error("null can't be used as a value. Give a real one.", offset)
        if not expr.type.optional:
            return expr
        found = NOTHING if expr.type.kind == "null" else expr.type.required
        return Expr("present", found, (expr,), self.place(offset), expr.label)

    def truth(self, expr: Expr, offset: int) -> Expr:
        if expr.type.kind in ("bool", "list", "nothing"):
            return self.present(expr, offset)
        cure = "Compare it with something, as in 'x > 0' or \"x == 'word'\"."
        if expr.type.kind == "dice":
            cure = "Roll them first with a 'roll' step, and compare the result."
        elif expr.type.optional:
            cure = "To see whether there is one, write '!= null' after it."
        raise self.error(f"A test must be true or false, but this is {expr.type}. {cure}", offset)

    def items(self, expr: Expr, offset: int) -> Expr:
        expr = self.present(expr, offset)
        if expr.type.kind == "table":
            return Expr("items", list_of(access.table_item(self.program, expr.type)), (expr,))
        if expr.type.kind != "list":
            cure = (
                "For the numbers below it, write range(...)." if expr.type == INT else "Put it in [brackets]."
            )
            raise self.error(f"This should be a list or a table, but it is {expr.type}. {cure}", offset)
        return expr

    def gathered(self, parts: Sequence[Expr], offset: int) -> Expr:
        item = NOTHING
        for part in parts:
            item = self.joined(item, part.type, "A list holds one kind of thing", offset)
        return Expr("list", list_of(item), tuple(parts))

    def joined(self, one: Type, other: Type, rule: str, offset: int) -> Type:
        both = join(self.program, one, other)
        if both is None:
            raise self.error(
                f"{rule}, but here one is {one} and another is {other}. Make them agree.", offset
            )
        return both

    def fit(self, expr: Expr, wanted: Type, offset: int, subject: str = "") -> Expr:
        """The expression as a value of the wanted type."""
        if wanted.kind == "unknown":
            raise RulesError
        if not wanted.optional:
            expr = self.present(expr, offset)
        if wanted.kind == "row" and expr.type.kind == "text" and expr.type.words:
            table = Expr("literal", Type("table", wanted.name), detail=wanted.name, label=wanted.name)
            expr = access.lookup(self, table, [expr], offset)
        if not fits(self.program, expr.type, wanted):
            cure = {
                ("number", "int"): " Round it with floor, ceil or round, or divide with //.",
                ("dice", "int"): " Roll them first with a 'roll' step.",
                ("dice", "number"): " Roll them first with a 'roll' step.",
                ("row", "text"): " For its name, write '.key' after it.",
            }.get((expr.type.kind, wanted.kind), "")
            subject = f"'{subject}'" if subject else "This"
            raise self.error(f"{subject} takes {wanted}, but here it is given {expr.type}.{cure}", offset)
        return self.worded(expr, wanted, offset)

    def worded(self, expr: Expr, wanted: Type, offset: int) -> Expr:
        given, allowed = expr.type, wanted
        while given.kind == allowed.kind == "list":
            given, allowed = given.item, allowed.item
        if given.kind != "text" or not allowed.words:
            return expr
        strays = [word for word in given.words or () if word not in allowed.words]
        if given.words and not strays:
            return expr
        # A name may have been tested first, so only the run can tell; a word written here is plainly wrong.
        if strays and (expr.form in ("literal", "list", "conditional") or strays == list(given.words or ())):
            raise self.error(f"This can't be '{strays[0]}'. {offer(strays[0], allowed.words)}", offset)
        return Expr("worded", wanted, (expr,), allowed.words, expr.label)


def _conditional(typer: Typer, tree: Syntax) -> Expr:
    test, then, otherwise = typer.check_all(tree.parts)
    both = typer.joined(then.type, otherwise.type, "Both results of an 'if' must be of one kind", tree.offset)
    return Expr("conditional", both, (typer.truth(test, tree.parts[0].offset), then, otherwise))


def _dice(typer: Typer, tree: Syntax) -> Expr:
    parts = zip(typer.check_all(tree.parts), tree.parts, ("count", "sides"), strict=True)
    number, sides = (typer.fit(part, INT, written.offset, role) for part, written, role in parts)
    return operators.folded(typer, Expr("pool", DICE, (number, sides), tree.detail), tree.offset)


def _loop(typer: Typer, tree: Syntax) -> Expr:
    source = typer.items(typer.check(tree.parts[0]), tree.parts[0].offset)
    check_name(typer.context, Node(tree.detail, typer.place(tree.offset)))
    typer.scope.looping.append((tree.detail, source.type.item))
    try:
        item, *tests = typer.check_all(tree.parts[1:])
    finally:
        typer.scope.looping.pop()
    tests = [typer.truth(test, written.offset) for test, written in zip(tests, tree.parts[2:], strict=True)]
    flattens = tree.parts[1].form == "loop"
    return Expr("loop", item.type if flattens else list_of(item.type), (source, item, *tests), flattens)


FORMS: dict[str, Callable[[Typer, Syntax], Expr]] = {
    "literal": lambda typer, tree: literal(tree.detail),
    "name": lambda typer, tree: typer.scope.lookup(tree.detail, typer.place(tree.offset)),
    "list": lambda typer, tree: typer.gathered(typer.check_all(tree.parts), tree.offset),
    "comprehension": lambda typer, tree: typer.check(tree.parts[0]),
    "loop": _loop,
    "conditional": _conditional,
    "dice": _dice,
    "attribute": access.attribute,
    "index": access.index,
    "arithmetic": operators.arithmetic,
    "sign": operators.sign,
    "comparison": operators.comparison,
    "logic": operators.logic,
    "call": operators.call,
}
