"""Adding, renaming and removing a table's columns."""

from functools import partial

from ..documents.nodes import Node
from ..errors import InputError
from ..loader.merge.rows import ROW_KEYS, TEXT_COLUMN
from ..spelling import find, spaced
from .drafts import Draft
from .forms import (
    Blank,
    Form,
    Saved,
    Values,
    new_field,
    new_field_blanks,
    new_name,
)
from .references import refuse_if_used, rename
from .renamed import Renamed
from .workbench import Workbench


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
