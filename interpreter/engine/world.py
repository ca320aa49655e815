"""The world and its combatants."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from .. import limits
from ..errors import InputError, Place, RulesError
from ..language.expressions import Expr
from ..language.program import OUT, Fields, Program, Routine, Sheet
from ..language.tactics import Tactics
from ..language.values import Instance, Plus, Row, Someone, Value
from ..spelling import find
from .budget import ITEMS_PER_STEP, Budget, too_deep
from .dice import SeededDice
from .memo import Memo

ConditionNews: TypeAlias = Literal["apply", "wait", "remove", "expire"]
Moment: TypeAlias = Literal["round", "turn", "refused", "lost_turn", "round_end", "end"]
Answers: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]  # for the choices of each name, in order


class Code(Protocol):
    """A routine is run as `run(world, depth, giver, owner, *subjects, *inputs)`, and returns its outputs."""

    run: Callable[..., Value]


# Plain tuples, which Python unpacks in half the time of named ones.
Listener: TypeAlias = tuple[int, bool, Code]  # a condition's slot, whether it has a `while`, and its trigger
# For one event: all of them, those with a `while`, and the steps that looking through them counts as.
Listeners: TypeAlias = tuple[Sequence[Listener], Sequence[Listener], int]


class CompiledRules(Protocol):
    """What the world needs of a compiled ruleset."""

    program: Program
    actions: Mapping[str, Code]
    rolling_actions: Container[str]  # those that may need dice
    listeners: Mapping[str, Listeners]
    # For each reading: its code, run as `run(world, who)`, and whether its value can be cached.
    readers: Mapping[int, tuple[Code, bool]]
    # The cached readings to drop when a field or condition changes. None means all of them.
    stale: Mapping[int, tuple[int, ...] | None]

    def routine(self, routine: Routine) -> Code: ...

    def evaluate(self, expr: Expr, world: World, *slots: Value) -> Value: ...

    def inputs(
        self, fields: Fields, world: World, given: Mapping[str, Value], *subjects: Value
    ) -> tuple[Value, ...]: ...

    def cell(self, world: World, row: Row, column: str) -> Value: ...

    def place_of(self, error: BaseException) -> Place | None: ...


class Observer(Protocol):
    """When a run is being explained, it is told of what happens outside any step."""

    def condition(self, kind: ConditionNews, who: Combatant, instance: Instance) -> None: ...

    def reaction(
        self, who: Combatant, instance: Instance, event: str, old: Sequence[Value], new: Sequence[Value]
    ) -> None: ...

    def moment(self, kind: Moment, text: str) -> None: ...

    def leave_steps(self) -> None: ...


class BeforeTie(NamedTuple):
    """A combatant's `while` conditions, and whether it was out, when a tie began. It keeps them until it has acted."""

    automatic: frozenset[str]
    is_out: bool


class Readings(dict[int, Value]):
    """A cache of a combatant's formulas, modified fields and conditions. Each is dropped when what it reads changes."""

    __slots__ = ("readers", "who", "world")

    def __init__(self, world: World, who: Combatant) -> None:
        self.readers = world.rules.readers
        self.world = world
        self.who = who

    def __missing__(self, key: int) -> Value:
        code, can_be_kept = self.readers[key]
        value = code.run(self.world, self.who)
        if can_be_kept:
            self[key] = value
        return value


class Combatant(Someone):
    __slots__ = (
        "as_tied",
        "before_tie",
        "conditions",
        "origin",
        "readings",
        "stale",
        "turns",
        "values",
        "waiting",
        "world",
    )

    def __init__(self, world: World, name: str, side: str, origin: Sheet) -> None:
        super().__init__(name, side)
        self.world = world
        self.origin = origin
        self.values: tuple[Value, ...] = ()
        self.conditions: tuple[Instance, ...] = ()
        self.waiting: tuple[Instance, ...] = ()  # inflicted during a tie
        self.before_tie: BeforeTie | None = None
        self.as_tied: tuple[
            object, ...
        ] = ()  # `before_tie`, and the values and conditions that it was read from
        self.readings = Readings(world, self)
        self.stale = world.rules.stale
        self.turns: Memo[Value, Turn] = Memo(lambda at: Turn(at, self))  # its usual turn, by when it comes

    @property
    def is_character(self) -> bool:
        """Whether this is a campaign's character itself, rather than a copy of it."""
        return self.name == self.origin.character

    def is_among(self, names: Iterable[str]) -> bool:
        """Whether one of them is its name, its name before it was numbered, or its side."""
        own = dict.fromkeys((self.name, self.origin.name, self.side))
        return any(find(name, own) for name in names)

    def put(self, slot: int, value: Value) -> None:
        values = [*self.values]
        values[slot] = value
        self.values = tuple(values)
        if self.stale[slot] != ():
            self.forget(slot)

    def forget(self, changed: int) -> None:
        stale, readings = self.stale[changed], self.readings
        if stale is None:
            readings.clear()
        else:
            for key in stale:
                if key in readings:
                    del readings[key]

    def change_side(self, side: str) -> None:
        self.side = side
        if side not in self.world.sides and self in self.world.everyone:
            self.world.sides += (side,)

    def is_out(self) -> bool:
        return bool(self.readings[OUT])

    def loses_turns(self) -> bool:
        for slot in self.world.turn_stoppers:
            if self.readings[slot]:
                return True
        return False

    def can_act(self) -> bool:
        return not (
            self.readings[OUT]
            or ((self.conditions or self.world.may_always_lose_turns) and self.loses_turns())
        )

    def foes(self) -> tuple[Combatant, ...]:
        everyone, side, found = self.world.everyone, self.side, []
        for other in everyone:
            if other.side != side and not other.readings[OUT]:
                found.append(other)
        if len(everyone) >= ITEMS_PER_STEP:
            self.world.budget -= len(everyone) // ITEMS_PER_STEP
        return tuple(found)

    def allies(self) -> tuple[Combatant, ...]:
        everyone, side, found = self.world.everyone, self.side, []
        self.world.budget -= len(everyone) // ITEMS_PER_STEP
        for other in everyone:
            if other.side == side and other is not self and not other.readings[OUT]:
                found.append(other)
        return tuple(found)


