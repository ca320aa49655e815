"""Numbers written with a decimal comma, or with their thousands set apart. The whole file says which it uses."""

import re
from collections.abc import Callable, Iterable

from ..documents.nodes import Node
from ..language.scalars import FRACTION
from .found import FoundTable

# For each decimal mark, the numbers that can be read with it.
WITH_MARK = {
    ".": re.compile(r"[+-]?(?:[1-9][0-9]{0,2}(?:[, ][0-9]{3})+|[0-9]{1,30})(?:\.[0-9]{1,30})?"),
    ",": re.compile(r"[+-]?(?:[1-9][0-9]{0,2}(?:[. ][0-9]{3})+|[0-9]{1,30})(?:,[0-9]{1,30})?"),
}


def marks_that_fit(text: str) -> set[str]:
    return {mark for mark, pattern in WITH_MARK.items() if pattern.fullmatch(text)}


def decimal_mark(cells: Iterable[Node]) -> str:
    """Empty if no cell settles it, or if they disagree."""
    marks = {mark for cell in cells if len(fitting := marks_that_fit(cell.text)) == 1 for mark in fitting}
    return marks.pop() if len(marks) == 1 else ""


def plain_number(cell: Node, mark: str) -> Node:
    """With a decimal point, and nothing between the thousands."""
    fitting = marks_that_fit(cell.text)
    if not fitting or not re.search("[., ]", cell.text):
        return cell
    readings = {one: re.sub(f"[^0-9+{one}-]", "", cell.text).replace(",", ".") for one in fitting}
    if mark not in readings and len(set(readings.values())) > 1:
        whole, part = sorted(readings.values(), key=len)
        cure = f"Write {whole}, or {part}0."
        raise cell.error(
            f"'{cell}' could be {whole} or {float(part):g}, and nothing else here says which. {cure}"
        )
    return cell.holding(readings.get(mark) or next(iter(readings.values())))


def read_numbers(
    tables: list[FoundTable], is_number: Callable[[FoundTable, int], bool] = lambda table, column: True
) -> None:
    """Rewrites the columns that hold only numbers. `tables` are all those of one file."""
    columns = [
        (table, at)
        for table in tables
        for at in range(len(table.headers))
        if is_number(table, at) and all(_may_be_number(row.cells[at]) for row in table.rows)
    ]
    mark = decimal_mark(row.cells[at] for table, at in columns for row in table.rows)
    for table, at in columns:
        table.decimal_mark = mark or table.decimal_mark
        for row in table.rows:
            row.cells[at] = plain_number(row.cells[at], table.decimal_mark)


def _may_be_number(cell: Node) -> bool:
    return not cell.text or (
        not cell.quoted and bool(marks_that_fit(cell.text) or FRACTION.fullmatch(cell.text))
    )
