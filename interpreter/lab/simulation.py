"""What an encounter comes to, over many fights or exactly."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import Any

from ..errors import Problem
from .days import FightOfDay, fights_of_day
from .statistics import mean_margin, share_margin, wilson
from .totals import Totals

DEEDS = ("rows", "choices", "conditions", "last_blows", "changes")


@dataclass(frozen=True, slots=True)
class RoundCounts:
    mean: float
    median: int
    spread: dict[str, float]  # the share of fights that end in each round
    margin: float = 0  # of the mean, at 95%


@dataclass(frozen=True, slots=True)
class Ending:
    side: str
    falls: float
    means: dict[str, float]
    conditions: dict[str, float]
    unset: dict[str, float]  # for a field that may be null, the share of fights that its mean leaves out
    margins: dict[str, float]  # of the means, at 95%
    fights: int | None  # how many it was in


@dataclass(frozen=True, slots=True)
class RefusedTurns:
    """Turns that the rules refused, and which were therefore taken back whole."""

    share: float = 0.0
    margin: float = 0.0
    message: str | None = None  # the commonest
    place: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Share:
    value: Any
    p: float
    interval: list[float] | None


@dataclass(frozen=True, slots=True)
class Simulation:
    fights: int | None  # None where it is exact
    wins: dict[str, float]
    draws: float
    rounds: RoundCounts
    intervals: dict[str, Any] | None  # Wilson's, at 95%, for `wins` and `draws`
    combatants: dict[str, Ending]
    seed: int | None
    interrupted: bool
    outputs: dict[str, list[Share]] = field(default_factory=dict)  # of the expressions in `of`
    tally: dict[str, dict[str, Any]] = field(default_factory=dict)  # a fight's means, under each of `DEEDS`
    tally_margins: dict[str, dict[str, Any]] = field(default_factory=dict)
    refused_turns: RefusedTurns = RefusedTurns()
    day: list[FightOfDay] = field(default_factory=list)  # with one, `wins` is winning every fight

    def as_dict(self) -> dict[str, Any]:
        return {
            key: value
            for key, value in asdict(self).items()
            if value or key not in ("outputs", "tally", "tally_margins", "day")
        }


def summarise(
    tally: Totals,
    seed: int | None,
    of: Sequence[str] = (),
    *,
    with_deeds: bool = False,
    interrupted: bool = False,
    day: Sequence[str] = (),
) -> Simulation:
    """With no seed, the tally holds exact chances."""
    is_sampled = seed is not None
    whole = tally.fights if is_sampled else 1
    sides = tally.sides
    wins = {
        side: tally.winners[side] / whole for side in (*sides.values(), *sorted(filter(None, tally.winners)))
    }
    draws = tally.winners[None] / whole
    spread = {number: count / whole for number, count in sorted(tally.rounds.items())}
    running = zip(spread, accumulate(spread.values()), strict=True)
    median = next((number for number, so_far in running if so_far >= 0.5), 0)
    mean = sum(number * count for number, count in sorted(tally.rounds.items())) / whole
    rounds_margin = mean_margin(mean, sum(n * n * share for n, share in spread.items()), whole) * is_sampled
    intervals = {
        "wins": {side: wilson(share, whole) for side, share in wins.items()},
        "draws": wilson(draws, whole),
    }
    outputs: dict[str, list[Share]] = {text: [] for text in of}
    for position, value in sorted(tally.answers, key=lambda entry: _rank(entry[1])):
        share = tally.answers[position, value] / whole
        outputs[of[position]].append(
            Share(_as_json(value), share, wilson(share, whole) if is_sampled else None)
        )
    return Simulation(
        whole if is_sampled else None,
        wins,
        draws,
        RoundCounts(mean, median, {str(number): share for number, share in spread.items()}, rounds_margin),
        intervals if is_sampled else None,
        _endings(tally, is_sampled=is_sampled),
        seed,
        interrupted,
        outputs,
        *(_deeds(tally) if with_deeds else ({}, {})),
        _refused_turns(tally, is_sampled=is_sampled),
        fights_of_day(tally.day, list(day), list(sides)),
    )


def _endings(tally: Totals, *, is_sampled: bool) -> dict[str, Ending]:
    """A mean is over the fights in which the combatant was there, and the field had a value."""
    counts, found = tally.endings, {}
    conditions: dict[str, list[str]] = {}
    for who, kind, name in sorted(counts):
        conditions.setdefault(who, []).extend([name] if kind == "condition" else [])
    for who, side in tally.sides.items():
        present = counts.get((who, "present", ""), tally.fights)
        means = {
            name: float(counts[who, "field", name] / (present - counts[who, "null", name]))
            for name in tally.fields
            if (who, "field", name) in counts and present > counts[who, "null", name]
        }
        had = {name: counts[who, "condition", name] / present for name in conditions[who]}
        unset = {name: nulls / present for name in tally.fields if (nulls := counts[who, "null", name])}
        margins = {
            name: mean_margin(mean, float(counts[who, "square", name] / tries), tries)
            for name, mean in means.items()
            if is_sampled and (tries := present - counts[who, "null", name])
        }
        falls = counts[who, "falls", ""] / present
        found[who] = Ending(side, falls, means, had, unset, margins, present if is_sampled else None)
    return found


def _refused_turns(tally: Totals, *, is_sampled: bool) -> RefusedTurns:
    if not tally.refusals:
        return RefusedTurns()
    share = sum(tally.refusals.values()) / tally.turns
    commonest: Problem = max(sorted(tally.refusals, key=str), key=tally.refusals.__getitem__)
    place = commonest.as_dict()
    margin = share_margin(share, int(tally.turns)) if is_sampled else 0
    return RefusedTurns(share, margin, place.pop("message"), place if commonest.place else None)


def _deeds(tally: Totals) -> tuple[dict[str, dict[str, Any]], dict[str, dict[str, Any]]]:
    """The means for a fight, and their margins."""
    means: dict[str, dict[str, Any]] = {kind: {} for kind in DEEDS}
    margins = deepcopy(means)
    for deed, count in sorted(tally.deeds.items(), key=lambda entry: (-abs(entry[1]), entry[0])):
        kind, *holders, name = deed
        mean = float(count / tally.fights)
        margin = mean_margin(mean, float(tally.deed_squares[deed] / tally.fights), tally.fights)
        for found, value in ((means, mean), (margins, margin)) if kind in DEEDS else ():
            (found[kind].setdefault(holders[0], {}) if holders else found[kind])[name] = value
    return means, margins


def as_number(value: Any) -> Fraction | None:
    """Of a value as JSON holds it, where a fraction is text."""
    if type(value) is int:
        return Fraction(value)
    top, slash, bottom = value.partition("/") if isinstance(value, str) else ("", "", "")
    is_fraction = slash and top.removeprefix("-").isdecimal() and bottom.isdecimal() and int(bottom)
    return Fraction(value) if is_fraction else None


def _rank(value: Any) -> tuple[bool, Fraction, str]:
    return value is not None, as_number(value) or Fraction(0), str(value)


def _as_json(value: Any) -> Any:
    return list(map(_as_json, value)) if isinstance(value, tuple) else value
