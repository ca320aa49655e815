"""Values at run time. All are immutable, so a state is cheap to copy, compare and hash.

The rest are Python's own: int, Fraction, bool, str (a table is its name), None, and tuple for a list.
"""

from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias, TypeVar

from .. import limits
from ..errors import past_limit

Value: TypeAlias = Any
Number = TypeVar("Number", int, Fraction)


class Row(NamedTuple):
    table: str
    position: int
    key: str | int
    changes: tuple[tuple[str, Value], ...] = ()  # cells that differ from the table's, from `like` or `set`
    own_name: str = ""  # what the sheet that holds it calls it

    @property
    def name(self) -> str:
        return self.own_name or str(self.key)


class Instance(NamedTuple):
    """One application of a condition."""

    condition: str
    inputs: tuple[Value, ...] = ()
    rounds: int | None = None  # left after this one
    until: str | None = None
    times: int = 0
    of: Value = None
    serial: int = 0  # tells stacked instances apart. It is the lowest free number, so equal states stay equal
    fresh: int = 0  # how many of the events under way began before it was applied
    is_new: bool = False  # it does damage each round, but was applied in this one


class Plus(NamedTuple):
    """A row of a table of modifiers that someone has named, or else a number: the referee's ruling."""

    what: str | int
    who: Value = None  # it counts in this combatant's rolls
    was_used: bool = False
    depth: int = -1  # if it was named at a prompt, it lasts until the call at this depth returns


class Someone:
    """A combatant's name and side. The engine's `Combatant` adds the rest."""

    __slots__ = ("is_player", "is_removed", "name", "side")

    def __init__(self, name: str, side: str) -> None:
        self.name = name
        self.side = side
        self.is_player = False
        self.is_removed = False  # the referee has taken it out of the fight, so no time passes for it


class Reference(NamedTuple):
    """A combatant that a sheet names, before there is anyone to look it up among."""

    name: str


def sized(number: Number) -> Number:
    if abs(number.numerator) > limits.NUMBER or number.denominator > limits.NUMBER:
        raise past_limit("for the size of a number", "10^30", "Look for something that keeps growing.")
    return number


def sized_text(text: str) -> str:
    if len(text) > limits.TEXT:
        raise past_limit("characters in one text", limits.TEXT, "Make it shorter.")
    return text


def bulk(value: Value) -> int:
    """How many list items a value is worth: sharing makes a huge value cheap to build, but not to show."""
    if isinstance(value, str):
        return 1 + len(value) // 50
    return 1 + sum(map(bulk, value)) if isinstance(value, tuple) else 1


def footprint(value: Value) -> int:
    """About how many words of memory a value may hold on to."""
    if type(value) is str:
        return len(value) // 4
    if not isinstance(value, tuple):
        return 0
    if type(value) is Row:
        return 1 + (footprint(value.changes) if value.changes else 0)
    if type(value) is not tuple and type(value) is not Instance:
        return getattr(value, "size", 1)  # dice
    is_flat = len(value) > 8 and type(value[0]) is int and type(value[-1]) is int
    parts = () if is_flat else [part for part in value if part and type(part) is not int]
    return len(value) + sum(map(footprint, parts))
