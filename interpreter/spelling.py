"""Matching the names that people type, and offering the nearest when none matches."""

import unicodedata
from collections.abc import Iterable

MOST_LISTED = 30


def loose(name: str) -> str:
    """A name without what people don't type the same way twice: case, spaces, dashes, quotes."""
    name = unicodedata.normalize("NFC", name).strip().strip("‘’“”")
    return "_".join(name.casefold().replace("-", " ").replace("_", " ").split())


def find(name: str, names: Iterable[str]) -> str | None:
    if isinstance(names, dict) and name in names:
        return name
    names = list(names)
    if name in names:
        return name
    wanted = loose(name)
    # A leading dash is a minus sign, not a gap between words.
    matches = [
        other for other in names if loose(other) == wanted and other.startswith("-") == name.startswith("-")
    ]
    return matches[0] if len(matches) == 1 else None


def nearest(name: str, names: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    spelled = {loose(other)[:60]: other for other, _ in zip(names, range(2_000), strict=False)}
    close = get_close_matches(loose(name)[:60], spelled, n=1, cutoff=0.6)
    return spelled[close[0]] if close else None


def listing(names: Iterable[str], last: str = "and") -> str:
    names = list(names)
    if len(names) > MOST_LISTED:
        names = [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED:,} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def offer(name: str, names: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest spelling, and what there is to choose from."""
    names = list(names)
    if not names:
        return "There are none: add it first."
    guess = nearest(name, names)
    return (f"Did you mean '{guess}'? " if guess else "") + f"Choose from: {listing(names, 'or')}."


def spaced(name: str) -> str:
    return name.replace("_", " ")


def titled(name: str) -> str:
    return spaced(name[:1].upper() + name[1:])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
