"""The buttons above a grid."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nicegui import ui

from ..errors import RulesError
from ..tables.files import export_table
from ..tables.rolling import roll_table
from ..workbench.column_forms import has_own_columns, new_column_form, remove_column, rename_column_form
from ..workbench.creature_forms import new_creature_form
from ..workbench.edits import KEY, Edit
from ..workbench.forms import Form, Subject
from ..workbench.grid_edits import imported, removal
from ..workbench.grid_views import RowView
from ..workbench.row_forms import row_form
from ..workbench.table_forms import remove_table, table_form
from .forms import open_form
from .pane import asked, button, drop_down, file_picker, tell_error

if TYPE_CHECKING:
    from .grid import GridPane

EXPORTS = {"csv": "CSV", "xlsx": "Excel", "md": "Markdown", "json": "Foundry VTT"}


class GridTools(ui.element):
    def __init__(self, pane: "GridPane") -> None:
        super().__init__("div")
        self.pane, self.host, self.bench = pane, pane.host, pane.bench
        self.dice: dict[str, str] = {}  # last thrown, for tables that have none of their own
        with self.classes("line"):
            button("Add row", self.add, "add")
            self.edit_button = button("Edit row", self.edit, "edit")
            self.remove_button = button("Remove", self.remove_row, "delete_outline")
            self.revert_button = button("Revert", self.revert, "history")
            self.roll_button = button("Roll", self.roll, "casino")
            with button("Columns", icon="view_column") as self.columns_button, drop_down():
                _item("Add a column", lambda: self.fill(new_column_form))
                self.column_items = [
                    _item("Rename this column", lambda: self.fill(rename_column_form, pane.selected_column)),
                    _item("Remove this column", lambda: self.do(remove_column, pane.selected_column)),
                ]
            importing = file_picker(self.take_file)
            with button("More", icon="more_horiz"), drop_down():
                self.table_items = [
                    _item("Its dice, event and text", lambda: self.fill(table_form)),
                    _item("Import rows from a file", bool).on("click", js_handler=importing),
                    *(
                        _item(f"Export as {title}", partial(self.export, ending))
                        for ending, title in EXPORTS.items()
                    ),
                    _item("Remove the table", lambda: self.do(remove_table)),
                ]
                _item("Show the YAML", self.open_yaml)

    def offer(self) -> None:
        pane, line = self.pane, self.pane.line
        self.set_visibility(bool(pane.view))
        for one in (self.edit_button, self.remove_button):
            one.set_enabled(bool(line and not line.is_removed))
        is_changed = line and (line.is_removed or line.mistakes or (line.was and line.was.get(KEY) != ""))
        self.revert_button.set_enabled(bool(is_changed))
        self.roll_button.set_visibility(bool(pane.view and pane.view.is_numbered))
        self.columns_button.set_visibility(
            bool(pane.view and pane.table) and has_own_columns(self.bench, pane.table)
        )
        is_column = (
            bool(pane.view) and pane.selected_column in self.bench.document["tables"][pane.table]["columns"]
        )
        for item in self.column_items:
            item.set_enabled(is_column)
        for item in self.table_items:
            item.set_visibility(bool(pane.table))

    async def fill(self, make: Callable[..., Form], *more: str) -> None:
        await open_form(self.host, partial(make, self.bench, self.pane.table, *more))

    async def do(self, work: Callable[..., None], *more: str) -> None:
        await self.host.change(partial(work, self.bench, self.pane.table, *more))

    async def add(self) -> None:
        name = self.pane.name
        await open_form(
            self.host,
            partial(new_creature_form, self.bench)
            if name == "roster"
            else partial(row_form, self.bench, name),
        )

    async def edit(self) -> None:
        name, line = self.pane.name, self.pane.selected
        if name == "roster" and line in self.bench.program.roster:
            self.host.open(Subject(name, line))
        else:
            await open_form(self.host, partial(row_form, self.bench, name, line))

    async def remove_row(self) -> None:
        def edits(line: RowView) -> list[Edit]:
            if self.pane.name == "roster":
                self.pane.shared.refuse_if_fighting(line.id)
            return removal(self.bench, self.pane.name, line)

        if (line := self.pane.line) and not line.is_removed:
            await self.pane.make(partial(edits, line), f"removing {line.id}")

    async def revert(self) -> None:
        if line := self.pane.line:
            await self.pane.make(lambda: [Edit(self.pane.name, "revert", line.id)], f"reverting {line.id}")

    async def take_file(self, file: str, data: bytes) -> None:
        def edits() -> list[Edit]:
            found, self.pane.shared.warnings = imported(self.bench, self.pane.name, file, data)
            return found

        await self.pane.make(edits, f"importing {Path(file).name}")

    def open_yaml(self) -> None:
        pane = self.pane
        self.host.open_yaml(
            *(("tables", pane.table, pane.selected) if pane.table else (pane.name, pane.selected))
        )

    async def roll(self) -> None:
        assert self.bench.rules
        name, dice = self.pane.table, None
        if self.bench.program.tables[name].roll is None:
            question = "The rules look this table up by a total. Give some dice, or a number."
            if not (dice := await asked(question, "Dice", self.dice.get(name, ""))):
                return
            self.dice[name] = dice
        try:
            rolled = roll_table(self.bench.rules, name, dice)
        except RulesError as error:
            tell_error(error)
            return
        self.host.open(Subject("tables", name, rolled.label))
        self.host.tell(f"{rolled.throw.total}: {'; '.join(filter(None, rolled.told.values()))}")

    def export(self, ending: str) -> None:
        assert self.bench.rules
        try:
            exported = export_table(self.bench.rules, self.pane.table, ending)
        except RulesError as error:
            tell_error(error)
            return
        ui.download.content(exported.data, f"{self.pane.table}.{ending}")
        for remark in (*exported.warnings, *exported.notes):
            self.host.tell(remark)


def _item(words: str, on_click: Callable[[], Any]) -> ui.menu_item:
    return ui.menu_item(words, lambda: on_click()).props("dense")
