"""The list at the side: everything in the ruleset, with search."""

from itertools import groupby

from nicegui import ui

from ..spelling import loose
from ..workbench.additions import add_tables
from ..workbench.outline import OutlineItem, outline
from .pane import Host, Pane, View, file_button

MOST_LISTED = 300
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
        self.current = ""
        with self.box.classes("contents").props("aria-label=Contents"):
            self.search = ui.input(placeholder="Search", on_change=self.show).props(
                "dense outlined clearable aria-label=Search"
            )
            self.search.on("keydown.enter", self.open_first)
            self.view = View().classes("list").on("keydown", js_handler=ARROWS)
            file_button("Import a table", "upload", self.add)

    def refresh(self) -> None:
        self.items = outline(self.bench)
        self.show()

    def found(self) -> list[OutlineItem]:
        wanted = loose(self.search.value or "")
        return [item for item in self.items if wanted in loose(f"{item.name} {item.about}")]

    def show(self) -> None:
        sections = {name: list(items) for name, items in groupby(self.found(), key=lambda item: item.section)}
        self.view.show("contents", sections=sections, most=MOST_LISTED, open=self.open, current=self.current)

    def open_first(self) -> None:
        if found := self.found():
            self.open(found[0])

    def open(self, item: OutlineItem) -> None:
        if item.section == "tables":
            self.host.open_grid(f"tables.{item.name}")
        elif item.section in ("constants", "roster"):
            self.host.open_grid(item.section, item.name)
        else:
            self.host.open_yaml(item.section, item.name)
        self.current = f"{item.section}.{item.name}"
        self.show()

    async def add(self, file: str, data: bytes) -> None:
        names: list[str] = []

        def work() -> None:
            names[:], self.shared.warnings = add_tables(self.bench, file, data)

        if await self.host.change(work):
            self.host.open_grid(f"tables.{names[0]}")
