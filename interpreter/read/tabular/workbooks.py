"""The sheets of an .xlsx file."""

import datetime
import warnings
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from ... import limits
from ...errors import Place, RulesError, past_limit
from ...text import tidy
from ..nodes import Node
from .found import TURNED_INTO_A_DATE, Grid, text_cell, too_many_cells

UNPACKED_BYTES = 2 * limits.FILE_BYTES
DATES = (datetime.date, datetime.time, datetime.timedelta)


def workbook_grids(path: Path, data: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            has_formulas = _inspect(data, Place(str(path)))
            sheets = _values(path, data, computed=False)
            computed = _values(path, data, computed=True) if has_formulas else sheets
    except RulesError:
        raise
    except Exception as error:  # a damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl
        raise RulesError(
            "This .xlsx file is damaged. Open it in a spreadsheet and save it again.", Place(str(path))
        ) from error
    grids = []
    for title, rows in sheets.items():
        grid = Grid(
            title if len(sheets) > 1 or (not title[-1:].isdigit() and title != "Sheet") else path.stem, []
        )
        for line, row in rows.items():
            values = [
                written if result is None else result
                for written, result in zip(row, computed[title].get(line, row), strict=False)
            ]
            grid.rows.append(
                [_cell(value, Place(str(path), line, column)) for column, value in enumerate(values, 1)]
            )
        grids += [grid] if grid.rows else []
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


def _values(path: Path, data: bytes, *, computed: bool) -> dict[str, dict[int, tuple[Any, ...]]]:
    book: Any = load_workbook(BytesIO(data), read_only=True, data_only=computed)
    sheets: dict[str, dict[int, tuple[Any, ...]]] = {}
    cells = 0
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        rows = sheets[sheet.title] = {}
        for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
            cells += max(len(row), 1)
            if cells > limits.NODES:
                raise too_many_cells(Place(str(path), line, 1))
            if any(value is not None for value in row):
                rows[line] = row
    return sheets


def _cell(value: Any, place: Place) -> Node:
    if isinstance(value, DATES):
        raise RulesError(TURNED_INTO_A_DATE.format(str(value).removesuffix(" 00:00:00")), place)
    if isinstance(value, str):
        return text_cell(tidy(value).strip(), place)
    whole = isinstance(value, float) and value.is_integer()
    return Node("" if value is None else str(int(value) if whole else value).lower(), place)
