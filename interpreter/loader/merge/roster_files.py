"""A roster's `file`: one creature a row, as if each had been written under `roster`."""

import re
from pathlib import Path

from ...documents.nodes import Node
from ...errors import Report, RulesError
from ...spelling import find, loose, nearest
from ...tablefiles.creatures import creature_rows
from ...tablefiles.decimals import decimal_mark, plain_number
from .overlay import Overlay
from .rows import ReadSpreadsheet

OTHER_COLUMNS = ("name", "like", "conditions", "about", "basis")
WITH_REMARK = re.compile(r"([+\-−]?[0-9]+) *\((.*)\)")  # 9 (2d8), or 15 (chain mail)
DICE = re.compile(r"[0-9]*[dD][0-9%]+[0-9dD +*\-−]*")
NOTHING = ("-", "–", "—")


def add_roster_files(files: Node, merged: Node, overlay: Overlay, read: ReadSpreadsheet) -> None:
    roster = merged["roster"].entries
    added: dict[str, Node] = {}
    replaced = []
    for file in files.items:
        for entry in _entries(*read(file), merged["sheet"], overlay.report):
            if (first := added.setdefault(entry.key, entry)) is not entry:
                message = f"'{entry.key}' is written twice: here, and at {first.where}. Rename or remove one."
                overlay.report.error(message, entry.where)
            elif entry.key in roster:
                replaced.append(entry)
    for entry in replaced:
        message = (
            f"'{entry.key}' takes the place of the base's whole entry. If you meant a new one, rename it."
        )
        overlay.report.warn(message, entry.where)
    for name, entry in added.items():
        overlay.record(f"roster.{name}", roster.get(name), entry, entry.where)
        roster[name] = entry


def entry_name(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", loose(text))))


def _entries(path: Path, data: bytes, sheet: Node, report: Report) -> list[Node]:
    headers, guesses, rows = headers_and_rows(path, data, sheet, report)
    return entries_of(rows, _column_names(headers, guesses, sheet, report), sheet, report)


def headers_and_rows(
    path: Path, data: bytes, sheet: Node, report: Report, *, needs_a_field: bool = True
) -> tuple[list[Node], list[str | None], list[list[Node]]]:
    """With the field that each header seems to be for. With no column `name`, the first has the names."""
    columns = {_squeezed(name): name for name in (*OTHER_COLUMNS, *sheet.entries)}

    def column_of(header: str) -> str | None:
        return find(header, sheet.entries) or columns.get(_squeezed(header))

    headers, rows = creature_rows(path, data, report, column_of, needs_a_field=needs_a_field)
    names = [column_of(header.text) for header in headers]
    return headers, names if "name" in names else ["name", *names[1:]], rows


def entries_of(rows: list[list[Node]], names: list[str | None], sheet: Node, report: Report) -> list[Node]:
    """`names` are the columns' fields."""
    kinds = {name: field.text or field["type"].text for name, field in sheet.entries.items()}
    numbers = [at for at, name in enumerate(names) if kinds.get(name or "") in ("int", "number")]
    mark = decimal_mark(row[at] for row in rows for at in numbers)
    entries = []
    for row in rows:
        cells = {name: cell for name, cell in zip(names, row, strict=True) if name and not cell.is_null}
        called = cells.pop("name", None)
        with report.attempt():
            if not (called and entry_name(called.text)):
                raise RulesError("This creature has no name. Give it one, or delete the row.", row[0].place)
            fields = {
                name: _value(cell.named(name), kinds.get(name, ""), mark) for name, cell in cells.items()
            }
            fields = {name: cell for name, cell in fields.items() if not cell.is_null}
            entries.append(Node(fields, called.place, key=entry_name(called.text), key_place=called.place))
    return entries


def _squeezed(header: str) -> str:
    return entry_name(header).replace("_", "")


def _column_names(
    headers: list[Node], names: list[str | None], sheet: Node, report: Report
) -> list[str | None]:
    """None for a column that is left out."""
    for at, (header, name) in enumerate(zip(headers, names, strict=True)):
        if name and name in names[:at]:
            raise header.error(f"Two columns are for {name}. Remove or rename one.")
        if name and not sheet[name]["formula"].is_null:
            report.warn(f"{name} always follows its formula, so this column is left out.", header.place)
            names[at] = None
        elif not name:
            guess = nearest(header.text, [one for one in sheet.entries if one not in names])
            cure = (
                f"Did you mean '{guess}'?" if guess else "To keep it, add a field of that name to the sheet."
            )
            column = (
                f"The column '{header}' is no field of the sheet"
                if header.text
                else f"Column {at + 1} has no header"
            )
            report.warn(f"{column}, so it is left out. {cure}", header.place)
    return names


def _value(cell: Node, kind: str, mark: str) -> Node:
    if cell.key == "like":
        return cell.holding(entry_name(cell.text))
    if kind in ("int", "number", "dice", "bool") and cell.text in NOTHING:
        return Node("", cell.place)
    if kind in ("int", "number", "dice") and (found := WITH_REMARK.fullmatch(cell.text)):
        return cell.holding(found[2] if kind == "dice" and DICE.fullmatch(found[2]) else found[1])
    return plain_number(cell, mark) if kind in ("int", "number") else cell
