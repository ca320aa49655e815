"""A file's tables as a ruleset that looks like the book, passes its check and can be rolled."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf, isinf
from pathlib import Path
from typing import Any

from .. import limits
from ..documents.nodes import Node
from ..documents.saving import schema_line
from ..documents.writer import inline, scalar
from ..errors import InputError, Problem, Report, RulesError, in_order
from ..language.chances import reach
from ..language.dice import DIGIT_FACES
from ..language.ranges import Span, label, merged, overlaps, read_key, without
from ..language.scalars import read_dice, read_number, read_whole_cell
from ..language.syntax import is_name
from ..language.values import sized_text
from ..loader.check.data import infer_type
from ..spelling import loose
from ..tablefiles import read_tables
from ..tablefiles.decimals import read_numbers
from ..tablefiles.found import DICE, FoundRow, FoundTable, text_cell
from ..tablefiles.keys import KEYS, ROLLED, is_only_dice, key_spans
from ..tablefiles.links import Links, linked_ids
from ..text import printable, width

RESERVED = ("key", "steps", "like")
ALIGNED_UP_TO = 24


@dataclass(slots=True)
class Imported:
    name: str
    found: FoundTable
    settings: dict[str, str]

    def as_dict(self) -> dict[str, Any]:
        kinds = _kinds(self.found.rows)
        rows = []
        for row in self.found.rows:
            cells = {
                name: _value(cell, kind)
                for name, cell, kind in zip(self.found.columns, row.cells, kinds, strict=True)
            }
            ends = [[None if isinf(end) else end for end in span] for span in row.spans] or [[None, None]]
            rows += [{"low": low, "high": high, "key": row.key, "cells": cells} for low, high in ends]
        more = {"about": self.found.about, "inline": "inline" in self.settings}
        return {"name": self.name, "roll": self.settings.get("roll"), "rows": rows} | {
            key: value for key, value in more.items() if value
        }


def import_tables(
    files: Mapping[Path, bytes], encoding: str | None = None
) -> tuple[list[Imported], list[Problem]]:
    """Among several files, one that can't be read is passed over with a warning."""
    report = Report()
    tables: list[Imported] = []
    names: set[str] = set()
    for found in _read(files, encoding, report):
        taken = set(RESERVED)
        found.columns = [
            _name(header.text, "result" if len(found.headers) == 1 else "column", taken)
            for header in found.headers
        ]
        title = found.better_name or found.name
        title = DICE.sub("", title) if is_name(_name(DICE.sub("", title), "0", set())) else title
        tables.append(Imported(_name(title, "table", names), found, {}))
        for row in found.rows:
            with report.attempt(row.place):
                for cell in row.cells:
                    sized_text(cell.text)
        _warn_of_odd_cells(found, report)
        if found.is_numbered:
            tables[-1].settings = _settings(found, report)
        else:
            _check_words(found, report)
    report.finish()
    links = Links({table.name: table.found for table in tables if "roll" in table.settings}, report)
    for table in tables:
        if links.follow(table.found, may_roll="roll" in table.settings):
            table.settings["inline"] = "true"
    return tables, in_order(report.warnings)


def _read(files: Mapping[Path, bytes], encoding: str | None, report: Report) -> list[FoundTable]:
    tables, failures = [], []
    for path, data in files.items():
        try:
            read_numbers(found := read_tables(path, data, report, encoding))
            tables += found
        except RulesError as error:
            if len(files) == 1 or isinstance(error, InputError):
                raise
            failures += error.problems
    if not tables:
        raise RulesError.of(failures)
    for message, place in failures:
        report.warn(f"A file is left out. {message}", place)
    linked = linked_ids(tables)
    for table in tables:
        if not table.is_numbered and table.link_id.lower() in linked:
            _number_rows(table)
    rolled = {table.place.file for table in tables if table.is_numbered and table.place}
    kept = []
    for table in tables:
        if table.is_numbered or not table.place or table.place.file not in rolled:
            kept.append(table)
        else:
            report.warn(
                f"'{table.name}' is left out: its first column holds no numbers to roll.", table.place
            )
    return kept


def _number_rows(table: FoundTable) -> None:
    """Dice Roller picks evenly among the rows of a table that has no numbers."""
    table.headers, table.key_header = [Node(table.key_header, table.place), *table.headers], ""
    table.rows = [
        FoundRow(str(number), [Span(number, number)], [text_cell(row.key, row.place), *row.cells], row.place)
        for number, row in enumerate(table.rows, 1)
    ]


