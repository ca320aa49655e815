"""A checked ruleset: every name resolved, every step lowered to a few kinds of operation.

It is plain data, so it can be cached. A frame is a list: slot 0 holds the world, then come the
routine's own subjects (`self` and `instance`, or `row`), its inputs and its other names.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from ..errors import Place, Problem, RulesError
from ..spelling import offer
from .dice import Dice
from .ranges import Span
from .types import UNKNOWN, Type
from .values import Row, Value

BUILT_IN_EVENTS = (
    "fight_start",
    "fight_end",
    "round_start",
    "round_end",
    "turn_start",
    "turn_end",
    "expired",
)


class Expr(NamedTuple):
    form: str
    type: Type
    args: tuple["Expr", ...] = ()
    detail: Any = None  # by form: a value, a slot, a name or the operators
    label: str = ""  # what a reader would call it

    def walk(self) -> Iterator["Expr"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@dataclass(slots=True)
class Op:
    kind: str
    place: Place | None
    args: tuple[Expr, ...] = ()
    name: str = ""
    slot: int = 0  # where its result goes; 0 for nowhere
    detail: Any = None
    given: dict[str, Expr] = field(default_factory=dict)  # from `with` and `pass`
    jump: int = 0
    quiet: bool = False
    step: Place | None = None  # on the first operation of each step, for coverage

    @property
    def expressions(self) -> tuple[Expr, ...]:
        return (*self.args, *self.given.values())


@dataclass(slots=True)
class Field:
    name: str
    type: Type
    place: Place | None = None
    slot: int = 0
    about: str = ""
    required: bool = False
    default: Value = None
    derived: Expr | None = None  # from `default_from` or `formula`
    is_formula: bool = False
    among: Expr | None = None  # from `from`
    low: Value = None
    high: Value = None
    shown: bool = False
    is_quiet: bool = False


@dataclass(slots=True)
class Fields:
    by_name: dict[str, Field] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)  # those worked out from others, dependencies first

    def __iter__(self) -> Iterator[Field]:
        return iter(self.by_name.values())


@dataclass(slots=True, kw_only=True)
class Entry:
    """Anything that a ruleset names and may describe."""

    name: str
    place: Place | None = None
    about: str = ""
    basis: str = ""


@dataclass(slots=True, kw_only=True)
class Routine(Entry):
    """The steps of an action, a row or a trigger."""

    inputs: Fields = field(default_factory=Fields)
    outputs: dict[str, Field] = field(default_factory=dict)
    ops: list[Op] = field(default_factory=list)
    slots: int = 1
    steps: int = 0
    internal: bool = False
    doer: int = 0  # the slot of the one whose own deed this is, whoever sets it off


@dataclass(slots=True, kw_only=True)
class Constant(Entry):
    type: Type
    value: Value


@dataclass(slots=True)
class Keys:
    """One edge of a table: its words, or its ranges."""

    labels: list[str] = field(default_factory=list)
    words: dict[str, int] | None = None
    spans: list[Span] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)
    clamps: bool = False

    def find(self, key: Value) -> int | None:
        if self.words is not None:
            return self.words.get(key)
        spans = self.spans
        if self.clamps:
            key = min(max(key, spans[0].low), spans[-1].high)
        position = bisect_right(spans, (key, inf)) - 1
        return self.owners[position] if position >= 0 and key <= spans[position].high else None

    def position(self, key: Value, table: str) -> int:
        position = self.find(key)
        if position is not None:
            return position
        if self.words is not None:
            raise RulesError(f"The table {table} has nothing for '{key}'. {offer(key, self.words)}")
        inside = self.spans[0].low <= key <= self.spans[-1].high
        cure = f"test with '{key} in {table}' first" if inside else "give the table 'outside: clamp'"
        raise RulesError(f"The table {table} has nothing for {key}. Add a row for it, or {cure}.")


@dataclass(slots=True, kw_only=True)
class TableRow(Entry):
    row: Row
    value: Value = None  # the one value, a grid's values, or the cells by column
    routine: Routine | None = None


@dataclass(slots=True, kw_only=True)
class Table(Entry):
    keys: Keys = field(default_factory=Keys)
    key_type: Type = UNKNOWN
    across: Keys | None = None
    columns: Fields | None = None
    type: Type = UNKNOWN  # of what a lookup gives
    roll: Dice | None = None
    inputs: Fields = field(default_factory=Fields)
    outputs: list[str] = field(default_factory=list)
    rows: list[TableRow] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Condition(Entry):
    inputs: Fields = field(default_factory=Fields)
    stacking: str = "replace"
    is_quiet: bool = False
    active: Expr | None = None  # from `while`
    modifiers: dict[str, Expr] = field(default_factory=dict)
    overrides: dict[str, Expr] = field(default_factory=dict)
    triggers: dict[str, Routine] = field(default_factory=dict)


class Affliction(NamedTuple):
    """A condition that a sheet comes with."""

    condition: str
    given: dict[str, Value]
    rounds: int | None = None
    until: str | None = None
    times: int = 0
    of: Value = None
    waits: bool = False


@dataclass(slots=True, kw_only=True)
class Sheet(Entry):
    """What someone wrote of a combatant. The defaults are worked out when it takes the field."""

    values: dict[str, Value] = field(default_factory=dict)
    conditions: list[Affliction] = field(default_factory=list)
    like: str = ""  # the roster entry that it began as
    character: str = ""  # the character of a campaign that it was drawn from


@dataclass(slots=True)
class FightRules:
    place: Place | None = None
    start: str = ""
    order: str = ""
    turn: str = ""
    after_round: str = ""
    together: bool = False
    direction: int = 1  # -1 where the highest goes first: the queue holds `at` times this
    out: Expr | None = None
    out_is_own_affair: bool = True  # it depends on nothing but the sheet and conditions of `self`


@dataclass(slots=True, kw_only=True)
class Program(Entry):
    title: str = ""
    credit: str = ""
    game: str = ""  # the name of its first base: house rules share their game's character sheets
    constants: dict[str, Constant] = field(default_factory=dict)
    sheet: Fields = field(default_factory=Fields)
    tables: dict[str, Table] = field(default_factory=dict)
    events: list[str] = field(default_factory=lambda: list(BUILT_IN_EVENTS))
    awaited: list[str] = field(default_factory=list)  # the events that some `until` names
    conditions: dict[str, Condition] = field(default_factory=dict)
    actions: dict[str, Routine] = field(default_factory=dict)
    fight: FightRules | None = None
    roster: dict[str, Sheet] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)

    def routines(self) -> Iterator[Routine]:
        yield from self.actions.values()
        for table in self.tables.values():
            yield from (row.routine for row in table.rows if row.routine)
        for condition in self.conditions.values():
            yield from condition.triggers.values()

    def expressions(self) -> Iterator[Expr]:
        routines = list(self.routines())
        groups = [
            self.sheet,
            *(routine.inputs for routine in routines),
            *(c.inputs for c in self.conditions.values()),
        ]
        found = [expr for group in groups for field in group for expr in (field.derived, field.among)]
        found += [expr for routine in routines for op in routine.ops for expr in op.expressions]
        for condition in self.conditions.values():
            found += [condition.active, *condition.modifiers.values(), *condition.overrides.values()]
        return filter(None, [*found, self.fight.out if self.fight else None])
