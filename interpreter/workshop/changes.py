"""What has been changed, which examples now fail, and the files to take away."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from ..authoring.packing import pack
from ..book.contents import Contents
from ..book.differences import change_text
from ..display.pages import book_page
from ..errors import RulesError
from ..ruleset import load
from ..spelling import spaced
from ..workbench.outline import example_results, own_changes
from .pane import Host, Pane, Problems, View, button, row, tell_error

LONGEST_SHOWN = 60  # lines of a house rule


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
        changes = [
            (_subject(change.path), change_text(change), change.place) for change in own_changes(bench)
        ]
        text = (
            bench.text(bench.path)
            if bench.is_house_rule and not bench.is_shipped and bench.path.is_file()
            else ""
        )
        self.changes.show(
            "changes",
            changes=changes,
            is_house_rule=bench.is_house_rule,
            steps=[step.words for step in reversed(bench.done)],
            file=bench.path.name,
            text=text if text.count("\n") <= LONGEST_SHOWN else "",
            go_to=self.host.go_to,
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
        await self.download("html", lambda path: book_page(Contents(load(path))))

    async def download_pack(self) -> None:
        await self.download("yaml", lambda path: pack(path).text)

    async def download(self, ending: str, make: Callable[[Path], str]) -> None:
        try:
            text = await asyncio.to_thread(make, self.bench.path)
        except RulesError as error:
            tell_error(error)
            return
        ui.download.content(text.encode(), f"{self.bench.stem}.{ending}")


def _subject(path: str) -> str:
    section, _, rest = path.partition(".")
    return spaced(rest.replace(".rows.", ", ").replace(".", ", ")) or section
