"""Separated values, and numbered lists pasted from anywhere."""

import csv
import re
from contextlib import suppress
from io import StringIO
from itertools import islice
from pathlib import Path

from ... import limits
from ...errors import Place, RulesError
from ..nodes import Node
from .found import Grid, cell, too_many_cells
from .keys import key_spans

SEPARATORS = "\t;,|"
DASH = "[-‐‑‒–—−]"
RANGE = (
    rf"[-−+]?[0-9]{{1,9}}(?: ?(?:{DASH}|to) ?[-−]?[0-9]{{1,9}}(?![^\W_])|\+| or (?:more|less|higher|lower))?"
)
ITEM = re.compile(rf"\s*(?:[-*•] +)?\**[(\[]?({RANGE})\**(?:[.):\]]\**(?![0-9])\s*| +{DASH} +|\s+)(\S.*)")


def separated_grid(path: Path, text: str, *, needs_keys: bool) -> Grid | None:
    csv.field_size_limit(limits.FILE_BYTES)
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text)
    body = "\n" + text[declared.end() :] if declared else text
    scores = {separator: _score(body, separator) for separator in (declared[1] if declared else SEPARATORS)}
    separator = max(scores, key=scores.__getitem__)
    keyed, wide, rows = scores[separator]
    if (needs_keys and keyed * 2 < rows) or (not keyed and _is_a_list(body)):
        return None
    if text.count(separator) + text.count("\n") > limits.NODES:
        raise too_many_cells(Place(str(path), 1, 1))
    # Without a separator that most lines share, each line is one cell, commas and all.
    reader = csv.reader(
        StringIO(body),
        delimiter=separator if wide * 2 > rows or keyed else "\x1f",
        skipinitialspace=True,
        strict=True,
    )
    grid, line = Grid(path.stem, []), 1
    try:
        for row in reader:
            grid.rows.append([cell(text, Place(str(path), line, 1)) for text in row])
            line = reader.line_num + 1
    except csv.Error as error:
        cure = 'Put the whole cell in double quotes, and write "" for each quote inside it.'
        raise RulesError(
            f"A double quote in this row is never closed, or has text after it. {cure}",
            Place(str(path), line, 1),
        ) from error
    return grid


def _score(text: str, separator: str) -> tuple[int, int, int]:
    """Of the first rows: how many start with a key, how many are as wide as most, and how many there are."""
    rows: list[list[str]] = []
    with suppress(csv.Error, TypeError, ValueError):
        lines = csv.reader(StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
        rows += (row for row in islice(lines, 60) if "".join(row).strip())
    filled = [[text for text in row if text.strip()] for row in rows]
    keyed = sum(
        len(row) > 1 and bool(key_spans(cell(own[0], Place("")).text))
        for row, own in zip(rows, filled, strict=True)
    )
    widths = [len(row) for row in rows if len(row) > 1]
    return keyed, max(map(widths.count, widths), default=0), len(rows)


def _is_a_list(text: str) -> bool:
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    return sum(bool(ITEM.match(line[:300])) for line in lines) * 2 > len(lines)


def listed_grids(path: Path, text: str) -> list[Grid]:
    """A line right under an item carries it on. After a blank line, words begin a new list."""
    grids: list[Grid] = []
    title, caption, is_open, follows_item = "", "", False, False
    lines = text.split("\n")
    if len(lines) * 2 > limits.NODES:
        raise too_many_cells(Place(str(path), 1, 1))
    for number, line in enumerate(lines, 1):
        place, item = Place(str(path), number, 1), ITEM.match(line)
        next_item = ITEM.match(lines[number]) if number < len(lines) else None
        is_title = line.startswith("#") or (next_item and next_item[1] in ("1", "01") and not item)
        if item:
            if not is_open:
                grids.append(Grid(title or path.stem, [], caption=caption))
            grids[-1].rows.append([Node(item[1], place), Node(item[2].strip(), place, quoted=True)])
            is_open = follows_item = True
        elif not line.strip():
            follows_item = False
        elif follows_item and not is_title:
            grids[-1].rows[-1].append(Node(line.strip()))
        else:
            words = line.strip("#*_: \t")
            title = words if line.startswith("#") or is_open or not title or len(words) < 60 else title
            caption, is_open, follows_item = f"{words} {title}", False, False
    for grid in grids:
        is_lazy = {row[0].text for row in grid.rows} == {"1"}  # Markdown numbers such a list by itself
        for number, (key, text_cell, *more) in enumerate(grid.rows, 1):
            whole = text_cell.holding(" ".join(part.text for part in (text_cell, *more)))
            grid.rows[number - 1] = [key.holding(str(number)) if is_lazy else key, whole]
    return grids
