"""How far a share of sampled fights may be from the truth."""

import re
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Literal

from ..errors import InputError

Z_95 = 1.959964
FINEST = 0.0005  # it takes up to four million fights


@dataclass(frozen=True, slots=True)
class Difference:
    """In one side's share of wins: theirs less ours."""

    mean: float
    interval: list[float] | None  # None where it is exact
    verdict: Literal["real", "unclear", "none"]

    @classmethod
    def exact(cls, mean: float) -> "Difference":
        return cls(mean, None, "real") if abs(mean) > 1e-9 else cls(0.0, None, "none")

    @classmethod
    def paired(cls, gained: int, lost: int, fights: int, z: float = Z_95) -> "Difference":
        """From the fights that only one of the two won. The interval is Agresti and Min's."""
        mean, size = (gained - lost) / fights, fights + 2
        middle = (gained - lost) / size
        reach = z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / size) / size
        low, high = max(-1.0, min(mean, middle - reach)), min(1.0, max(mean, middle + reach))
        return cls(mean, [low, high], "real" if low > 0 or high < 0 else "unclear")


def wilson(share: float, fights: int, z: float = Z_95) -> list[float]:
    pull = z**2 / fights
    middle = (share + pull / 2) / (1 + pull)
    reach = z * sqrt(max(share * (1 - share), 0) / fights + pull / (4 * fights)) / (1 + pull)
    return [max(0.0, min(share, middle - reach)), min(1.0, max(share, middle + reach))]


def share_margin(share: float, tries: int) -> float:
    low, high = wilson(share, tries)
    return max(share - low, high - share)


def mean_margin(mean: float, mean_square: float, tries: int) -> float:
    return Z_95 * sqrt(max(mean_square - mean**2, 0) / max(tries - 1, 1))


def z_for_all(intervals: int) -> float:
    """Wide enough that all of them hold together 95 times in 100. So the best one holds too, though it was picked."""
    return NormalDist().inv_cdf(1 - 0.025 / max(intervals, 1))


def is_within(interval: list[float] | None, margin: float) -> bool:
    return interval is None or (interval[1] - interval[0]) / 2 <= margin


def read_margin(within: float | str | None) -> float | None:
    """From `1%`, or 0.01."""
    if within is None:
        return None
    margin = _share(within)
    if not FINEST <= margin < 0.5:
        raise InputError(
            f"A margin is from {FINEST:.2%} to under 50%, and this is '{within}'. Write it as in 1%."
        )
    return margin


def read_aim(wins: float | str) -> float:
    if not 0 < (aim := _share(wins)) < 1:
        raise InputError(f"A share of wins is between 0% and 100%, and this is '{wins}'. Write it as in 80%.")
    return aim


def _share(written: float | str) -> float:
    found = re.fullmatch(r"±?\s*([0-9]{0,9}[.,]?[0-9]{1,20})\s*(%?)", str(written).strip())
    return float(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else 0
