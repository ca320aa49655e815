"""Numbered lists, pasted from anywhere."""

import re
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

from .. import limits
from ..documents.nodes import Node
from ..errors import Place, Report
from .found import BLOCK_ID, DICE, RawGrid, too_many_cells
from .items import INNER_KEY, ITEM, LONE_KEY, has_keys, number_the_unnumbered
from .keys import key_spans

Item: TypeAlias = tuple[int, re.Match[str]]  # with its line


def is_a_list(text: str) -> bool:
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    return sum(bool(ITEM.match(line[:300])) for line in lines) * 2 > len(lines)


def listed_grids(path: Path, text: str, report: Report, *, takes_bullets: bool = False) -> list[RawGrid]:
    """A line right under an item carries it on. After a blank line, words begin a new list."""
    grids: list[RawGrid] = []
    title, caption, is_open, follows_item = "", "", False, False
    lines = text.split("\n")
    if len(lines) * 2 > limits.NODES:
        raise too_many_cells(Place(str(path), 1, 1))
    moved = _reunite(lines)
    described = number_the_unnumbered(path, lines, report, takes_bullets=takes_bullets)
    items = _items(path, lines, report) if has_keys(lines) else {}
    for number, line in enumerate(lines, 1):
        place, item, next_item = Place(str(path), number, 1), items.get(number), items.get(number + 1)
        words = line.strip("#*_: \t")
        is_title = line.startswith("#") or (next_item and next_item[1] in ("1", "01"))
        if item:
            if not is_open:
                grids.append(RawGrid(title or path.stem, [], caption=caption, is_headed=bool(title)))
            grids[-1].rows.append([Node(item[1], place), Node(item[2].strip(), place, quoted=True)])
            grids[-1].lines |= {number, moved.get(number, number)}
            is_open = follows_item = True
        elif not line.strip() or (is_open and words == title and not is_title):
            follows_item = False
        elif is_open and (block_id := BLOCK_ID.fullmatch(line)):
            grids[-1].block_id, is_open, follows_item, title, caption = block_id[1], False, False, "", ""
        elif follows_item and not is_title and not BLOCK_ID.fullmatch(line):
            if line[0].isupper():
                report.warn("This line has no number, so it is joined to the row above.", place)
            grids[-1].rows[-1].append(Node(line.strip()))
            grids[-1].lines.add(number)
        else:
            may_name = len(words) < 60 and (not words.endswith(".") or DICE.search(words))
            title = words if line.startswith("#") or is_open or not title or may_name else title
            caption, is_open, follows_item = f"{words} {title}", False, False
    for grid in grids:
        for at, remark in described.get(min(grid.lines), ()):
            grid.about.append(remark)
            grid.lines.add(at)
        _join_lines(grid)
        _part_halves(grid)
    return grids


def _reunite(lines: list[str]) -> dict[int, int]:
    """A table copied from a web page may have each key on a line of its own. Returns each one's line of text."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    is_key = {at: bool(LONE_KEY.fullmatch(lines[at])) for at in filled}
    pairs = [(key, text) for key, text in pairwise(filled) if is_key[key] and not is_key[text]]
    if len(pairs) * 2 <= sum(bool(ITEM.match(line)) for line in lines) + 2:
        return {}
    for key, text in pairs:
        lines[key], lines[text] = f"{lines[key].strip()} {lines[text]}", ""
    return {key + 1: text + 1 for key, text in pairs}


def _items(path: Path, lines: list[str], report: Report) -> dict[int, re.Match[str]]:
    """By line. A sentence that wraps just before a number, as in '24 hours', begins no item."""
    found = [(number, item) for number, line in enumerate(lines, 1) if (item := ITEM.match(line))]
    found = _without_inner_items(found, lines)
    items = dict(found)
    for (_, before), (number, item), (_, after) in zip(found, found[1:], found[2:], strict=False):
        is_in_a_sentence = (
            item[1].isdigit() and item[0].lstrip() == f"{item[1]} {item[2]}" and item[2][0].islower()
        )
        if is_in_a_sentence and lines[number - 2].strip() and _follows(after[1], before[1]):
            message = f"{item[1]} is out of order here, so this line is joined to the row above."
            report.warn(message, Place(str(path), number, 1))
            del items[number]
    return items


def _without_inner_items(found: list[Item], lines: list[str]) -> list[Item]:
    """A list inside an item is part of it, and so is a wrapped line such as '+8 to hit'."""
    kept: list[Item] = []
    for number, item in found:
        before = kept[-1][1] if kept and lines[number - 2].strip() else None
        if before and not _follows(item[1], before[1]):
            is_deeper = item.start(1) >= before.start(2) and item[0][: before.start(2)].isspace()
            if is_deeper or (item[1][0] == "+" and before[1][0] not in "+-−0"):
                continue
        kept.append((number, item))
    return kept


def _follows(key: str, earlier: str) -> bool:
    later, before = key_spans(key), key_spans(earlier)
    return bool(later and before) and later[0].low == before[-1].high + 1


def _join_lines(grid: RawGrid) -> None:
    is_lazy = {row[0].text for row in grid.rows} == {"1"}  # Markdown numbers such a list by itself
    for number, (key, first, *more) in enumerate(grid.rows, 1):
        whole = first.holding(" ".join(part.text for part in (first, *more)))
        grid.rows[number - 1] = [key.holding(str(number)) if is_lazy else key, whole]


def _part_halves(grid: RawGrid) -> None:
    """Under a header that is written twice, each line holds a row of both halves."""
    words = grid.name.split()
    half = words[: len(words) // 2]
    if words != half * 2 or not DICE.match(grid.name):
        return
    grid.name = " ".join(half)
    for row in grid.rows[:]:
        key, both = row
        keys = (inner for inner in INNER_KEY.finditer(both.text) if _follows(inner[1], grid.rows[-1][0].text))
        if inner := next(keys, None):
            row[1] = both.holding(both.text[: inner.start()].strip())
            grid.rows.append([key.holding(inner[1]), both.holding(both.text[inner.end() :])])
