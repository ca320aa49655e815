"""Saving a grid's lines into the spreadsheet that holds them. The other rows, and all around them, stay as they are."""

import csv
import json
import re
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from ..documents.saved_text import LINE, SavedText
from ..errors import Place, Report, RulesError
from ..loader.merge.spreadsheets import cell_names_in, table_in
from ..tablefiles.cells import spreadsheet_key
from ..tablefiles.csv_files import separator_of
from ..tablefiles.found import PIPE_TABLE, FoundTable, cell, guarded
from ..tablefiles.keys import key_spans
from ..tablefiles.markdown import markdown_cell
from ..text import tidy
from .entries import touched
from .grids import INFLICTS, Grid, Line, cell_text

WHOLE_NUMBER = re.compile("-?[1-9][0-9]{0,14}|0")
NUMBER = re.compile(r"-?(?:[1-9][0-9]{0,14}|0)(?:\.[0-9]{1,12})?")


class _Plan(NamedTuple):
    """By the number of a line in the file. A row's texts are by a cell's name, or None for its key."""

    changed: dict[int, dict[str | None, str]]
    removed: list[int]
    added: dict[int, list[dict[str | None, str]]]  # after that line
    numeric: set[str]  # the cells that take numbers

    def is_number(self, name: str | None, text: str) -> bool:
        return bool((NUMBER if name in self.numeric else WHOLE_NUMBER).fullmatch(text))


def with_lines(path: Path, data: bytes, grid: Grid, wanted: list[Line]) -> bytes:
    found = table_in(path, data, grid.settings, Report())
    names = cell_names_in(found, grid.settings)
    plan = _plan(found, names, grid, wanted)
    if data.startswith(b"PK"):
        return _in_workbook(path, data, found, names, plan)
    if path.suffix.lower() not in (".csv", ".tsv", ".md"):
        raise RulesError(
            "A table in this kind of file can't be changed here. Edit the file itself.", Place(str(path))
        )
    return _in_text(SavedText.of(data, str(path)), found, names, plan)


def _plan(found: FoundTable, names: list[str], grid: Grid, wanted: list[Line]) -> _Plan:
    numbers = {row.key: row.place.line for row in found.rows if row.place}
    new, old = touched(grid, wanted)
    new_ids, kept = {line.id for line in new}, {line.id for line in wanted}
    numeric = {name for name, column in grid.columns.items() if column.type.is_numeric}
    plan = _Plan(
        {}, [numbers[line.id] for line in old if line.id in numbers and line.id not in kept], {}, numeric
    )
    last = min(numbers.values()) - 1
    for line in wanted:
        last = numbers.get(line.id, last)
        if line.id not in new_ids:
            continue
        before = grid.by_key.get(line.id) if line.id in numbers else None
        texts: dict[str | None, str] = {} if before and before.key == line.key else {None: line.key}
        for name in dict.fromkeys([*grid.columns, INFLICTS]):
            saved = grid.by_key.get(line.id)
            is_changed = saved is not None and cell_text(saved.cell(name)) != cell_text(line.cell(name))
            if name in names and (is_changed or not before):
                texts[name] = cell_text(line.cell(name))
            elif is_changed:
                title = grid.columns[name].name if name in grid.columns else name
                raise RulesError(f"This file has no column '{title}'. Add it there first.", found.place)
        if before:
            plan.changed[last] = texts
        else:
            plan.added.setdefault(last, []).append(texts)
    return plan


def _positions(
    found: FoundTable, names: list[str], header: list[str], first_row: list[str]
) -> dict[str | None, int]:
    first = found.rows[0]
    keys = (
        at
        for at, text in enumerate(first_row)
        if text == first.key or (first.spans and key_spans(text) == first.spans)
    )
    key = header.index(found.key_header) if found.key_header and found.key_header in header else next(keys, 0)
    positions: dict[str | None, int] = {None: key}
    for number, (name, heading) in enumerate(zip(names, found.headers, strict=True), 1):
        positions[name] = (
            header.index(heading.text) if heading.text and heading.text in header else key + number
        )
    return positions


