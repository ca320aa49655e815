"""Rolling on a table, and tables in and out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError, Problem, RulesError
from ..model.plain import plain, told
from ..read.files import read_bytes
from ..tables.layout import Laid, dice_for
from ..tables.layout import lay_out as lay_out_table
from .arguments import Rolls
from .dice import Throw
from .rules import Rules
from .stage import Asker


@dataclass(frozen=True, slots=True)
class TableRoll:
    table: str
    throw: Throw
    row: str | int
    label: str  # the row's key, as it was written
    cells: dict[str, Any]
    told: dict[str, str]  # the cells that are not empty, for people
    basis: str

    def as_dict(self) -> dict[str, Any]:
        return self.throw.as_dict() | {"table": self.table, "row": self.row, "cells": self.cells}


@dataclass(frozen=True, slots=True)
class Import:
    text: str  # a ruleset
    tables: list[dict[str, Any]]
    sizes: dict[str, int]
    warnings: list[Problem]


@dataclass(frozen=True, slots=True)
class Export:
    data: bytes
    warnings: list[str]


def lay_out(rules: Rules, name: str) -> Laid:
    return lay_out_table(rules.compiler, name)


def roll_table(
    rules: Rules,
    name: str,
    dice: str | None = None,
    *,
    rolls: Rolls | None = None,
    seed: int | None = None,
    asker: Asker | None = None,
) -> TableRoll:
    """Reads the row that comes up. Its steps are not run."""
    from .dice import roll

    laid = lay_out(rules, name)
    written = dice_for(laid.table) if laid.table.keys.words or not dice else dice
    thrown = roll(written, rolls=rolls, seed=seed, asker=asker)
    if not isinstance(thrown.total, int) or (position := laid.table.keys.find(thrown.total)) is None:
        message = (
            f"{written} rolled {thrown.total}, and the table has no row for that. Add one, or roll again."
        )
        raise RulesError(message, laid.table.place)
    entry, cells = laid.rows[position]
    by_header = dict(zip(laid.headers, cells, strict=True))
    filled = {header: told(cell) for header, cell in by_header.items() if cell not in (None, "")}
    plain_cells = {header: plain(cell) for header, cell in by_header.items()}
    return TableRoll(laid.table.name, thrown, plain(entry.row), entry.name, plain_cells, filled, entry.basis)


def import_tables(file: Path, data: bytes | None = None, *, name: str = "") -> Import:
    """`data` takes the place of the file's own."""
    from ..tables import importing

    tables, warnings = importing.import_tables(file.absolute(), read_bytes(file) if data is None else data)
    sizes = {table.name: len(table.found.rows) for table in tables}
    return Import(
        importing.ruleset_text(name or file.stem, tables),
        [table.as_dict() for table in tables],
        sizes,
        warnings,
    )


def export_table(rules: Rules, name: str, format: str = "csv") -> Export:
    from ..tables.exporting import FORMATS, left_behind

    if format not in FORMATS:
        raise InputError(f"There is no format called '{format}'. Choose from: {', '.join(FORMATS)}.")
    laid = lay_out(rules, name)
    return Export(FORMATS[format](laid), left_behind(laid))
