"""What an encounter comes to, over many fights or exactly."""

from dataclasses import asdict, dataclass
from itertools import accumulate
from math import sqrt
from typing import Any

from ..odds.tally import Tally

Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Rounds:
    mean: float
    median: int
    spread: dict[str, float]  # the share of fights that end in each round


@dataclass(frozen=True, slots=True)
class Ending:
    side: str
    falls: float
    means: dict[str, float]
    conditions: dict[str, float]


@dataclass(frozen=True, slots=True)
class Simulation:
    fights: int | None  # None where it is exact
    wins: dict[str, float]
    draws: float
    rounds: Rounds
    intervals: dict[str, Any] | None  # Wilson's, at 95%, for `wins` and `draws`
    combatants: dict[str, Ending]
    seed: int | None
    interrupted: bool

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def wilson(share: float, fights: int) -> list[float]:
    pull = Z_95**2 / fights
    middle = (share + pull / 2) / (1 + pull)
    reach = Z_95 * sqrt(share * (1 - share) / fights + pull / (4 * fights)) / (1 + pull)
    return [max(0.0, min(share, middle - reach)), min(1.0, max(share, middle + reach))]


def summarise(tally: Tally, seed: int | None, planned: int | None) -> Simulation:
    """With nothing `planned`, the tally holds exact chances."""
    whole = tally.fights if planned else 1
    sides = tally.sides
    wins = {
        side: tally.winners[side] / whole for side in (*sides.values(), *sorted(filter(None, tally.winners)))
    }
    draws = tally.winners[None] / whole
    spread = {number: count / whole for number, count in sorted(tally.rounds.items())}
    running = zip(spread, accumulate(spread.values()), strict=True)
    median = next((number for number, so_far in running if so_far >= 0.5), 0)
    mean = sum(number * count for number, count in sorted(tally.rounds.items())) / whole
    ends: dict[tuple[str, str], dict[str, float]] = {}
    for (who, kind, name), count in sorted(tally.endings.items()):
        ends.setdefault((who, kind), {})[name] = float(count / tally.endings.get((who, "present", ""), whole))
    combatants = {
        who: Ending(
            side,
            ends[who, "falls"][""],
            {name: ends[who, "field"][name] for name in tally.fields},
            ends.get((who, "condition"), {}),
        )
        for who, side in sides.items()
    }
    intervals = None
    if planned:
        intervals = {
            "wins": {side: wilson(share, whole) for side, share in wins.items()},
            "draws": wilson(draws, whole),
        }
    rounds = Rounds(mean, median, {str(number): share for number, share in spread.items()})
    return Simulation(
        whole if planned else None,
        wins,
        draws,
        rounds,
        intervals,
        combatants,
        seed,
        bool(planned and whole < planned),
    )
