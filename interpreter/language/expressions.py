"""The kinds of expression. Each is pure, and has the type that the checker found for it."""

import typing
from collections.abc import Iterator
from typing import TypeAlias

from ..errors import Place
from .dice import Mark
from .record import Record
from .types import Type
from .values import Value


class Literal(Record):
    type: Type
    value: Value


class Constant(Record):
    type: Type
    name: str


class Local(Record):
    """An input, or a name that a step has bound."""

    type: Type
    slot: int
    name: str = ""


class LoopItem(Record):
    """The `x` of `[... for x in xs]`. The outermost comprehension has depth 0."""

    type: Type
    depth: int
    name: str


class FightValue(Record):
    type: Type
    name: typing.Literal["everyone", "sides", "this_round"]


class SceneField(Record):
    type: Type
    name: str


class SheetField(Record):
    type: Type
    who: "Expr"
    name: str


class Identity(Record):
    type: Type
    who: "Expr"
    name: typing.Literal["name", "side"]


class ConditionNames(Record):
    """`who.conditions`"""

    type: Type
    who: "Expr"


class Instances(Record):
    """`who.conditions.name`"""

    type: Type
    who: "Expr"
    name: str


class Cell(Record):
    type: Type
    row: "Expr"
    name: str


class RowName(Record):
    """A row's key, or the name that a sheet gave it."""

    type: Type
    row: "Expr"
    name: typing.Literal["key", "name"]


class InstanceInput(Record):
    type: Type
    instance: "Expr"
    name: str
    position: int


class IsNew(Record):
    """Whether a condition's instance was applied in this round."""

    type: Type
    instance: "Expr"


class Output(Record):
    type: Type
    outputs: "Expr"
    name: str
    position: int


class Pick(Record):
    """`who[word]`: one of `options` for each of `words`."""

    type: Type
    word: "Expr"
    words: tuple[str, ...]
    options: tuple["Expr", ...]


class Item(Record):
    """`items[which]`: by position, or in a list of rows by a row or a key."""

    type: Type
    items: "Expr"
    which: "Expr"


class Slice(Record):
    type: Type
    items: "Expr"
    bounds: tuple["Expr", ...]  # start, stop and step, each of which may be null


class Lookup(Record):
    type: Type
    table: "Expr"
    keys: tuple["Expr", ...]
    place: Place | None


class HasKey(Record):
    type: Type
    table: "Expr"
    key: "Expr"


class TableItems(Record):
    """A table as a list: its rows, or its keys."""

    type: Type
    table: "Expr"


class TableDice(Record):
    type: Type
    table: "Expr"


class Inline(Record):
    """One part of filling in a row of an inline table. `world/inline.py` has a function for each."""

    type: Type
    job: typing.Literal["begin", "is_open", "dice", "purpose", "fill", "result"]
    arguments: tuple["Expr", ...]


class MakeDice(Record):
    """Dice with a part that is worked out, such as `(level)d8`. Each mark has one of `numbers`."""

    type: Type
    number: "Expr"
    sides: "Expr"
    style: str
    marks: tuple[Mark, ...]
    numbers: tuple["Expr", ...]


class Text(Record):
    type: Type
    pieces: tuple["Expr", ...]


class ListOf(Record):
    type: Type
    items: tuple["Expr", ...]


class Offered(Record):
    """The words of a menu whose tests hold."""

    type: Type
    words: tuple[str, ...]
    tests: tuple["Expr", ...]


class Comprehension(Record):
    type: Type
    depth: int
    source: "Expr"
    item: "Expr"
    tests: tuple["Expr", ...] = ()
    flattens: bool = False  # after a second `for`, each item is itself a list


class Conditional(Record):
    type: Type
    test: "Expr"
    then: "Expr"
    otherwise: "Expr"


class Not(Record):
    type: Type
    test: "Expr"


class Logic(Record):
    type: Type
    word: typing.Literal["and", "or"]
    tests: tuple["Expr", ...]


class Compare(Record):
    type: Type
    sign: str
    left: "Expr"
    right: "Expr"


class Operator(typing.NamedTuple):
    family: typing.Literal["int", "number", "dice", "list", "text"]
    sign: str


class Arithmetic(Record):
    """Worked out from left to right: `operators[i]` brings in `operands[i + 1]`."""

    type: Type
    operands: tuple["Expr", ...]
    operators: tuple[Operator, ...]


class BuiltInCall(Record):
    type: Type
    name: str
    form: int  # which of the function's forms fits the arguments
    arguments: tuple["Expr", ...]


class ByKey(Record):
    """`min`, `max` or `sorted`, by a key for each item."""

    type: Type
    function: str
    items: "Expr"
    keys: "Expr"


class FunctionCall(Record):
    """A call of one of the ruleset's own functions."""

    type: Type
    name: str
    arguments: tuple["Expr", ...]


class Modifier(Record):
    """One row of a table with `take`. Its value is null unless it counts."""

    type: Type
    table: str
    position: int
    name: str
    kind: str
    value: "Expr"
    test: "Expr"
    plus: "Expr"  # the rows that someone has named


class Modifiers(Record):
    """A table with `take`: the sum of the rows that count, or the first of them."""

    type: Type
    table: str
    take: str
    rows: tuple[Modifier, ...]
    plus: "Expr"


class NotNull(Record):
    """An optional value in a place that needs a real one. Only the run can tell."""

    type: Type
    value: "Expr"
    place: Place | None


class Among(Record):
    """A text in a place that takes only some words. Only the run can tell."""

    type: Type
    value: "Expr"
    words: tuple[str, ...]


Expr: TypeAlias = (
    Literal
    | Constant
    | Local
    | LoopItem
    | FightValue
    | SceneField
    | SheetField
    | Identity
    | ConditionNames
    | Instances
    | Cell
    | RowName
    | InstanceInput
    | IsNew
    | Output
    | Pick
    | Item
    | Slice
    | Lookup
    | HasKey
    | TableItems
    | TableDice
    | Inline
    | MakeDice
    | Text
    | ListOf
    | Offered
    | Comprehension
    | Conditional
    | Not
    | Logic
    | Compare
    | Arithmetic
    | BuiltInCall
    | ByKey
    | FunctionCall
    | Modifier
    | Modifiers
    | NotNull
    | Among
)
_KINDS = frozenset(typing.get_args(Expr))
_LEAVES = frozenset((Literal, Constant, Local, LoopItem, FightValue, SceneField))


def parts(expr: Expr) -> list[Expr]:
    """The expressions directly inside it. They are found from its fields, so a new kind can't leave one out."""
    found: list[Value] = []
    if type(expr) not in _LEAVES:
        for field in expr:
            if type(field) in _KINDS:
                found.append(field)
            elif type(field) is tuple and field and type(field[0]) in _KINDS:
                found += field
    return found


def walk(*roots: Expr) -> Iterator[Expr]:
    waiting = list(roots)
    for expr in waiting:
        yield expr
        waiting += parts(expr)


def size(*roots: Expr) -> int:
    return len(list(walk(*roots)))


def slots_read(*roots: Expr) -> set[int]:
    return {expr.slot for expr in walk(*roots) if type(expr) is Local}


def label(expr: Expr) -> str:
    """What a reader would call its value, if it has a name."""
    match expr:
        case Literal():
            return str(expr.value) if expr.type.kind == "table" else ""
        case NotNull(value=inner) | Among(value=inner) | Item(items=inner) | Slice(items=inner):
            return label(inner)
        case Pick(word=inner) | Lookup(table=inner):
            return label(inner)
        case ConditionNames():
            return "conditions"
        case BuiltInCall():
            return ""
    return getattr(expr, "name", "")
