"""A table as a spreadsheet, Markdown or a Foundry RollTable, in a form that `table import` reads back."""

from collections.abc import Callable
from itertools import chain
from math import isinf

from ..spelling import listing
from ..tablefiles.cells import TableCells
from ..tablefiles.csv_files import csv_bytes
from ..tablefiles.foundry.writing import foundry_json, foundry_warnings
from ..tablefiles.markdown import dice_for_dice_roller, dice_roller_warnings, markdown_bytes
from ..tablefiles.xlsx import xlsx_bytes


def warnings_of(laid: TableCells, format: str) -> list[str]:
    warnings = []
    if keys := [entry.name for entry, _ in laid.rows if entry.has_steps]:
        warnings.append(
            f"The steps of these rows can't travel, and stay in the ruleset: {listing(keys)}. "
            "A house rule that reads the file back keeps them."
        )
    warnings += dice_roller_warnings(laid) if FORMATS[format] is markdown_bytes else []
    return warnings + (foundry_warnings(laid) if FORMATS[format] is foundry_json else [])


def notes_of(laid: TableCells, format: str) -> list[str]:
    """What the format has no place for."""
    table, writer = laid.table, FORMATS[format]
    is_sheet = writer not in (markdown_bytes, foundry_json)
    settings = {
        "'about'": (table.about and is_sheet) or any(entry.about for entry in table.rows),
        "'basis'": any(entry.basis for entry in table.rows),
        "'outside: clamp'": table.keys.clamps and writer is not foundry_json,
        "open ends": writer is markdown_bytes
        and dice_for_dice_roller(table)
        and any(map(isinf, chain(*table.keys.spans))),
        "'inline: true'": table.is_inline and is_sheet,
    }
    left = [name for name, is_set in settings.items() if is_set]
    return [f"The file has no place for the table's {listing(left, 'or')}."] if left else []


FORMATS: dict[str, Callable[[TableCells], bytes]] = {
    "csv": lambda laid: csv_bytes(laid, ","),
    "tsv": lambda laid: csv_bytes(laid, "\t"),
    "xlsx": xlsx_bytes,
    "markdown": markdown_bytes,
    "md": markdown_bytes,
    "foundry": foundry_json,
    "json": foundry_json,
}
