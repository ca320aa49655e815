"""A checked ruleset, with every name resolved. It is plain data, so it can be cached.

A routine's names are numbered slots: slot 0 holds the owner of the step that called it, then come its
subjects (`self` and `instance`, or `row`), its inputs and its other names.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from ..errors import Place, Problem, RulesError
from ..spelling import offer
from .dice import Dice
from .expressions import Expr, Local
from .ranges import Span
from .steps import Block, Step, all_steps, expressions_of
from .tactics import Tactics, expressions_in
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
SELF_SLOT = 1  # of `self`, or of `row`
INSTANCE_SLOT = 2
# Every ruleset has this condition, which lasts until that many turns are lost. The spaces keep the names free.
LOSING_TURNS, LOST_TURN = "losing turns", "lost turn"


@dataclass(eq=False, slots=True)
class Field:
    """Of a sheet or the scene; or an input, an output or a column."""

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


@dataclass(eq=False, slots=True)
class Fields:
    """In the order in which they were written."""

    by_name: dict[str, Field] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)  # those worked out from others, dependencies first

    def __iter__(self) -> Iterator[Field]:
        return iter(self.by_name.values())


@dataclass(eq=False, slots=True, kw_only=True)
class Definition:
    """Anything that a ruleset names and may describe."""

    name: str
    place: Place | None = None
    about: str = ""
    basis: str = ""
    is_implied: bool = False  # nobody wrote it: the checker made it to carry out something else


@dataclass(eq=False, slots=True, kw_only=True)
class Routine(Definition):
    """The steps of an action, a row or a trigger."""

    inputs: Fields = field(default_factory=Fields)
    outputs: dict[str, Field] = field(default_factory=dict)
    body: Block = field(default_factory=Block)
    parameters: int = 1  # how many slots a call fills: the owner, the subjects and the inputs
    internal: bool = False
    bound: tuple[Local, ...] = ()  # an action's other names that have a value on every path, for `--of`
    giver: int | None = None  # from `by`: the slot of the combatant who counts as doing it, whoever calls it


@dataclass(eq=False, slots=True, kw_only=True)
class Function(Definition):
    """A formula with a name."""

    inputs: Fields = field(default_factory=Fields)
    result: Expr | None = None  # None until it is checked
    reads_fight: bool = False
    takes_plus: bool = False  # a table of modifiers: after its inputs come the rows that someone has named


class Event(NamedTuple):
    inputs: Fields
    outputs: tuple[str, ...] = ()


@dataclass(eq=False, slots=True, kw_only=True)
class NamedValue(Definition):
    """A constant."""

    type: Type
    value: Value


@dataclass(eq=False, slots=True)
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


class Hole(NamedTuple):
    """`[[2d6]]`, `[[table]]` or `[[1d4 x table]]`, in a text of an inline table."""

    dice: Dice | None = None
    table: str = ""
    column: str = ""  # by default, all of the row's cells
    depth: int = 0  # how many tables have led to it

    @property
    def rolled_table(self) -> str:
        """The table that the next roll is on. Dice beside a table first say how often to roll on it."""
        return self.table if self.dice is None else ""


class Duration(NamedTuple):
    rounds: Dice | None = None
    until: str | None = None
    times: Dice = 0


class Effect(NamedTuple):
    """One thing that a row or a step inflicts: damage or healing, or else a condition."""

    place: Place | None
    damage: Dice | None = None
    condition: str = ""
    duration: Duration = Duration()
    heals: bool = False  # by `damage`


@dataclass(eq=False, slots=True, kw_only=True)
class TableRow(Definition):
    """A row as the table has it. A `Row` is what steps hold."""

    row: Row
    value: Value = None  # the one value, a grid's values, or the cells by column
    routine: Routine | None = None
    has_steps: bool = False
    inflicts: tuple[Effect, ...] = ()
    defaulted: tuple[str, ...] = ()  # the columns that it leaves to their defaults
    pieces: dict[str, tuple[str | Hole, ...]] = field(default_factory=dict)  # by column, for texts with holes

    @property
    def links(self) -> list[Hole]:
        """The holes that roll on a table."""
        return [
            one for pieces in self.pieces.values() for one in pieces if isinstance(one, Hole) and one.table
        ]


@dataclass(eq=False, slots=True, kw_only=True)
class Table(Definition):
    """Rows, found by a number or a word."""

    keys: Keys = field(default_factory=Keys)
    key_type: Type = UNKNOWN
    across: Keys | None = None
    columns: Fields | None = None
    type: Type = UNKNOWN  # of what a lookup gives
    roll: Dice | None = None
    is_inline: bool = False
    take: str = ""  # "sum" or "first". A function of the same name then works it out
    on: str = ""  # the event at which it rolls itself
    inputs: Fields = field(default_factory=Fields)
    outputs: list[str] = field(default_factory=list)
    rows: list[TableRow] = field(default_factory=list)
    changed_at: Place | None = None  # where a house rule last changed it


@dataclass(eq=False, slots=True, kw_only=True)
class Condition(Definition):
    """What it modifies and overrides, and the steps that events set off."""

    slot: int = 0  # among a combatant's readings
    inputs: Fields = field(default_factory=Fields)
    stacking: str = "replace"
    is_quiet: bool = False
    active: Expr | None = None  # from `while`
    modifiers: dict[str, Expr] = field(default_factory=dict)
    overrides: dict[str, Expr] = field(default_factory=dict)
    triggers: dict[str, Routine] = field(default_factory=dict)
    on_end: Routine | None = None
    lasts: Duration = field(default_factory=Duration)  # where whoever applies it gives no duration
    ends_with_fight: bool = False
    does_damage: bool = False  # each round after the one in which it is applied
    loses_turns: bool = False
    reads: Expr | None = None  # how it is shown


class Influence(NamedTuple):
    """What a condition does to a field."""

    condition: str
    overrides: bool


class StartingCondition(NamedTuple):
    """A condition that a sheet comes with."""

    condition: str
    given: dict[str, Value]
    rounds: Dice | None = None
    until: str | None = None
    times: int = 0
    of: Value = None
    waits: bool = False
    is_new: bool = True


@dataclass(eq=False, slots=True, kw_only=True)
class Sheet(Definition):
    """What someone wrote of a combatant. The defaults are worked out when it joins a fight."""

    values: dict[str, Value] = field(default_factory=dict)
    conditions: list[StartingCondition] = field(default_factory=list)
    like: str = ""  # the roster entry that it began as
    character: str = ""  # the character of a campaign that it was drawn from


@dataclass(eq=False, slots=True)
class FightRules:
    """The `fight` section."""

    place: Place | None = None
    start: str = ""
    order: str = ""
    turn: str = ""
    after_round: str = ""
    together: bool = False
    direction: int = 1  # -1 where the highest goes first: the queue holds `at` times this
    out: Expr | None = None
    winner: Expr | None = None
    tactics: Tactics = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Health:
    """What damage means in a game."""

    field: str
    most: str
    actions: dict[str, str]  # for "harm" and "heal", where the game has an action that does it
    routines: dict[str, Routine]  # for both, each of which takes a combatant and an amount


NO_HEALTH = (
    "This game does not say what damage means. Give it a line such as: "
    "health: {field: hp, most: max_hp, harm: wound, heal: heal}"
)


OUT = -1  # the reading of whether a combatant is out
CONDITION_NAMES = -2  # and that of the names of its conditions
STANDING = -3  # stands for what a tie freezes: `while` conditions, and being out


class ReadingGraph(NamedTuple):
    """What can be read of a combatant is numbered: its fields, then its conditions, and those above."""

    readers: dict[int, list[int]]  # for each, those that are worked out from it
    changeable: list[int]  # those that look beyond the combatant, so that they can't be kept
    functions: dict[str, int]  # the ruleset's own have numbers too


@dataclass(eq=False, slots=True, kw_only=True)
class Program(Definition):
    """A whole ruleset, checked."""

    title: str = ""
    credit: str = ""
    game: str = ""  # the name of its first base: house rules share their game's character sheets
    constants: dict[str, NamedValue] = field(default_factory=dict)
    sheet: Fields = field(default_factory=Fields)
    tables: dict[str, Table] = field(default_factory=dict)
    scene: Fields = field(default_factory=Fields)
    functions: dict[str, Function] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=lambda: dict.fromkeys(BUILT_IN_EVENTS, Event(Fields())))
    defaults: list[str] = field(default_factory=list)  # the fields with `default_from`, in a workable order
    awaited: list[str] = field(default_factory=list)  # the events that some `until` names
    awaits_others: bool = False  # whether some `until` counts another's events
    readings: ReadingGraph = field(default_factory=lambda: ReadingGraph({}, [], {}))
    conditions: dict[str, Condition] = field(default_factory=dict)
    actions: dict[str, Routine] = field(default_factory=dict)
    fight: FightRules | None = None
    health: Health | None = None
    roster: dict[str, Sheet] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)

    def written(self, section: str) -> dict[str, Any]:
        """A section's entries, without those that the checker added."""
        return {name: entry for name, entry in getattr(self, section).items() if not entry.is_implied}

    def routines(self) -> Iterator[Routine]:
        yield from self.actions.values()
        yield from self.health.routines.values() if self.health else ()
        for table in self.tables.values():
            yield from (row.routine for row in table.rows if row.routine)
        for condition in self.conditions.values():
            yield from filter(None, [*condition.triggers.values(), condition.on_end])

    def steps(self) -> Iterator[Step]:
        for routine in self.routines():
            yield from all_steps(routine.body)

    def expressions(self) -> Iterator[Expr]:
        holders: list[Routine | Table | Condition | Event] = [*self.actions.values(), *self.tables.values()]
        holders += [*self.conditions.values(), *self.events.values()]
        groups = [self.sheet, self.scene, *(holder.inputs for holder in holders)]
        groups += [table.columns for table in self.tables.values() if table.columns]
        found = [expr for group in groups for field in group for expr in (field.derived, field.among)]
        found += [expr for step in self.steps() for expr in expressions_of(step)]
        found += [function.result for function in self.functions.values()]
        for condition in self.conditions.values():
            found += [
                condition.active,
                condition.reads,
                *condition.modifiers.values(),
                *condition.overrides.values(),
            ]
        found += [self.fight.out, self.fight.winner] if self.fight else []
        for tactics in self.fight.tactics.values() if self.fight else ():
            found += [expr for tactic in tactics.values() for expr in expressions_in(tactic)]
        return filter(None, found)
