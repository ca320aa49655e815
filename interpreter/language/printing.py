"""The one value printer: for JSON, as one would type a value, and as people read it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from ..spelling import spaced, titled
from .dice import Combined, Pool
from .values import Instance, Reference, Row, Someone, Value


def plain(value: Value) -> Any:
    """As JSON holds it."""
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


def as_typed(value: Value) -> str:
    """As one would type it."""
    if isinstance(value, Row):
        return value.name
    value = list(value) if type(value) is tuple else plain(value)
    if isinstance(value, list):
        return ",".join(map(as_typed, value))
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def for_people(value: Value) -> str:
    """For people to read. It takes values from JSON too."""
    if isinstance(value, Someone):
        return titled(value.name)
    if isinstance(value, Row):
        return spaced(value.name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) in (tuple, list):
        return ", ".join(map(for_people, value)) or "none"
    return "none" if value is None else str(plain(value))


def by_label(options: Sequence[Value]) -> dict[str, Value]:
    """Options that differ but share a name, such as two daggers, are told apart as dagger and dagger#2."""
    labelled: dict[str, Value] = {}
    seen: dict[str, int] = {}
    for option in dict.fromkeys(options):
        label = as_typed(option)
        seen[label] = seen.get(label, 0) + 1
        labelled[label if seen[label] == 1 else f"{label}#{seen[label]}"] = option
    return labelled


def in_full(value: Value) -> str:
    """For a book: a row with the cells that are its own, and a list with its repeats counted."""
    if isinstance(value, Row) and value.changes:
        own = ", ".join(f"{spaced(name)} {for_people(cell)}" for name, cell in value.changes)
        return f"{for_people(value)} ({own})"
    if type(value) is not tuple:
        return spaced(value) if isinstance(value, str) and value.isidentifier() else for_people(value)
    runs = [(in_full(item), len(list(alike))) for item, alike in groupby(value)]
    return (
        ", ".join(f"{text} ×{count}" if count > 2 else ", ".join([text] * count) for text, count in runs)
        or "none"
    )
