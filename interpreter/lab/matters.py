"""Which numbers a result leans on. Each constant is moved a little down and up, and the same seeds are played.

A fight that never reads a constant goes the same way whatever it is, so only those that read it are played again.
"""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from typing import Any

from ..errors import Cancelled
from ..language.printing import plain
from ..language.program import NamedValue
from ..language.values import Value
from .progress import Run
from .sampling import Sampling, batches, looks, sound
from .statistics import Difference, is_within, z_for_all
from .sweeps import with_constant
from .workers import Job, Workers

FIGHTS_PER_LOOK = 200
DOWN, AS_IT_IS, UP = range(3)


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    effect: float  # the side's share of wins at `high`, less that at `low`
    interval: list[float]  # all the constants' intervals hold together 95 times in 100
    basis: str
    verdict: str
    value: Any
    low: Any  # the constant's own value, if a move that way breaks the rules
    high: Any
    read: float  # the share of fights that read it


@dataclass(frozen=True, slots=True)
class Matters:
    side: str
    wins: float
    matters: list[Effect]  # the largest first
    unread: list[str]
    fixed: dict[str, str]  # those that can't be moved either way, with the mistake that it makes
    fights: int
    seed: int
    interrupted: bool

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(slots=True)
class _Moved:
    constant: NamedValue
    values: tuple[Value, Value, Value]
    arms: dict[int, int]  # the position of the setup for each way that it can be moved
    # Whether the side won, at each value.
    outcomes: Counter[tuple[bool, ...]] = field(default_factory=Counter)
    mistake: str = ""


class MattersRun(Run[Matters]):
    def __init__(self, sampling: Sampling, fights: int | None, within: float | None) -> None:
        self.sampling, self.most, self.within = sampling, fights, within
        world, plain_setup = sampling.field(), sampling.setup()
        self.side, self.size = world.sides[0], sampling.batch_size(world)
        self.setups = [sampling.setup(is_watched=True)]
        self.moved: list[_Moved] = []
        for name, constant in world.program.constants.items():
            if constant.type.is_numeric and constant.value is not None:
                values, first = _near(constant), len(self.setups)
                self.moved.append(_Moved(constant, values, {DOWN: first, UP: first + 1}))
                programs = (with_constant(world.program, name, values[way]) for way in (DOWN, UP))
                self.setups += [replace(plain_setup, program=program) for program in programs]
        self.fights = self.wins = 0
        super().__init__(None if within else fights)

    def _work(self) -> Generator[int, None, None]:
        with self.sampling.workers(self.setups) as workers:
            for stretch in looks(self.most, FIGHTS_PER_LOOK):
                self._play(workers, stretch)
                yield len(stretch)
                if self.within and all(
                    is_within(one.interval, self.within) for one in self._answer().matters
                ):
                    return

    def _play(self, workers: Workers, stretch: range) -> None:
        played = [
            sound(batch) for batch in workers.play((0, numbers) for numbers in batches([stretch], self.size))
        ]
        won = dict(
            zip(stretch, (winner == self.side for one in played for winner in one.winners), strict=True)
        )
        read = dict(zip(stretch, (names for one in played for names in one.constants), strict=True))
        found = [{n: [won[n]] * 3 for n in stretch if moved.constant.name in read[n]} for moved in self.moved]
        jobs: list[tuple[_Moved, dict[int, list[bool]], int, Job]] = [
            (moved, outcomes, way, (arm, numbers))
            for moved, outcomes in zip(self.moved, found, strict=True)
            for way, arm in moved.arms.items()
            for numbers in batches([list(outcomes)], self.size)
        ]
        with closing(workers.play(job for *_, job in jobs)) as again:
            for (moved, outcomes, way, (_, numbers)), batch in zip(jobs, again, strict=True):
                if self.is_cancelled():
                    raise Cancelled
                if batch.error and moved.arms.pop(way, None):
                    moved.mistake = batch.error.problems[0].message
                for number, winner in zip(numbers, batch.winners, strict=False):
                    outcomes[number][way] = winner == self.side
        for moved, outcomes in zip(self.moved, found, strict=True):
            moved.outcomes.update(map(tuple, outcomes.values()))
        self.fights, self.wins = self.fights + len(stretch), self.wins + sum(won.values())

    def _answer(self) -> Matters:
        movable = [moved for moved in self.moved if moved.outcomes and moved.arms]
        effects = [self._effect(moved, z_for_all(len(movable))) for moved in movable]
        return Matters(
            self.side,
            self.wins / self.fights,
            sorted(effects, key=lambda one: -abs(one.effect)),
            [moved.constant.name for moved in self.moved if not moved.outcomes],
            {moved.constant.name: moved.mistake for moved in self.moved if not moved.arms},
            self.fights,
            self.sampling.seed,
            not self.is_finished,
        )

    def _effect(self, moved: _Moved, z: float) -> Effect:
        low, high = (way if way in moved.arms else AS_IT_IS for way in (DOWN, UP))
        gained = sum(count for won, count in moved.outcomes.items() if won[high] > won[low])
        lost = sum(count for won, count in moved.outcomes.items() if won[high] < won[low])
        difference, constant = Difference.paired(gained, lost, self.fights, z), moved.constant
        assert difference.interval
        return Effect(
            constant.name,
            difference.mean,
            difference.interval,
            constant.basis or "",
            difference.verdict,
            plain(constant.value),
            plain(moved.values[low]),
            plain(moved.values[high]),
            moved.outcomes.total() / self.fights,
        )


def _near(constant: NamedValue) -> tuple[Value, Value, Value]:
    """A tenth each way, and for a whole number at least 1."""
    value = constant.value
    step = max(1, (abs(value) + 5) // 10) if constant.type.kind == "int" else Fraction(abs(value) or 1) / 10
    return value - step, value, value + step
