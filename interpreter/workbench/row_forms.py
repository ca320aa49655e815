"""One row of a table as a form, and a new modifier."""

from dataclasses import replace

from ..errors import InputError
from ..language.printing import as_typed
from ..language.program import Program, Table
from ..spelling import spaced, titled
from .edits import KEY, Edit
from .forms import (
    Blank,
    Form,
    Saved,
    Subject,
    Values,
    field_blank,
    filled,
    menu,
    new_name,
    picker,
)
from .grid_edits import new_line_id
from .grid_views import GridView, RowView, grid_view
from .grids import Grid
from .mistakes import wrong
from .phrases import amounts, effects, tests
from .references import rename
from .renamed import Renamed
from .workbench import Workbench

MOST_IN_SIGHT = 8  # of a row's cells; the rest are folded away

NO_MODIFIERS = "This game has no table of modifiers. Open its attack, and add a step that changes the total."


def modifier_tables(program: Program) -> list[str]:
    names = [name for name, table in program.tables.items() if table.take == "sum"]
    return sorted(names, key=lambda name: name not in ("attack_modifiers", "damage_modifiers"))


def new_modifier_form(bench: Workbench) -> Form:
    """With a choice of table. The tests on offer are those of the first."""
    if not (tables := modifier_tables(bench.program)):
        raise InputError(NO_MODIFIERS)
    first = row_form(bench, f"tables.{tables[0]}")
    alike = [
        one for one in tables if {"attacker", "target"} <= bench.program.tables[one].inputs.by_name.keys()
    ]
    options = {one: spaced(one).removesuffix(" modifiers") for one in dict.fromkeys([tables[0], *alike])}

    def save(values: Values, is_sure: bool) -> Saved:
        own = {name: text for name, text in values.items() if name != "table"}
        return row_form(bench, f"tables.{values['table']}").submit(own, is_sure=is_sure)

    name, value, *rest = first.blanks
    return Form(
        "New modifier", [name, menu("table", "It is for", options), value, *rest], save, verb="Add it"
    )


def row_form(bench: Workbench, name: str, line: str = "", only: str = "") -> Form:
    """With no `line`, for a new row. With `only`, for one cell."""
    rules, view, grid = bench.rules, grid_view(bench, name), bench.grid(name)
    assert rules and view and grid
    row = next((one for one in view.rows if one.id == line), RowView("", {KEY: ""}))
    table = bench.program.tables.get(name.removeprefix("tables."))
    is_modifier = bool(table and table.take)
    key = Blank(
        "name",
        "Its numbers" if grid.is_numbered else "Name",
        row.texts[KEY],
        usual="such as 7, 15-19 or 25+" * grid.is_numbered,
    )
    cells = (
        _modifier_blanks(bench, table, row) if table and is_modifier else _cell_blanks(bench, grid, view, row)
    )
    blanks = [blank for blank in (key, *cells) if only in ("", blank.name)]

    def save(values: Values, is_sure: bool) -> Saved:
        id, edits = line or new_line_id(bench), []
        new = values.get("name", row.texts[KEY])
        if is_modifier and new != row.texts[KEY]:
            new = new_name(values, [one for one in grid.by_key if one != line])
        if not line:
            edits.append(
                Edit(
                    name,
                    "add",
                    id,
                    KEY,
                    filled({"name": new}, "name", "its numbers" if grid.is_numbered else "it a name"),
                    "",
                )
            )
        elif grid.is_numbered and new != row.texts[KEY]:
            edits.append(Edit(name, "set", id, KEY, new))
        for blank in blanks:
            column, text = blank.name.removeprefix("cell "), values[blank.name]
            is_required = column in grid.columns and (grid.columns[column].required or grid.form != "columns")
            if (
                blank is not key and is_required and not text and grid.columns[column].type.kind != "text"
            ) or (is_modifier and column == "value" and not text):
                raise wrong(blank.name, "Fill this in.")
            if blank is not key and (text != blank.value or (is_required and not line)):
                text = text.removeprefix("+") if is_modifier and column == "value" else text
                edits.append(Edit(name, "set", id, column, text))
        title = spaced(name.rpartition(".")[2])
        bench.edit_now(edits, f"{title}: {'changing' if line else 'adding'} {spaced(new)}", is_sure=is_sure)
        is_renamed = line and table and not grid.is_numbered and new != row.texts[KEY]
        notes = (
            rename(bench, Renamed("row", line, new, table.name), is_sure=is_sure)
            if is_renamed and table
            else ()
        )
        return Saved(Subject("tables", table.name, new) if table else Subject(name, "", new), notes)

    noun = f"modifier, in {spaced(table.name)}" if table and is_modifier else "row"
    return Form(
        titled(row.texts[KEY]) if line else f"New {noun}", blanks, save, verb="Save" if line else "Add it"
    )


def _modifier_blanks(bench: Workbench, table: Table, row: RowView) -> list[Blank]:
    names = {one.name: one.type for one in table.inputs}
    counts = tests(
        bench.program, names, "the referee calls it" if table.take == "sum" else "nothing above holds"
    )
    return [
        picker(
            "cell value",
            "It adds" if table.take == "sum" else "Value",
            amounts(bench.program, names),
            row.texts.get("value", ""),
        ),
        picker("cell when", "It counts when", counts, row.texts.get("when", "")),
        *[
            Blank(
                "cell kind",
                "Its kind",
                row.texts.get("kind", ""),
                about="Of one kind, only the best bonus and the worst penalty count.",
                group="More",
            )
        ]
        * (table.take == "sum"),
    ]


def _cell_blanks(bench: Workbench, grid: Grid, view: GridView, row: RowView) -> list[Blank]:
    assert bench.rules
    blanks = []
    for column in view.columns:
        name, text = f"cell {column.name}", row.texts.get(column.name, "")
        if column.name not in grid.columns:
            blanks.append(picker(name, "Whoever it falls on", effects(bench.program), text))
            continue
        one = grid.columns[column.name]
        blank = field_blank(
            bench.rules, name, one, text, "" if one.default is None else as_typed(one.default)
        )
        blank = blank if column.options else replace(blank, kind="text", options={})
        is_own = bench.is_house_rule and column.name not in bench.in_base(*grid.path[:-1], "columns")
        is_folded = len(view.columns) > MOST_IN_SIGHT and not (
            one.required or text or is_own or one.name == "text"
        )
        blanks.append(replace(blank, group="More") if is_folded and grid.form == "columns" else blank)
    return blanks
