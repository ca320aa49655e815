"""A table, the constants or the roster, as a grid to edit."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import events, ui

from ..errors import RulesError
from ..spelling import spaced, titled
from ..tables.files import export_table
from ..tables.rolling import roll_table
from ..text import printable
from ..workbench.edits import Edit
from ..workbench.grid_edits import imported, new_line_id, pasted, removal
from ..workbench.grid_views import KEY, GridView, RowView, grid_view
from .grid_options import column_options, row_data
from .pane import Host, Pane, Problems, asked, button, cures_for, file_button, row, tell_error

EXPORTS = {"csv": "CSV", "xlsx": "Excel", "md": "Markdown", "json": "Foundry VTT"}
PASTED = """e => {
    const api = getElement(%d).api, cell = api.getFocusedCell();
    if (!cell || api.getEditingCells().length) return;
    e.preventDefault();
    emit(api.getDisplayedRowAtIndex(cell.rowIndex).data.id, cell.column.colId, e.clipboardData.getData('text/plain'));
}"""
COPIED = """e => {
    const api = getElement(%d).api, cell = api.getFocusedCell();
    if (!cell || api.getEditingCells().length) return;
    e.preventDefault();
    e.clipboardData.setData('text/plain', api.getDisplayedRowAtIndex(cell.rowIndex).data[cell.column.colId] ?? '');
}"""

# An edit goes by the row's key and the text that it began from, since rows may move while a cell is open.
BEGUN = "p => { window.cellBegun = [p.data.id, p.colId, p.data[p.colId] ?? '']; emit(); }"
ASKED = "p => emit(...(window.cellBegun ?? [p.data.id, p.colId, p.oldValue ?? '']), p.newValue ?? '')"


class GridPane(Pane):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.name = ""
        self.view: GridView | None = None
        self.shape: object = None
        self.data: list[dict[str, Any]] = []
        self.grid: ui.aggrid | None = None
        self.selected = ""  # a row's id
        self.sought: tuple[str, str | None] | None = None  # the row and the column to go to
        self.is_editing = False  # while a cell is open, the rows stay where they are
        with self.box:
            self.title = ui.label().classes("title").props("role=heading aria-level=2")
            self.about = ui.label().classes("about")
            with row() as self.tools:
                button("Add row", self.add, "add")
                self.remove_button = button("Remove", self.remove, "delete_outline")
                self.revert_button = button("Revert", self.revert, "history")
                button("YAML", self.open_yaml, "code")
                self.roll_button = button("Roll", self.roll, "casino")
                with row() as self.in_and_out:
                    file_button("Import", "upload", self.take_file)
                    with button("Export", icon="download"), ui.menu():
                        for ending, title in EXPORTS.items():
                            ui.menu_item(title, partial(self.export, ending)).props("dense")
            self.holder = ui.element("div").classes("grid")
            self.problems = Problems()
            self.hint = ui.label(
                "Type over a cell, or paste a block from a spreadsheet. A range takes its numbers from its neighbours."
            ).classes("about")

    @property
    def table(self) -> str:
        return self.name.partition(".")[2]

    def open(self, name: str, line: str = "", column: str | None = KEY) -> None:
        """It is drawn at the next `refresh`. With no `column`, the row is only brought into sight."""
        self.name, self.sought, self.selected, self.is_editing = (
            name,
            (line, column) if line else None,
            "",
            False,
        )

    def refresh(self) -> None:
        if self.is_editing:
            return
        sought, self.sought = self.sought, None
        view = self.view = grid_view(self.bench, self.name) if self.name else None
        self.title.text = (
            printable(titled(self.table or self.name)) if view else "Choose a table from the contents."
        )
        self.about.text = (
            printable(" ".join(filter(None, [view.about, view.file and f"It is kept in {view.file}."])))
            if view
            else ""
        )
        for part in (self.tools, self.hint):
            part.set_visibility(bool(view))
        self.in_and_out.set_visibility(bool(self.table))
        self.roll_button.set_visibility(bool(view and any(one.chance for one in view.rows)))
        cures = cures_for(self.host, self.name, "Discard")
        self.problems.tell(self.host, "Not saved yet", self.bench.problems.get(self.name, []), cures)
        data = [row_data(at, one, view) for at, one in enumerate(view.rows)] if view else []
        columns = column_options(view) if view else []
        shape = self.name, [(one["headerName"], one.get("context")) for one in columns]
        if shape != self.shape or not self.grid:
            self.build(columns, data)
            if sought and self.grid:
                self.grid.on("firstDataRendered", partial(self.go_to, *sought), [])
        else:
            self.update(data)
            if sought:
                self.go_to(*sought)
        self.shape, self.data = shape, data
        self.offer_tools()

    def offer_tools(self) -> None:
        line = self.line
        self.remove_button.set_enabled(bool(line and not line.is_removed))
        is_changed = line and (line.is_removed or line.mistakes or (line.was and line.was.get(KEY) != ""))
        self.revert_button.set_enabled(bool(is_changed))

    def build(self, columns: list[dict[str, Any]], data: list[dict[str, Any]]) -> None:
        self.holder.clear()
        options = {
            "columnDefs": columns,
            "rowData": data,
            ":getRowId": "p => p.data.at",
            "rowClassRules": {":removed": "p => p.data.isRemoved"},
            "defaultColDef": {
                "sortable": False,
                "suppressMovable": True,
                "cellDataType": False,
                "wrapHeaderText": True,
                "autoHeaderHeight": True,
            },
            "readOnlyEdit": True,
            ":onCellEditRequest": "p => p.node.updateData({...p.data, [p.colDef.field]: p.newValue})",
            "rowHeight": 28,
            "headerHeight": 30,
            "stopEditingWhenCellsLoseFocus": True,
            "enterNavigatesVerticallyAfterEdit": True,
            "tooltipShowDelay": 300,
            "animateRows": False,
        }
        with self.holder:
            grid = self.grid = ui.aggrid(options, auto_size_columns=False) if columns else None
        if grid:
            grid.on("cellEditingStarted", self.begin_edit, js_handler=BEGUN)
            grid.on("cellEditRequest", self.take_cell, js_handler=ASKED)
            grid.on(
                "cellEditingStopped", self.end_edit, js_handler="() => { window.cellBegun = null; emit(); }"
            )
            grid.on("cellFocused", self.note_focus, ["rowIndex"])
            grid.on("cellClicked", self.take_click, ["colId"])
            grid.on("paste", self.take_paste, js_handler=PASTED % grid.id)
            grid.on("copy", js_handler=COPIED % grid.id)

    def update(self, data: list[dict[str, Any]]) -> None:
        """Only the rows that differ are sent, so that the focus stays and a long table stays quick."""
        assert self.grid
        with self.grid.props.suspend_updates():
            self.grid.props["options"]["rowData"] = data
        changes = {
            "update": [new for new, old in zip(data, self.data, strict=False) if new != old],
            "add": data[len(self.data) :],
            "remove": self.data[len(data) :],
        }
        if any(changes.values()):
            self.grid.run_grid_method("applyTransaction", changes)
        if any(new["usual"] != old["usual"] for new, old in zip(data, self.data, strict=False)):
            self.grid.run_grid_method("refreshCells", {"force": True, "suppressFlash": True})

    def go_to(self, line: str, column: str | None) -> None:
        """A column that is not known leaves nothing selected, so that typing can't land in the wrong cell."""
        rows = self.view.rows if self.view else []
        at = next((at for at, one in enumerate(rows) if line in (one.id, one.texts[KEY])), None)
        if self.grid and at is not None:
            self.grid.run_grid_method("ensureIndexVisible", at, "middle")
            if column in self.columns:
                field = f"c{self.columns.index(column) or 1}"
                self.grid.run_grid_method("ensureColumnVisible", field)
                self.grid.run_grid_method("setFocusedCell", at, field)
            else:
                self.grid.run_grid_method("clearFocusedCell")

    def take_click(self, event: events.GenericEventArguments) -> None:
        if event.args["colId"] == "steps":
            self.open_yaml()

    def note_focus(self, event: events.GenericEventArguments) -> None:
        at = event.args.get("rowIndex")
        self.selected = self.data[at]["id"] if at is not None and at < len(self.data) else ""
        self.offer_tools()

    @property
    def columns(self) -> list[str]:
        return [KEY, *(one.name for one in self.view.columns)] if self.view else []

    def column(self, field: str) -> str | None:
        return self.columns[int(field[1:])] if field[1:].isdecimal() else None

    @property
    def line(self) -> RowView | None:
        return next((one for one in self.view.rows if one.id == self.selected), None) if self.view else None

    def begin_edit(self) -> None:
        self.is_editing = True

    def end_edit(self) -> None:
        self.is_editing = False
        if not self.host.is_changing:
            self.refresh()

    async def take_cell(self, event: events.GenericEventArguments) -> None:
        (line, field, was, text), name = event.args, self.name
        if (column := self.column(field)) is None or text == was:
            return
        self.data = [one | {field: text} if one["id"] == line else one for one in self.data]
        what = "its key" if column == KEY else spaced(column)
        words = f"{spaced(self.table or name)}, {line}: {what} from {was or 'nothing'} to {text or 'nothing'}"
        await self.host.change(lambda: self.bench.edit([Edit(name, "set", line, column, text, was)], words))

    async def take_paste(self, event: events.GenericEventArguments) -> None:
        line, field, text = event.args
        if self.view and (column := self.column(field)) is not None:
            await self.make(partial(pasted, self.bench, self.name, self.view, line, column, text), "a paste")

    async def take_file(self, file: str, data: bytes) -> None:
        def edits() -> list[Edit]:
            found, self.shared.warnings = imported(self.bench, self.name, file, data)
            return found

        await self.make(edits, f"importing {Path(file).name}")

    async def make(self, edits: Callable[[], list[Edit]], words: str) -> None:
        words = f"{spaced(self.table or self.name)}: {words}"
        await self.host.change(lambda: self.bench.edit(edits(), words))

    async def add(self) -> None:
        is_numbered, model = bool(self.view and self.view.is_numbered), self.line
        question = "Which numbers is the new row for?" if is_numbered else "What is the new row called?"
        question += f" It begins as a copy of {model.texts[KEY]}." if model else ""
        if key := await asked(printable(question), "Range" if is_numbered else "Name"):
            edit = Edit(self.name, "add", new_line_id(self.bench), KEY, key, model.id if model else None)
            await self.make(lambda: [edit], f"adding {key}")
            self.sought = key.strip(), KEY
            self.refresh()

    async def remove(self) -> None:
        if (line := self.line) and not line.is_removed:
            await self.make(partial(removal, self.bench, self.name, line), f"removing {line.id}")

    async def revert(self) -> None:
        if line := self.line:
            await self.make(lambda: [Edit(self.name, "revert", line.id)], f"reverting {line.id}")

    def open_yaml(self) -> None:
        key = self.line.id if self.line else ""
        self.host.open_yaml(*(("tables", self.table, key) if self.table else (self.name, key)))

    def roll(self) -> None:
        assert self.bench.rules
        try:
            rolled = roll_table(self.bench.rules, self.table)
        except RulesError as error:
            tell_error(error)
            return
        self.sought = rolled.label, KEY
        self.refresh()
        self.host.tell(f"{rolled.throw.total}: {'; '.join(rolled.told.values())}")

    def export(self, ending: str) -> None:
        try:
            exported = export_table(self.bench.rules, self.table, ending) if self.bench.rules else None
        except RulesError as error:
            tell_error(error)
            return
        if exported:
            ui.download.content(exported.data, f"{self.table}.{ending}")
            for remark in (*exported.warnings, *exported.notes):
                self.host.tell(remark)
