"""The ruleset's files in an editor. One's own are saved as one types, whenever they check."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path

from nicegui import events, ui

from ..errors import Place, Problem, RulesError
from ..text import printable
from .pane import Host, Pane, Problems, choice, cures_for, row

PAUSE = 0.5  # seconds without a key, before it is checked
# Text that the page loads must not be something that Ctrl-Z takes back.
ONLY_TYPING_IS_UNDONE = """
const CM = await import("nicegui-codemirror");
let view;
while (!(view = getHtmlElement(%d) && CM.EditorView.findFromDOM(getHtmlElement(%d))))
    await new Promise(done => setTimeout(done, 20));
const isTyped = change => change.annotation(CM.Transaction.userEvent);
view.dispatch({effects: CM.StateEffect.appendConfig.of(CM.EditorState.transactionExtender.of(
    change => isTyped(change) ? null : {annotations: CM.Transaction.addToHistory.of(false)}))});
"""


class YamlPane(Pane):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.file = self.bench.path
        self.began = ""  # the text that the editor last had in common with the workbench
        self.shown_file: Path | None = None
        self.is_saving = 0
        self.is_chosen = False  # whether the user asked for this file
        with self.box:
            with row():
                self.files = choice("File", {}, on_change=self.choose).classes("files")
                self.state = ui.label().classes("about")
            self.holder = ui.element("div").classes("editor-holder")
            self.is_dark = False
            self.new_editor("")
            self.problems = Problems()
            ui.timer(0, self.match_the_page, once=True)

    async def match_the_page(self) -> None:
        with suppress(TimeoutError):
            self.is_dark = await ui.run_javascript(
                "matchMedia('(prefers-color-scheme: dark)').matches", timeout=10
            )
            self.editor.theme = "githubDark" if self.is_dark else "githubLight"

    def new_editor(self, text: str) -> None:
        """Each file gets its own, so that nothing typed in one can be undone in another."""
        self.holder.clear()
        with self.holder:
            self.editor = ui.codemirror(
                text,
                language="YAML",
                theme="githubDark" if self.is_dark else "githubLight",
                indent="  ",
                line_wrapping=True,
                on_change=self.typed,
            ).classes("editor")
            self.editor.on_focus_change(self.on_focus)
        self.began = text
        self.editor.client.run_javascript(ONLY_TYPING_IS_UNDONE % (self.editor.id, self.editor.id))

    @property
    def is_typing(self) -> bool:
        return bool(self.editor.value != self.began)

    def open(self, place: Place) -> None:
        if self.is_typing:
            self.stop()
            self.bench.type(self.file, self.editor.value, self.began)
        self.file, self.is_chosen, self.began = Path(place.file), True, self.editor.value
        self.refresh()
        line = min(max(place.line, 1), self.began.count("\n") + 1)
        self.editor.decorations = [
            *self.editor.decorations,
            {"kind": "line", "line": line, "class": "sought"},
        ]
        ui.timer(0.3, partial(self.editor.reveal_line, line), once=True)  # once its tab is in sight

    def choose(self, event: events.ValueChangeEventArguments[str]) -> None:
        if event.value and event.value != str(self.file):
            self.open(Place(event.value))

    def refresh(self) -> None:
        bench, own = self.bench, self.bench.own_files()
        if own and self.file == bench.opened != bench.path and not self.is_chosen:
            self.file = bench.path
        files = {
            str(file): printable(self.name_of(file))
            for file in dict.fromkeys([*own, *bench.typed, self.file])
        }
        self.files.set_options(files, value=str(self.file))
        problems = [*bench.problems.get(str(self.file), [])]
        try:
            if self.shown_file != self.file:
                self.new_editor(bench.text(self.file))
                self.shown_file = self.file
            elif not (self.is_typing or self.is_saving):
                self.began = self.editor.value = bench.text(self.file)
        except RulesError as error:
            self.new_editor("")
            problems += error.problems
        is_own = self.file in own or self.file in bench.typed
        self.editor.set_enabled(is_own)
        self.state.text = (
            "Saved as you type, whenever it checks."
            if is_own
            else "This is the base's, and is never changed."
        )
        self.show_problems(problems)

    def name_of(self, file: Path) -> str:
        folder = self.bench.path.parent
        return (
            file.relative_to(folder).as_posix()
            if file.is_relative_to(folder)
            else f"{file.parent.name}/{file.name}"
        )

    def show_problems(self, problems: list[Problem]) -> None:
        bench, name = self.bench, str(self.file)
        cures = cures_for(self.host, name, "Discard my typing")
        self.problems.tell(self.host, "Not saved yet", problems, cures)
        warnings = bench.rules.warnings if bench.rules else []
        marks = [(one, "mistake") for one in problems or bench.broken] or [
            (one, "warning") for one in warnings
        ]
        lines = self.editor.value.split("\n")
        decorations = []
        for (message, place), kind in marks[:50]:
            if place and place.file == name and 0 < place.line <= len(lines):
                end = len("\n".join(lines[: place.line]))
                decorations += [
                    {"kind": "line", "line": place.line, "class": f"{kind}-line"},
                    {"kind": "widget", "position": end, "text": printable(message), "class": f"{kind}-note"},
                ]
        if not self.is_typing:
            self.editor.decorations = decorations

    def typed(self) -> None:
        if self.is_typing:
            self.work_on(self.save(PAUSE))

    def on_focus(self, event: events.CodeMirrorFocusChangeEventArguments) -> None:
        if self.is_typing and not event.focused:
            self.work_on(self.save(0))

    async def save(self, pause: float) -> None:
        await asyncio.sleep(pause)
        text, began, self.began, self.task = self.editor.value, self.began, self.editor.value, None
        self.is_saving += 1
        try:
            await self.host.change(partial(self.bench.type, self.file, text, began))
        finally:
            self.is_saving -= 1
        self.refresh()
