"""Random faces from a seed. `inputs/faces.py` adds those that were thrown at the table."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2s
from random import Random
from struct import Struct

from .. import limits
from ..language.dice import Dice, throw, throw_faces, too_many_dice
from ..language.values import Value

eight_numbers = Struct("<8I").unpack


class SeededDice:
    def __init__(self, seed: int | str) -> None:
        # Of the random module, only random() is promised to stay the same across versions of Python.
        self.random: Callable[[], float] = Random(str(seed)).random
        self.thrown = 0  # in the latest roll
        self.fight = ""
        self.turns: dict[str, int] = {}

    def begin_fight(self, fight: str) -> None:
        """From now on each turn has dice of its own. So two rulesets stay in step, though one rolls more often."""
        self.fight, self.turns = fight, {}
        self.begin_turn("")

    def begin_turn(self, whose: str) -> None:
        count = self.turns[whose] = self.turns.get(whose, 0) + 1
        self.random = _numbers(f"{self.fight}/{whose}/{count}".encode()).__next__

    def total(self, dice: Dice) -> int:
        self.thrown = 0
        return throw(dice, self.face)

    def faces(self, dice: Dice) -> tuple[int, ...]:
        self.thrown = 0
        return throw_faces(dice, self.face)

    def face(self, low: int, high: int) -> int:
        self.thrown += 1
        if self.thrown > limits.DICE:
            raise too_many_dice("Roll fewer, or let fewer faces roll again.")
        return int(self.random() * (high - low + 1)) + low

    def one_of(self, items: Sequence[Value]) -> Value:
        return items[int(self.random() * len(items))]


def _numbers(key: bytes) -> Iterator[float]:
    """From 0 up to 1. A hash starts far quicker than `Random` does."""
    while True:
        key = blake2s(key).digest()
        for number in eight_numbers(key):
            yield number / 4294967296
