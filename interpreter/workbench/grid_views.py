"""A workbench's grids as a page shows them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from ..book.wording import Worded, happening, said, signed, worded
from ..documents.editor import are_same
from ..language.printing import as_typed
from ..language.program import Field, Program, Table
from ..language.ranges import common
from ..language.types import COMBATANT
from ..ruleset import Ruleset
from ..spelling import percent
from ..tables.layout import row_chances
from .edits import KEY
from .grids import INFLICTS, Grid, Line, can_inflict, cell_text, spans_of
from .phrases import Phrases, tests
from .workbench import Workbench

__all__ = ["KEY", "Column", "GridView", "RowView", "grid_view"]

MOST_OPTIONS = 300


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    title: str
    about: str
    options: list[str]  # all that it can hold, where there are few
    is_number: bool
    has_picker: bool = False


@dataclass(slots=True)
class RowView:
    id: str
    texts: dict[str, str]  # by column, with the key under `KEY`
    usual: dict[str, str] = field(default_factory=dict)  # what its empty cells come to
    was: dict[str, str] = field(default_factory=dict)  # the base's text, in the cells that differ
    mistakes: dict[str, str] = field(default_factory=dict)  # in the cells that are not saved
    chance: str = ""
    can_come_up: bool = False  # on the table's own dice
    basis: str = ""
    about: str = ""
    steps: str = ""  # in words
    in_words: dict[str, str] = field(default_factory=dict)  # the cells that hold expressions
    is_removed: bool = False


@dataclass(frozen=True, slots=True)
class GridView:
    key_title: str
    about: str
    columns: list[Column]
    rows: list[RowView]
    is_numbered: bool
    file: str  # the spreadsheet that holds it, if any


def grid_view(bench: Workbench, name: str) -> GridView | None:
    rules, grid, base = bench.rules, bench.grid(name), bench.grid(name, bench.base)
    if not (rules and grid):
        return None
    edited, table = bench.edited(name), rules.program.tables.get(name.partition(".")[2])
    why = " ".join(one.message for one in bench.problems.get(name, [])[:2])
    waiting = edited.mistakes or {(edit.line, edit.column): why for edit in bench.edits if edit.grid == name}
    chances = dict(zip(grid.by_key, row_chances(table) or (), strict=False)) if table else {}
    rows = {line.id: _row(rules, grid, base, line) for line in edited.lines}
    kept = Grid(name, grid.form, grid.columns, edited.lines, grid.is_numbered)
    for line in [*grid.lines, *(base.lines if base else ())] if bench.edits or base is not grid else ():
        if line.id not in rows and not kept.sharing(line.key):
            rows[line.id] = _row(rules, grid, None, line)
            rows[line.id].is_removed = True
    # A roster's columns keep the base's order, so that none moves when it is first given a value.
    order = [*base.columns, *grid.columns] if base and grid.form == "sheet" else grid.columns
    columns = [
        _column(rules, grid, one, grid.columns[one]) for one in dict.fromkeys(order) if one in grid.columns
    ]
    if can_inflict(rules.program, grid):
        columns.append(
            Column(INFLICTS, INFLICTS, "What the row does to whoever it falls on.", [], False, True)
        )
    for truth, row in product((one.name for one in columns if "yes" in one.options), rows.values()):
        if row.usual.get(truth) in ("true", "false"):
            row.usual[truth] = "yes" if row.usual[truth] == "true" else "no"
    for id, chance in chances.items():
        if id in rows and not rows[id].is_removed:
            rows[id].chance, rows[id].can_come_up = percent(chance), chance > 0
    for (id, column), message in waiting.items():
        if id in rows:
            rows[id].mistakes[column] = message
    in_order = (
        sorted(rows.values(), key=lambda row: spans_of(row.texts[KEY]))
        if len(rows) > len(edited.lines)
        else rows.values()
    )
    own = rules.source.layers[-1].document["tables"][table.name]["file"].text if table else ""
    return GridView(
        str(table.roll) if table and table.roll is not None else "range" if grid.is_numbered else "name",
        _about(rules, table) if table else "",
        columns,
        list(in_order),
        grid.is_numbered,
        own,
    )


def _column(rules: Ruleset, grid: Grid, name: str, column: Field) -> Column:
    kind = column.type
    is_closed = kind.kind in ("row", "bool", "table") or (
        kind.words and (grid.form != "value" or "type" in grid.settings)
    )
    options = list(rules.usual_values(column)) if is_closed else []
    if kind.kind == "bool":
        is_formal = any(line.cell(name).text in ("true", "false") for line in grid.lines)
        options = ["true", "false"] if is_formal else ["yes", "no"]
    options = list(rules.program.roster) if name == "like" and grid.form == "sheet" else options
    blank = [""] * (not column.required and grid.form in ("columns", "sheet"))
    about = column.about or ("" if grid.name == "constants" or name == "like" else f"It takes {kind}.")
    return Column(
        name,
        column.name,
        "" if grid.settings["take"].text else about,
        blank + options if 0 < len(options) <= MOST_OPTIONS else [],
        kind.is_numeric,
        name == "when" and bool(grid.settings["take"].text),
    )


def _row(rules: Ruleset, grid: Grid, base: Grid | None, line: Line) -> RowView:
    row = RowView(line.id, {KEY: line.key} | {name: cell_text(node) for name, node in line.cells.items()})
    row.basis = (line.extras["basis"] if "basis" in line.extras else grid.settings["basis"]).text
    row.about = line.extras["about"].text.strip() if "about" in line.extras else ""
    row.steps = "\n".join(_sentences(worded(line.steps)))
    row.texts[INFLICTS] = cell_text(line.cell(INFLICTS))
    if take := grid.settings["take"].text:
        words = _tests_for(rules.program, grid.name.partition(".")[2])
        usual = "when the referee calls it" if take == "sum" else "otherwise"
        row.in_words["when"] = words.said(line.cell("when").text) if row.texts.get("when") else usual
        row.in_words["value"] = (signed if take == "sum" else said)(line.cell("value")) * bool(
            row.texts.get("value")
        )
    sheet = rules.program.roster.get(line.id) if grid.form == "sheet" else None
    for name, column in grid.columns.items():
        if (
            not row.texts.get(name)
            and (value := sheet.values.get(name, column.default) if sheet else column.default) is not None
        ):
            row.usual[name] = as_typed(value)
    if base and line is not base.by_key.get(line.id):
        old = _nearest(base, line)
        row.was = {KEY: old.key if old else ""} if not old or spans_of(old.key) != spans_of(line.key) else {}
        row.was |= {
            name: cell_text(old.cell(name))
            for name in (*grid.columns, INFLICTS)
            if old and not are_same(old.cell(name), line.cell(name))
        }
    return row


def _nearest(base: Grid, line: Line) -> Line | None:
    """The base's line that this one most likely was."""

    def likeness(old: Line) -> tuple[bool, float]:
        shared = (common(one, other) for one in base.spans(old) for other in base.spans(line))
        return old.holds_the_same(line), max((span.high - span.low for span in shared), default=0)

    olds = base.sharing(line.key)
    return max(olds, key=likeness) if olds[1:] else next(iter(olds), None)


def _sentences(steps: list[Worded]) -> Iterator[str]:
    for step in steps:
        yield step.text
        yield from (f"    {text}" for text in _sentences(step.inner))


def _about(rules: Ruleset, table: Table) -> str:
    if not table.on:
        return table.about
    when = rules.source.document["tables"][table.name]["when"]
    does_damage = any(one.damage is not None and not one.heals for row in table.rows for one in row.inflicts)
    again = " A row's own damage has it rolled again." * (does_damage and "harmed" in table.on)
    test = tests(rules.program, {"self": COMBATANT}, self_is="the roller").said(when.text)
    return f"{table.about} Whoever {happening(table.on)} rolls on it{f', if {test}' if test else ''}.{again}".strip()


@lru_cache(maxsize=4)
def _tests_for(program: Program, table: str) -> Phrases:
    return tests(program, {one.name: one.type for one in program.tables[table].inputs})
