"""Making Python functions out of syntax trees.

A template is Python of our own with numbered holes, as in `{1} if {0} else {2}`. A hole takes a tree, several, or any
value. All that comes from a ruleset goes in as a value, so none of it can become a name or code.
"""

import ast
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from textwrap import dedent
from typing import Any, NamedTuple, TypeAlias

DEEPEST = 32  # Python's compiler recurses, so a deeper tree is cut off as a function of its own
CONSTANTS = (int, bool, str, type(None))

Holes: TypeAlias = list[list[ast.AST]]
Filler: TypeAlias = Callable[[Holes], list[Any]]


class Tree(NamedTuple):
    node: ast.AST
    depth: int = 0


class Several(list[object]):
    """Fills a hole that stands in a row with others: an argument, an item, a side of `and`, a statement."""


class Python:
    """In a template, `f` is the frame. Anything else that it needs comes through a hole."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {"__builtins__": {"len": len, "str": str, "tuple": tuple}}

    def expression(self, template: str, *parts: object) -> Tree:
        (statement,), depth = self._fill(f"return {template}", parts)
        tree = Tree(statement.value, depth + 1)
        return tree if depth < DEEPEST else self.expression("{0}(f)", self.function("return {0}", tree))

    def statements(self, template: str, *parts: object) -> Several:
        return Several(map(Tree, self._fill(template, parts)[0]))

    def function(self, body: str, *parts: object, takes: str = "f") -> Callable[..., Any]:
        definition, _ = self._fill(f"def made({takes}): {body}", parts)
        defined: dict[str, Callable[..., Any]] = {}
        exec(compile(ast.Module(definition, []), "<rules>", "exec"), self.values, defined)
        return defined["made"]

    def tree(self, value: Any) -> Tree:
        if isinstance(value, Tree):
            return value
        if type(value) in CONSTANTS:
            return Tree(ast.Constant(value, lineno=1, col_offset=0))
        name = f"value_{id(value)}"
        self.values[name] = value
        return Tree(ast.Name(name, ast.Load(), lineno=1, col_offset=0))

    def _fill(self, template: str, parts: tuple[object, ...]) -> tuple[list[Any], int]:
        """Its statements, and the depth of the deepest tree that went into them."""
        holes: Holes = []
        depth = 0
        for part in parts:
            holes.append([])
            for value in part if isinstance(part, Several) else [part]:
                node, own_depth = self.tree(value)
                holes[-1].append(node)
                depth = max(depth, own_depth)
        return _template(template)(holes)[0], depth


@cache
def _template(text: str) -> Filler:
    statements = ast.parse(dedent(text)).body
    return _filler(statements) or (lambda holes: [statements])


def _filler(node: Any) -> Filler | None:
    """None for a part with no hole, which all fillings share. To Python's parser, a hole is a set of one number."""
    match node:
        case ast.Set([ast.Constant(int(number))]) | ast.Expr(ast.Set([ast.Constant(int(number))])):
            return itemgetter(number)
        case list():
            row = [(one, _filler(one)) for one in node]
            if any(fill for _, fill in row):
                return lambda holes: [
                    [made for one, fill in row for made in (fill(holes) if fill else [one])]
                ]
        case ast.AST():
            fields = {name: fill for name, part in vars(node).items() if (fill := _filler(part))}
            if fields:
                return lambda holes: [
                    type(node)(**vars(node) | {name: fields[name](holes)[0] for name in fields})
                ]
    return None
