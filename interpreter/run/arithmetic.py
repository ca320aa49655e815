"""What the operators do to values, within the limits."""

import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from ..model.dice import COMBINE, combine, floor_divide
from ..model.values import Value, sized, sized_text

Operator: TypeAlias = Callable[[Value, Value], Value]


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
    "int": _EXACT | {"+": operator.add, "-": operator.sub},  # sized once, at the end of the sum
    "number": _EXACT,
    "dice": {symbol: partial(combine, symbol) for symbol in COMBINE},
    "list": {"+": operator.add, "-": _take_out},
    "text": {"+": lambda left, right: sized_text(left + right)},
}
COMPARISONS: dict[str, Operator] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
