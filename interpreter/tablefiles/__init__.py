"""Tables as people keep them: spreadsheets, Markdown, pasted lists and Foundry VTT's RollTables."""

import re
from pathlib import Path

from ..errors import Place, Report, RulesError
from .encodings import table_text
from .found import FENCE, PIPE_TABLE, TERMINAL_CODE, FoundTable, RawGrid
from .layout import tables_in, unstacked
from .prose import keep_prose


def read_tables(
    path: Path, data: bytes, report: Report, encoding: str | None = None, *, sheet: str = ""
) -> list[FoundTable]:
    """At least one. Their links are still to be followed. `sheet` picks one of a workbook's several."""
    start = Place(str(path), 1, 1)
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() in (".ods", ".numbers", ".pdf", ".docx"):
        raise RulesError(
            "This kind of file can't be read. Save the table as .xlsx or .csv.", Place(str(path))
        )
    if data.startswith(b"PK") and (data[2:4] == b"\x03\x04" or path.suffix.lower() == ".xlsx"):
        from .xlsx import workbook_grids

        return _from_grids(workbook_grids(path, data, report, sheet), report, start)
    text = FENCE.sub("", TERMINAL_CODE.sub("", table_text(path, data, encoding, report)))
    if "\x00" in text or path.suffix.lower() == ".xlsx":
        raise RulesError(
            "This is neither text nor a sound .xlsx file. Save the table again, as .xlsx or .csv.",
            Place(str(path)),
        )
    if path.suffix.lower() in (".json", ".yaml", ".yml", ".db") or re.match(r'\s*(\[\s*)?\{\s*"', text):
        from .foundry.reading import foundry_tables

        return foundry_tables(path, text, report)
    if re.match(r"\s*<(!doctype|html|table)\b", text, re.IGNORECASE):
        raise RulesError("This is HTML. Open it in a browser, and paste its table into a .txt file.", start)
    return _from_grids(_text_grids(path, text, report), report, start)


def _text_grids(path: Path, text: str, report: Report) -> list[RawGrid]:
    from .csv_files import separated_grid
    from .pasted_lists import listed_grids

    suffix = path.suffix.lower()
    if PIPE_TABLE.search(text) and suffix not in (".csv", ".tsv"):
        from .markdown import markdown_grids

        if grids := markdown_grids(path, text, report):
            of_lists, taken = Report(), _lines_of(grids)
            rest = "\n".join("" if at in taken else line for at, line in enumerate(text.split("\n"), 1))
            lists = [grid for grid in listed_grids(path, rest, of_lists) if grid.names_dice or grid.block_id]
            report.warnings += [
                one for one in of_lists.warnings if one.place and one.place.line in _lines_of(lists)
            ]
            return keep_prose(path, text, grids + lists, report)
    is_spreadsheet = suffix in (".csv", ".tsv", ".tab")
    if grid := separated_grid(path, text, needs_keys=not is_spreadsheet):
        return [grid]
    is_note = suffix in (".md", ".markdown") or bool(re.search("^#+ ", text, re.MULTILINE))
    if grids := listed_grids(path, text, report, takes_bullets=True):
        return keep_prose(path, text, grids, report)
    return [] if is_note else list(filter(None, [separated_grid(path, text, needs_keys=False)]))


def _lines_of(grids: list[RawGrid]) -> set[int]:
    return {line for grid in grids for line in grid.lines}


def _from_grids(grids: list[RawGrid], report: Report, start: Place) -> list[FoundTable]:
    """Among several, one that can't be read is passed over with a warning."""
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
    return tables
