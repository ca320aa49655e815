"""What a person does to a grid, as edits: a paste, an import, a row removed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeAlias

from ..errors import InputError, Problem, Report
from ..language.printing import as_typed
from ..language.ranges import Span, label, merged, touching, without
from ..loader.merge.roster_files import entry_name
from ..loader.merge.spreadsheets import rows_from
from ..spelling import counted, find, listing
from ..tablefiles.decimals import decimal_mark, plain_number
from ..tablefiles.found import TERMINAL_CODE, cell
from ..text import tidy
from .edits import KEY, Edit
from .grid_views import GridView, RowView
from .grids import Grid, Line, cell_text, spans_of
from .mistakes import Doubt
from .references import refuse_if_used, rename
from .renamed import Renamed
from .workbench import Workbench

LONGEST_PASTE = 200_000  # cells
# Spreadsheets put a copied cell in quotes only if it holds a tab or a line break. Any other quotes are its own.
PASTED_CELL = re.compile(r"""(?:"((?:[^"\t\n]|"")*+[\t\n](?:[^"]|"")*+)"|([^\t\n]*))([\t\n])""")

Texts: TypeAlias = dict[str, str]  # a row's, by column, with the key under `KEY`


def new_line_id(bench: Workbench) -> str:
    return next(new_line_ids(bench))


def new_line_ids(bench: Workbench) -> Iterator[str]:
    taken = {edit.line for edit in bench.edits}
    return (id for number in count(1) if (id := f"new row {number}") not in taken)


def removal(bench: Workbench, name: str, row: RowView) -> list[Edit]:
    """Where it would leave a gap, a neighbour takes its numbers: the one below them if there is one."""
    grid, edits = bench.grid(name), [Edit(name, "remove", row.id)]
    if grid and row.id in grid.by_key and not grid.is_numbered and name != "constants":
        table = name.partition(".")[2]
        refuse_if_used(bench, "row" if table else "creature", row.id, table)
    if not (grid and grid.is_numbered and grid.settings["gaps"].is_null and row.id in grid.by_key):
        return edits
    keys: dict[str, list[Span]] = {}
    others = [line for line in grid.lines if line.id != row.id]
    for span in without(spans_of(row.id), merged(span for line in others for span in grid.spans(line))):
        ends = Span(span.low - 1, span.low - 1), Span(span.high + 1, span.high + 1)
        neighbours = [line for end in ends for line in others if touching(end, grid.spans(line))]
        if neighbours[1:] or (neighbours and row.can_come_up):
            keys.setdefault(neighbours[0].id, [*grid.spans(neighbours[0])]).append(span)
    return edits + [Edit(name, "set", id, KEY, label(merged(spans))) for id, spans in keys.items()]


def pasted(bench: Workbench, name: str, view: GridView, line: str, column: str, text: str) -> list[Edit]:
    """A block from a spreadsheet, with its top left at that cell. Rows that come with keys go by those keys."""
    block, grid = _block(view, column, text), bench.grid(name)
    assert grid
    if column == KEY and sum(map(len, block)) > 1:
        taken = merged(span for texts in block for span in spans_of(texts[KEY]))
        keys = {texts[KEY] for texts in block}
        covered = [
            one
            for one in grid.lines
            if (not without(grid.spans(one), taken) if grid.is_numbered else find(one.key, keys))
        ]
        for texts in () if grid.is_numbered else block:
            texts[KEY] = find(texts[KEY], grid.by_key) or texts[KEY]
        return _in_place_of(bench, grid, covered, block)
    rows = [row for row in view.rows if not row.is_removed]
    rows = rows[next((at for at, row in enumerate(rows) if row.id == line), len(rows)) :]
    if len(block) > len(rows):
        raise InputError(
            f"This paste has {counted(len(block), 'row')}, and only {len(rows)} fit. Paste keys to add rows."
        )
    return [
        Edit(name, "set", row.id, one, new, row.texts.get(one, ""))
        for row, texts in zip(rows, block, strict=False)
        for one, new in texts.items()
        if new != row.texts.get(one, "")
    ]


def _block(view: GridView, column: str, text: str) -> list[Texts]:
    text = TERMINAL_CODE.sub("", tidy(text)).removesuffix("\n")
    block: list[list[str]] = [[]]
    for found in PASTED_CELL.finditer(f"{text}\n"):
        block[-1].append(found[1].replace('""', '"') if found[1] else found[2])
        if found[3] == "\n":
            block.append([])
    block.pop()
    names = [KEY, *(one.name for one in view.columns)]
    names, titles = names[names.index(column) :], {one.title: one.name for one in view.columns}
    # Without keys, an empty line is an empty cell, and keeps the others in their rows.
    block = [cells for cells in block if any(cells) or column != KEY]
    headings = [find(heading, titles) for heading in block[0][column == KEY :]] if block[1:] else []
    if headings and all(headings):  # the header was copied too
        names, block = [KEY] * (column == KEY) + [titles[str(one)] for one in headings], block[1:]
    if sum(map(len, block)) > LONGEST_PASTE:
        raise InputError(f"A paste may have {LONGEST_PASTE:,} cells. Import the file instead.")
    if wide := next((cells for cells in block if any(cells[len(names) :])), None):
        raise InputError(
            f"This paste is {len(wide)} cells wide, and there is room for {len(names)}. Begin further left."
        )
    rows = [dict(zip(names, (cell(one, None) for one in cells), strict=False)) for cells in block]
    numeric = {one.name for one in view.columns if one.is_number}
    mark = decimal_mark(node for row in rows for name, node in row.items() if name in numeric)
    return [
        {name: (plain_number(node, mark) if name in numeric else node).text for name, node in row.items()}
        for row in rows
    ]


def imported(bench: Workbench, name: str, file: str, data: bytes) -> tuple[list[Edit], list[Problem]]:
    """The edits that give a table the rows of a file, and the reader's warnings."""
    grid, report = bench.grid(name), Report()
    assert grid
    by_title = {column.name: cell_name for cell_name, column in grid.columns.items()}
    rows = [
        {KEY: row.key} | {by_title.get(title, title): node.text for title, node in row.entries.items()}
        for row in rows_from(Path(Path(file).name), data, grid.settings, report)
    ]
    if lacking := [title for title, one in by_title.items() if rows and one not in rows[0]]:
        kept = "A row keeps what it had there, and one that joins several rows takes the default."
        report.warn(f"The file has no column for {listing(lacking, 'or')}. {kept}", None)
    return _in_place_of(bench, grid, grid.lines, rows), report.warnings


def _in_place_of(bench: Workbench, grid: Grid, olds: Sequence[Line], rows: list[Texts]) -> list[Edit]:
    """A row is matched by its key, not by its position."""
    lines = {str(grid.spans(line) or line.key): line for line in olds}
    edits, ids = [], new_line_ids(bench)
    for texts in rows:
        key = texts.pop(KEY)
        line = lines.pop(str((grid.is_numbered and spans_of(key)) or key), None)
        id = line.id if line else next(ids)
        if not line:
            edits.append(Edit(grid.name, "add", id, KEY, key))
        if not line and grid.sharing(key)[1:]:
            texts = {name: "" for name, column in grid.columns.items() if not column.required} | texts
        for name, text in texts.items():
            default = grid.columns[name].default if name in grid.columns else None
            old = cell_text(line.cell(name)) if line else None
            is_usual = line and not old and default is not None and _read_alike(text, as_typed(default))
            if not (is_usual or (old is not None and _read_alike(text, old))):
                edits.append(Edit(grid.name, "set", id, name, text))
    return [*(Edit(grid.name, "remove", line.id) for line in lines.values()), *edits]


def _read_alike(one: str, other: str) -> bool:
    words = {"yes": "true", "no": "false"}
    return words.get(one.lower(), one) == words.get(other.lower(), other)


def set_cell(bench: Workbench, edit: Edit, words: str) -> tuple[str, ...]:
    """Typing over a name renames what refers to it. Returns what the user should know."""
    grid, new = bench.grid(edit.grid), tidy(edit.text).strip()
    if (
        grid
        and edit.column == KEY
        and edit.line in grid.by_key
        and not grid.is_numbered
        and grid.name != "constants"
    ):
        is_name = grid.name == "roster" or bool(grid.settings["take"].text)
        new = entry_name(new) if is_name else new
        edit = edit._replace(text=new)
        table = grid.name.partition(".")[2]
        if new and new not in grid.by_key and not any(one.grid == grid.name for one in bench.edits):
            with suppress(Doubt):
                return rename(bench, Renamed("row" if table else "creature", edit.line, new, table))
    bench.edit([edit], words)
    return ()