def _name(text: str, fallback: str, taken: set[str]) -> str:
    kept = "".join(
        sign if sign.isalnum() or unicodedata.category(sign)[0] == "M" else " "
        for sign in text[:80].lower().replace("'", "")
    )
    name = "_".join(kept.split())
    name = next(
        (one for one in (name, f"{fallback}_{name}") if name and is_name(one) and one not in RESERVED),
        fallback,
    )
    free = next(one for one in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if one not in taken)
    taken.add(free)
    return free


def _check_words(table: FoundTable, report: Report) -> None:
    seen: dict[str, FoundRow] = {}
    for row in table.rows:
        with report.attempt(row.place):
            if read_key(row.key):
                raise RulesError(
                    f"'{row.key}' is a number, but the other keys are words. Use all words or all numbers."
                )
            if len(scalar(row.key)) > 200:
                raise RulesError(
                    "This is too long for a key. Put a number or a short name in the first column."
                )
            if (first := seen.setdefault(row.key, row)) is not row:
                raise RulesError(
                    f"'{row.key}' is written twice: here, and at {first.place}. Remove or rename one."
                )


def _is_grid(table: FoundTable) -> bool:
    spans = [key_spans(header.text) for header in table.headers]
    is_full = all(cell.text for row in table.rows for cell in row.cells)
    is_unbroken = len(merged(span for key in spans for span in key)) == 1 and not overlaps(spans)
    is_rolled = table.roll is not None or loose(table.key_header) in ROLLED
    return not is_rolled and len(spans) > 1 and all(spans) and is_full and is_unbroken


def _settings(table: FoundTable, report: Report) -> dict[str, str]:
    keys = [row.spans for row in table.rows]
    covered = merged(span for key in keys for span in key)
    roll = None if _is_grid(table) else _roll(table, covered, report)
    settings = {"roll": roll} if roll else {}
    for shared, first, second in overlaps(keys):
        one, other = table.rows[first], table.rows[second]
        lines = " and ".join(str(row.place.line if row.place else "?") for row in (one, other))
        outcome = "Their cells are joined" if one.key == other.key else "The first wins"
        report.warn(
            f"The rows on lines {lines} overlap at {shared}. {outcome}: 'overlaps: first'.", other.place
        )
        settings["overlaps"] = "first"
    possible = reach(read_dice(Node(roll))) if roll else [Span(covered[0].low, covered[-1].high)]
    if missing := without(possible, covered):
        after = next((row for row in table.rows if row.spans[0].low > missing[0].high), table.rows[-1])
        report.warn(
            f"There is a gap: no row has {label(missing[:12])}. It is kept: 'gaps: allowed'.", after.place
        )
        settings["gaps"] = "allowed"
    for row in [row for row in table.rows if roll and without(row.spans, possible) == row.spans][:1]:
        report.warn(
            f"{roll} can't roll {row.key}. The row is kept: check the dice, or look it up with a bonus.",
            row.place,
        )
    return settings


def _roll(table: FoundTable, covered: list[Span], report: Report) -> str | None:
    ends = [int(end) for row in table.rows for span in row.spans for end in span if not isinf(end)]
    low, high = min(ends), max(ends)
    if table.roll == f"1d{high + 1}" and low == 0:
        report.warn(f"The rows run from 0 to {high}, so the dice are read as {table.roll}-1.", table.place)
        return f"{table.roll}-1"
    if table.roll:
        return table.roll
    low = min(low, 1) if covered[0].low == -inf else low
    if high - low >= limits.SIDES:
        report.warn(
            "The file names no dice, and no die is large enough. Add a 'roll' to roll on it.", table.place
        )
        return None
    sides = high - low + 1
    guess = f"1d{'(66)' if sides == 66 else sides}" + (f"{low - 1:+}" if low != 1 else "")
    if (low, high) == (11, 66) and set(ends) <= set(DIGIT_FACES):
        guess = "1d66"
    elif 1 < low <= 10 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        guess = f"{low}d{high // low}"
    if low != 1 or covered[0].low == -inf or covered[-1].high == inf:
        report.warn(
            f"The file names no dice, so {guess} is guessed from the rows. Check the table's 'roll'.",
            table.place,
        )
    return guess


