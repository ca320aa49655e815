"""Values as JSON holds them, as people name them, and as the story tells them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..spelling import spaced, titled
from .dice import Combined, Pool
from .values import Instance, Reference, Row, Someone, Value


def plain(value: Value) -> Any:
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if isinstance(value, Someone | Reference):
        return value.name
    if isinstance(value, Row):
        return value.key
    if isinstance(value, Instance):
        return value.condition
    if isinstance(value, Pool | Combined):
        return str(value)
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def typed(value: Value) -> str:
    """As one would type it."""
    if isinstance(value, Row):
        return value.name
    value = list(value) if type(value) is tuple else plain(value)
    if isinstance(value, list):
        return ",".join(map(typed, value))
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def told(value: Value) -> str:
    if isinstance(value, Someone):
        return titled(value.name)
    if isinstance(value, Row):
        return spaced(value.name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) is tuple:
        return ", ".join(map(told, value)) or "none"
    return "none" if value is None else str(plain(value))


def by_label(options: Sequence[Value]) -> dict[str, Value]:
    """Options that differ but share a name, such as two daggers, are told apart as dagger and dagger#2."""
    labelled: dict[str, Value] = {}
    seen: dict[str, int] = {}
    for option in dict.fromkeys(options):
        label = typed(option)
        seen[label] = seen.get(label, 0) + 1
        labelled[label if seen[label] == 1 else f"{label}#{seen[label]}"] = option
    return labelled
