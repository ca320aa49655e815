"""The value of a whole number that makes a fight fair. It takes the wins to rise or fall steadily with that number."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import asdict, dataclass
from typing import Any

from ..errors import InputError
from ..language.scalars import read_whole
from .progress import Run
from .sampling import Sampling, batches, sound
from .statistics import wilson
from .sweeps import read_values
from .workers import Workers

USUAL_RANGE = "1..60"
FIGHTS_TO_LOOK, MOST_FIGHTS_TO_LOOK = 50, 400
NEAR = 0.15  # how far from the aim a share of wins may be
CLEARLY = 3  # standard errors


@dataclass(frozen=True, slots=True)
class Tried:
    value: int
    wins: float
    interval: list[float]
    fights: int


@dataclass(frozen=True, slots=True)
class Fair:
    name: str
    value: int  # the one whose wins are nearest to the aim
    wins: float
    interval: list[float]
    is_near: bool
    side: str
    aim: float
    range: list[int]  # the lowest and highest value that it could have tried
    neighbours: list[Tried]  # with the value itself
    seed: int
    interrupted: bool

    def as_dict(self) -> dict[str, Any]:
        return {"fair": asdict(self)}


class FairRun(Run[Fair]):
    def __init__(
        self, sampling: Sampling, name: str, values: str | Iterable[Any] | None, aim: float, fights: int
    ) -> None:
        texts = read_values(values or USUAL_RANGE)
        for text in (text for text in texts if read_whole(text) is None):
            raise InputError(
                f"A fair fight is found among whole numbers, and '{text}' is none. Write {name}=2..30."
            )
        self.sampling, self.name, self.aim, self.most = sampling, name, aim, fights
        self.values = sorted({read_whole(text) or 0 for text in texts})
        self.trials = [sampling.varied({name: str(value)}) for value in self.values]
        self.side = self.trials[0].field().sides[0]
        self.counts: dict[int, tuple[int, int]] = {}  # fights and wins, by a value's position
        super().__init__(None)

    def _work(self) -> Generator[int, None, None]:
        with self.sampling.workers([trial.setup() for trial in self.trials]) as workers:
            last, low, high = len(self.values) - 1, 0, None
            starts_above = yield from self._is_above(workers, 0)
            # Outward from the lowest value, since large numbers tend to make slow fights; and then by halves.
            while low < last and high != low + 1:
                at = min(2 * low + 1, last) if high is None else (low + high) // 2
                if (yield from self._is_above(workers, at)) == starts_above:
                    low = at
                else:
                    high = at
            nearest = self._nearest() if high is None else low
            for at in (nearest, high or nearest):
                yield from self._play(workers, at, self.most)
            while waiting := [at for at in self._around() if self.counts.get(at, (0,))[0] < self.most]:
                yield from self._play(workers, waiting[0], self.most)

    def _is_above(self, workers: Workers, at: int) -> Generator[int, None, bool]:
        for fights in range(FIGHTS_TO_LOOK, MOST_FIGHTS_TO_LOOK + 1, FIGHTS_TO_LOOK):
            yield from self._play(workers, at, min(fights, self.most))
            low, high = wilson(self._tried(at).wins, self.counts[at][0], CLEARLY)
            if not low < self.aim < high:
                break
        return self._tried(at).wins > self.aim

    def _play(self, workers: Workers, at: int, until: int) -> Generator[int, None, None]:
        numbers = range(self.counts.get(at, (0,))[0] + 1, until + 1)
        size = self.sampling.batch_size(self.trials[at].field())
        with closing(workers.play((at, some) for some in batches([numbers], size))) as played:
            for batch in map(sound, played):
                fights, wins = self.counts.get(at, (0, 0))
                self.counts[at] = fights + batch.tally.fights, wins + batch.winners.count(self.side)
                yield batch.tally.fights

    def _tried(self, at: int) -> Tried:
        fights, wins = self.counts[at]
        return Tried(self.values[at], wins / fights, wilson(wins / fights, fights), fights)

    def _nearest(self) -> int:
        """Of those that have had their fights in full, once there are any."""
        full = [at for at, (fights, _) in self.counts.items() if fights == self.most]
        return min(full or self.counts, key=lambda at: abs(self._tried(at).wins - self.aim))

    def _around(self) -> range:
        at = self._nearest()
        return range(max(at - 1, 0), min(at + 2, len(self.values)))

    def _answer(self) -> Fair:
        best = self._tried(self._nearest())
        return Fair(
            self.name,
            best.value,
            best.wins,
            best.interval,
            abs(best.wins - self.aim) <= NEAR,
            self.side,
            self.aim,
            [self.values[0], self.values[-1]],
            [self._tried(at) for at in self._around() if at in self.counts],
            self.sampling.seed,
            not self.is_finished,
        )
