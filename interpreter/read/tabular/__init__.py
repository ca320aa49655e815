"""Tables as people keep them: spreadsheets, Markdown, pasted lists and Foundry VTT's RollTables."""

import re
from pathlib import Path

from ...errors import Place, Report, RulesError
from ..files import as_text
from .found import PIPE_TABLE, FoundTable, Grid
from .layout import tables_in, unstacked


def read_tables(path: Path, data: bytes, report: Report) -> list[FoundTable]:
    """At least one. Warnings go to the report."""
    start = Place(str(path), 1, 1)
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() in (".ods", ".numbers", ".pdf", ".docx"):
        raise RulesError(
            "This kind of file can't be read. Save the table as .xlsx or .csv.", Place(str(path))
        )
    if data.startswith(b"PK") and (data[2:4] == b"\x03\x04" or path.suffix.lower() == ".xlsx"):
        from .workbooks import workbook_grids

        return _from_grids(workbook_grids(path, data), report, start)
    text = as_text(data, path)
    if "\x00" in text or path.suffix.lower() == ".xlsx":
        raise RulesError(
            "This is neither text nor a sound .xlsx file. Save the table again, as .xlsx or .csv.",
            Place(str(path)),
        )
    if path.suffix.lower() in (".json", ".yaml", ".yml", ".db") or re.match(r'\s*(\[\s*)?\{\s*"', text):
        from .foundry import foundry_tables

        return foundry_tables(path, text, report)
    if re.match(r"\s*<(!doctype|html|table)\b", text, re.IGNORECASE):
        raise RulesError("This is HTML. Open it in a browser, and paste its table into a .txt file.", start)
    return _from_grids(_text_grids(path, text, report), report, start)


def _text_grids(path: Path, text: str, report: Report) -> list[Grid]:
    from .lists import listed_grids
    from .separated import separated_grid

    if PIPE_TABLE.search(text) and path.suffix.lower() not in (".csv", ".tsv"):
        from .markdown import markdown_grids

        if grids := markdown_grids(path, text, report):
            return grids + [grid for grid in listed_grids(path, text, report) if grid.names_dice]
    is_spreadsheet = path.suffix.lower() in (".csv", ".tsv", ".tab")
    if grid := separated_grid(path, text, needs_keys=not is_spreadsheet):
        return [grid]
    if grids := listed_grids(path, text, report):
        return grids
    return list(filter(None, [separated_grid(path, text, needs_keys=False)]))


def _from_grids(grids: list[Grid], report: Report, start: Place) -> list[FoundTable]:
    """Among several, one that can't be read is passed over with a warning, and so is one with no numbers to roll."""
    tables, failures = [], []
    for grid in (part for whole in grids for part in unstacked(whole)):
        try:
            tables += tables_in(grid, report)
        except RulesError as error:
            failures += error.locate(start).problems
    if not tables:
        nothing = RulesError(
            "There is no table here. It needs rows such as '1-3, Rats', or a numbered list.", start
        )
        raise RulesError.of(failures) if failures else nothing
    for message, place in failures:
        report.warn(f"A table is left out. {message}", place)
    numbered = [table for table in tables if table.is_numbered]
    for table in [table for table in tables if numbered and not table.is_numbered]:
        report.warn(f"'{table.name}' is left out: its first column holds no numbers to roll.", table.place)
    return numbered or tables
