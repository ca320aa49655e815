"""What the operators do to values, within the limits."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from ..model.dice import COMBINE, Dice, combine, floor_divide
from ..model.values import Value, bulk, sized, sized_text
from .world import World

Operator: TypeAlias = Callable[[Value, Value], Value]
GLANCES_PER_STEP = 16  # looking at an item costs far less than making one


def _divide(left: Value, right: Value) -> Fraction:
    floor_divide(0, right)
    return sized(Fraction(left, right))


def _remainder(left: Value, right: Value) -> Value:
    return sized(left - floor_divide(left, right) * right)


def _take_out(items: tuple[Value, ...], unwanted: tuple[Value, ...]) -> tuple[Value, ...]:
    owed = Counter(unwanted)
    left = []
    for item in items:
        if owed[item]:
            owed[item] -= 1
        else:
            left.append(item)
    return tuple(left)


_EXACT: dict[str, Operator] = {
    "+": lambda left, right: sized(left + right),
    "-": lambda left, right: sized(left - right),
    "*": COMBINE["*"],
    "/": _divide,
    "//": floor_divide,
    "%": _remainder,
}
OPERATORS: dict[str, dict[str, Operator]] = {
    "int": _EXACT,
    "number": _EXACT,
    "text": {"+": lambda left, right: sized_text(left + right)},
}


def _on_lists(world: World, symbol: str, left: Value, right: Value) -> Value:
    items = left + right if symbol == "+" else _take_out(left, right)
    world.spend(bulk(right) + len(items) // (GLANCES_PER_STEP if symbol == "+" else 2))
    return items


def _on_dice(world: World, symbol: str, left: Dice, right: Dice) -> Dice:
    dice = combine(symbol, left, right)
    if not isinstance(dice, int):
        world.spend(dice.size // 200)
    return dice


COSTLY = {"list": _on_lists, "dice": _on_dice}  # their work grows with their size, so it counts as steps
