"""The items of a list, and numbers for those that have lost theirs. The die in a title says how many there are."""

import re
from itertools import pairwise
from pathlib import Path

from ..errors import Place, Report
from .found import BLOCK_ID
from .keys import key_spans

DASH = "[-‐‑‒–—−]"
RANGE = (
    rf"[-−+]?[0-9]{{1,9}}(?: ?(?:{DASH}|to) ?[-−]?[0-9]{{1,9}}(?![^\W_])|\+| or (?:more|less|higher|lower))?"
)
ITEM = re.compile(rf"\s*(?:[-*•] +)?\**[(\[]?({RANGE})\**(?:[.):\]]\**(?![0-9])\s*| +{DASH} +|\s+)(\S.*)")
LONE_KEY = re.compile(rf"\s*{RANGE}[.):]?\s*")
INNER_KEY = re.compile(rf"\s({RANGE})[.):]?\s+")
BULLET = re.compile(r"\s*[-*•+] +(?=\S)")
TITLE = re.compile(
    r"[#*_\s]*(?:roll )?\(?1?[dw]([0-9]{1,4})\b(?![-+*]\d)|.{1,70}[ (]1?[dw]([0-9]{1,4})[):*_\s]*$",
    re.IGNORECASE,
)
DESCRIPTION = re.compile(r"\s*(?:#|>|_|\*\S|\(|roll\b)|.*:\s*$", re.IGNORECASE)


def number_the_unnumbered(
    path: Path, lines: list[str], report: Report, *, takes_bullets: bool
) -> dict[int, list[tuple[int, str]]]:
    """Changes the lines. Returns those that describe a list, with their numbers, by the line of its first item."""
    described = {}
    sections = _sections(lines)
    for sides, body in sections:
        remarks = 0
        while (
            remarks < len(body) - 1
            and DESCRIPTION.match(lines[body[remarks]])
            and not ITEM.match(lines[body[remarks]])
        ):
            remarks += 1
        for skipped in dict.fromkeys((0, remarks)):
            if numbered := _numbered([lines[at] for at in body[skipped:]], sides):
                break
        else:
            skipped, numbered = remarks, _in_order(path, lines, body[remarks:], report)
        if (
            0
            < sum(new == lines[at] for at, new in zip(body[skipped:], numbered, strict=False))
            < len(numbered)
        ):
            message = "Some lines of this list have no number, so they are given those that are missing."
            report.warn(message, Place(str(path), body[skipped] + 1, 1))
        if numbered:
            described[body[skipped] + 1] = [(at + 1, lines[at].strip("#*_> \t")) for at in body[:skipped]]
            for at, line in zip(body, [""] * skipped + numbered, strict=True):
                lines[at] = line
    takes_bullets = takes_bullets and not has_keys(lines)
    for run in _bulleted_runs(lines):
        below = [line for line in lines[run[-1] + 1 : run[-1] + 3] if line.strip()] if run else []
        if takes_bullets or (below and BLOCK_ID.fullmatch(below[0])):
            for at, line in zip(run, _in_order(path, lines, run, report), strict=False):
                lines[at] = line
    return described


def has_keys(lines: list[str]) -> bool:
    """Among lines with no numbers, the 2 of '2 goblins' is a count."""
    filled = [line for line in lines if line.strip()]
    items = [item for line in filled if (item := ITEM.match(line))]
    if any(map(_is_marked, items)) or len(items) * 2 >= len(filled):
        return bool(items)
    return any(int(later[1]) == int(earlier[1]) + 1 for earlier, later in pairwise(items))


def _is_marked(item: re.Match[str]) -> bool:
    """As `2.` and `2-3` are, and a bare `2` is not."""
    return not item[1].isdigit() or bool(item.string[item.end(1) : item.start(2)].strip())


def _sections(lines: list[str]) -> list[tuple[int, list[int]]]:
    """For each title with a die, its sides and the lines below it. An item may look like a title: '1d4 rats'."""
    sections: list[tuple[int, list[int]]] = []
    is_open = is_spaced = False
    for at, line in enumerate(lines):
        if not line.strip() or BLOCK_ID.fullmatch(line):
            continue
        sides, body = sections[-1] if is_open else (0, [])
        is_after_gap = not (at and lines[at - 1].strip())
        is_full = len(body) >= sides or bool(body and _last_number(lines[body[-1]]) == sides)
        is_apart = is_full or line.startswith("#") or (is_after_gap and len(body) > 1 and not is_spaced)
        if is_apart and not (ITEM.match(line) or BULLET.match(line)) and (title := TITLE.match(line)):
            sections.append((int(title[1] or title[2]), []))
            is_open, is_spaced = True, False
        elif body and (line.startswith("#") or (is_full and is_after_gap and not is_spaced)):
            is_open = False
        elif is_open:
            is_spaced |= is_after_gap and bool(body)
            body.append(at)
    return sections


def _last_number(line: str) -> float | None:
    spans = key_spans(item[1]) if (item := ITEM.match(line)) else []
    return spans[-1].high if spans else None


def _numbered(lines: list[str], sides: int) -> list[str]:
    """If with the numbers that they have, they come to exactly the die. In '50 archers' the 50 is text."""
    items = [ITEM.match(line) for line in lines]
    keys = [key_spans(item[1]) if item else [] for item in items]
    are_mostly_keyed = sum(bool(key) and key[-1].high <= sides for key in keys) * 2 > len(lines)
    numbered, coming = [], 1
    for line, item, key in zip(lines, items, keys, strict=True):
        is_marked = item and _is_marked(item)
        if key and key[0].low == coming and key[-1].high <= sides and (is_marked or are_mostly_keyed):
            numbered.append(line)
            coming = int(key[-1].high) + 1
        elif is_marked or (key and are_mostly_keyed and key[-1].high <= sides):
            return []
        else:
            numbered.append(_with_number(coming, line))
            coming += 1
    return numbered if coming == sides + 1 else []


def _in_order(path: Path, lines: list[str], body: list[int], report: Report) -> list[str]:
    own = [lines[at] for at in body]
    if len(own) < 2 or has_keys(own) or any(map(LONE_KEY.fullmatch, own)):
        return []
    message = f"This list has no numbers, so its {len(body)} lines are numbered in order."
    report.warn(message, Place(str(path), body[0] + 1, 1))
    return [_with_number(number, lines[at]) for number, at in enumerate(body, 1)]


def _with_number(number: int, line: str) -> str:
    return f"{number}. {line[found.end() :] if (found := BULLET.match(line)) else line.strip()}"


def _bulleted_runs(lines: list[str]) -> list[list[int]]:
    runs: list[list[int]] = [[]]
    for at, line in enumerate(lines):
        if BULLET.match(line):
            runs[-1].append(at)
        elif line.strip():
            runs.append([])
    return runs