def _in_text(saved: SavedText, found: FoundTable, names: list[str], plan: _Plan) -> bytes:
    is_markdown = saved.file.lower().endswith(".md") and bool(PIPE_TABLE.search(tidy(saved.text)))
    separator = "|" if is_markdown else separator_of(tidy(saved.text))
    field = r"(?:\\.|[^|\r\n])*" if is_markdown else rf' *"(?:[^"]|"")*"|[^{re.escape(separator)}\r\n]*'
    record = re.compile(f"({field})({re.escape(separator)}|\r\n|\r|\n|$)")
    starts = [0]
    for line in LINE.findall(saved.text):
        starts.append(starts[-1] + len(line))

    def fields_at(number: int) -> tuple[list[str], int, int]:
        """As they are written; and where they end, without their line's end and with it."""
        fields, at = [], starts[number - 1]
        while one := record.match(saved.text, at):
            fields.append(one[1])
            if one[2] != separator:
                return fields, one.end(1), one.end()
            at = one.end()
        return fields, at, at

    def texts_at(place: Place | None) -> list[str]:
        fields = fields_at(place.line)[0] if place else []
        return [
            cell(tidy("".join(next(csv.reader([one.strip()], delimiter="\x1f"), []))), Place("")).text
            for one in fields
        ]

    def written(name: str | None, text: str) -> str:
        if is_markdown:
            return f" {markdown_cell(text)} "
        text = str(spreadsheet_key(text)) if name is None else text
        text = text.replace(".", found.decimal_mark or ".") if plan.is_number(name, text) else guarded(text)
        return (
            '"' + text.replace('"', '""') + '"' if re.search(f'["\n{re.escape(separator)}]', text) else text
        )

    def filled(fields: list[str], texts: dict[str | None, str]) -> str:
        fields = fields + [""] * (max(positions.values()) + 1 - len(fields))
        for name, text in texts.items():
            fields[positions[name]] = written(name, text)
        return separator.join(fields)

    first_row = texts_at(found.rows[0].place)
    positions = _positions(found, names, texts_at(found.headers[0].place), first_row)
    splices = [(starts[number - 1], fields_at(number)[2], "") for number in plan.removed]
    for number, texts in plan.changed.items():
        fields, end, _ = fields_at(number)
        splices.append((starts[number - 1], end, filled(fields, texts)))
    for number, rows in plan.added.items():
        lines = "".join(filled([""] * len(first_row), texts) + saved.line_end for texts in rows)
        _, end, after = fields_at(number) if number else ([], -1, 0)
        splices.append((after, after, saved.line_end * (end == after) + lines))
    return saved.encoded(saved.spliced(splices))


def _in_workbook(path: Path, data: bytes, found: FoundTable, names: list[str], plan: _Plan) -> bytes:
    from openpyxl import load_workbook

    with ZipFile(BytesIO(data)) as archive:
        has_more = any(re.search("drawings/draw|pivot|vbaProject", name) for name in archive.namelist())
        has_formulas = any(
            re.search(b"<f[ >]", archive.read(name)) for name in archive.namelist() if "worksheets/" in name
        )
    if has_more or has_formulas:
        message = "Saving this workbook here would lose its pictures or its formulas' results. Edit the file."
        raise RulesError(message, Place(str(path)))
    book: Any = load_workbook(BytesIO(data), rich_text=True)
    sheet = book[found.sheet]

    def texts_at(place: Place | None) -> list[str]:
        return (
            [tidy(str("" if one.value is None else one.value)).strip() for one in sheet[place.line]]
            if place
            else []
        )

    def fill(number: int, texts: dict[str | None, str]) -> None:
        for name, text in texts.items():
            text, target = (
                str(spreadsheet_key(text)) if name is None else text,
                sheet.cell(number, positions[name] + 1),
            )
            target.value = json.loads(text) if plan.is_number(name, text) else text or None
            if isinstance(target.value, str):
                target.data_type = "s"

    positions = _positions(found, names, texts_at(found.headers[0].place), texts_at(found.rows[0].place))
    if sheet.merged_cells.ranges and (
        plan.added or plan.removed or any(one.max_row > one.min_row for one in sheet.merged_cells.ranges)
    ):
        raise RulesError(
            "This sheet has merged cells, which this change would upset. Make it in your spreadsheet.",
            Place(str(path)),
        )
    for number in sorted({*plan.changed, *plan.removed, *plan.added}, reverse=True):
        for texts in reversed(plan.added.get(number, [])):
            sheet.insert_rows(number + 1)
            fill(number + 1, texts)
        fill(number, plan.changed.get(number, {}))
        if number in plan.removed:
            sheet.delete_rows(number)
    book.save(saved := BytesIO())
    return saved.getvalue()
