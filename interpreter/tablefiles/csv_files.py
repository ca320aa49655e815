"""Values separated by commas, semicolons, tabs or bars."""

import csv
import re
from contextlib import suppress
from io import StringIO
from itertools import islice
from pathlib import Path

from .. import limits
from ..documents.nodes import Node
from ..errors import Place, RulesError
from .cells import TableCells, cell_grid
from .found import RawGrid, cell, guarded, too_many_cells
from .keys import key_spans
from .pasted_lists import is_a_list

DECLARED = re.compile(r'\A"?sep=(.)"?[,;\t]*\n')
SEPARATORS = "\t;,|"
NOT_A_PAUSE = re.compile(r"[,;](?! [a-z])")  # as the comma in "A dog, hungry" is


def separator_of(text: str) -> str:
    declared = DECLARED.match(text)
    return declared[1] if declared else max(SEPARATORS, key=lambda separator: _score(text, separator))


def separated_grid(path: Path, text: str, *, needs_keys: bool) -> RawGrid | None:
    csv.field_size_limit(limits.FILE_BYTES)
    body, separator = DECLARED.sub("\n", text, count=1), separator_of(text)
    keyed, wide, rows = _score(body, separator)
    if (needs_keys and keyed * 2 < rows) or (not keyed and is_a_list(body)):
        return None
    # Without a separator that most lines share, each line is one cell, commas and all.
    is_prose = separator in ",;" and path.suffix.lower() != ".csv" and not NOT_A_PAUSE.search(body)
    delimiter = separator if keyed or (wide * 2 > rows and not is_prose) else "\x1f"
    return RawGrid(path.stem, cell_rows(path, body, delimiter), decimal_mark="." * (separator == ","))


def cell_rows(path: Path, text: str, separator: str, *, is_strict: bool = True) -> list[list[Node]]:
    csv.field_size_limit(limits.FILE_BYTES)
    if text.count(separator) + text.count("\n") > limits.NODES:
        raise too_many_cells(Place(str(path), 1, 1))
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=is_strict)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append([cell(text, Place(str(path), line, 1)) for text in row])
            line = reader.line_num + 1
    except csv.Error as error:
        cure = 'Put the whole cell in double quotes, and write "" for each quote inside it.'
        raise RulesError(
            f"A double quote in this row is never closed, or has text after it. {cure}",
            Place(str(path), line, 1),
        ) from error
    return rows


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


def csv_bytes(laid: TableCells, separator: str) -> bytes:
    text = StringIO()
    rows = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in cell_grid(laid))
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents
