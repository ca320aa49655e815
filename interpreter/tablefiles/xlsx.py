"""The sheets of an .xlsx file."""

import datetime
import re
import warnings
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries

from .. import limits
from ..documents.nodes import Node
from ..errors import Place, Report, RulesError, past_limit
from ..spelling import find, listing
from ..text import tidy
from .cells import TableCells, cell_grid
from .found import DateText, RawGrid, needs_guard, text_cell, too_many_cells
from .keys import looks_like_key

UNPACKED_BYTES = 2 * limits.FILE_BYTES
LONGEST_TITLE = 31  # of a sheet
DATES = (datetime.date, datetime.time, datetime.timedelta)
MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')


class _Sheet(NamedTuple):
    rows: dict[int, tuple[Any, ...]]  # openpyxl's cells, by line
    merges: list[Any]  # each is left, top, right and bottom
    is_hidden: bool


def workbook_grids(path: Path, data: bytes, report: Report, wanted: str = "") -> list[RawGrid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            has_formulas = _inspect(data, Place(str(path)))
            sheets = _sheets(path, data, computed=False)
            computed = _sheets(path, data, computed=True) if has_formulas else sheets
    except RulesError:
        raise
    except Exception as error:  # a damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl
        raise RulesError(
            "This .xlsx file is damaged. Open it in a spreadsheet and save it again.", Place(str(path))
        ) from error
    grids = []
    filled = [title for title, sheet in sheets.items() if sheet.rows]
    if wanted and filled[1:]:
        if not (found := find(wanted, filled) or find(wanted[:LONGEST_TITLE], filled)):
            names = listing(f"'{title}'" for title in filled)
            raise RulesError(
                f"This workbook has several sheets ({names}). Call one of them '{wanted}'.", Place(str(path))
            )
        filled = [found]
    for title, sheet in ((title, sheets[title]) for title in filled):
        rows = {
            line: [
                _cell(written, result, Place(str(path), line, column), report)
                for column, (written, result) in enumerate(
                    zip(row, computed[title].rows[line], strict=True), 1
                )
            ]
            for line, row in sheet.rows.items()
        }
        _spread_merged(rows, sheet.merges, Place(str(path)))
        is_named = len(sheets) > 1 or (not title[-1:].isdigit() and title != "Sheet")
        grids += [
            RawGrid(title if is_named else path.stem, list(rows.values()), sheet=title, decimal_mark=".")
        ]
        if sheet.is_hidden:
            report.warn(
                f"The sheet '{title}' is hidden, and is read all the same.", Place(str(path), min(rows), 1)
            )
    return grids


def _inspect(data: bytes, place: Place) -> bool:
    """Refuses what would unpack into too much, before openpyxl starts on it. Tells if there are formulas."""
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > UNPACKED_BYTES:
            raise past_limit(
                "for a spreadsheet when unpacked", "32 MB", "Split it into smaller files.", place
            )
        xml = b"".join(archive.read(part) for part in parts)
    if b"<!ENTITY" in xml:
        raise ValueError
    if xml.count(b"<") > 4 * limits.NODES:
        raise too_many_cells(place)
    return b"</f>" in xml or b":f>" in xml


def _sheets(path: Path, data: bytes, *, computed: bool) -> dict[str, _Sheet]:
    book: Any = load_workbook(BytesIO(data), read_only=True, data_only=computed)
    sheets, cells = {}, 0
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        rows = {}
        for line, row in enumerate(sheet.iter_rows(), 1):
            cells += max(len(row), 1)
            if cells > limits.NODES:
                raise too_many_cells(Place(str(path), line, 1))
            if computed or any(cell.value is not None for cell in row):
                rows[line] = row
        with sheet._get_source() as xml:  # a read-only sheet has no other way to its merged cells
            merges = [range_boundaries(found.decode()) for found in MERGE.findall(xml.read())]
        sheets[sheet.title] = _Sheet(rows, merges, sheet.sheet_state != "visible")
    return sheets


def _cell(written: Any, result: Any, place: Place, report: Report) -> Node:
    value = result.value
    if written.data_type == "f" and value is None and result.data_type == "n":
        report.warn("This formula has no result yet, so it is empty. Open the file and save it again.", place)
    elif result.data_type == "e":
        report.warn(f"This cell shows the error {value}, which is kept as text. Mend its formula.", place)
    if isinstance(value, DATES):
        text = str(value).removesuffix(" 00:00:00")
        return Node(DateText(text) if isinstance(value, datetime.date) else text, place, quoted=True)
    if type(value) in (int, float) and "%" in re.sub(r'"[^"]*"|\\.', "", result.number_format):
        return Node(f"{value * 100:.10g}%", place)
    if isinstance(value, str):
        return text_cell(tidy(value.replace("_x000D_", "\r")).strip(), place)
    if isinstance(value, float):
        value = int(value) if value.is_integer() else format(Decimal(f"{value:.15g}"), "f")
    return Node("" if value is None else str(value).lower(), place)


def _spread_merged(rows: dict[int, list[Node]], merges: list[Any], place: Place) -> None:
    """In the rows of a table, each cell of a merged block holds its text. A title that is merged across stays one."""
    left_to_fill = limits.NODES
    for left, top, right, bottom in merges:
        if not (source := rows.get(top, [])[left - 1 : left]):
            continue
        left_to_fill -= (right - left + 1) * (bottom - top + 1)
        if left_to_fill < 0:
            raise too_many_cells(place)
        for line in range(top, bottom + 1):
            if any(map(looks_like_key, (row := rows.get(line, []))[: left - 1] + row[right:])):
                row += [Node("", row[0].place)] * (right - len(row))
                row[left - 1 : right] = source * (right - left + 1)


LONGEST_CELL = 32_767


def xlsx_bytes(laid: TableCells) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book: Any = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = laid.table.name[:31], "B2"
    for line, row in enumerate(cell_grid(laid), 1):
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
