"""The states that exact odds pass through. Each state of the world is saved once, and known by its number."""

from typing import Any, Literal, NamedTuple, TypeAlias

from ..engine.world import Answers, World, WorldState
from ..errors import Problem
from ..language.chances import Chances, WorkLimit
from ..language.values import Value, footprint

WORDS_PER_STATE = 16  # a state that holds this many words of memory more counts as one more


class Lost(NamedTuple):
    """How a path ends that gives no outputs."""

    reason: Literal["refused", "too unlikely to follow", "past the depth limit"]
    answers: Answers = ()  # those that a refused path has left
    refusal: Problem | None = None


CUT, DEEP = Lost("too unlikely to follow"), Lost("past the depth limit")

Held: TypeAlias = tuple[tuple[Value, ...], int]  # some values, and the number of the world's state
States: TypeAlias = Chances[Held]
Outcomes: TypeAlias = Chances[Held | Lost]
Way: TypeAlias = tuple[Any, int, int]  # an answer, its weight, and the weight of them all


class NumberedStates:
    def __init__(self, world: World, effort: WorkLimit) -> None:
        self.world = world
        self.effort = effort
        self.states: list[WorldState] = []
        self.numbers: dict[WorldState, int] = {}
        self.loaded = -1
        program = world.program
        self.large = [
            field.slot for field in program.sheet if field.type.can_be_large and not field.is_formula
        ]

    def note(self) -> int:
        """The number of the state that the world is in."""
        state = self.world.save()
        if self.loaded < 0 or state != self.states[self.loaded]:
            before = self.states[self.loaded] if self.loaded >= 0 else None
            self.loaded = self.numbers.setdefault(state, len(self.states))
            if self.loaded == len(self.states):
                self.states.append(state)
                self.effort.spend(2 + len(self.world.present) + self._new_words(before) // WORDS_PER_STATE)
        return self.loaded

    def _new_words(self, before: WorldState | None) -> int:
        """What a new state holds that the one before it did not."""
        world, old_sheets = self.world, before.sheets if before else ()
        words = len(world.queue) + footprint(world.scene)
        for position, who in enumerate(world.present):
            old = old_sheets[position] if position < len(old_sheets) else None
            if not old or old[0] is not who.values:
                words += len(who.values) + sum(
                    footprint(who.values[slot])
                    for slot in self.large
                    if not old or old[0][slot] is not who.values[slot]
                )
            if not old or old[1] is not who.conditions:
                words += footprint(who.conditions) // 4
        return words

    def load(self, number: int) -> None:
        if number != self.loaded:
            self.world.restore(self.states[number])
            self.loaded = number
