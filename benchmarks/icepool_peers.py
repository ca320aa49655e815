"""The same questions put to icepool, written from the games' rules."""

import icepool
from icepool import d6, d8, d20

FULL = 6


def multipliers(first_die: int, second_die: int) -> tuple[int, int]:
    """Of the damage that each swordsman receives, after five rounds of staring."""
    first_hits, second_hits = first_die + 1 >= 10, second_die + 1 >= 10
    lesser = max(1, FULL - min((abs(first_die - second_die) + 1) // 2, 5))
    if first_hits and second_hits:
        return (lesser, FULL) if first_die > second_die else (FULL, lesser)
    return FULL * second_hits, FULL * first_hits


def takes(received: tuple[int, int], first_blade: int, second_blade: int) -> tuple[int, ...]:
    return *received, received[0] * (second_blade + 1), received[1] * (first_blade + 1)


def first_strike() -> icepool.Die:
    return icepool.map(lambda a, b, c, d: takes(multipliers(a, b), c, d), d20, d20, d8, d8)


def first_strike_factored() -> icepool.Die:
    return icepool.map(takes, icepool.map(multipliers, d20, d20), d8, d8, star=False)


def duel() -> float:
    def blow(total: int) -> icepool.Die | int:
        return 0 if total < 15 else (d6 + 1) // 2 + 4 if total < 20 else d6 + 5 if total < 25 else 11

    def one_round(state: tuple[int, int], dealt: int, taken: int) -> tuple[int, int]:
        first, second = state
        if min(state) <= 0:
            return state
        return (1, 0) if second <= dealt else (0, 1) if first <= taken else (first - taken, second - dealt)

    damage = (d20 + 5).map(blow)
    ends = icepool.map(one_round, icepool.Die([(20, 28)]), damage, damage, repeat="inf", star=False)
    return float(ends.probability((1, 0)))
