"""Finding the tables in a grid of cells: their titles, headers and rows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf

from ..documents.nodes import Node
from ..errors import Report
from ..language.dice import extremes
from ..language.ranges import label, overlaps
from ..language.scalars import read_dice
from ..spelling import loose
from .digits import as_digits, with_two_rolls_as_one
from .found import NAMED_DATE, TURNED_INTO_A_DATE, DateText, FoundRow, FoundTable, RawGrid, dice_in
from .keys import (
    heads_keys,
    is_blank,
    is_dash,
    is_key_column,
    is_only_dice,
    key_spans,
    looks_like_key,
    read_spans,
    with_keys_first,
)
from .sections import halves_joined, sections_of

MOST_TITLES = 3
LIST_HEADERS = ("result", "results", "name")
DATE_FROM_A_RANGE = re.compile("[0-9]{1,2}-[A-Z][a-z]{2}")


def unstacked(grid: RawGrid) -> Iterator[RawGrid]:
    """A header of other dice, or of rows that begin again, starts a new table. It takes a title above it along."""
    rows = _trimmed(grid.rows)
    start, dice, first_key = 0, None, None
    for at, (row, below) in enumerate(pairwise(rows)):
        if not _is_dice(row[0]):
            first_key = first_key or key_spans(row[0].text)
            continue
        key = key_spans(below[0].text)
        if first_key and key and (dice != dice_in(row[0].text) or overlaps([first_key, key])):
            is_titled = len(_filled(rows[at - 1])) == 1 and not looks_like_key(rows[at - 1][0])
            yield replace(grid, rows=rows[start : at - is_titled], about=[] if start else grid.about)
            start, first_key = at - is_titled, None
        dice = dice_in(row[0].text)
    yield replace(grid, rows=rows[start:], about=[]) if start else grid


def tables_in(grid: RawGrid, report: Report) -> list[FoundTable]:
    rows = _trimmed(grid.rows)
    if not rows:
        return []
    is_headed = grid.has_header and not all(map(is_blank, grid.rows[0]))
    at, has_header = _top_of_table(rows, is_headed=is_headed)
    titles = [_filled(row)[0] for row in rows[:at]]
    remarks = [" ".join(_filled(row)[position == 0 :]) for position, row in enumerate(rows[:at])]
    rows = rows[at:] if has_header else [[Node("", cell.place) for cell in rows[0]], *rows[at:]]
    if not rows[1:]:
        report.warn("This has a header but no rows, so it is left out.", rows[0][0].place)
        return []
    if has_header and not grid.has_header:
        _check_widths(rows)
    rows = with_two_rolls_as_one(with_keys_first(rows, report), report)
    name = titles[0] if titles else grid.name
    sections = sections_of(rows)
    tables = [_table(name, rows, key, values, report) for key, values in sections]
    for row in [row for row in rows[1:] if all(is_dash(row[key]) for key, _ in sections)]:
        report.warn("This row has a dash for its key, so it can't be rolled and is left out.", row[0].place)
    for table in [table for table in tables if table.is_numbered]:
        table.roll = table.roll or dice_in(" ".join([*titles, name])) or _dice_that_fit(grid.caption, table)
        table.roll = as_digits(table, report)
    tables = halves_joined([table for table in tables if table.rows])
    for table in tables:
        table.sheet, table.decimal_mark = grid.sheet, grid.decimal_mark
        table.about = "\n".join(filter(None, [*grid.about, *remarks]))
    if len(tables) == 1 and grid.block_id:
        tables[0].link_id = grid.block_id
        is_made_up = re.fullmatch("(?=.*[0-9])[a-z0-9]{6}", grid.block_id)  # by Obsidian, on copying a link
        tables[0].better_name = "" if is_made_up or grid.is_headed or titles else grid.block_id
    return tables


def _dice_that_fit(prose: str, table: FoundTable) -> str | None:
    """Words above a table may mention dice for any reason."""
    dice = dice_in(prose)
    top = max((row.spans[-1].high for row in table.rows), default=None)
    return dice if dice and top in (extremes(read_dice(Node(dice)))[1], inf) else None


def _filled(row: list[Node]) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _trimmed(rows: list[list[Node]]) -> list[list[Node]]:
    """Without empty rows and columns, and with every row as wide as the widest."""
    rows = [row for row in rows if not all(map(is_blank, row))]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell.text})
    if len(rows) * len(used) > 4 * sum(map(len, rows)) + 100_000:
        raise max(rows, key=len)[0].error("This row is far wider than the rest. Check its separators.")
    return [[row[at] if at < len(row) else Node("", row[0].place) for at in used] for row in rows]


def _top_of_table(rows: list[list[Node]], *, is_headed: bool) -> tuple[int, bool]:
    """Where the table starts below its titles, and whether it starts with a header."""
    keyed = [at for at, row in enumerate(rows) if looks_like_key(row[0]) or (at and is_dash(row[0]))]
    first = keyed[0] if keyed else len(rows)
    is_numbered = len(keyed) * 2 > max(len(rows) - first, first - MOST_TITLES)
    if is_numbered and not (is_headed and first > 2):
        headers = [at for at, row in enumerate(rows[:first]) if _filled(row[1:]) or _is_dice(row[0])]
        if headers:
            return max(
                reversed(headers),
                key=lambda at: (
                    len(_filled(rows[at])),
                    heads_keys(rows[at][0]),
                    any(map(is_only_dice, rows[at])),
                ),
            ), True
        return (first - 1, True) if is_headed and first else (first, False)
    if is_headed:
        return 0, True
    if not rows[0][1:]:
        return 0, bool(dice_in(rows[0][0].text[:12])) or loose(rows[0][0].text) in LIST_HEADERS
    return next((at for at, row in enumerate(rows) if _filled(row)[1:]), 0), True


def _is_dice(node: Node) -> bool:
    return len(node.text) < 8 and bool(dice_in(node.text))


def _check_widths(rows: list[list[Node]]) -> None:
    """A last column with no header, which few rows fill, is the tail of a cell that lost its quotes."""
    header, *body = rows
    spilling = [row for row in body if row[-1].text]
    if _filled(header) and not header[-1].text and spilling and len(spilling) * 2 <= len(body):
        cure = "Put text that holds the separator in double quotes, or give the column a header."
        raise spilling[0][0].error(f"This row has more cells than the header. {cure}")


def _table(name: str, rows: list[list[Node]], key: int, values: range, report: Report) -> FoundTable:
    header, *body = rows
    is_numbered = is_key_column(body, key)
    table = FoundTable(name, [header[at] for at in values], body[0][0].place, key_header=header[key].text)
    table.roll = dice_in(header[key].text) if is_numbered else None
    if is_numbered and table.roll is None and header[key].text.strip("` ").startswith("dice:"):
        cure = "Change it to plain dice, such as 2d6+1."
        raise header[key].error(
            f"'{header[key].text.strip('`')}' has no dice here with the same odds. {cure}"
        )
    _check_for_dates([cell for cell in table.headers if isinstance(cell.value, DateText)])
    problems = Report()
    for row in [row for row in body if _filled(row) != _filled(header)]:
        node, cells = row[key], [row[at] for at in values]
        with problems.attempt(node.place):
            _check_for_dates(cells)
            if is_blank(node):
                if (
                    _filled(cells)
                    and not node.text
                    and (values.start == key + 1 or not _filled(row[: values.start]))
                ):
                    _carry_on(table, cells, node, report)
            elif not is_numbered:
                table.rows.append(FoundRow(node.text, [], cells, node.place))
            elif looks_like_key(node) or _filled(cells):
                spans = read_spans(node, table.rows)
                table.rows.append(FoundRow(label(spans), spans, cells, node.place))
            else:
                report.warn(f"'{node.text[:40]}' has no number and no result, so it is left out.", node.place)
    problems.finish()
    return table


def _check_for_dates(cells: list[Node]) -> None:
    for cell in cells:
        looks_like_one = (
            not cell.quoted and DATE_FROM_A_RANGE.fullmatch(cell.text) and NAMED_DATE.fullmatch(cell.text)
        )
        if looks_like_one or isinstance(cell.value, DateText):
            raise cell.error(TURNED_INTO_A_DATE.format(cell))


def _carry_on(table: FoundTable, cells: list[Node], node: Node, report: Report) -> None:
    if not table.rows:
        report.warn("This row has no key, so it is taken for more of the header and left out.", node.place)
        return
    report.warn("This row has no key, so its text is joined to the row above.", node.place)
    pairs = zip(table.rows[-1].cells, cells, strict=True)
    table.rows[-1].cells = [old.holding(f"{old.text} {new.text}".strip()) for old, new in pairs]