_changeable_parts = attrgetter("values", "conditions", "waiting", "before_tie", "side")


class Turn(NamedTuple):
    at: int | Fraction
    who: Combatant
    action: str = ""
    given: tuple[tuple[str, Value], ...] = ()


class WorldState(NamedTuple):
    """All that playing can change. Equal states compare as equal, so odds can merge them."""

    # For each combatant: its values, conditions, waiting conditions, state before a tie, and side.
    sheets: tuple[tuple[Any, ...], ...]
    queue: tuple[Turn, ...]
    answers: Answers
    plus: tuple[Plus, ...]
    open_events: int
    scene: tuple[Value, ...]
    present: tuple[Combatant, ...]
    everyone: tuple[Combatant, ...]
    sides: tuple[str, ...]


class World(Budget):
    def __init__(self, rules: CompiledRules, dice: SeededDice) -> None:
        super().__init__()
        self.rules = rules
        self.program = rules.program
        self.dice = dice
        self.answers: Answers = ()
        self.plus: tuple[Plus, ...] = ()
        self.tactics: Tactics = {}
        # In a fight, a choice among equally good combatants is random. Elsewhere it is the first.
        self.picks_at_random = False
        self.is_setting_order = False
        self.tracer: Observer | None = None
        self.everyone: tuple[Combatant, ...] = ()
        self.present: tuple[Combatant, ...] = ()  # `everyone`, and the bystanders whom their sheets name
        self.sides: tuple[str, ...] = ()
        self.scene: tuple[Value, ...] = ()
        self.this_round = 1
        self.queue: tuple[Turn, ...] = ()
        self.turn_stoppers = [one.slot for one in self.program.conditions.values() if one.loses_turns]
        self.may_always_lose_turns = any(
            one.loses_turns and one.active for one in self.program.conditions.values()
        )
        self.may_have_timed = True  # whether a condition may last for rounds, or be new in this one
        self.open_events = 0
        self.may_have_fresh = False  # whether a condition may have been applied during an event now under way
        # These two grow if the referee has a condition count an event that the rules never count.
        self.awaited = set(self.program.awaited)
        self.awaits_others = self.program.awaits_others
        # Combatants added so far, reused on every branch of the odds so that equal states compare equal.
        self.recruits: dict[tuple[str, str], Combatant] = {}

    def save(self) -> WorldState:
        sheets = tuple(map(_changeable_parts, self.present))
        parts = (
            sheets,
            self.queue,
            self.answers,
            self.plus,
            self.open_events,
            self.scene,
            self.present,
            self.everyone,
            self.sides,
        )
        return tuple.__new__(WorldState, parts)  # a third of the time of `WorldState(*parts)`

    def restore(self, state: WorldState) -> None:
        (
            sheets,
            self.queue,
            self.answers,
            self.plus,
            self.open_events,
            self.scene,
            self.present,
            self.everyone,
            self.sides,
        ) = state
        self.may_have_fresh = self.open_events > 0
        for who, (values, conditions, waiting, held, side) in zip(self.present, sheets, strict=True):
            if who.values is not values or who.conditions is not conditions or who.before_tie is not held:
                who.values, who.conditions, who.before_tie = values, conditions, held
                who.readings.clear()
            who.waiting, who.side = waiting, side

    def put(self, slot: int, value: Value) -> None:
        """Changes a field of the scene."""
        self.scene = (*self.scene[:slot], value, *self.scene[slot + 1 :])

    def begin_fight(self) -> None:
        """Choices are made otherwise in a fight than in one action by itself."""
        self.picks_at_random = True
        self.add_tactics(self.program.fight.tactics if self.program.fight else {})

    def add_tactics(self, more: Tactics) -> None:
        self.tactics = {name: self.tactics.get(name, {}) | more.get(name, {}) for name in self.tactics | more}

    def names_and_sides(self) -> list[str]:
        """Every name, sheet name and side that a tactic or `ask` can use to pick a combatant."""
        return [name for who in self.present for name in (who.name, who.origin.name, who.side)]

    @contextmanager
    def running(self, place: Place | None) -> Iterator[None]:
        """Around any use of the rules: it gives a fresh budget, and gives errors the place of their step."""
        self.budget = limits.ACTION_STEPS
        try:
            yield
        except RecursionError as error:
            raise too_deep().locate(self.rules.place_of(error) or place) from None
        except RulesError as error:
            if not isinstance(error, InputError):
                error.locate(self.rules.place_of(error) or place)
            raise
