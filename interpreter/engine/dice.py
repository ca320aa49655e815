"""Random faces from a seed. `inputs/faces.py` adds those that were thrown at the table."""

from collections.abc import Iterator, Sequence
from hashlib import blake2s
from itertools import chain
from random import Random
from struct import Struct

from .. import limits
from ..language.dice import Dice, throw, throw_faces, too_many_dice
from ..language.values import Value
from .memo import Memo

BITS = 32  # in each random number, so `number * sides >> BITS` is a face, counted from 0
eight_numbers = Struct("<8I").unpack


class SeededDice:
    def __init__(self, seed: int | str) -> None:
        # Of the random module, only random() is promised to stay the same across versions of Python.
        self.numbers: Iterator[int] = (int(share * 2**BITS) for share in iter(Random(str(seed)).random, None))
        self.thrown = 0  # in the latest roll
        self.fight = ""
        # For each action of each combatant, what gives the numbers for its next turn.
        self.turns: Memo[tuple[str, str], Iterator[Iterator[int]]] = Memo(self._turns)

    def begin_fight(self, fight: str) -> None:
        """From now on each turn has dice of its own. So two rulesets stay in step, though one rolls more often."""
        self.fight, self.numbers = fight, _numbers(fight.encode())
        self.turns.clear()

    def _turns(self, whose: tuple[str, str]) -> Iterator[Iterator[int]]:
        """A hash starts far quicker than `Random` does. Turns that need more than eight share a second stream."""
        key = f"{self.fight}/{whose[0]}/{whose[1]}".encode()
        more = _numbers(key + b"/more")
        while True:
            key = blake2s(key).digest()
            yield chain(eight_numbers(key), more)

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
        return (next(self.numbers) * (high - low + 1) >> BITS) + low

    def one_of(self, items: Sequence[Value]) -> Value:
        return items[next(self.numbers) * len(items) >> BITS]


def _numbers(key: bytes) -> Iterator[int]:
    while True:
        key = blake2s(key).digest()
        yield from eight_numbers(key)
