"""A table, the constants or the roster, as a grid to edit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import events, ui

from ..spelling import spaced, titled
from ..text import printable
from ..workbench.edits import Edit
from ..workbench.grid_edits import pasted, set_cell
from ..workbench.grid_views import KEY, GridView, RowView, grid_view
from ..workbench.row_forms import row_form
from .contents import HEADINGS
from .forms import open_form
from .grid_options import column_options, row_data
from .grid_tools import GridTools
from .pane import Host, Pane, Problems, cures_for

HINT = "Type over a cell, or paste a block from a spreadsheet. Shift and a click selects a block to copy."
RANGES = " A range takes its numbers from its neighbours."
PASTED = """e => {
    const api = getElement(%d).api, cell = api.getFocusedCell();
    if (!cell || api.getEditingCells().length) return;
    e.preventDefault();
    emit(api.getDisplayedRowAtIndex(cell.rowIndex).data.id, cell.column.colId, e.clipboardData.getData('text/plain'));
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
        self.selected_column = ""
        self.sought: tuple[str, str | None] | None = None  # the row and the column to go to
        self.is_editing = False  # while a cell is open, the rows stay where they are
        with self.box:
            self.title = ui.label().classes("title").props("role=heading aria-level=2")
            self.about = ui.label().classes("about")
            self.tools = GridTools(self)
            self.holder = ui.element("div").classes("grid")
            self.row_steps = ui.label().classes("row-steps")
            self.problems = Problems()
            self.hint = ui.label().classes("about hint")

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
        title = self.table or HEADINGS.get(self.name, "")
        self.title.text = (
            printable(titled(title)) if view else "Choose something from the list, or make something new."
        )
        self.about.text = (
            printable(" ".join(filter(None, [view.about, view.file and f"It is kept in {view.file}."])))
            if view
            else ""
        )
        self.hint.text = HINT * bool(view) + RANGES * bool(view and view.is_numbered)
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
        self.show_steps()
        self.tools.offer()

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
                ":suppressKeyboardEvent": "p => isDeletingBlock(p.api, p.event)",
            },
            "readOnlyEdit": True,
            ":onCellEditRequest": "p => p.node.updateData({...p.data, [p.colDef.field]: p.newValue})",
            "rowHeight": 28,
            "headerHeight": 30,
            "stopEditingWhenCellsLoseFocus": True,
            "enterNavigatesVerticallyAfterEdit": True,
            "tooltipShowDelay": 300,
            "animateRows": False,
            "localeText": {"noRowsToShow": "No rows yet. Add one."},
            ":singleClickEdit": "matchMedia('(pointer: coarse)').matches",
            ":onCellMouseDown": "p => beginBlock(p)",
            ":onCellMouseOver": "p => dragBlock(p)",
            ":navigateToNextCell": "p => stepBlock(p)",
        }
        with self.holder:
            grid = self.grid = ui.aggrid(options, auto_size_columns=False) if columns else None
        if grid:
            grid.on("cellEditingStarted", self.begin_edit, js_handler=BEGUN)
            grid.on("cellEditRequest", self.take_cell, js_handler=ASKED)
            grid.on(
                "cellEditingStopped", self.end_edit, js_handler="() => { window.cellBegun = null; emit(); }"
            )
            grid.on("cellFocused", self.note_focus, js_handler="p => emit(p.rowIndex, p.colId)")
            grid.on("cellClicked", self.pick, js_handler="p => emit(p.data.id, p.colId)")
            grid.on("keydown.enter", lambda: self.pick_at(self.selected, self.selected_column))
            grid.on("paste", self.take_paste, js_handler=PASTED % grid.id)
            grid.on(
                "keydown", self.take_paste, js_handler=f"e => emptyBlock(getElement({grid.id}).api, e, emit)"
            )
            grid.on("copy", js_handler=f"e => copyBlock(getElement({grid.id}).api, e)")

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

    async def pick(self, event: events.GenericEventArguments) -> None:
        line, field = event.args
        await self.pick_at(line, self.column(field) or "")

    async def pick_at(self, line: str, column: str) -> None:
        """Opens the picker of a cell that has one."""
        if (
            self.view
            and any(one.has_picker and one.name == column for one in self.view.columns)
            and any(one.id == line and not one.is_removed for one in self.view.rows)
        ):
            await open_form(self.host, partial(row_form, self.bench, self.name, line, f"cell {column}"))

    def note_focus(self, event: events.GenericEventArguments) -> None:
        at, field = event.args
        self.selected = self.data[at]["id"] if at is not None and at < len(self.data) else ""
        self.selected_column = self.column(field or "") or ""
        self.show_steps()
        self.tools.offer()

    def show_steps(self) -> None:
        """In full, for the row that is selected."""
        line = self.line
        self.row_steps.text = (
            printable(f"{titled(line.id)} also does this:\n{line.steps}") if line and line.steps else ""
        )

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
        what = (
            ("its numbers" if self.view and self.view.is_numbered else "its name")
            if column == KEY
            else spaced(column)
        )
        words = f"{spaced(self.table or name)}, {line}: {what} from {was or 'nothing'} to {text or 'nothing'}"
        notes: list[str] = []
        await self.host.change(
            lambda: notes.extend(set_cell(self.bench, Edit(name, "set", line, column, text, was), words))
        )
        if notes:
            self.host.tell(" ".join(notes))

    async def take_paste(self, event: events.GenericEventArguments) -> None:
        line, field, text = event.args
        if self.view and (column := self.column(field)) is not None:
            await self.make(partial(pasted, self.bench, self.name, self.view, line, column, text), "a paste")

    async def make(self, edits: Callable[[], list[Edit]], words: str) -> None:
        words = f"{spaced(self.table or self.name)}: {words}"
        await self.host.change(lambda: self.bench.edit(edits(), words))
