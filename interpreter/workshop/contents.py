"""The list at the side: everything in the ruleset, with search, and the menu that makes new things."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from nicegui import ui

from ..spelling import loose
from ..workbench.additions import add_tables
from ..workbench.condition_forms import condition_form
from ..workbench.creature_forms import new_creature_form, new_field_form, roster_import_form
from ..workbench.forms import Form, Subject
from ..workbench.outline import OutlineItem, outline, rows_with
from ..workbench.row_forms import new_modifier_form
from ..workbench.step_forms import new_action_form
from ..workbench.table_forms import table_form
from .forms import open_form
from .pane import Host, Pane, View, button, drop_down, file_picker, row

MOST_LISTED = 300
MOST_ROWS = 40
HEADINGS = {"constants": "Numbers", "roster": "Creatures"}
ARROWS = """e => {
    const all = [...e.currentTarget.querySelectorAll('button')], step = {ArrowDown: 1, ArrowUp: -1}[e.key];
    if (!step) return;
    e.preventDefault();
    all[all.indexOf(e.target) + step]?.focus();
}"""


class ContentsPane(Pane):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.items: list[OutlineItem] = []
        self.current = Subject("")
        bench = self.bench
        makers: dict[str, Callable[[], Form]] = {
            "Modifier": partial(new_modifier_form, bench),
            "Condition": partial(condition_form, bench),
            "Table": partial(table_form, bench),
            "Creature": partial(new_creature_form, bench),
            "Action": partial(new_action_form, bench),
            "Field on every sheet": partial(new_field_form, bench),
        }
        with self.box.classes("contents").props("aria-label=Contents"):
            importers = {
                "Table from a file": file_picker(self.add_tables),
                "Creatures from a file": file_picker(self.add_creatures),
            }
            with row().classes("heading"):
                self.search = ui.input(placeholder="Search", on_change=self.show).props(
                    "dense outlined clearable aria-label=Search"
                )
                with button("New", icon="add", is_main=True) as self.new, drop_down():
                    for words, make in makers.items():
                        ui.menu_item(words, partial(open_form, host, make)).props("dense")
                    for words, script in importers.items():
                        ui.menu_item(words).props("dense").on("click", js_handler=script)
            self.search.on("keydown.enter", self.open_first)
            self.view = View().classes("list").on("keydown", js_handler=ARROWS)
            self.legend = ui.label(
                "“Invented” marks numbers that are ours, since the game's author gave none."
            ).classes("about")

    def refresh(self) -> None:
        self.items = outline(self.bench)
        self.new.set_enabled(bool(self.bench.rules))
        self.legend.set_visibility(any(item.is_invented for item in self.items))
        self.show()

    def found(self) -> list[OutlineItem]:
        wanted = loose(self.search.value or "")
        return [item for item in self.items if wanted in loose(f"{item.name} {item.about}")]

    def show(self) -> None:
        sections = {name: list(items) for name, items in groupby(self.found(), key=lambda item: item.section)}
        rows = rows_with(self.bench, self.search.value or "")
        self.view.show(
            "contents",
            sections=sections,
            headings=HEADINGS,
            rows=rows[:MOST_ROWS],
            more_rows=len(rows[MOST_ROWS:]),
            most=MOST_LISTED,
            open=self.open,
            current=self.current,
        )

    def open_first(self) -> None:
        if found := self.found():
            self.open(found[0].section, found[0].name)
        elif rows := rows_with(self.bench, self.search.value or ""):
            self.open("tables", rows[0].table, rows[0].row)

    def open(self, section: str, name: str = "", row: str = "") -> None:
        self.host.open(Subject(section, "", name) if section == "constants" else Subject(section, name, row))

    async def add_tables(self, file: str, data: bytes) -> None:
        names: list[str] = []

        def work() -> None:
            names[:], self.shared.warnings = add_tables(self.bench, file, data)

        if await self.host.change(work):
            self.open("tables", names[0])

    async def add_creatures(self, file: str, data: bytes) -> None:
        await open_form(self.host, partial(roster_import_form, self.bench, file, data))
