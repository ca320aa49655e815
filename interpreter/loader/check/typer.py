"""Fitting an expression to the place where it is used, and saying where in its text a mistake is."""

from collections.abc import Sequence
from fractions import Fraction

from ...documents.nodes import Node
from ...errors import Place, RulesError, mistake
from ...language.expressions import Among, Conditional, Expr, ListOf, Literal, Lookup, NotNull, TableItems
from ...language.program import Keys
from ...language.types import BOOL, INT, NOTHING, NULL, NUMBER, TEXT, Type, list_of, one_of
from ...language.values import Value
from ...spelling import offer
from .fit import fits, join, table_item, value_type
from .scope import Scope, known


def literal(value: Value) -> Literal:
    if isinstance(value, str):
        return Literal(one_of(value), value)
    return Literal({bool: BOOL, int: INT, Fraction: NUMBER}.get(type(value), NULL), value)


class Typer:
    """For the expression in one scalar. An `offset` counts characters from the expression's start."""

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

    def present(self, expr: Expr, offset: int) -> Expr:
        if not expr.type.optional:
            return expr
        if isinstance(expr, Literal) and expr.value is None:
            raise self.error("null can't be used as a value. Give a real one.", offset)
        return NotNull(NOTHING if expr.type.kind == "null" else expr.type.required, expr, self.place(offset))

    def truth(self, expr: Expr, offset: int) -> Expr:
        if expr.type.kind in ("bool", "list", "nothing"):
            return self.present(expr, offset)
        cure = "Compare it with something, as in 'x > 0' or \"x == 'word'\"."
        if expr.type.kind in ("dice", "faces"):
            cure = "Roll them first with a 'roll' step, and compare the result."
        elif expr.type.optional:
            cure = "To see whether there is one, write '!= null' after it."
        raise self.error(f"A test must be true or false, but this is {expr.type}. {cure}", offset)

    def items(self, expr: Expr, offset: int) -> Expr:
        expr = self.present(expr, offset)
        if expr.type.kind == "table":
            return TableItems(list_of(table_item(self.program, expr.type)), expr)
        if expr.type.kind != "list":
            cures = {
                "int": "For the numbers below it, write range(...).",
                "dice": "For a list of the dice, roll them as faces(...) first.",
                "faces": "Roll them first.",
            }
            cure = cures.get(expr.type.kind, "Put it in [brackets].")
            raise self.error(f"This should be a list or a table, but it is {expr.type}. {cure}", offset)
        return expr

    def gathered(self, parts: Sequence[Expr], offset: int) -> Expr:
        item = NOTHING
        for part in parts:
            item = self.joined(item, part.type, "A list holds one kind of thing", offset)
        return ListOf(list_of(item), tuple(parts))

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
            expr = self.lookup(Literal(Type("table", wanted.name), wanted.name), [expr], offset)
        if wanted.kind == "list" and expr.type.kind == "table":
            expr = self.items(expr, offset)
        if not fits(self.program, expr.type, wanted):
            cure = {
                ("number", "int"): " Round it with floor, ceil or round, or divide with //.",
                ("dice", "int"): " Roll them first with a 'roll' step.",
                ("dice", "number"): " Roll them first with a 'roll' step.",
                ("faces", "list"): " Roll them first with a 'roll' step.",
                ("row", "text"): " For its name, write '.key' after it.",
            }.get((expr.type.kind, wanted.kind), "")
            subject = f"'{subject}'" if subject else "This"
            raise self.error(f"{subject} takes {wanted}, but here it is given {expr.type}.{cure}", offset)
        return self._held_to_words(expr, wanted, offset)

    def _held_to_words(self, expr: Expr, wanted: Type, offset: int) -> Expr:
        given, allowed = expr.type, wanted
        while given.kind == allowed.kind == "list":
            given, allowed = given.item, allowed.item
        if given.kind != "text" or not allowed.words:
            return expr
        strays = [word for word in given.words or () if word not in allowed.words]
        if given.words and not strays:
            return expr
        # A name may have been tested first, so only the run can tell; a word written here is plainly wrong.
        if strays and (isinstance(expr, Literal | ListOf | Conditional) or strays == list(given.words or ())):
            raise self.error(f"This can't be '{strays[0]}'. {offer(strays[0], allowed.words)}", offset)
        return Among(wanted, expr, allowed.words)

    def lookup(self, owner: Expr, keys: Sequence[Expr], offset: int) -> Expr:
        table = self.program.tables[owner.type.name]
        if table.take:
            usage = f"{table.name}({', '.join(table.inputs.by_name)})"
            raise self.error(f"A table with 'take' is not looked up. Write {usage}.", offset)
        edges = [table.keys, table.across] if table.across else [table.keys]
        if len(keys) != len(edges):
            usage = "[row, column]" if table.across else "[key]"
            raise self.error(f"The table {table.name} is looked up as {table.name}{usage}.", offset)
        for edge, key in zip(edges, keys, strict=True):
            self.check_key(owner.type, edge, key, offset)
            if isinstance(key, Literal) and not owner.type.loose:
                try:
                    edge.position(key.value, table.name)
                except RulesError as error:
                    raise self.error(error.problems[0].message, offset) from None
        return known(Lookup(value_type(self.program, owner.type), owner, tuple(keys), self.place(offset)))

    def check_key(self, table: Type, edge: Keys, key: Expr, offset: int) -> None:
        if not edge.labels:
            raise RulesError
        self.fit(key, INT if edge.words is None else TEXT, offset, f"a key of {table.name}")
        words = key.type.words
        if words and edge.words and not table.loose and not any(word in edge.words for word in words):
            raise self.error(
                f"The table {table.name} has no row '{words[0]}'. {offer(words[0], edge.words)}", offset
            )
