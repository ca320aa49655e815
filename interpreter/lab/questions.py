"""The questions that can be put to an encounter. Each is checked at once, and gives a `Run` that does the work."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from ..documents.outputs import OutputFile
from ..inputs.arguments import at_least_one, listed_texts
from ..inputs.encounter import Encounter, WrittenEncounter
from ..loaded_rules import LoadedRules
from .best_play import Best, BestRun
from .compare_fights import FightComparisonRun, SimulationRun, Wanted
from .comparison import Comparison
from .days import Day
from .fair_fight import Fair, FairRun
from .matters import Matters, MattersRun
from .progress import Run
from .ranking import Ranking, RankingRun
from .sampling import Sampling
from .simulation import Simulation
from .statistics import read_aim, read_margin
from .sweeps import Vary

USUAL_FIGHTS = 10_000
USUAL_FIGHTS_FOR_EACH_NUMBER = 2_000


class Asked(TypedDict, total=False):
    within: float | str | None
    of: Iterable[str] | None
    tally: bool
    exact: bool
    each: str | PathLike[str] | None
    force: bool


class Lab:
    """`Ruleset.lab` makes one. With `within`, `fights` is the most that may be played."""

    def __init__(self, sampling: Sampling) -> None:
        self._sampling = sampling

    def simulate(self, fights: int | None = None, **asked: Unpack[Asked]) -> Run[Simulation]:
        return SimulationRun(self._sampling, _wanted(fights, **asked))

    def compare(
        self,
        fights: int | None = None,
        *,
        against: Sequence[LoadedRules] = (),
        vary: Vary | None = None,
        **asked: Unpack[Asked],
    ) -> Run[Comparison[Simulation]]:
        """Under other rules too, and for each value of one or two inputs, constants or cells."""
        return FightComparisonRun(self._sampling, _wanted(fights, **asked), against, vary)

    def then(self, *encounters: WrittenEncounter, between: str | None = None) -> "Lab":
        """A lab for a whole day: the first side goes on to these fights. `between` is as in "rest days=1"."""
        sampling, later = self._sampling, list(map(Encounter.read, encounters))
        day = Day.read(sampling.rules.program, sampling.field().sides[0], later, between)
        return Lab(sampling.with_day(day))

    def best(self, side: str, fights: int | None = None) -> Run[Best]:
        """The tactics that win most for a side. `fights` is for the last figures, after the search."""
        return BestRun(self._sampling, side, _in_full(fights))

    def fair(
        self,
        name: str,
        values: str | Iterable[Any] | None = None,
        fights: int | None = None,
        *,
        wins: float | str = 0.5,
    ) -> Run[Fair]:
        """The value of a whole number at which the first side wins that share of fights."""
        return FairRun(self._sampling, name, values, read_aim(wins), _in_full(fights))

    def rank(
        self, choice: str, fights: int | None = None, *, within: float | str | None = None
    ) -> Run[Ranking]:
        """Each option of a choice, written as `who.name`, as a tactic."""
        return RankingRun(self._sampling, choice, *_how_many(fights, within))

    def matters(self, fights: int | None = None, *, within: float | str | None = None) -> Run[Matters]:
        """What each constant that is a number does to the first side's wins."""
        return MattersRun(self._sampling, *_how_many(fights, within, USUAL_FIGHTS_FOR_EACH_NUMBER))


def _in_full(fights: int | None) -> int:
    return USUAL_FIGHTS_FOR_EACH_NUMBER if fights is None else at_least_one("fights", fights)


def _how_many(
    fights: int | None, within: float | str | None, usual: int = USUAL_FIGHTS
) -> tuple[int | None, float | None]:
    margin = read_margin(within)
    return (None if margin else usual) if fights is None else at_least_one("fights", fights), margin


def _wanted(
    fights: int | None,
    *,
    within: float | str | None = None,
    of: Iterable[str] | None = None,
    tally: bool = False,
    exact: bool = False,
    each: str | PathLike[str] | None = None,
    force: bool = False,
) -> Wanted:
    return Wanted(
        *_how_many(fights, within),
        list(dict.fromkeys(listed_texts(of))),
        tally,
        exact,
        None if each is None else OutputFile(Path(each), "a list of fights", force),
    )
