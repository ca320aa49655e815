"""Matching the names that people type, and offering the nearest when none matches."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction

MOST_LISTED = 30
UNSEEN = 0.00005  # a chance that two decimals of a percentage would show as none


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


def by_start(start: str, names: Iterable[str]) -> str | None:
    """The one name that starts so. `a` is enough for `aim` beside `aim_high`, which only adds to it."""
    names = list(names)
    fitting = sorted(starting_so(start, names), key=len)
    is_clear = fitting and all(loose(name).startswith(f"{loose(fitting[0])}_") for name in fitting[1:])
    return find(start, names) or (fitting[0] if is_clear else None)


def starting_so(start: str, names: Sequence[str]) -> list[str]:
    """Or else word by word, so that `s2` and `sp 2` are `spearman_2`. Failing that, `k2` is `kobold_archer_2`."""
    wanted = loose(start)
    parts = _words_and_numbers(wanted)

    def fits(words: list[str]) -> bool:
        return len(parts) <= len(words) and all(
            word == part if part.isdecimal() else word.startswith(part)
            for part, word in zip(parts, words, strict=False)
        )

    if not parts:
        return []
    split = {name: _words_and_numbers(loose(name)) for name in names}
    return (
        [name for name in names if loose(name).startswith(wanted)]
        or [name for name, words in split.items() if fits(words)]
        or [
            name
            for name, words in split.items()
            if words and fits([*words[: len(parts) - 1], words[-1]]) and parts[-1].isdecimal()
        ]
    )


def _words_and_numbers(name: str) -> list[str]:
    return re.findall(r"[0-9]+|[^0-9_]+", name)


def nearest(name: str, names: Iterable[str]) -> str | None:
    from rapidfuzz import fuzz, process
    from rapidfuzz.distance import OSA

    spelled = {loose(other)[:60]: other for other, _ in zip(names, range(2_000), strict=False)}
    typed = loose(name)[:60]
    for other, likeness, _ in process.extract(typed, list(spelled), scorer=fuzz.ratio, score_cutoff=60):
        is_part = min(len(typed), len(other)) >= 3 and (
            other.startswith(typed) or typed.startswith(other) or typed in other.split("_")
        )
        if is_part or OSA.distance(typed, other) <= 1 + (len(typed) > 5) or likeness >= 75:
            return spelled[other]
    return None


def near_twin(name: str, names: Iterable[str]) -> str | None:
    """One so like it that a new thing of this name was probably meant for it. `guard_2` is no twin of `guard`."""
    from rapidfuzz.distance import OSA

    own = loose(name).replace("_", "")[:60]
    for other, _ in zip(names, range(2_000), strict=False):
        theirs = loose(other).replace("_", "")[:60]
        allowed = 0 if len(theirs) < 4 else 1 if len(theirs) < 11 else 2
        is_numbered = own != theirs and own.rstrip("0123456789") == theirs.rstrip("0123456789")
        is_close = (
            own[:1] == theirs[:1] or own[1:] == theirs or own == theirs[1:] or sorted(own) == sorted(theirs)
        )
        if (
            other != name
            and is_close
            and not is_numbered
            and abs(len(own) - len(theirs)) <= allowed
            and OSA.distance(own, theirs) <= allowed
        ):
            return other
    return None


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


def winning(side: str) -> str:
    """As in "watch wins" and "bandits win"."""
    is_plural = side.endswith("s") and not side.endswith(("ss", "us", "is"))
    return f"{spaced(side)} {'win' if is_plural else 'wins'}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: Fraction | float) -> str:
    """Never rounds the possible to 0, nor the uncertain to 100."""
    if 0 < share < UNSEEN:
        return "<0.01%"
    return ">99.99%" if 1 - UNSEEN < share < 1 - 1e-11 else f"{float(share):.2%}"
