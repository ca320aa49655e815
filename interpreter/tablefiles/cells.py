"""A table as plain cells, which is what every format writes."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isinf
from typing import Any

from ..documents.writer import inline
from ..language.printing import as_typed, plain
from ..language.program import Table, TableRow
from ..language.ranges import read_key
from ..language.values import Row, Value
from ..text import printable

EXACT_IN_A_SPREADSHEET = 10**15


@dataclass(frozen=True, slots=True)
class TableCells:
    table: Table
    headers: list[str]
    rows: list[tuple[TableRow, list[Value]]]
    corner: str = "key"  # heads the keys, unless the table has dice


def linked_tables(table: Table) -> list[str]:
    rows = table.rows if table.is_inline else ()
    return list(dict.fromkeys(link.table for entry in rows for link in entry.links))


def as_cell(value: Value) -> int | str:
    """As a person would type it into a spreadsheet."""

    def as_data(value: Value) -> Any:
        if isinstance(value, Row) and (value.changes or value.own_name):
            return (
                {"like": value.key}
                | ({"name": value.own_name} if value.own_name else {})
                | {column: as_data(cell) for column, cell in value.changes}
            )
        return list(map(as_data, value)) if type(value) is tuple else plain(value)

    data = as_data(value)
    is_simple_list = (
        isinstance(data, list)
        and data
        and all(isinstance(item, str | int) and "," not in str(item) and item != "" for item in data)
    )
    if isinstance(data, dict | list) and not is_simple_list:
        return inline(data)
    if isinstance(data, bool):
        return "yes" if data else "no"
    if type(data) is int and abs(data) < EXACT_IN_A_SPREADSHEET:
        return data
    return (
        ""
        if data is None
        else printable(", ".join(map(as_typed, data)) if is_simple_list else as_typed(data))
    )


def spreadsheet_key(text: str) -> int | str:
    """'1 to 5' and '25 or more' are ranges to us, and no date or number to a spreadsheet."""
    spans = read_key(text)
    if spans and spans[0].low == spans[-1].high:
        return as_cell(spans[0].low)
    parts = [
        str(span).replace("+", " or more")
        if span.low == span.high or isinf(span.low) or isinf(span.high)
        else f"{span.low} to {span.high}"
        for span in spans or ()
    ]
    return ", ".join(parts) or printable(text)


def cell_grid(laid: TableCells, key: Callable[[str], int | str] = spreadsheet_key) -> list[list[int | str]]:
    headers = [key(header) if laid.table.across else header for header in laid.headers]
    corner = laid.corner if laid.table.roll is None else str(laid.table.roll)
    return [[corner, *headers], *([key(entry.name), *map(as_cell, cells)] for entry, cells in laid.rows)]
