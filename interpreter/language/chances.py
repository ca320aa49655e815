"""Exact chances as whole-number weights, and the chances of every total of some dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from itertools import accumulate
from math import comb, gcd, inf
from typing import Generic, TypeVar

from .. import limits
from ..errors import Cancelled, LimitError
from .dice import COMBINE, Combined, Dice, Pool, extremes, pools
from .ranges import Span, merged

Outcome = TypeVar("Outcome", bound=Hashable)

ARITHMETIC_PER_STATE = 5  # this many sums of weights take about as long as following one state
STATES_PER_CHECK = 2_000  # between checks for cancellation


class TooManyStates(LimitError):
    """An exact answer is out of reach, though a sampled one is not."""


class Chances(Generic[Outcome]):
    """Each outcome's chance is its weight over `total`. The weights may add up to less."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: dict[Outcome, int] | None = None, total: int = 1) -> None:
        self.weights = {} if weights is None else weights
        self.total = total

    def add(self, outcome: Outcome, weight: int, total: int) -> None:
        if total != self.total:
            if self.total % total:
                factor = total // gcd(total, self.total)
                if factor < 2**16 and len(self.weights) > 200:
                    factor **= 32  # a loop will want the same again at each lap
                self.weights = {known: old * factor for known, old in self.weights.items()}
                self.total *= factor
            weight *= self.total // total
        self.weights[outcome] = self.weights.get(outcome, 0) + weight

    def reduce(self) -> None:
        if (factor := gcd(self.total, *self.weights.values())) > 1:
            self.weights = {outcome: weight // factor for outcome, weight in self.weights.items()}
            self.total //= factor

    def fractions(self) -> dict[Outcome, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self.weights.items()}


class WorkLimit:
    """Stops an exact question that would outgrow the memory or the asker's patience."""

    def __init__(self, is_cancelled: Callable[[], bool] = bool, on_look: Callable[[], object] = bool) -> None:
        self.left = limits.ODDS_WORK
        self.is_cancelled = is_cancelled
        self.on_look = on_look
        self.next_look = self.left

    def spend(self, states: int, total: int = 1) -> None:
        self.left -= states * (1 + total.bit_length() // 8_000)
        if self.left < self.next_look:
            self.look()

    def look(self) -> None:
        if self.left < 0:
            raise TooManyStates(f"The exact answer passes the limit of {limits.ODDS_WORK:,} states followed.")
        if self.is_cancelled():
            raise Cancelled
        self.on_look()
        self.next_look = max(self.left - STATES_PER_CHECK, 0)

    def reduce(self, fractions: int, total: int) -> None:
        """Putting a fraction in lowest terms takes the square of its length."""
        self.spend(fractions * (total.bit_length() // 1_500) ** 2)

    def hold(self, states: int) -> None:
        if states > limits.STATES:
            raise TooManyStates(f"The exact answer passes the limit of {limits.STATES:,} states held.")


def totals(dice: Dice, negligible: Fraction, effort: WorkLimit) -> Chances[int]:
    """A die stops exploding once the chance of going on is `negligible`; that weight is left out."""
    if isinstance(dice, int):
        return Chances({dice: 1})
    if isinstance(dice, Pool):
        die = _one_die(dice, negligible / dice.size, effort)
        if dice.kept is None or dice.kept == dice.number:
            return _sum_of(_mapped(die, dice.worth) if dice.successes else die, dice.number, effort)
        return _kept_of(die, dice, dice.kept, effort)
    result = totals(dice.parts[0], negligible, effort)
    for symbol, part in zip(dice.operators, dice.parts[1:], strict=True):
        other, join = totals(part, negligible, effort), COMBINE[symbol]
        effort.spend(len(result.weights) * len(other.weights) // ARITHMETIC_PER_STATE, other.total)
        weights: dict[int, int] = defaultdict(int)
        for left, weight in result.weights.items():
            for right, other_weight in other.weights.items():
                weights[join(left, right)] += weight * other_weight
            effort.hold(len(weights))
        result = Chances(weights, result.total * other.total)
    return result


def face_lists(dice: Dice, negligible: Fraction, effort: WorkLimit) -> Chances[tuple[int, ...]]:
    """The kept dice, highest first. Each list is made once, not once for each order that its dice can fall in."""
    result: Chances[tuple[int, ...]] | None = None
    for pool in pools(dice):
        own = _kept_lists(_one_die(pool, negligible / pool.size / len(pools(dice)), effort), pool, effort)
        if result is not None:
            effort.spend(len(result.weights) * len(own.weights) * (1 + pool.number // 16), own.total)
            weights: dict[tuple[int, ...], int] = defaultdict(int)
            for left, weight in result.weights.items():
                for right, other_weight in own.weights.items():
                    weights[tuple(sorted(left + right, reverse=True))] += weight * other_weight
                effort.hold(len(weights) * (1 + len(left) // 16))
            own = Chances(weights, result.total * own.total)
        result = own
    return result or Chances({(): 1})


def _kept_lists(die: Chances[int], pool: Pool, effort: WorkLimit) -> Chances[tuple[int, ...]]:
    """Deals the faces out from the best to the worst, until the dice that are kept all have one."""
    kept = pool.number if pool.kept is None else pool.kept
    count = comb(len(die.weights) + kept - 1, kept) * (1 + kept // 16)
    effort.hold(count)
    effort.spend(count, die.total**pool.number)
    done: dict[tuple[int, ...], int] = {}
    dealt: dict[tuple[int, ...], int] = {(): 1}
    for face, ways, filling in _deal(die, pool, kept, effort):
        before, dealt = dealt, {}
        for so_far, old in before.items():
            have = len(so_far)
            done[so_far + (face,) * (kept - have)] = old * filling[have]
            for shown, way in enumerate(ways[have]):
                dealt[so_far + (face,) * shown] = old * way
    if not kept:
        done = {(): sum(die.weights.values()) ** pool.number}
    ordered = done if pool.keeps_highest else {faces[::-1]: weight for faces, weight in done.items()}
    return Chances(ordered, die.total**pool.number)


def _mapped(die: Chances[int], change: Callable[[int], int]) -> Chances[int]:
    changed: Chances[int] = Chances({}, die.total)
    for face, weight in die.weights.items():
        changed.add(change(face), weight, die.total)
    return changed


def _one_die(pool: Pool, negligible: Fraction, effort: WorkLimit) -> Chances[int]:
    die = _rolled_on(pool, negligible, effort)
    return die if pool.least is None and pool.most is None else _mapped(die, pool.limited)


def _rolled_on(pool: Pool, negligible: Fraction, effort: WorkLimit) -> Chances[int]:
    """One die, after its rerolls and explosions."""
    faces, sides = pool.faces, len(pool.faces)
    effort.spend(sides // ARITHMETIC_PER_STATE)
    die = Chances(dict.fromkeys(faces, 1), sides)
    if pool.reroll:
        stays = [face for face in faces if not pool.reroll.has(face)]
        die = Chances(dict.fromkeys(stays, 1), len(stays))
        if pool.reroll_once and len(stays) < sides:
            again = sides - len(stays)
            die = Chances({face: again + sides * (face in die.weights) for face in faces}, sides**2)
    if not pool.explode:
        return die
    done: Chances[int] = Chances()
    going = Chances({0: 1})
    while sum(going.weights.values()) > negligible * going.total:
        effort.spend(len(going.weights) * sides, going.total)
        before, going = going, Chances({}, going.total * die.total)
        for so_far, weight in before.weights.items():
            for face, face_weight in die.weights.items():
                (going if pool.explode.has(face) else done).add(
                    so_far + face, weight * face_weight, going.total
                )
        die = Chances(dict.fromkeys(faces, 1), sides)
    return done


def _sum_of(die: Chances[int], number: int, effort: WorkLimit) -> Chances[int]:
    """The weights are the coefficients of the die's polynomial, raised to the power of `number`."""
    if number == 1 or not die.weights:
        return die if number else Chances({0: 1})
    low, high = min(die.weights), max(die.weights)
    width, length = high - low + 1, (high - low) * number + 1
    effort.hold(length)
    effort.spend(length * min(number, width) // ARITHMETIC_PER_STATE // 4 + length, die.total**number)
    effort.reduce(length, die.total**number)
    if width == die.total == len(die.weights) and number < width:
        # A fair die is (1 - x^width) / (1 - x), and dividing by 1 - x is a running sum.
        power = [0] * length
        for taken in range((length - 1) // width + 1):
            power[taken * width] = (-1) ** taken * comb(number, taken)
        for _ in range(number):
            power = list(accumulate(power))
    else:
        # Each coefficient follows from those before it, by comparing the derivatives of P and P^n.
        effort.spend(length * len(die.weights) // ARITHMETIC_PER_STATE)
        terms = [(face - low, weight) for face, weight in die.weights.items() if face > low]
        power = [die.weights[low] ** number]
        for k in range(1, length):
            pulled = sum(((number + 1) * j - k) * weight * power[k - j] for j, weight in terms if j <= k)
            power.append(pulled // (k * die.weights[low]))
    return Chances({low * number + k: weight for k, weight in enumerate(power) if weight}, die.total**number)


def _deal(
    die: Chances[int], pool: Pool, kept: int, effort: WorkLimit
) -> Iterator[tuple[int, list[list[int]], list[int]]]:
    """Each face from the best to the worst, with weights for each number of kept dice that are dealt already.

    They are those of 0, 1, 2... more dice showing this face and leaving room, and that of this face filling the room.
    """
    worse = sum(die.weights.values())
    for face in sorted(die.weights, reverse=pool.keeps_highest):
        weight = die.weights[face]
        worse -= weight
        effort.spend(kept**2, die.total**pool.number)
        ways, filling = [], []
        for have in range(max(kept, 1)):
            rest = pool.number - have
            ways.append([comb(rest, shown) * weight**shown for shown in range(kept - have) if worse])
            short = sum(way * worse ** (rest - shown) for shown, way in enumerate(ways[-1]))
            filling.append((weight + worse) ** rest - short)
        yield face, ways, filling


def _kept_of(die: Chances[int], pool: Pool, kept: int, effort: WorkLimit) -> Chances[int]:
    done: dict[int, int] = defaultdict(int)
    dealt = {(0, 0): 1}
    total = die.total**pool.number
    for face, ways, filling in _deal(die, pool, kept, effort):
        effort.spend(len(dealt) * (kept + 1) // ARITHMETIC_PER_STATE, total)
        before, dealt, worth = dealt, defaultdict(int), pool.worth(face)
        for (have, so_far), old in before.items():
            done[so_far + worth * (kept - have)] += old * filling[have]
            for shown, way in enumerate(ways[have]):
                dealt[have + shown, so_far + worth * shown] += old * way
    return Chances(done, total) if kept else Chances({0: sum(die.weights.values()) ** pool.number}, total)


def reach(dice: Dice) -> list[Span]:
    """The totals that the dice can make; where they are too many to list, all between the extremes."""
    explodes = any(pool.explode and not pool.successes and pool.most is None for pool in pools(dice))
    if not _is_unbroken(dice):
        effort = WorkLimit()
        effort.left //= 20
        try:
            made = totals(dice, Fraction(1, 10**9), effort).weights
            tail = [Span(max(made), inf)] if explodes and not _is_capped(dice) else []
            return merged([*(Span(total, total) for total in made), *tail])
        except TooManyStates:
            pass
    low, high = extremes(dice)
    return [Span(low, inf if explodes else high)]


def _is_capped(dice: Dice) -> bool:
    """Whether it has a highest total, though some of its dice may explode."""
    if not isinstance(dice, Combined):
        return isinstance(dice, int) or not dice.explode
    is_capped = _is_capped(dice.parts[0])
    for symbol, part in zip(dice.operators, dice.parts[1:], strict=True):
        is_capped = (is_capped or _is_capped(part)) if symbol == "min" else (is_capped and _is_capped(part))
    return is_capped


def _is_unbroken(dice: Dice) -> bool:
    if isinstance(dice, Combined):
        return all(symbol in "+-" for symbol in dice.operators) and all(map(_is_unbroken, dice.parts))
    return isinstance(dice, int) or not (dice.explode or dice.reroll or dice.successes or dice.style == "66")
