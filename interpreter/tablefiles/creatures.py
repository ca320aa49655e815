"""A roster as people keep it: a spreadsheet with a creature on each row, or a JSON list of objects."""

from collections.abc import Callable
from pathlib import Path
from statistics import median_high

from ..documents.nodes import Node
from ..documents.reader import parse_document
from ..errors import Place, Report, RulesError
from .csv_files import SEPARATORS, cell_rows
from .encodings import table_text
from .found import FENCE, TERMINAL_CODE

ROWS_ABOVE_HEADER = 30
Rows = list[list[Node]]


def creature_rows(
    path: Path, data: bytes, report: Report, column_of: Callable[[str], str | None], *, needs_a_field: bool
) -> tuple[list[Node], Rows]:
    """The headers, and rows as wide as they are. The header is the row that names the most of the sheet's fields."""

    def header_of(rows: Rows) -> tuple[int, int]:
        scores = [len({column_of(cell.text) for cell in row} - {None}) for row in rows[:ROWS_ABOVE_HEADER]]
        return max(scores, default=0), scores.index(max(scores)) if scores else 0

    readings = [
        [row for row in rows if any(cell.value for cell in row)]
        for rows in _readings(path, data, report, header_of)
    ]
    rows = max(readings, key=lambda rows: header_of(rows)[0], default=[])
    known, at = header_of(rows)
    if not (known or needs_a_field):  # then the first of the widest rows is the header
        widths = [sum(bool(cell.value) for cell in row) for row in rows[:ROWS_ABOVE_HEADER]]
        known, at = max(widths, default=0), widths.index(max(widths)) if widths else 0
    if not known:
        cure = "Give it a row of headers, such as Name, and then the sheet's own fields."
        raise RulesError(f"No header in this file is a field of the sheet. {cure}", Place(str(path), 1, 1))
    texts = [cell.text for cell in rows[at]]
    body = [row for row in rows[at + 1 :] if [cell.text for cell in row] != texts]
    for row in body:
        if stray := next((cell for cell in row[len(texts) :] if cell.value), None):
            cure = "Put a cell that has a comma in double quotes, or give its column a header."
            raise RulesError(f"This row has more cells than there are headers. {cure}", stray.place)
    used = [
        at
        for at, text in enumerate(texts)
        if text or any(cell.value for row in body for cell in row[at : at + 1])
    ]
    return [rows[at][column] for column in used], [
        [row[column] if column < len(row) else Node("", row[0].place) for column in used] for row in body
    ]


def _readings(
    path: Path, data: bytes, report: Report, header_of: Callable[[Rows], tuple[int, int]]
) -> list[Rows]:
    """The file's cells. Where it is not known which separator it uses, there is a reading for each."""
    if data.startswith(b"PK\x03\x04"):
        from .xlsx import workbook_grids

        return [grid.rows for grid in workbook_grids(path, data, report, "roster")]
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RulesError(
            "This kind of file can't be read. Save the roster as .xlsx or .csv.", Place(str(path))
        )
    text = FENCE.sub("", TERMINAL_CODE.sub("", table_text(path, data, None, report)))
    if path.suffix.lower() == ".json" or text.lstrip().startswith("[{"):
        return [_json_rows(parse_document(text.replace("\t", " "), str(path)))]
    start = text.lstrip()[:20_000]
    rows = {one: [row for row in cell_rows(path, start, one, is_strict=False) if row] for one in SEPARATORS}
    separator = max(rows, key=lambda one: header_of(rows[one])[0])
    if not header_of(rows[separator])[0]:  # with no header to go by, the one that cuts most lines widest
        separator = max(rows, key=lambda one: median_high(map(len, rows[one] or [[]])))
    return [cell_rows(path, text, separator)]


def _json_rows(document: Node) -> Rows:
    if not document.is_list or not all(item.is_mapping for item in document.items):
        raise document.error(
            'A roster in JSON is a list of objects, as in [{"name": "Wolf", "hp": 9}]. Make it one.'
        )
    headers = {key: node.key_node for item in reversed(document.items) for key, node in item.entries.items()}
    order = dict.fromkeys(key for item in document.items for key in item.entries)
    cells = ([_json_cell(item[key]) for key in order] for item in document.items)
    return [[headers[key] for key in order], *cells]


def _json_cell(node: Node) -> Node:
    return Node("", node.place) if node.is_null or node.value == "" else node
