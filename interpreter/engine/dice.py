"""Random faces from a seed. `inputs/faces.py` adds those that were thrown at the table."""

from collections.abc import Sequence
from random import Random

from .. import limits
from ..language.dice import Dice, throw, throw_faces, too_many_dice
from ..language.values import Value


class SeededDice:
    def __init__(self, seed: int | str) -> None:
        self.generator = Random(str(seed))
        # Of the random module, only random() is promised to stay the same across versions of Python.
        self.random = self.generator.random
        self.thrown = 0  # in the latest roll

    def reseed(self, seed: str) -> None:
        self.generator.seed(seed)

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
