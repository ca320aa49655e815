"""Numbers and ranges as books print them, and the arithmetic of what they cover."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ..errors import RulesError
from .values import sized

DASHES = str.maketrans("‐‑‒–—―−﹘﹣－０１２３４５６７８９", "----------0123456789")  # and wide digits
WHOLE = r"([+-]?[0-9]{1,40})"
BETWEEN = rf"{WHOLE} ?(?:--?|to|\.\.\.?|…|~) ?{WHOLE}"
OPEN_ENDED = (
    (rf"{WHOLE} ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better))", 1, 0),
    (rf"{WHOLE} ?(?:or|and|&) (?:less|lower|below|under|fewer|worse)", -1, 0),
    (rf"(?:>=|≥|at least) ?{WHOLE}", 1, 0),
    (rf"(?:<=|≤|up to|at most) ?{WHOLE}", -1, 0),
    (rf"(?:>|over|above) ?{WHOLE}", 1, 1),
    (rf"(?:<|under|below) ?{WHOLE}", -1, 1),
)


class Span(NamedTuple):
    """Whole numbers from `low` to `high`. An open end is infinite, which is why these are floats."""

    low: float
    high: float

    def __str__(self) -> str:
        if self.low == -inf:
            return f"{self.high} or less"
        if self.high == inf:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


def read_key(key: str) -> list[Span] | None:
    """The numbers that a row's key covers, or None if it is a word."""
    text = " ".join(key.translate(DASHES).lower().split())
    if re.search(r"(?<![0-9])[1-9][0-9]{0,2},0[0-9]{2}(?![0-9])", text):
        raise RulesError(f"'{key}' could be one number or two. Write thousands without a comma.")
    spans = []
    for part in text.split(","):
        span = _read_span(part.strip())
        if span is None:
            return None
        if span.low > span.high:
            raise RulesError(f"The range '{key}' runs backwards. Write the lower number first.")
        spans.append(span)
    return spans if len(spans) == 1 else merged(spans)


def _read_span(text: str) -> Span | None:
    if re.fullmatch(WHOLE, text):
        return Span(_top(text), _top(text))
    if found := re.fullmatch(BETWEEN, text):
        low, high = sized(int(found[1])), _top(found[2])
        if "--" in text and low < 0:
            high = -high
        return Span(low, high)
    for pattern, direction, beyond in OPEN_ENDED:
        if found := re.fullmatch(pattern, text):
            end = _top(found[1]) + direction * beyond
            return Span(end, inf) if direction > 0 else Span(-inf, end)
    return None


def _top(digits: str) -> int:
    return {"00": 100, "000": 1000}.get(digits) or sized(int(digits))


def label(spans: Iterable[Span]) -> str:
    return ", ".join(map(str, spans))


def merged(spans: Iterable[Span]) -> list[Span]:
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.low <= result[-1].high + 1:
            result[-1] = Span(result[-1].low, max(result[-1].high, span.high))
        else:
            result.append(span)
    return result


def touching(span: Span, others: Sequence[Span]) -> range:
    """The positions of those that share a number with `span`, among sorted spans that share none."""
    first = last = bisect_left(others, span.low, key=lambda other: other.high)
    while last < len(others) and others[last].low <= span.high:
        last += 1
    return range(first, last)


def common(one: Span, other: Span) -> Span:
    return Span(max(one.low, other.low), min(one.high, other.high))


def without(spans: Iterable[Span], holes: Sequence[Span]) -> list[Span]:
    left = []
    for span in spans:
        low = span.low
        for position in touching(span, holes):
            if holes[position].low > low:
                left.append(Span(low, holes[position].low - 1))
            low = holes[position].high + 1
        if low <= span.high and low != inf:
            left.append(Span(low, span.high))
    return left


def ownership(keys: Sequence[Sequence[Span]]) -> tuple[list[Span], list[int]]:
    """Sorted spans that share no number, and for each the position of the first key that covers it."""
    waiting = sorted(((span, owner) for owner, spans in enumerate(keys) for span in spans), reverse=True)
    edges = sorted({edge for span, _ in waiting for edge in (span.low, span.high + 1)})
    spans: list[Span] = []
    owners: list[int] = []
    covering: list[tuple[int, float]] = []
    for low, following in pairwise(edges):
        while waiting and waiting[-1][0].low <= low:
            span, owner = waiting.pop()
            heappush(covering, (owner, span.high))
        while covering and covering[0][1] < low:
            heappop(covering)
        if covering and owners and owners[-1] == covering[0][0] and spans[-1].high + 1 == low:
            spans[-1] = Span(spans[-1].low, following - 1)
        elif covering:
            spans.append(Span(low, following - 1))
            owners.append(covering[0][0])
    return spans, owners


def overlaps(keys: Sequence[Sequence[Span]]) -> list[tuple[Span, int, int]]:
    """Shared numbers, with the positions of the earlier and the later key that share them."""
    found = []
    widest: tuple[Span, int] | None = None
    for span, owner in sorted((span, owner) for owner, spans in enumerate(keys) for span in spans):
        if widest and span.low <= widest[0].high:
            found.append((common(span, widest[0]), min(owner, widest[1]), max(owner, widest[1])))
        if not widest or span.high > widest[0].high:
            widest = span, owner
    return found
