"""Tables in and out."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from .. import limits
from ..documents.files import read_bytes
from ..errors import InputError, Problem, past_limit
from ..loaded_rules import LoadedRules
from ..ruleset import as_loaded
from ..spelling import find, listing
from ..tablefiles.cells import TableCells
from .layout import lay_out as lay_out_table
from .layout import lay_out_roster

Pathlike: TypeAlias = str | PathLike[str]

TABLE_FILES = (".csv", ".tsv", ".xlsx", ".md", ".markdown", ".txt", ".json", ".db", ".yml", ".yaml")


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
    notes: list[str]  # the settings that the format has no place for


def lay_out(rules: LoadedRules, name: str) -> TableCells:
    return lay_out_table(rules.compiler, name)


def import_tables(
    file: Pathlike | Sequence[Pathlike],
    data: bytes | str | None = None,
    *,
    name: str = "",
    encoding: str | None = None,
) -> Import:
    """From a file, a folder or several, so that links between them are kept. `data` takes the place of one file's."""
    from . import importing

    named = [Path(one).absolute() for one in ([file] if isinstance(file, str | PathLike) else file)]
    if not named:
        raise InputError("There is nothing to import. Name a file or a folder.")
    files = (
        {named[0]: data.encode(errors="replace") if isinstance(data, str) else data}
        if data is not None
        else _read_all([one for path in named for one in _files_in(path)])
    )
    tables, warnings = importing.import_tables(files, encoding)
    sizes = {table.name: len(table.found.rows) for table in tables}
    text = importing.ruleset_text(name or named[0].stem or "tables", tables)
    return Import(text, [table.as_dict() for table in tables], sizes, warnings)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    inside = (one for one in path.rglob("*") if one.suffix.lower() in TABLE_FILES and one.is_file())
    if files := sorted(
        one for one in inside if not any(part.startswith((".", "~$")) for part in one.relative_to(path).parts)
    ):
        return files
    raise InputError(
        f"The folder '{path.name}' has no tables. They would end in {listing(TABLE_FILES, 'or')}."
    )


def _read_all(paths: list[Path]) -> dict[Path, bytes]:
    files: dict[Path, bytes] = {}
    size = 0
    for path in paths:
        files[path] = read_bytes(path)
        if (size := size + len(files[path])) > limits.FILE_BYTES:
            raise past_limit("for the files of one import", "16 MB", "Import fewer at a time.")
    return files


def export_table(rules: LoadedRules | Pathlike, name: str, format: str = "csv") -> Export:
    from .exporting import FORMATS, notes_of, warnings_of

    if format not in FORMATS:
        raise InputError(f"There is no format called '{format}'. Choose from: {', '.join(FORMATS)}.")
    ruleset = as_loaded(rules)
    is_roster = find(name, ["roster"]) and not find(name, ruleset.program.tables)
    if is_roster and format in ("foundry", "json"):
        raise InputError("A roster is no RollTable. Export it as .csv or .xlsx.")
    laid = lay_out_roster(ruleset.program) if is_roster else lay_out(ruleset, name)
    return Export(FORMATS[format](laid), warnings_of(laid, format), notes_of(laid, format))
