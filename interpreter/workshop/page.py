"""One browser tab on one ruleset: the contents, the tabs in the middle, and the odds beside them."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import events, ui

from ..errors import Place, Problem, RulesError
from ..paths import SUFFIXES
from ..spelling import spaced
from ..text import printable
from ..workbench.edits import KEY
from ..workbench.forms import Subject
from ..workbench.outline import house_rules_for, spot_at, subject_at, usual_table, written_at
from .cards import ActionCard, ConditionCard, CreatureCard
from .changes import ChangesPane
from .contents import ContentsPane
from .fights import FightsPane
from .grid import GridPane
from .odds import OddsPane
from .pane import Pane, Problems, button, tell_error
from .shared import OpenRulesets
from .start import go_to_rules
from .summary import SummaryPane
from .trying import TryPane
from .yaml_editor import YamlPane

LOOK_EVERY = 0.4  # seconds, for changes from another tab or another editor
MOST_OFFERED = 4


class Page:
    def __init__(self, open_rulesets: OpenRulesets, number: int) -> None:
        self.open_rulesets, self.shared, self.bench = (
            open_rulesets,
            open_rulesets.all[number],
            open_rulesets.all[number].bench,
        )
        self.seen: tuple[int, int] | None = None
        self.last_asked: object = None  # what the odds and the fights were last begun for
        self.changing = asyncio.Lock()
        self.was_shipped = self.bench.is_shipped
        with ui.element("div").classes("workshop") as self.frame:
            self.lay_out_header()
            self.contents = ContentsPane(self)
            middle = ui.element("div").classes("middle")
            with ui.element("aside"):
                button("Odds", lambda: self.frame.classes(toggle="weighing"), "bar_chart").classes("fold")
                self.odds = OddsPane(self)
                self.summary = SummaryPane(self, self.odds.is_settled)
        with middle:
            self.earlier = Problems()
            self.broken, self.waiting, self.warnings = Problems(), Problems(), Problems()
            self.grid, self.yaml = GridPane(self), YamlPane(self)
            self.fights = FightsPane(self, self.summary)
            self.trying = TryPane(self)
            self.cards = {
                "conditions": ConditionCard(self),
                "roster": CreatureCard(self),
                "actions": ActionCard(self),
            }
            self.panes: dict[str, Pane] = {
                "Rules": self.grid,
                "Try": self.trying,
                "Fights": self.fights,
                "Changes": ChangesPane(self),
                "YAML": self.yaml,
            }
        tab, self.subject = self.shared.place or ("Rules", Subject(""))
        if self.bench.edits:
            tab, self.subject = "Rules", Subject.of_grid(self.bench.edits[0].grid)
        self.renames_followed = len(self.bench.renames)
        self.tabs.value = "YAML" if self.bench.broken or self.bench.typed else tab
        self.yaml.file = next(iter(self.bench.typed), self.bench.path)
        self.refresh()
        ui.timer(LOOK_EVERY, self.look)
        ui.keyboard(self.on_key, repeating=False, ignore=["input", "select", "textarea"])
        ui.context.client.on_delete(self.stop)

    def lay_out_header(self) -> None:
        with ui.element("header"):
            button("", lambda: self.frame.classes(toggle="listing"), "menu").classes("opener").props(
                "aria-label=Contents"
            )
            ui.link("Rulewright", "/start").classes("brand")
            self.name = ui.label().classes("name")
            with ui.tabs(on_change=self.show_tab).props("dense no-caps") as self.tabs:
                for name in ("Rules", "Try", "Fights", "Changes", "YAML"):
                    ui.tab(name).on("click", lambda: self.frame.classes(remove="listing weighing"))
            self.state = ui.label().classes("state").props("role=status")
            self.undo = (
                button("", partial(self.step, "Undone", self.bench.undo), "undo")
                .props("aria-label=Undo")
                .tooltip("Undo")
            )
            self.redo = (
                button("", partial(self.step, "Redone", self.bench.redo), "redo")
                .props("aria-label=Redo")
                .tooltip("Redo")
            )

    @property
    def is_changing(self) -> bool:
        return self.changing.locked()

    async def change(self, work: Callable[[], object]) -> bool:
        """Off the page's thread, one at a time. Any odds or fights under way are stopped first."""
        if self.odds.is_working or self.summary.is_working:
            self.last_asked = None
        self.stop()
        async with self.changing:
            try:
                await asyncio.to_thread(work)
            except RulesError as error:
                with self.frame:
                    tell_error(error)
                return False
            finally:
                self.refresh()
        return True

    async def step(self, done: str, move: Callable[[], str]) -> None:
        """It says what it did, since that may be out of sight."""
        if move == self.bench.undo and self.shared.unsaved:
            self.shared.unsaved.popitem()
            for card in self.cards.values():
                card.forget()
            self.refresh()
            self.tell("Undone: the edit that was not saved.")
            return
        words: list[str] = []
        if await self.change(lambda: words.append(move())) and words[0]:
            self.tell(f"{done}: {words[0]}.")

    def tell(self, news: str) -> None:
        with self.frame:  # the button that led to it may be gone by now
            ui.notify(printable(news), multi_line=True, timeout=6_000)

    def stop(self) -> None:
        for pane in (self.odds, self.summary, self.fights, self.panes["Changes"]):
            pane.stop()

    async def look(self) -> None:
        if not self.changing.locked():
            await asyncio.to_thread(self.bench.refresh)
        if self.seen != (self.bench.version, self.shared.version) and not self.changing.locked():
            self.refresh()

    def refresh(self) -> None:
        bench, shared = self.bench, self.shared
        self.seen = bench.version, shared.version
        with self.frame:
            shared.follow_renames()
            shared.choose_a_fight()
            self.find_subject()
            if self.last_asked != (weighed := (bench.rules, shared.version)):
                self.last_asked = weighed
                self.odds.refresh()
                self.summary.refresh()
            self.fights.resume()
            self.show_state()
            self.contents.refresh()
            self.show_tab()

    def find_subject(self) -> None:
        """What was open may have been renamed or removed."""
        for renamed in self.bench.renames[self.renames_followed :]:
            if not renamed.table and self.subject[:2] == renamed.home:
                self.subject = self.subject._replace(name=renamed.new)
        self.renames_followed = len(self.bench.renames)
        section, name, _ = self.subject
        is_waiting = any(edit.grid == self.subject.grid for edit in self.bench.edits)
        if not (
            self.bench.rules and section and (not name or is_waiting or name in self.bench.document[section])
        ):
            self.subject = Subject.of_grid(usual_table(self.bench))
        if self.subject.grid and self.subject.grid != self.grid.name:
            self.grid.open(self.subject.grid)
        self.contents.current = self.subject

    def show_state(self) -> None:
        bench = self.bench
        name = printable(bench.rules.program.title or bench.rules.name if bench.rules else bench.path.stem)
        self.name.text, file = name.partition(":")[0], printable(bench.path.name)
        ui.page_title(f"{name} – Rulewright")
        has_unsaved = bench.edits or bench.typed or self.shared.unsaved
        if has_unsaved:
            self.state.text = "Not all is saved"
        elif bench.is_shipped:
            self.state.text = "Your first edit makes a house rule"
        else:
            self.state.text = f"Saved in {printable(bench.last_saved.name)}"
        self.state.classes(**{"add" if has_unsaved else "remove": "unsaved"})
        if self.was_shipped and not bench.is_shipped:
            self.was_shipped = False
            self.tell(f"The game itself is never changed. Your house rule is {file}, in this folder.")
        earlier = house_rules_for(bench)[:MOST_OFFERED] if bench.is_shipped else []
        self.earlier.tell(
            self,
            "",
            [Problem("This is the game as it ships. An edit here begins another house rule.")]
            if earlier
            else [],
            {f"Go on with {path.name}": partial(self.open_other, path) for path in earlier},
            is_warning=True,
        )
        self.undo.set_enabled(bench.can_undo or bool(self.shared.unsaved))
        self.redo.set_enabled(bench.can_redo)
        self.broken.tell(self, "The files have a mistake", bench.broken)
        self.warnings.tell(
            self,
            "From the import",
            [one._replace(place=None, message=_with_line(one)) for one in self.shared.warnings],
            {"OK": self.forget_warnings},
            is_warning=True,
        )

    async def open_other(self, path: Path) -> None:
        await go_to_rules(self.open_rulesets, str(path))

    def forget_warnings(self) -> None:
        self.shared.warnings = []
        self.show_state()

    def show_tab(self) -> None:
        if self.seen is None:
            return
        shown = self.panes[self.tabs.value]
        if shown is self.grid and not self.subject.grid and self.subject.section in self.cards:
            shown = card = self.cards[self.subject.section]
            card.name = self.subject.name
        for pane in (*self.panes.values(), *self.cards.values()):
            pane.box.set_visibility(pane is shown)
        shown.refresh()
        self.shared.place = self.tabs.value, self.subject
        self.shared.remember()
        here = {
            "Rules": self.subject.grid or f"{self.subject.section}.{self.subject.name}",
            "YAML": str(self.yaml.file),
        }.get(self.tabs.value)
        others = [
            name
            for name in dict.fromkeys(
                [*(edit.grid for edit in self.bench.edits), *map(str, self.bench.typed), *self.shared.unsaved]
            )
            if name != here
        ]
        titles = (
            Path(name).name if Path(name) in self.bench.typed else spaced(name.rpartition(".")[2])
            for name in others
        )
        told = [Problem(f"There are edits to {title} that are not saved.") for title in titles]
        self.waiting.tell(
            self, "", told, {"Show": partial(self.show_waiting, "".join(others[:1]))}, is_warning=True
        )

    def show_waiting(self, name: str) -> None:
        if Path(name) in self.bench.typed:
            self.go_to(Place(name))
        else:
            self.open(Subject.of_grid(name))

    def open_tab(self, name: str) -> None:
        self.frame.classes(remove="listing weighing")
        if self.tabs.value == name:
            self.show_tab()
        self.tabs.value = name

    def open(self, subject: Subject, column: str | None = KEY) -> None:
        self.subject = subject
        if subject.grid:
            self.grid.open(subject.grid, subject.row, column)
        with self.frame:
            self.find_subject()
            self.contents.show()
            self.open_tab("Rules")

    def try_action(self, name: str) -> None:
        self.open_tab("Try")
        self.trying.form.choose(name)

    def open_yaml(self, section: str, name: str, row: str = "") -> None:
        place = written_at(self.bench, section, name, row)
        if place and Path(place.file).suffix in SUFFIXES:
            self.open_tab("YAML")
            self.yaml.open(place)
        elif place:
            self.tell(f"This is kept in {Path(place.file).name}, which is not YAML. Edit it in its grid.")

    def go_to(self, place: Place, label: str = "") -> None:
        if not (self.bench.broken or self.bench.typed) and (spot := spot_at(self.bench, place, label)):
            self.open(Subject.of_grid(spot.grid, spot.line), spot.column)
        elif not (self.bench.broken or self.bench.typed) and (subject := subject_at(self.bench, place)):
            self.open(subject)
        elif Path(place.file).suffix in SUFFIXES and Path(place.file).is_file():
            self.open_tab("YAML")
            self.yaml.open(place)

    async def on_key(self, event: events.KeyEventArguments) -> None:
        is_command = event.modifiers.ctrl or event.modifiers.meta
        if (
            event.action.keydown
            and is_command
            and self.tabs.value != "YAML"
            and event.key.name.lower() in ("z", "y")
        ):
            is_redo = event.modifiers.shift or event.key.name.lower() == "y"
            await (self.step("Redone", self.bench.redo) if is_redo else self.step("Undone", self.bench.undo))


def _with_line(problem: Problem) -> str:
    return (
        f"Line {problem.place.line}: {problem.message}"
        if problem.place and problem.place.line
        else problem.message
    )
