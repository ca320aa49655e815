"""How a side should play. One choice is improved at a time, and each look drops the worse half of its tactics."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict, dataclass
from typing import Any

from ..errors import InputError
from ..spelling import find, offer
from .progress import Run
from .sampling import Sampling, batches, looks, sound
from .statistics import Difference, wilson
from .tactics_to_try import choices_made, fixed_options, is_among_combatants, names_of, ways_to_pick

FIGHTS_TO_FIND_CHOICES = 40
FIRST_LOOK = 20  # fights for each tactic
LAST_LOOK = 320  # at least, for the tactic that is left and for the one in use
MOST_NUMBERS = 7  # of a choice among many numbers, this many are tried, evenly spaced
SURE_ENOUGH = 1.3  # standard errors by which a tactic must lead to be taken up
SEARCH_FROM = 10**9  # the number of the search's first fight, so that the last figures come from others

Tactics = dict[str, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Best:
    side: str
    tactics: Tactics  # as in an encounter; empty if none did better than those in use
    wins: float | None  # None if it was stopped during the search
    interval: list[float] | None
    default_wins: float | None
    fights: int  # behind each of those figures
    seed: int
    interrupted: bool

    def as_dict(self) -> dict[str, Any]:
        return {"best": asdict(self)}


class BestRun(Run[Best]):
    def __init__(self, sampling: Sampling, side: str, fights: int) -> None:
        self.sampling, self.most, self.world = sampling, fights, sampling.field()
        if not (found := find(side, self.world.sides)):
            raise InputError(f"There is no side '{side}' in this encounter. {offer(side, self.world.sides)}")
        self.side, self.size = found, sampling.batch_size(self.world)
        self.members = [who for who in self.world.everyone if who.side == found]
        self.chosen: dict[str, Any] = {}
        self.fights, self.wins = 0, [0, 0]
        super().__init__(None)

    def _work(self) -> Generator[int, None, None]:
        names = [who.name for who in self.members]
        for number, choice in enumerate(choices_made(self.sampling, names, FIGHTS_TO_FIND_CHOICES), 1):
            yield from self._improve(choice, number * SEARCH_FROM)
        setups = [self._playing(chosen).setup() for chosen in ({}, self.chosen)[: 1 + bool(self.chosen)]]
        jobs = (
            (at, numbers) for numbers in batches(looks(self.most), self.size) for at in range(len(setups))
        )
        with self.sampling.workers(setups) as workers, closing(workers.play(jobs)) as played:
            for together in zip(*[map(sound, played)] * len(setups), strict=True):
                self.wins[0] += together[0].winners.count(self.side)
                self.wins[1] += together[-1].winners.count(self.side)
                self.fights += together[0].tally.fights
                yield sum(batch.tally.fights for batch in together)

    def _improve(self, choice: str, first: int) -> Generator[int, None, None]:
        """The tactic in use is the first of those that race, and is never dropped."""
        tactics = self._to_try(choice)
        tried = [self.chosen, *(self.chosen | {choice: tactic} for tactic in tactics)]
        won: dict[int, set[int]] = {at: set() for at in range(len(tried))}
        done, until = 0, FIRST_LOOK
        with self.sampling.workers([self._playing(chosen).setup() for chosen in tried]) as workers:
            while len(won) > 1:
                stretch = range(first + done, first + until)
                jobs = [(at, numbers) for at in won for numbers in batches([stretch], self.size)]
                with closing(workers.play(jobs)) as played:
                    for (at, numbers), batch in zip(jobs, map(sound, played), strict=True):
                        won[at] |= {
                            n for n, one in zip(numbers, batch.winners, strict=True) if one == self.side
                        }
                        yield len(numbers)
                rivals = sorted((at for at in won if at), key=lambda at: -len(won[at]))
                if until >= LAST_LOOK:
                    gained, lost = won[rivals[0]] - won[0], won[0] - won[rivals[0]]
                    lead = Difference.paired(len(gained), len(lost), until, SURE_ENOUGH)
                    self.chosen = tried[rivals[0] if lead.verdict == "real" and lead.mean > 0 else 0]
                    return
                # One that has changed nothing so far is unlikely to gain much.
                rivals = [at for at in rivals if won[at] != won[0] or until < 4 * FIRST_LOOK]
                won = {at: won[at] for at in (0, *rivals[: max(len(rivals) // 2, 2)])}
                done, until = until, 2 * until

    def _to_try(self, choice: str) -> list[Any]:
        if is_among_combatants(self.world.program, choice):
            return list(ways_to_pick(self.world).values())
        options = fixed_options(self.sampling, self.world, self.side, choice, FIGHTS_TO_FIND_CHOICES)
        tactics = list(options.values())
        if all(map(str.isdecimal, options)) and tactics[MOST_NUMBERS:]:
            return [tactics[step * (len(tactics) - 1) // (MOST_NUMBERS - 1)] for step in range(MOST_NUMBERS)]
        return tactics

    def _playing(self, chosen: dict[str, Any]) -> Sampling:
        return self.sampling.preferring(self._written(chosen))

    def _written(self, chosen: dict[str, Any]) -> Tactics:
        """A member's own tactic in the encounter would win over the side's, so it is replaced too."""
        written = {self.side: chosen} if chosen else {}
        theirs = {name for who in self.world.everyone if who.side != self.side for name in names_of(who)}
        ours = {name for who in self.members for name in names_of(who)} - theirs - {self.side}
        for key, own in self.sampling.encounter.tactics.entries.items():
            if find(key, ours) and (
                same := {name: chosen[name] for name in chosen if find(name, own.entries)}
            ):
                written[key] = same
        return written

    def _answer(self) -> Best:
        usual, wins = (count / self.fights if self.fights else None for count in self.wins)
        return Best(
            self.side,
            self._written(self.chosen),
            wins,
            None if wins is None else wilson(wins, self.fights),
            usual,
            self.fights,
            self.sampling.seed,
            not self.is_finished,
        )
