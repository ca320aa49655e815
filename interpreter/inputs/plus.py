"""The modifiers that people name: `--plus higher_ground`, `--plus -2`, or `14 +hig` at a prompt."""

import re
from collections.abc import Iterable, Sequence

from ..errors import InputError
from ..language.dice import Dice, pools
from ..language.program import Program
from ..language.scalars import read_whole
from ..language.values import Plus, Value
from ..spelling import by_start, find, listing, offer, spaced

IS_PLUS = re.compile(r"\+\w.*|[-−][0-9]+")
Named = Iterable[str | int] | str | int


def modifier_rows(program: Program, tables: Iterable[str] | None = None) -> list[str]:
    tables = [name for name, one in program.tables.items() if one.take == "sum"] if tables is None else tables
    return list(dict.fromkeys(row for name in tables for row in program.tables[name].keys.labels))


def plus_words(named: Named | None) -> list[str]:
    items = [named] if isinstance(named, str | int) else named or ()
    return [word.strip() for item in items for word in str(item).split(",") if word.strip()]


def read_plus(program: Program, named: Named | None, who: Value = None) -> tuple[Plus, ...]:
    """A row that is named twice counts once."""
    words = plus_words(named)
    if words and not any(table.take == "sum" for table in program.tables.values()):
        raise InputError(
            f"{program.name} has no table of modifiers, so no roll takes '{words[0]}'. Leave it out."
        )
    return tuple(Plus(_row_or_number(word, modifier_rows(program)), who) for word in words)


def _row_or_number(word: str, *choices: Sequence[str]) -> str | int:
    if (number := read_whole(word)) is not None:
        return number
    name = word.removeprefix("+")
    for found in (match(name, rows) for match in (find, by_start) for rows in choices):
        if found:
            return found
    raise InputError(f"There is no modifier called '{name}'. {offer(name, choices[-1])}")


def faces_and_plus(answer: str, dice: Dice) -> tuple[list[str], list[str]]:
    """A Fate die's faces have signs too, so they are taken first."""
    words = re.sub(r"(?<=[0-9])(?=[-+−]\w)(?<!0(?=\+[0-9]$))", " ", answer.replace(",", " ")).split()
    signed = sum(pool.number for pool in pools(dice)) if any(pool.style == "F" for pool in pools(dice)) else 0
    named = [word for word in words[signed:] if IS_PLUS.fullmatch(word)]
    return words[:signed] + [word for word in words[signed:] if word not in named], named


def plus_at_a_roll(
    program: Program, words: list[str], tables: Sequence[str], who: Value, depth: int
) -> tuple[Plus, ...]:
    if words and not tables:
        raise InputError(f"This roll takes no modifiers, so leave out {listing(words)}.")
    rows = modifier_rows(program, tables), modifier_rows(program)
    return tuple(Plus(_row_or_number(word, *rows), who, depth=depth) for word in words)


def unused_plus(named: Iterable[Plus]) -> list[str]:
    unused = [
        spaced(one.what) if isinstance(one.what, str) else f"{one.what:+}"
        for one in named
        if not one.was_used
    ]
    return [f"No roll took {listing(unused)}, so that changed nothing."] if unused else []
