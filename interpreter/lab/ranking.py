"""Which option of a choice wins most. All play the same seeds, and one that is clearly behind plays no more."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import combinations_with_replacement
from typing import Any

from ..engine.world import World
from ..errors import InputError
from ..language.choices import choices_of
from ..spelling import find, listing, offer
from .progress import Run
from .sampling import Sampling, batches, sound
from .statistics import Difference, is_within, wilson, z_for_all
from .tactics_to_try import fixed_options, is_among_combatants, names_of, ways_to_pick

MOST_OPTIONS = 200
FIRST_LOOK = 50
FIGHTS_TO_FIND_OPTIONS = 200


@dataclass(frozen=True, slots=True)
class Ranked:
    option: str
    wins: float
    interval: list[float]  # all the options' intervals hold together 95 times in 100
    fights: int
    dropped: bool  # it was clearly behind


@dataclass(frozen=True, slots=True)
class Ranking:
    who: str
    choice: str
    side: str
    ranking: list[Ranked]  # the best first
    fights: int  # of all the options together
    seed: int
    interrupted: bool

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


class RankingRun(Run[Ranking]):
    def __init__(self, sampling: Sampling, asked: str, fights: int | None, within: float | None) -> None:
        self.sampling, self.most, self.within = sampling, fights, within
        world = sampling.field()
        self.who, self.choice, self.side = _read(world, asked)
        tactics = fixed_options(sampling, world, self.who, self.choice, FIGHTS_TO_FIND_OPTIONS)
        if tactics and is_among_combatants(world.program, self.choice):
            tactics |= ways_to_pick(world)
        self.options = list(tactics)
        if not self.options:
            raise InputError(
                f"{self.who} never makes the choice '{self.choice}' in this fight. Rank another."
            )
        if len(self.options) > MOST_OPTIONS:
            cure = "Try some of them as tactics."
            raise InputError(
                f"{self.choice} has {len(self.options):,} options, and {MOST_OPTIONS} can be ranked. {cure}"
            )
        self.setups = [
            sampling.preferring({self.who: {self.choice: one}}).setup() for one in tactics.values()
        ]
        self.size, self.z = sampling.batch_size(world), z_for_all(len(self.options))
        self.racing = list(range(len(self.options)))
        self.played = [0] * len(self.options)
        # The fights that two options both won, or one with itself.
        self.won: Counter[tuple[int, int]] = Counter()
        super().__init__(None)

    def _stretches(self) -> Iterator[range]:
        """Each stretch is half as long as all before it, since every check might drop the best option by bad luck."""
        done = 0
        while done != self.most:
            end = min(max(FIRST_LOOK, done + done // 2), self.most or 2 * done + FIRST_LOOK)
            yield range(done + 1, end + 1)
            done = end

    def _work(self) -> Generator[int, None, None]:
        with self.sampling.workers(self.setups) as workers:
            for stretch in self._stretches():
                racing = self.racing
                jobs = ((at, numbers) for numbers in batches([stretch], self.size) for at in racing)
                with closing(workers.play(jobs)) as played:
                    for together in zip(*[map(sound, played)] * len(racing), strict=True):
                        self._count({at: batch.winners for at, batch in zip(racing, together, strict=True)})
                        yield sum(batch.tally.fights for batch in together)
                leader = max(racing, key=lambda at: self.won[at, at])
                self.racing = [at for at in racing if self._lead(leader, at).verdict != "real"]
                if self.within and all(
                    is_within(self._ranked(at).interval, self.within) for at in self.racing
                ):
                    return

    def _count(self, winners: dict[int, list[str | None]]) -> None:
        won = {
            at: {n for n, winner in enumerate(listed) if winner == self.side}
            for at, listed in winners.items()
        }
        for one, other in combinations_with_replacement(won, 2):
            self.won[one, other] += len(won[one] & won[other])
        for at, listed in winners.items():
            self.played[at] += len(listed)

    def _lead(self, leader: int, at: int) -> Difference:
        both = self.won[min(leader, at), max(leader, at)]
        return Difference.paired(
            self.won[leader, leader] - both, self.won[at, at] - both, self.played[at], self.z
        )

    def _ranked(self, at: int) -> Ranked:
        wins, fights = self.won[at, at] / self.played[at], self.played[at]
        return Ranked(self.options[at], wins, wilson(wins, fights, self.z), fights, at not in self.racing)

    def _answer(self) -> Ranking:
        ranking = sorted(
            map(self._ranked, range(len(self.options))), key=lambda one: (one.dropped, -one.wins)
        )
        return Ranking(
            self.who,
            self.choice,
            self.side,
            ranking,
            sum(self.played),
            self.sampling.seed,
            not self.is_finished,
        )


def _read(world: World, asked: str) -> tuple[str, str, str]:
    """Whose choice it is, its name, and whose wins count."""
    written, _, name = asked.rpartition(".")
    if not written:
        raise InputError(f"Say whose choice '{asked}' is, as in NAME.{asked}. The name may be a side's.")
    sides: dict[str, dict[str, None]] = {}
    for one in world.everyone:
        for called in names_of(one):
            sides.setdefault(called, {})[one.side] = None
    if not (who := find(written, sides)):
        raise InputError(f"Nobody and no side here is called '{written}'. {offer(written, sides)}")
    if len(sides[who]) > 1:
        raise InputError(f"There is a {who} on the sides {listing(sides[who])}. Name one of them, or a side.")
    choices = choices_of(world.program)
    if not (choice := find(name, choices)):
        raise InputError(f"There is no choice called '{name}'. {offer(name, choices)}")
    return who, choice, next(iter(sides[who]))
