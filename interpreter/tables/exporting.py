"""A table as a spreadsheet, Markdown or a Foundry RollTable, in a form that `table import` reads back."""

import csv
from collections.abc import Callable, Iterator
from io import BytesIO, StringIO
from itertools import chain
from math import isinf
from typing import Any

from ..errors import RulesError
from ..model.chances import reach
from ..model.program import Hole, Table
from ..model.ranges import Span, read_key
from ..read.tabular.dialects import to_dice_roller
from ..read.tabular.found import guarded, needs_guard
from ..spelling import listing, titled
from ..text import markdown_text, printable
from .foundry import FAR, foundry_json, foundry_warnings
from .layout import Laid, as_cell, linked_tables

LONGEST_CELL = 32_767


def warnings_of(laid: Laid, format: str) -> list[str]:
    warnings = []
    if keys := [entry.name for entry, _ in laid.rows if entry.routine]:
        warnings.append(
            f"The steps of these rows can't travel, and stay in the ruleset: {listing(keys)}. "
            "A house rule that reads the file back keeps them."
        )
    warnings += _dice_roller_warnings(laid) if FORMATS[format] is _markdown else []
    return warnings + (foundry_warnings(laid) if FORMATS[format] is foundry_json else [])


def notes_of(laid: Laid, format: str) -> list[str]:
    """What the format has no place for."""
    table, writer = laid.table, FORMATS[format]
    is_sheet = writer not in (_markdown, foundry_json)
    settings = {
        "'about'": (table.about and is_sheet) or any(entry.about for entry in table.rows),
        "'basis'": any(entry.basis for entry in table.rows),
        "'outside: clamp'": table.keys.clamps and writer is not foundry_json,
        "open ends": writer is _markdown
        and _dice_for_dice_roller(table)
        and any(map(isinf, chain(*table.keys.spans))),
        "'inline: true'": table.is_inline and is_sheet,
    }
    left = [name for name, is_set in settings.items() if is_set]
    return [f"The file has no place for the table's {listing(left, 'or')}."] if left else []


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


def _grid(laid: Laid, key: Callable[[str], int | str] = spreadsheet_key) -> list[list[int | str]]:
    headers = [key(header) if laid.table.across else header for header in laid.headers]
    corner = "key" if laid.table.roll is None else str(laid.table.roll)
    return [[corner, *headers], *([key(entry.name), *map(as_cell, cells)] for entry, cells in laid.rows)]


def _separated(laid: Laid, separator: str) -> bytes:
    text = StringIO()
    rows = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in _grid(laid))
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _workbook(laid: Laid) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book: Any = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = laid.table.name[:31], "B2"
    for line, row in enumerate(_grid(laid), 1):
        for column, value in enumerate(row, 1):
            if len(str(value)) > LONGEST_CELL:
                raise RulesError(
                    f"A cell of the row {row[0]} is longer than a spreadsheet holds. Export to Markdown.",
                    laid.table.place,
                )
            cell = sheet.cell(line, column, None if value == "" else value)
            if isinstance(value, str) and value:
                cell.data_type, cell.quotePrefix = "s", needs_guard(value)
            if column == 1 or isinstance(value, str):
                cell.number_format = "@"
            if line == 1:
                cell.font = Font(bold=True)
            size = sheet.column_dimensions[cell.column_letter]
            size.width = min(max(size.width, len(str(value)) + 2), 90)
    book.save(data := BytesIO())
    return data.getvalue()


def _markdown(laid: Laid) -> bytes:
    """A table with dice is written as Obsidian's Dice Roller reads it."""
    table = laid.table
    header, *rows = ([markdown_cell(str(cell)) for cell in row] for row in _grid(laid, printable))
    for row, (entry, _) in zip(rows, laid.rows, strict=True):
        for column, pieces in entry.pieces.items():
            row[1 + laid.headers.index(column)] = "".join(
                _obsidian_piece(one, table) for one in pieces
            ).strip()
    if dice := _dice_for_dice_roller(table):
        header[0] = f"dice: {dice}"
        rows = [
            [key, *row[1:]] for row, keys in zip(rows, _closed_ranges(table), strict=True) for key in keys
        ]
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    lines += [f"^{_block_id(table.name)}"] if dice else []
    about = [markdown_text(table.about), ""] if table.about else []
    return "\n".join([f"# {markdown_text(titled(table.name))}", "", *about, *lines, ""]).encode()


def _dice_for_dice_roller(table: Table) -> str | None:
    """None if it could not roll on the table. It can't read a negative number in a range."""
    return None if table.roll is None or reach(table.roll)[0].low < 0 else to_dice_roller(table.roll)


def _closed_ranges(table: Table) -> Iterator[list[str]]:
    """For each row. Dice Roller reads 10+ as 10, and '1, 3' as 1 to 3."""
    assert table.roll is not None
    possible, keys = reach(table.roll), table.keys
    least, most = max(possible[0].low, -FAR), min(possible[-1].high, FAR)
    for entry in table.rows:
        closed = []
        for low, high in read_key(entry.name) or ():
            is_first, is_last = (
                keys.clamps and low == keys.spans[0].low,
                keys.clamps and high == keys.spans[-1].high,
            )
            low = (
                min(low, least)
                if is_first and not isinf(low)
                else least
                if isinf(low) and least <= high
                else low
            )
            high = (
                max(high, most)
                if is_last and not isinf(high)
                else most
                if isinf(high) and low <= most
                else high
            )
            closed.append(str(Span(low, high)))
        yield closed


def _dice_roller_warnings(laid: Laid) -> Iterator[str]:
    table = laid.table
    if links := listing(linked_tables(table)):
        yield f"It rolls on {links}. Export each beside it, as its name and '.md'."
    if picked := listing(entry.name for entry in table.rows if any(link.column for link in entry.links)):
        yield f"Dice Roller ignores a link to a column of a table with dice, and gives its first: {picked}."
    if table.roll is not None and not _dice_for_dice_roller(table):
        yield f"Dice Roller can't roll {table.roll} on a table, so this one is written without its 'dice:'."


def markdown_cell(text: str) -> str:
    return "<br>".join(map(markdown_text, text.split("\n")))


def _block_id(name: str) -> str:
    return name.replace("_", "-")


def _obsidian_piece(piece: str | Hole, table: Table) -> str:
    if isinstance(piece, str):
        inner = markdown_cell(piece)
        return " " * piece.startswith(" ") + inner + " " * (bool(inner) and piece.endswith(" "))
    if (dice := "" if piece.dice is None else to_dice_roller(piece.dice)) is None:
        raise RulesError(f"Dice Roller has no dice with the odds of {piece.dice}. Use others.", table.place)
    link = piece.table and f"[[{piece.table}#^{_block_id(piece.table)}]]"
    return f"`dice: {dice}{link}" + (f"\\|{piece.column}`" if piece.column else "`")


FORMATS: dict[str, Callable[[Laid], bytes]] = {
    "csv": lambda laid: _separated(laid, ","),
    "tsv": lambda laid: _separated(laid, "\t"),
    "xlsx": _workbook,
    "markdown": _markdown,
    "md": _markdown,
    "foundry": foundry_json,
    "json": foundry_json,
}
