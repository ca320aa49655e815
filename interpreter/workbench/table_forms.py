"""Forms for a table: a new one, its dice and its event, its columns, and one row."""

import re
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ..documents.editor import are_same
from ..documents.nodes import Node
from ..errors import InputError, RulesError
from ..language.dice import extremes
from ..language.printing import as_typed
from ..language.program import Program, Table
from ..language.ranges import Span, label, merged, overlaps, without
from ..language.scalars import read_dice
from ..language.types import COMBATANT
from ..loader.merge.rows import ROW_KEYS, TEXT_COLUMN
from ..spelling import find, spaced, titled
from .drafts import Draft
from .edits import KEY, Edit
from .forms import (
    Blank,
    Form,
    Saved,
    Subject,
    Values,
    as_text_node,
    field_blank,
    filled,
    menu,
    new_field,
    new_field_blanks,
    new_name,
    only_for,
    picker,
    with_entries,
)
from .grid_edits import new_line_id
from .grid_views import GridView, RowView, grid_view
from .grids import Grid, spans_of
from .mistakes import about_blank, blanks_of, wrong
from .phrases import amounts, effects, events, tests
from .references import refuse_if_used, rename
from .renamed import Renamed
from .workbench import Workbench

USUAL_DICE = ("1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "1d100", "2d6", "3d6")
MOST_BLANK_ROWS = 12
MOST_IN_SIGHT = 8  # of a row's cells; the rest are folded away
NUMBERED_LINE = re.compile(r"([0-9]+(?: ?[-–] ?[0-9]+|\+)?)[.:)]?\s+(.*)")
NO_MODIFIERS = "This game has no table of modifiers. Open its attack, and add a step that changes the total."


def table_form(bench: Workbench, name: str = "") -> Form:
    """With no name, for a new one."""
    program, written = bench.program, bench.document["tables"][name]
    table = program.tables.get(name)
    is_ranged = not table or table.keys.words is None
    can_roll_itself = is_ranged and (not table or table.columns is not None) and bool(program.fight)
    happenings = {"": "nothing: it is rolled by hand, or by a step"}
    happenings |= {event: f"someone {words}" for event, words in events(program).items()}
    when = picker(
        "when", "But only if", tests(program, {"self": COMBATANT}, self_is="the roller"), written["when"].text
    )
    blanks = [
        *[Blank("name", "Name", usual="such as fumbles")] * (not name),
        Blank("about", "What it is for", written["about"].text.strip(), "long" if name else "text"),
        *[
            Blank(
                "roll",
                "Its dice",
                written["roll"].text if name else "1d6",
                options={one: one for one in USUAL_DICE},
            )
        ]
        * is_ranged,
        *[
            Blank(
                "rows",
                "Its rows, one to a line",
                kind="long",
                usual="A wild swing\nThe weapon flies",
                about="They share the dice evenly, unless each begins with its numbers, as in 1-3.",
            )
        ]
        * (not name),
        *[
            menu("on", "It rolls itself when", happenings, written["on"].text),
            only_for(when, "on", *list(happenings)[1:]),
        ]
        * can_roll_itself,
    ]
    shown = {blank.name: blank.value for blank in blanks}

    def save(values: Values, is_sure: bool) -> Saved:
        new = name or new_name(
            values, [*bench.program.tables, *bench.program.constants, *bench.program.functions]
        )
        values = {**values, "when": values["when"] * bool(values["on"])} if "on" in values else values
        changed = {
            key: text
            for key, text in values.items()
            if key not in ("name", "rows") and (text != shown[key] or not name)
        }
        write = (
            partial(_change_table, bench, name, changed)
            if name
            else partial(_add_table, new, changed, values["rows"])
        )
        bench.rewrite(write, f"{'changing' if name else 'adding'} the table {spaced(new)}", is_sure=is_sure)
        return Saved(Subject("tables", new))

    return Form(titled(name) if name else "New table", blanks, save, verb="Save" if name else "Add it")


def _settings(changed: Values) -> dict[str, Node | None]:
    return {
        key: (as_text_node if key == "about" else Node)(text) if text else None
        for key, text in changed.items()
    }


def _ends(dice: str) -> tuple[int, int]:
    try:
        return extremes(read_dice(Node(dice)))
    except RulesError as error:
        raise about_blank(error, "roll") from None


def _add_table(name: str, settings: Values, written: str, draft: Draft) -> None:
    low, high = _ends(filled(settings, "roll", "its dice, such as 1d6"))
    lines = [line.strip() for line in written.splitlines() if line.strip()]
    numbered = [found for line in lines if (found := NUMBERED_LINE.fullmatch(line))]
    size = high - low + 1
    if lines and len(numbered) == len(lines):
        rows = [(found[1].replace("–", "-").replace(" ", ""), found[2]) for found in numbered]
    else:
        lines = lines or [""] * (size if size <= MOST_BLANK_ROWS else 10)
        if len(lines) > size:
            raise wrong(
                "roll",
                f"{settings['roll']} has {size} results, and there are {len(lines)} rows. Use larger dice.",
            )
        edges = [low + -(-size * at // len(lines)) for at in range(len(lines) + 1)]
        rows = [
            (label([Span(start, stop - 1)]), line)
            for (start, stop), line in zip(pairwise(edges), lines, strict=True)
        ]
    spans = [spans_of(key) for key, _ in rows]
    if twice := overlaps(spans):
        raise wrong("rows", f"Two lines are for {next(iter(twice))[0]}. Change one.")
    if missing := without([Span(low, high)], merged(span for own in spans for span in own)):
        raise wrong("rows", f"No line is for {label(missing)}. Add one, or widen another.")
    table = with_entries(Node({}), **_settings(settings))
    table = table if settings.get("on") else with_entries(table, **_to_be_run(draft.rules.program))
    draft.put(
        ["tables", name], with_entries(table, rows=Node({key: as_text_node(text) for key, text in rows}))
    )


def _to_be_run(program: Program) -> dict[str, Node | None]:
    """What a table needs, if a step is to roll on it for someone. One that rolls itself has these already."""
    target = Node.of({"target": "combatant"}) if program.sheet.by_name else None
    return {"inputs": target, "columns": Node(dict(TEXT_COLUMN.entries))}


def _change_table(bench: Workbench, name: str, changed: Values, draft: Draft) -> None:
    keys, written, grid = ["tables", name], bench.document["tables"][name], bench.grid(f"tables.{name}")
    assert grid
    base = bench.in_base(*keys)
    for key, node in _settings(changed).items():
        is_as_base = are_same(node or Node(""), base[key])
        draft.put([*keys, key], None if is_as_base else node or Node("null"))
    if changed.get("on") == "" and not base.value:
        for key, node in _to_be_run(bench.program).items():
            draft.put([*keys, key], draft.at(*keys, key) if key in draft.at(*keys) else node)
    if changed.get("roll") and written["gaps"].is_null and written["outside"].is_null:
        low, high = _ends(changed["roll"])
        lines = sorted(grid.lines, key=grid.spans)
        first, last = grid.spans(lines[0])[0], grid.spans(lines[-1])[-1]
        ends = [(lines[0], Span(low, first.low))] * (low < first.low) + [
            (lines[-1], Span(last.high, high))
        ] * (high > last.high)
        widened = {line.id: grid.spans(line) for line, _ in ends}
        for line, span in ends:
            widened[line.id] = merged([*widened[line.id], span])
        if widened:
            draft.set_lines(
                grid,
                [
                    replace(one, key=label(widened[one.id])) if one.id in widened else one
                    for one in grid.lines
                ],
            )


def remove_table(bench: Workbench, name: str) -> None:
    refuse_if_used(bench, "table", name)
    gone = Node("null") if name in bench.in_base("tables") else None
    bench.rewrite(
        lambda draft: draft.put(["tables", name], gone), f"removing the table {spaced(name)}", is_sure=True
    )


def has_own_columns(bench: Workbench, name: str) -> bool:
    """Whether columns can be added. The base's steps read a plain table's rows as values, so it can have none."""
    grid = bench.grid(f"tables.{name}")
    if not grid or grid.settings["take"].text:
        return False
    return grid.form == "columns" or (grid.form == "value" and name not in bench.in_base("tables"))


def new_column_form(bench: Workbench, table: str) -> Form:
    def write(values: Values, draft: Draft) -> None:
        keys, grid = ["tables", table, "columns"], bench.grid(f"tables.{table}")
        assert grid
        first = dict(draft.at(*keys).entries)
        if not (first or bench.in_base(*keys).value):
            kind = grid.columns["value"].type.kind if grid.form == "value" else ""
            first = {"text" if kind == "text" else "value": Node(kind)} if kind else dict(TEXT_COLUMN.entries)
        name = new_name(values, [*grid.columns, *first, *ROW_KEYS])
        draft.put(keys, draft.at(*keys).holding(first | {name: new_field(values)}))

    def save(values: Values, is_sure: bool) -> None:
        bench.rewrite(
            partial(write, values), f"adding the column {values['name']} to {spaced(table)}", is_sure=is_sure
        )

    return Form("New column", new_field_blanks(), save, verb="Add it")


def rename_column_form(bench: Workbench, table: str, column: str) -> Form:
    def save(values: Values, is_sure: bool) -> Saved:
        others = [one for one in bench.document["tables"][table]["columns"].entries if one != column]
        new = new_name(values, [*others, *ROW_KEYS])
        return Saved(
            None,
            rename(bench, Renamed("column", column, new, table), is_sure=is_sure) if new != column else (),
        )

    return Form(
        f"Rename the column {spaced(column)}", [Blank("name", "Name", spaced(column))], save, verb="Rename"
    )


def remove_column(bench: Workbench, table: str, column: str) -> None:
    def write(draft: Draft) -> None:
        keys, names = ["tables", table], list(bench.document["tables"][table]["columns"].entries)
        if not names[1:]:
            raise InputError("A table needs at least one column. Add another first.")
        for key, row in draft.at(*keys, "rows").entries.items():
            at = names.index(column)
            cells = {name: cell for name, cell in row.entries.items() if not find(name, [column])}
            left = (
                row.holding(cells) if row.is_mapping else row.holding([*row.items[:at], *row.items[at + 1 :]])
            )
            if not row.is_null and (row.is_mapping or at < len(row.items)):
                is_spent = not left.value and any(
                    one.key == key for one in bench.in_base(*keys, "rows").items
                )
                draft.put([*keys, "rows", key], None if is_spent else left)
        draft.put(
            [*keys, "columns", column], Node("null") if column in bench.in_base(*keys, "columns") else None
        )

    refuse_if_used(bench, "column", column, table)
    bench.rewrite(write, f"removing the column {spaced(column)} from {spaced(table)}", is_sure=True)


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
        try:
            bench.edit_now(
                edits, f"{title}: {'changing' if line else 'adding'} {spaced(new)}", is_sure=is_sure
            )
        except RulesError as error:
            raise about_blank(
                error, *(one for key in blanks_of(error) for one in (f"cell {key}", key))
            ) from None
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