def _kinds(rows: list[FoundRow]) -> list[str]:
    return [_kind([row.cells[at] for row in rows]) for at in range(len(rows[0].cells))]


def _kind(cells: list[Node]) -> str:
    filled = [cell for cell in cells if cell.text]
    if not filled or any(re.match(r"0[0-9]|.{30}", cell.text) for cell in filled):
        return "text"
    kind = infer_type(filled, dice=True).kind
    if kind == "number" and all(read_whole_cell(cell.text) is not None for cell in filled):
        return "int"
    try:
        if kind == "dice" and any(
            str(read_dice(cell)) not in (cell.text, f"1{cell.text}") for cell in filled
        ):
            return "text"
    except RulesError:
        return "text"
    return kind


def _warn_of_odd_cells(table: FoundTable, report: Report) -> None:
    for column in zip(*(row.cells for row in table.rows), strict=True):
        filled = [cell for cell in column if cell.text]
        odd = [cell for cell in filled if len(cell.text) > 29 or read_number(cell.text) is None]
        if odd and len(odd) * 3 <= len(filled):
            report.warn(
                f"'{odd[0].text[:40]}' is not a number, so its whole column is read as text.", odd[0].place
            )


def _value(cell: Node, kind: str) -> Any:
    if kind == "text" or not cell.text:
        return cell.text if kind == "text" else None
    return read_whole_cell(cell.text) if kind == "int" else cell.plain() if kind == "bool" else cell.text


def ruleset_text(name: str, tables: list[Imported]) -> str:
    lines = [schema_line("ruleset"), "format: 1", f"name: {scalar(name, keep_text=True)}", "", "tables:"]
    for table in tables:
        lines += [f"  {table.name}:", *(f"    {line}" for line in _table_lines(table)), ""]
    return "\n".join(lines)


def _table_lines(table: Imported) -> list[str]:
    rows = _with_twins_joined(table.found.rows)
    kinds = _kinds(rows)
    lines = [f"about: {scalar(table.found.about, keep_text=True)}"] if table.found.about else []
    lines += [f"{key}: {value}" for key, value in table.settings.items()]
    if table.found.is_numbered and _is_grid(table.found):
        kinds = [_kind([cell for row in rows for cell in row.cells])] * len(kinds)
        lines += [
            f"type: {kinds[0]}",
            f"across: {inline([label(key_spans(header.text)) for header in table.found.headers])}",
        ]
    else:
        has_blanks = [
            kind != "text" and not all(row.cells[at].text for row in rows) for at, kind in enumerate(kinds)
        ]
        specs = [
            {"type": kind, "optional": True} if blank else kind
            for kind, blank in zip(kinds, has_blanks, strict=True)
        ]
        lines.append(f"columns: {inline(dict(zip(table.found.columns, specs, strict=True)))}")
    keys = [f"{scalar(row.key)}:" for row in rows]
    cells = [
        [inline(_value(cell, kind)) for cell, kind in zip(row.cells, kinds, strict=True)] for row in rows
    ]
    key_width = min(max(map(width, keys)), ALIGNED_UP_TO)
    widths = [min(max(map(width, column)), ALIGNED_UP_TO) for column in zip(*cells, strict=True)]
    header = " ".join(table.found.key_header.split())
    is_told = header and not (loose(header) in KEYS or is_only_dice(Node(header)))
    lines.append(f"rows:  # {printable(header)}" if is_told else "rows:")
    for key, texts in zip(keys, cells, strict=True):
        padded = "".join(
            f"{text}, {' ' * (size - width(text))}" for text, size in zip(texts[:-1], widths, strict=False)
        )
        lines.append(
            f"  {key}{' ' * (key_width - width(key))} " + (f"[{padded}{texts[-1]}]" if padded else texts[0])
        )
    return lines


def _with_twins_joined(rows: list[FoundRow]) -> list[FoundRow]:
    """YAML can't have a key twice, so rows for the very same numbers become one."""
    twins: dict[str, list[FoundRow]] = {}
    for row in rows:
        twins.setdefault(row.key, []).append(row)
    return [
        FoundRow(
            key,
            same[0].spans,
            [
                Node("; ".join(cell.text for cell in column if cell.text), quoted=True)
                for column in zip(*(row.cells for row in same), strict=True)
            ],
            None,
        )
        if same[1:]
        else same[0]
        for key, same in twins.items()
    ]
