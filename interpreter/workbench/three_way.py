"""Two sets of changes to one text, put together. Where both change the same lines, they clash."""

from difflib import SequenceMatcher
from typing import NamedTuple


class LineClash(NamedTuple):
    line: int  # in their text
    ours: str
    theirs: str


class Merged(NamedTuple):
    keeping_ours: str  # the two are the same where nothing clashes
    keeping_theirs: str
    clashes: list[LineClash]


class _Change(NamedTuple):
    start: int
    end: int
    outdent: int  # of two additions in one place, the deeper belongs to what is above it, so it goes first
    lines: tuple[str, ...]


def both_changes(was: str, ours: str, theirs: str) -> Merged:
    old = _lines(was)
    mine, others = _changes(old, _lines(ours)), _changes(old, _lines(theirs))
    overlapping: list[list[_Change]] = []
    for change in sorted(mine | others):
        if overlapping and change.start < max(one.end for one in overlapping[-1]):
            overlapping[-1].append(change)
        else:
            overlapping.append([change])
    clashes, lost = [], set[_Change]()
    for group in (group for group in overlapping if group[1:]):
        start, end = group[0].start, max(one.end for one in group)
        texts = (_applied(old[:end], side.intersection(group), start).rstrip("\n") for side in (mine, others))
        line = start + 1 + sum(len(one.lines) - (one.end - one.start) for one in others if one.end <= start)
        clashes.append(LineClash(line, *texts))
        lost.update(group)
    return Merged(_applied(old, mine | (others - lost)), _applied(old, others | (mine - lost)), clashes)


def _applied(old: list[str], changes: set[_Change], done: int = 0) -> str:
    lines: list[str] = []
    for change in sorted(changes):
        lines += [*old[done : change.start], *change.lines]
        done = change.end
    return "".join(f"{line}\n" for line in (*lines, *old[done:]))


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def _changes(old: list[str], new: list[str]) -> set[_Change]:
    """Lines that are changed one for one are a change each, so that a clash is no wider than it must be."""
    found = set()
    for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "replace" and end - start == last - first:
            pairs = zip(range(start, end), new[first:last], strict=True)
            found |= {_Change(at, at + 1, _outdent([line]), (line,)) for at, line in pairs if line != old[at]}
        elif kind != "equal":
            found.add(_Change(start, end, _outdent(new[first:last]), tuple(new[first:last])))
    return found


def _outdent(lines: list[str]) -> int:
    return next((len(line.lstrip()) - len(line) for line in lines if line.strip()), 0)
