"""What has been changed, which examples now fail, and the files to take away."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from ..authoring.packing import pack
from ..book.contents import Contents
from ..book.handout import handout
from ..display.pages import book_page
from ..errors import RulesError
from ..ruleset import load
from ..workbench.outline import example_results
from .pane import Host, Pane, Problems, View, button, row, tell_error


class ChangesPane(Pane):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        with self.box:
            with row():
                button("The book", self.download_book, "menu_book").tooltip(
                    "The whole game as a page to print, with your changes marked"
                )
                button("One file to share", self.download_pack, "ios_share").tooltip(
                    "With its spreadsheets and your own bases folded in"
                )
            self.changes = View()
            self.warnings = Problems()
            self.problems = Problems()
            self.examples = View()

    def refresh(self) -> None:
        bench = self.bench
        has_changes = bench.rules and bench.is_house_rule and not bench.is_shipped
        self.changes.show(
            "changes",
            articles=handout(Contents(bench.rules)) if bench.rules and has_changes else [],
            is_house_rule=bench.is_house_rule,
            steps=[step.words for step in reversed(bench.done)],
            file="" if bench.is_shipped else bench.path.name,
        )
        self.warnings.tell(
            self.host, "Perhaps a slip", bench.rules.warnings if bench.rules else [], is_warning=True
        )
        self.work_on(self.test())

    async def test(self) -> None:
        self.examples.show("examples", groups=None, go_to=self.host.go_to)
        try:
            own, inherited = await asyncio.to_thread(example_results, self.bench)
        except RulesError as error:
            self.problems.tell(self.host, "The examples can't be run", error.problems)
            own, inherited = [], []
        else:
            self.problems.tell(self.host, "", [])
        groups = {"Its own examples": own, "The base's examples": inherited}
        self.examples.show("examples", groups=groups, go_to=self.host.go_to)

    async def download_book(self) -> None:
        await self.download("-book.html", lambda path: book_page(Contents(load(path))))

    async def download_pack(self) -> None:
        await self.download("-to-share.yaml", lambda path: pack(path).text)

    async def download(self, ending: str, make: Callable[[Path], str]) -> None:
        try:
            text = await asyncio.to_thread(make, self.bench.path)
        except RulesError as error:
            tell_error(error)
            return
        ui.download.content(text.encode(), f"{self.bench.stem}{ending}")
