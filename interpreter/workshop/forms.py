"""Drawing a workbench's form: in a dialog with a button, or in a pane that saves each change."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from ..errors import InputError, RulesError
from ..spelling import spaced
from ..text import printable
from ..workbench.condition_forms import condition_form
from ..workbench.forms import YES, Blank, Form, Saved, Values, is_needed
from ..workbench.mistakes import Doubt
from ..workbench.phrases import BLANK, Part, effects
from .pane import Host, button, choice, new_dialog, row, tell_error, text_field

# Parts of the checker's messages that help only someone who is writing YAML.
FOR_YAML = re.compile(r" If it is text, it needs quotes .*?\)\.| Choose from: .{80,}")
SEARCHED_FROM = 12  # options


def menu_of(label: str, options: dict[str, str], value: str, on_change: Callable[[], Any]) -> ui.select:
    """A long one narrows as one types."""
    worded, is_long = {key: printable(words) for key, words in options.items()}, len(options) >= SEARCHED_FROM
    made = choice(label, worded, value if value in worded else None, with_input=is_long, on_change=on_change)
    return made.props(remove="fill-input hide-selected")  # so that what is chosen can wrap


class PhrasePicker(ui.element):
    """A line for each phrase that is chosen, with its box if it has one."""

    def __init__(self, blank: Blank, on_change: Callable[[], Any]) -> None:
        super().__init__("fieldset")
        assert blank.phrases
        self.label, self.phrases, self.on_change = blank.label, blank.phrases, on_change
        self.lines: list[tuple[ui.select, ui.input]] = []
        with self.classes("picker"):
            ui.label(blank.label).classes("legend")
            self.holder = ui.element("div").classes("stack")
            with row() as self.tools:
                self.more = button("And…", lambda: self.add(Part("")), "add")
        self.value = blank.value

    @property
    def value(self) -> str:
        return self.phrases.text([Part(menu.value or "", box.value) for menu, box in self.lines])

    @value.setter
    def value(self, text: str) -> None:
        self.holder.clear()
        self.lines = []
        for part in self.phrases.parts(text) or [Part(self.phrases.begins_with)]:
            self.add(part)

    def add(self, part: Part) -> None:
        with self.holder, row().classes("phrase"):
            none = (
                {} if self.phrases.begins_with else {"": "nothing more" if self.lines else self.phrases.empty}
            )
            options = {**none, **self.phrases.words}
            menu = menu_of("", options, part.template, self.chosen)
            menu.props["aria-label"] = self.label
            box = text_field("", part.filling)
            box.props["aria-label"] = f"{self.label}: fill in"
            box.on("change", self.on_change)
        self.lines.append((menu, box))
        self.lay_out()

    def lay_out(self) -> None:
        for menu, box in self.lines:
            box.set_visibility(BLANK in (menu.value or ""))
            box.classes(**{"add" if menu.value == BLANK != self.phrases.begins_with else "remove": "wide"})
        self.more.set_visibility(bool(self.phrases.joint and self.lines[-1][0].value))

    def chosen(self) -> Any:
        """A phrase with an empty box is not whole yet, so it is no change."""
        self.lay_out()
        if empty := [box for _, box in self.lines if box.visible and not box.value]:
            empty[0].run_method("focus")
            return None
        return self.on_change()


class FormView(ui.element):
    def __init__(self, host: Host | None, form: Form, on_change: Callable[[], Any] = bool) -> None:
        super().__init__("div")
        self.host, self.form, self.on_change = host, form, on_change
        self.fields: dict[str, Any] = {}
        self.holders: dict[str, ui.element] = {}
        self.marks: dict[str, ui.label] = {}
        self.groups: dict[str, ui.expansion] = {}
        with self.classes("form"):
            for blank in sorted(form.blanks, key=lambda blank: bool(blank.group)):
                if blank.group and blank.group not in self.groups:
                    self.groups[blank.group] = ui.expansion(blank.group).props("dense").classes("whole")
                with self.groups.get(blank.group, self):
                    self.draw(blank)
            self.marks[""] = ui.label().classes("mark whole").props("role=alert")
        self.lay_out()

    def draw(self, blank: Blank) -> None:
        is_wide = blank.kind in ("long", "phrases", "tick") or blank.name in (
            "about",
            "say",
            "kind",
            "on",
            "question",
        )
        with ui.element("div").classes("blank" + " whole" * is_wide) as self.holders[blank.name]:
            field = self.fields[blank.name] = self.field_for(blank)
            if blank.phrases and blank.phrases.offers_new_condition and self.host:
                with field.tools:
                    button("New condition", partial(self.make_condition, field), "add")
            ui.label(printable(blank.about)).classes("about")
            self.marks[blank.name] = ui.label().classes("mark").props("role=alert")
        self.show_usual(blank)

    def field_for(self, blank: Blank) -> Any:
        label = printable(blank.label)
        match blank.kind:
            case "phrases":
                return PhrasePicker(blank, self.changed)
            case "tick":
                return ui.checkbox(label, value=bool(blank.value), on_change=self.changed).props("dense")
            case "menu":
                return menu_of(label, dict(blank.options), blank.value, self.changed).props("stack-label")
            case "long":
                field: Any = ui.textarea(label, value=blank.value).props("dense outlined autogrow")
            case _:
                field = text_field(label, blank.value, list(blank.options) or None)
        return field.props("stack-label").on("change", self.changed)

    def show_usual(self, blank: Blank) -> None:
        field = self.fields[blank.name]
        if blank.kind == "menu" and blank.usual and "" not in blank.options:
            field.set_options(
                {"": printable(f"({spaced(blank.usual)})"), **blank.options}, value=field.value or ""
            )
        elif blank.kind in ("text", "long"):
            field.props["placeholder"] = printable(blank.usual)
            field.update()

    async def make_condition(self, picker: PhrasePicker) -> None:
        assert self.host
        bench, before = self.host.shared.bench, picker.value
        if (saved := await fill_in(self.host, condition_form(bench))) and saved.subject:
            picker.phrases = effects(bench.program)
            picker.value = "; ".join(filter(None, [before, spaced(saved.subject.name)]))

    @property
    def values(self) -> dict[str, str]:
        return {
            name: YES * field.value if isinstance(field.value, bool) else field.value or ""
            for name, field in self.fields.items()
        }

    def put(self, values: Values) -> None:
        on_change, self.on_change, now = self.on_change, bool, self.values
        for name, text in values.items():
            if name in now and text != now[name]:
                self.fields[name].value = bool(text) if isinstance(self.fields[name], ui.checkbox) else text
        self.on_change = on_change
        self.lay_out()

    def changed(self) -> Any:
        if len(self.fields) < len(self.form.blanks):
            return None
        self.lay_out()
        return self.on_change()

    def lay_out(self) -> None:
        values = self.values
        for blank in self.form.blanks:
            self.holders[blank.name].set_visibility(is_needed(blank, values))

    def show_mistake(self, error: RulesError | None, usual: str = "") -> None:
        """At the blank that the mistake is in, or else at `usual`, or else below them all."""
        name = (self.form.blank_of(error) or usual) if error else None
        name = "" if name and not self.holders[name].visible else name
        cure = next((one.cure for one in self.form.blanks if one.name == name), "")
        told = (
            " ".join([*(FOR_YAML.sub("", one.message) for one in error.problems[:3]), cure]) if error else ""
        )
        for blank, mark in self.marks.items():
            mark.text = printable(told.strip()) if blank == name else ""
        for one in self.form.blanks:
            self.holders[one.name].classes(**{"add" if one.name == name else "remove": "mistaken"})
            if one.name == name and one.group:
                self.groups[one.group].value = True


async def submit(
    host: Host | None, view: FormView, *, is_sure: bool = False, usual: str = ""
) -> Saved | RulesError:
    outcome: list[Saved | RulesError] = []
    form, values = view.form, view.values

    def work() -> None:
        try:
            outcome.append(form.submit(values, is_sure=is_sure))
        except RulesError as error:
            outcome.append(error)

    await (host.change(work) if host else asyncio.to_thread(work))
    view.show_mistake(outcome[0] if isinstance(outcome[0], RulesError) else None, usual)
    if host and isinstance(outcome[0], Saved) and outcome[0].notes:
        host.tell(" ".join(outcome[0].notes))
    return outcome[0]


async def fill_in(host: Host | None, form: Form) -> Saved | None:
    """The dialog stays open, with all that was typed, until it is saved or cancelled."""

    async def save(*, is_sure: bool = False) -> None:
        if not main.enabled:
            return
        main.disable()
        outcome = await submit(host, view, is_sure=is_sure)
        main.enable()
        anyway.set_visibility(isinstance(outcome, Doubt))
        if isinstance(outcome, Saved):
            dialog.submit(outcome)

    with new_dialog().props("no-backdrop-dismiss") as dialog, ui.card().classes("ask"):
        ui.label(printable(form.title)).classes("title").props("role=heading aria-level=2")
        ui.label(printable(form.about)).classes("about")
        view = FormView(host, form)
        texts = [view.fields[blank.name] for blank in form.blanks if blank.kind == "text"]
        for field in texts:
            field.on("keydown.enter", lambda: save())
        if form.blanks and form.blanks[0].kind == "text":
            texts[0].props("autofocus")
        with row():
            main = button(form.verb, lambda: save(), is_main=True)
            anyway = button(f"{form.verb} anyway", lambda: save(is_sure=True))
            button("Cancel", lambda: dialog.submit(None))
        anyway.set_visibility(False)
    saved: Saved | None = await dialog
    dialog.delete()
    return saved


async def open_form(host: Host, make: Callable[[], Form]) -> None:
    """Fills in a form, and opens what it made."""
    try:
        form = await asyncio.to_thread(make)
    except RulesError as error:
        tell_error(error)
        return
    if (saved := await fill_in(host, form)) and saved.subject:
        host.open(saved.subject)


class SavingForm(ui.element):
    """Saves each change. One that can't be saved stays, marked, even through a restart."""

    def __init__(self, host: Host) -> None:
        super().__init__("div")
        self.host = host
        self.key = ""
        self.view: FormView | None = None
        self.saving = asyncio.Lock()

    def show(self, key: str, form: Form) -> None:
        def shape(form: Form) -> object:
            return [(one.name, one.options, one.phrases) for one in form.blanks]

        view, unsaved = self.view, self.host.shared.unsaved.get(key, {})
        if view and key == self.key and shape(view.form) == shape(form):
            old, view.form = view.form.values, form
            view.put(
                {
                    name: text
                    for name, text in form.values.items()
                    if text != old[name] and name not in unsaved
                }
            )
            for blank in form.blanks:
                view.show_usual(blank)
            return
        self.clear()
        with self:
            self.key, self.view = key, FormView(self.host, form, self.save)
            with row() as self.cures:
                self.anyway = button("Save anyway", lambda: self.save(is_sure=True))
                button("Discard what is not saved", self.discard)
        self.view.put(unsaved)
        self.anyway.set_visibility(False)
        self.cures.set_visibility(bool(unsaved))
        if unsaved:
            self.view.show_mistake(
                InputError("This is not saved yet."),
                next((name for name in unsaved if name in form.values), ""),
            )

    async def save(self, *, is_sure: bool = False) -> None:
        view, key = self.view, self.key
        async with self.saving:
            if not view:
                return
            changed = {
                name: text for name, text in view.values.items() if text.strip() != view.form.values[name]
            }
            outcome = await submit(self.host, view, is_sure=is_sure, usual=next(iter(changed), ""))
            self.host.shared.keep_unsaved(key, changed if isinstance(outcome, RulesError) else {})
            if view is self.view:
                self.anyway.set_visibility(isinstance(outcome, Doubt))
                self.cures.set_visibility(isinstance(outcome, RulesError))
            self.host.refresh()

    def discard(self) -> None:
        self.host.shared.keep_unsaved(self.key, {})
        self.view = None
        self.host.refresh()
