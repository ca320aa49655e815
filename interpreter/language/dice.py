"""Dice that are not yet rolled: their notation, their extremes, and how a throw is totalled."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple, TypeAlias

from .. import limits
from ..errors import RulesError, past_limit
from .values import sized

DIGIT_FACES = tuple(tens * 10 + units for tens in range(1, 7) for units in range(1, 7))

Face: TypeAlias = Callable[[int, int], int]  # gives one face, from the lowest and the highest


def floor_divide(left: int, right: int) -> int:
    if not right:
        raise RulesError("This divides by zero. Change what it divides by.")
    return left // right


COMBINE: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: sized(left * right),
    "//": floor_divide,
    "min": min,
    "max": max,
}


class Faces(NamedTuple):
    """The faces that set off a reroll or an explosion, or that count as a success."""

    low: int
    high: int

    def has(self, face: int) -> bool:
        return self.low <= face <= self.high


class Mark(NamedTuple):
    """What follows the sides, without its number: `kh`, or `!` with `>=`."""

    letters: str
    test: str = ""


class Pool(NamedTuple):
    number: int
    sides: int
    style: str = ""  # "F" for Fate dice, "66" for two d6 read as digits
    suffix: str = ""  # what follows, as written
    reroll: Faces | None = None
    reroll_once: bool = False
    explode: Faces | None = None
    kept: int | None = None
    keeps_highest: bool = True
    least: int | None = None  # each die counts as at least this
    most: int | None = None
    successes: Faces | None = None  # the total is how many of the kept dice show one of these

    @property
    def faces(self) -> Sequence[int]:
        return {"F": range(-1, 2), "66": DIGIT_FACES}.get(self.style) or range(1, self.sides + 1)

    @property
    def size(self) -> int:
        return max(self.number, 1)

    def __str__(self) -> str:
        sides = self.style or ("(66)" if self.sides == 66 else self.sides)
        return f"{self.number}d{sides}{self.suffix}"

    def throw(self, face: Face) -> int:
        if self.suffix or self.style:
            return sum(map(self.worth, self.throw_each(face)))
        return sum([face(1, self.sides) for _ in range(self.number)])

    def throw_each(self, face: Face) -> list[int]:
        """The dice that are kept."""
        totals = [self.limited(self._throw_one(face)) for _ in range(self.number)]
        return sorted(totals, reverse=self.keeps_highest)[: self.kept]

    def limited(self, total: int) -> int:
        total = total if self.least is None else max(total, self.least)
        return total if self.most is None else min(total, self.most)

    def worth(self, total: int) -> int:
        """What a kept die adds to the total."""
        return int(self.successes.has(total)) if self.successes else total

    def _throw_one(self, face: Face) -> int:
        shown = self._read(face)
        while self.reroll and self.reroll.has(shown):
            shown = self._read(face)
            if self.reroll_once:
                break
        total = shown
        while self.explode and self.explode.has(shown):
            shown = self._read(face)
            total += shown
        return total

    def _read(self, face: Face) -> int:
        if self.style == "66":
            return face(1, 6) * 10 + face(1, 6)
        return face(-1, 1) if self.style else face(1, self.sides)


class Combined(NamedTuple):
    """Dice and numbers, taken left to right: `operators[i]` brings in `parts[i + 1]`."""

    parts: tuple["Dice", ...]
    operators: tuple[str, ...]
    size: int
    depth: int

    def __str__(self) -> str:
        text, loose = str(self.parts[0]), False
        for symbol, part in zip(self.operators, self.parts[1:], strict=True):
            if symbol in ("min", "max"):
                text, loose = f"{symbol}({text}, {part})", False
                continue
            bracketed = isinstance(part, Combined) or (isinstance(part, int) and part < 0)
            text = f"({text})" if loose and symbol in ("*", "//") else text
            text, loose = text + symbol + (f"({part})" if bracketed else str(part)), symbol in "+-"
        return text

    def throw(self, face: Face) -> int:
        total = throw(self.parts[0], face)
        for symbol, part in zip(self.operators, self.parts[1:], strict=True):
            total = COMBINE[symbol](total, part if isinstance(part, int) else part.throw(face))
        return sized(total)


Dice: TypeAlias = int | Pool | Combined


def throw(dice: Dice, face: Face) -> int:
    return dice if isinstance(dice, int) else dice.throw(face)


def too_many_dice(cure: str = "Roll fewer.") -> RulesError:
    return past_limit("dice in one roll", limits.DICE, cure)


@lru_cache(maxsize=1_024)
def make_pool(
    number: int, sides: int, style: str = "", marks: tuple[Mark, ...] = (), *values: int | None
) -> Pool:
    """Each mark has one of the values, which is None where its number was left out."""
    if number < 0 or sides < 1:
        raise RulesError(
            f"{number} dice of {sides} sides can't be rolled. Change the number, or keep it in range with max()."
        )
    if number > limits.DICE:
        raise too_many_dice()
    if sides > limits.SIDES:
        raise past_limit("sides on a die", limits.SIDES, "Use a smaller die.")
    marked = list(zip(marks, values, strict=True))
    suffix = "".join(f"{mark.letters}{mark.test}{'' if value is None else value}" for mark, value in marked)
    pool = Pool(number, sides, style, suffix)
    for mark, value in marked:
        pool = _with_mark(pool, mark, value)
    return pool


def _with_mark(pool: Pool, mark: Mark, value: int | None) -> Pool:
    letters, test = mark
    if letters[0] in "kd":
        if value is not None and value < 0:
            raise RulesError(
                f"{value} dice can't be kept or dropped. Change the number, or keep it in range with max()."
            )
        named = min(1 if value is None else value, pool.number)
        kept = named if letters[0] == "k" else pool.number - named
        return pool._replace(kept=kept, keeps_highest=letters in ("kh", "dl"))
    if letters[0] == "m":
        return pool._replace(least=value) if letters == "min" else pool._replace(most=value)
    at = pool.faces[-1] if value is None else value
    first, last = (-limits.NUMBER, limits.NUMBER) if letters == "cs" else (pool.faces[0], pool.faces[-1])
    faces = Faces(
        {">": at + 1, "<": first, "<=": first}.get(test, at),
        {"<": at - 1, ">": last, ">=": last}.get(test, at),
    )
    if letters == "cs":
        return pool._replace(successes=faces)
    if letters != "ro" and faces.low <= first and last <= faces.high:
        raise too_many_dice(f"Every face of {pool} rolls again, so it would never stop. Leave one out.")
    if letters == "!":
        return pool._replace(explode=faces)
    return pool._replace(reroll=faces, reroll_once=letters == "ro")


@lru_cache(maxsize=1_024)
def combine(symbol: str, left: Dice, right: Dice) -> Dice:
    if isinstance(left, int) and isinstance(right, int):
        return sized(COMBINE[symbol](left, right))
    if isinstance(right, int) and symbol in "+-":
        if isinstance(left, Combined) and left.operators[-1] in "+-" and isinstance(left.parts[-1], int):
            right = sized(COMBINE[left.operators[-1]](0, left.parts[-1]) + COMBINE[symbol](0, right))
            symbol, left = "+", _without_last(left)
        if right == 0:
            return left
        if right < 0:
            symbol, right = "-" if symbol == "+" else "+", -right
    if left == 0 and symbol == "+":
        return right
    if not isinstance(left, Combined):
        left = Combined((left,), (), _size(left), 1)
    depth = max(left.depth, right.depth + 1 if isinstance(right, Combined) else 1)
    size = left.size + _size(right)
    if size > limits.DICE or len(left.parts) > limits.DICE:
        raise too_many_dice()
    if depth > limits.NESTING:
        raise past_limit("levels of nesting in dice", limits.NESTING, "Use fewer brackets.")
    return Combined((*left.parts, right), (*left.operators, symbol), size, depth)


def _size(dice: Dice) -> int:
    if isinstance(dice, Combined):
        return max(dice.size, len(dice.parts) // 2)
    return 0 if isinstance(dice, int) else dice.size


def _without_last(dice: Combined) -> Dice:
    if len(dice.parts) == 2:
        return dice.parts[0]
    return dice._replace(parts=dice.parts[:-1], operators=dice.operators[:-1])


def combine_all(symbol: str, parts: tuple[Dice, ...]) -> Dice:
    return reduce(lambda left, right: combine(symbol, left, right), parts)


def pools(dice: Dice) -> list[Pool]:
    if isinstance(dice, Combined):
        return [pool for part in dice.parts for pool in pools(part)]
    return [] if isinstance(dice, int) else [dice]


def separate(dice: Dice) -> Dice:
    """The same dice, if each of them can be read by itself."""
    if dice == 0 or (isinstance(dice, Pool) and not dice.successes):
        return dice
    if isinstance(dice, Combined) and set(dice.operators) == {"+"} and all(map(separate, dice.parts)):
        return dice
    cure = "Give it only dice joined by +, and work with the list afterwards."
    raise RulesError(f"{dice} has no faces to list. {cure}")


def throw_faces(dice: Dice, face: Face) -> tuple[int, ...]:
    return tuple(sorted([kept for pool in pools(dice) for kept in pool.throw_each(face)], reverse=True))


def extremes(dice: Dice) -> tuple[int, int]:
    """The lowest and the highest total, as if no die exploded."""
    if isinstance(dice, int):
        return dice, dice
    if isinstance(dice, Pool):
        faces = dice.faces
        low, high = faces[0], faces[-1]
        if dice.reroll and not dice.reroll_once:
            low = next(face for face in faces if not dice.reroll.has(face))
            high = next(face for face in reversed(faces) if not dice.reroll.has(face))
        kept = dice.number if dice.kept is None else dice.kept
        low, high = dice.limited(low), dice.limited(high)
        if wanted := dice.successes:
            is_sure, is_possible = (
                wanted.has(low) and wanted.has(high),
                wanted.low <= high and low <= wanted.high,
            )
            return is_sure * kept, is_possible * kept
        return low * kept, high * kept
    low, high = extremes(dice.parts[0])
    for symbol, part in zip(dice.operators, dice.parts[1:], strict=True):
        least, most = extremes(part)
        rights = (0,) if symbol == "//" and least <= 0 <= most else (least, most)
        corners = [COMBINE[symbol](left, right) for left in (low, high) for right in rights]
        low, high = min(corners), max(corners)
    return low, high
