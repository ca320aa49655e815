"""What the parts of the page have in common."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from nicegui import background_tasks, events, ui

from .. import limits
from ..display.pages import render
from ..errors import Place, Problem, RulesError
from ..lab.progress import Answer, Run
from ..text import printable
from ..workbench.edits import KEY
from ..workbench.forms import Subject
from .shared import Shared

Result = TypeVar("Result")

TEMPLATES = Path(__file__).with_name("templates")
MOST_PROBLEMS = 8
# The wait lets a cell that is being typed in report first.
CLICKED = """e => {
    const to = e.target.closest("[data-to]");
    if (to) setTimeout(() => emit(Number(to.dataset.to)), 30);
}"""


class Host(Protocol):
    """The page, as its parts see it."""

    shared: Shared

    @property
    def is_changing(self) -> bool: ...

    async def change(self, work: Callable[[], object]) -> bool: ...

    def refresh(self) -> None: ...

    def tell(self, news: str) -> None: ...

    def go_to(self, place: Place, label: str = "") -> None: ...

    def open(self, subject: Subject, column: str | None = KEY) -> None: ...

    def try_action(self, name: str) -> None: ...

    def open_yaml(self, section: str, name: str, row: str = "") -> None: ...

    def open_tab(self, name: str) -> None: ...


class Pane:
    def __init__(self, host: Host) -> None:
        self.host, self.shared, self.bench = host, host.shared, host.shared.bench
        self.box = ui.element("section").classes("pane")
        self.task: asyncio.Task[None] | None = None

    def refresh(self) -> None:
        raise NotImplementedError

    def work_on(self, work: Awaitable[None]) -> None:
        """In the background, in place of what this part was working on."""
        self.stop()

        async def in_box() -> None:
            with self.box:
                await work

        self.task = background_tasks.create(in_box())
        self.task.add_done_callback(lambda _: getattr(work, "close", bool)())

    @property
    def is_working(self) -> bool:
        return bool(self.task and not self.task.done())

    def stop(self) -> None:
        if self.task:
            self.task.cancel()
            self.task = None

    async def answers(self, run: Run[Answer]) -> AsyncIterator[Answer]:
        """Each answer is worked out in a thread. The run is cancelled with the task that waits for it."""
        self.shared.runs.add(run)
        coming = iter(run)
        try:
            while (answer := await asyncio.to_thread(next, coming, None)) is not None:
                yield answer
        finally:
            run.cancel()


class View(ui.html):
    """Part of a page that is made from a template, which escapes all that it is given."""

    def __init__(self) -> None:
        super().__init__("", sanitize=False)
        self.targets: list[Callable[[], Any]] = []
        self.on("click", self._follow, js_handler=CLICKED)

    def show(self, template: str, **values: Any) -> None:
        """In the template, `to(action, *arguments)` gives the attribute that makes a button do that."""
        self.targets = []

        def to(action: Callable[..., Any], *arguments: Any) -> int:
            self.targets.append(lambda: action(*arguments))
            return len(self.targets) - 1

        self.content = render(TEMPLATES, f"{template}.html.jinja", to=to, **values)

    def _follow(self, event: events.GenericEventArguments) -> Any:
        return self.targets[event.args]() if 0 <= event.args < len(self.targets) else None


class Problems(View):
    def tell(
        self,
        host: Host,
        heading: str,
        problems: Iterable[Problem],
        cures: Mapping[str, Callable[[], Any]] | None = None,
        *,
        is_warning: bool = False,
    ) -> None:
        problems = list(problems)
        self.set_visibility(bool(problems))
        shown = [
            (one.message, one.place, one.place and _short(one.place)) for one in problems[:MOST_PROBLEMS]
        ]
        more = len(problems) - len(shown)
        self.show(
            "problems",
            heading=heading,
            problems=shown,
            more=more,
            go_to=host.go_to,
            cures=cures or {},
            is_warning=is_warning,
        )


def cures_for(host: Host, name: str, discard: str) -> dict[str, Callable[[], Any]]:
    """What can be done about a grid's edits, or a file's text, that are not saved."""
    bench = host.shared.bench
    if name in bench.clashes:
        settle = partial(bench.settle_clash, name)
        cures = {
            "Keep mine": partial(settle, keeps_mine=True),
            "Keep theirs": partial(settle, keeps_mine=False),
        }
    else:
        is_doubt = name in bench.doubts
        again = partial(bench.try_again, name, is_sure=is_doubt)
        cures = {"Save it anyway" if is_doubt else "Try again": again, discard: partial(bench.discard, name)}
    return {text: partial(host.change, cure) for text, cure in cures.items()}


def _short(place: Place) -> str:
    return Path(place.file).name + (f", line {place.line}" if place.line else "")


def button(
    text: str, on_click: Callable[..., Any] | None = None, icon: str | None = None, *, is_main: bool = False
) -> ui.button:
    made = ui.button(text, on_click=on_click, icon=icon, color=None)
    style = "main" if is_main else "plain" if icon else "outlined"
    return made.props("no-caps dense flat").classes(f"action {style}")


def text_field(label: str, value: str = "", options: list[str] | None = None) -> ui.input:
    return ui.input(label or None, value=value, autocomplete=options).props("dense outlined")


def choice(label: str, options: Any, value: Any = None, **more: Any) -> ui.select:
    return ui.select(options, label=label or None, value=value, **more).props("dense outlined options-dense")


def row() -> ui.element:
    return ui.element("div").classes("line")


def file_picker(take: Callable[[str, bytes], Awaitable[None]]) -> str:
    """Returns the script that opens the browser's choice of files."""

    async def uploaded(event: events.UploadEventArguments) -> None:
        name, data = event.file.name, await event.file.read()
        upload.reset()
        await take(name, data)

    def refuse() -> None:
        ui.notify("This passes the limit of 16 MB for a file. Split it into smaller files.", type="negative")

    upload = ui.upload(
        on_upload=uploaded, on_rejected=refuse, auto_upload=True, max_file_size=limits.FILE_BYTES
    ).classes("hidden")
    return f"() => getElement({upload.id}).$refs.qRef.pickFiles()"


def file_button(text: str, icon: str, take: Callable[[str, bytes], Awaitable[None]]) -> ui.button:
    return button(text, icon=icon).on("click", js_handler=file_picker(take))


async def asked(question: str, label: str, value: str = "") -> str | None:
    with new_dialog() as dialog, ui.card().classes("ask"):
        ui.label(question)
        answer = text_field(label, value).props("autofocus")
        answer.on("keydown.enter", lambda: dialog.submit(answer.value))
        with row():
            button("OK", lambda: dialog.submit(answer.value), is_main=True)
            button("Cancel", lambda: dialog.submit(None))
    given: str | None = await dialog
    dialog.delete()
    return given


def new_dialog() -> ui.dialog:
    """One that fades out, and then gives the focus back, would close a menu that has been opened meanwhile."""
    with ui.context.client.content:  # so that it outlives a redraw of the button that opened it
        return ui.dialog().props("no-refocus transition-duration=0")


def drop_down() -> ui.menu:
    """One that fades out, and then takes the focus back, would close a cell that is being typed in by then."""
    return ui.menu().props("no-refocus transition-duration=0")


def tell_error(error: RulesError) -> None:
    message = " ".join(problem.message for problem in error.problems[:3])
    ui.notify(printable(message), type="negative", multi_line=True, timeout=8_000, position="bottom-right")
