"""Everything that running can change. Each part is immutable, so saving a state is copying a few references."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .. import limits
from ..errors import InputError, LimitError, Place, RulesError, past_limit
from ..model.program import Sheet
from ..model.values import Instance, Value

if TYPE_CHECKING:
    from .luck import Luck
    from .machine import Machine
    from .trace import Tracer

Frame: TypeAlias = list[Any]
Evaluate: TypeAlias = Callable[[Frame], Value]
Step: TypeAlias = Callable[[Frame], int]  # runs an operation, and returns the position of the next
State: TypeAlias = tuple[Any, ...]


class Standing(NamedTuple):
    """What a tied combatant keeps until its own turn is over."""

    automatic: frozenset[str]
    is_out: bool


class Combatant:
    __slots__ = ("conditions", "held", "judged", "name", "origin", "side", "values", "waiting", "world")

    def __init__(self, world: World, name: str, side: str, origin: Sheet) -> None:
        self.world = world
        self.name = name
        self.side = side
        self.origin = origin
        self.values: tuple[Value, ...] = ()
        self.conditions: tuple[Instance, ...] = ()
        self.waiting: tuple[Instance, ...] = ()
        self.held: Standing | None = None
        # Whether it is out, after the values and the conditions that this was judged on.
        self.judged: tuple[object, object, bool] = (None, None, False)

    @property
    def is_character(self) -> bool:
        """A campaign's character in person, and not a copy of one."""
        return self.name == self.origin.character

    def put(self, slot: int, value: Value) -> None:
        values = list(self.values)
        values[slot] = value
        self.values = tuple(values)


class Turn(NamedTuple):
    at: int | Fraction
    who: Combatant
    action: str = ""
    given: tuple[tuple[str, Value], ...] = ()


class World:
    def __init__(self, machine: Machine, luck: Luck) -> None:
        self.machine = machine
        self.luck = luck
        self.tracer: Tracer | None = None
        self.everyone: tuple[Combatant, ...] = ()
        self.cast: tuple[Combatant, ...] = ()  # everyone, and those whom their sheets name
        self.sides: tuple[str, ...] = ()
        self.this_round = 1
        self.queue: tuple[Turn, ...] = ()
        self.acting: Combatant | None = None
        self.open_events = 0
        self.awaited = set(machine.program.awaited)  # grows if the referee has a condition count another
        self.budget = limits.ACTION_STEPS
        self.depth = 0

    def save(self) -> State:
        sheets = []
        for who in self.cast:
            sheets.append((who.values, who.conditions, who.waiting, who.held))
        return tuple(sheets), self.queue, self.open_events, self.luck.answers

    def restore(self, state: State) -> None:
        sheets, self.queue, self.open_events, self.luck.answers = state
        for who, sheet in zip(self.cast, sheets, strict=True):
            who.values, who.conditions, who.waiting, who.held = sheet

    def spend(self, steps: int) -> None:
        self.budget -= steps
        if self.budget < 0:
            raise exhausted()

    @contextmanager
    def fresh_start(self, place: Place | None) -> Iterator[None]:
        """For working something out between actions: it has a budget of its own, and errors get a place."""
        self.budget, self.depth = limits.ACTION_STEPS, 0
        try:
            yield
        except RecursionError:
            raise too_deep().locate(place) from None
        except RulesError as error:
            raise error if isinstance(error, InputError) else error.locate(place) from None

    def is_out(self, who: Combatant) -> bool:
        if who.held:
            return who.held.is_out
        values, conditions, is_out = who.judged
        if values is not who.values or conditions is not who.conditions:
            budget, self.budget = self.budget, limits.ACTION_STEPS
            try:
                is_out = bool(self.machine.out([self, who]))
            except RulesError as error:
                raise error.locate(self.machine.fight.place) from None
            if self.machine.fight.out_is_own_affair:
                who.judged, self.budget = (who.values, who.conditions, is_out), budget
            else:
                self.budget += budget - limits.ACTION_STEPS
        return is_out

    def foes(self, who: Combatant) -> tuple[Combatant, ...]:
        self.budget -= len(self.everyone) // 2
        found = []
        for other in self.everyone:
            if other.side != who.side and not self.is_out(other):
                found.append(other)
        return tuple(found)

    def allies(self, who: Combatant) -> tuple[Combatant, ...]:
        self.budget -= len(self.everyone) // 2
        friends = (other for other in self.everyone if other.side == who.side and other is not who)
        return tuple([other for other in friends if not self.is_out(other)])


def exhausted() -> LimitError:
    cure = "Look for a loop that never ends."
    return past_limit("steps and list items in one action", limits.ACTION_STEPS, cure)


class TooDeep(LimitError):
    """Calls are nested past the limit."""


def too_deep() -> TooDeep:
    cure = "Look for an action or a trigger that always sets itself off again."
    return TooDeep(f"This passes the limit of {limits.CALL_DEPTH} for the depth of calls. {cure}")
