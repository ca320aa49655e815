"""A form for any action, made from its inputs."""

from typing import Any, cast

from nicegui import ui

from ..authoring.samples import OddsQuestion, sample_inputs
from ..ruleset import Ruleset
from ..spelling import spaced
from ..text import printable
from ..workbench.forms import picker
from ..workbench.odds_questions import sheet_changes
from ..workbench.outline import Nameable, inputs_of, nameable_modifiers
from ..workbench.phrases import BLANK
from .forms import PhrasePicker
from .pane import choice, row, text_field


class ActionForm:
    def __init__(self) -> None:
        self.rules: Ruleset | None = None
        self.shape: object = None
        self.fields: dict[str, Any] = {}
        self.defaults: dict[str, str] = {}
        self.action = choice("Action", [], on_change=lambda: self.build({})).classes("action-name")
        self.about = ui.label().classes("about")
        self.holder = row().classes("fields")
        self.modifiers, self.offered = ui.element("div"), list[Nameable]()
        self.ticks: dict[str, ui.checkbox] = {}
        self.changes = ui.element("div").classes("more")
        self.picker: PhrasePicker | None = None

    def offer(self, rules: Ruleset, first: OddsQuestion | None) -> None:
        self.rules, actions = rules, rules.program.actions
        names = [
            name for name, one in actions.items() if not one.internal or name == self.action.value
        ] or list(actions)
        chosen = (
            self.action.value
            if self.action.value in names
            else first.action
            if first and first.action in names
            else None
        )
        given = self.inputs() if self.shape else first.inputs if first else {}
        self.action.set_options(
            {name: printable(spaced(name)) for name in names}, value=chosen or next(iter(names), None)
        )
        self.build(given)

    def choose(self, name: str) -> None:
        self.action.set_options(
            {**cast("dict[str, str]", self.action.options), name: printable(spaced(name))}, value=name
        )

    def build(self, given: dict[str, str]) -> None:
        rules, name = self.rules, self.action.value
        inputs = inputs_of(rules, name) if rules and name else []
        if rules and name:
            self.offer_modifiers(nameable_modifiers(rules.program, name))
        if not rules or not name or ((name, inputs) == self.shape and given == self.inputs()):
            return
        self.shape, self.about.text = (name, inputs), printable(rules.action(name).about)
        given = sample_inputs(rules, rules.action(name)) | given
        self.holder.clear()
        self.fields, self.defaults = (
            {},
            {one.name: one.default or "false" * one.is_truth * (not one.is_required) for one in inputs},
        )
        changed = "\n".join(f"{key}={value}" for key, value in given.items() if "." in key)
        with self.changes.clear():
            self.picker = PhrasePicker(
                picker("", "For this try", sheet_changes(rules.program, name), changed), bool
            )
        self.changes.set_visibility(len(self.picker.phrases.words) > 1)
        with self.holder:
            for one in sorted(inputs, key=lambda one: (one.is_truth, not one.is_required)):
                label, value = printable(spaced(one.name)), given.get(one.name, one.default)
                field: Any
                if one.is_truth:
                    field = ui.checkbox(label, value=value in ("true", "yes")).props("dense")
                elif one.options:
                    options = {
                        word: printable(spaced(word)) for word in (*one.options, *filter(None, [value]))
                    }
                    field = choice(
                        label, options, value or None, with_input=True, clearable=not one.is_required
                    )
                else:
                    field = text_field(label, value)
                self.fields[one.name] = field.tooltip(printable(one.about)) if one.about else field

    def offer_modifiers(self, rows: list[Nameable]) -> None:
        def draw(some: list[Nameable]) -> None:
            with row().classes("fields"):
                for one in some:
                    words = printable(f"{spaced(one.name)} {one.adds}".strip())
                    self.ticks[one.name] = ui.checkbox(words, value=one.name in ticked).props("dense")

        if rows == self.offered:
            return
        ticked, self.ticks, self.offered = self.plus(), {}, rows
        with self.modifiers.clear():
            draw([one for one in rows if not one.has_when])
            if automatic := [one for one in rows if one.has_when]:
                with ui.expansion("Modifiers that count by themselves").props("dense"):
                    draw(automatic)

    def plus(self) -> tuple[str, ...]:
        return tuple(name for name, tick in self.ticks.items() if tick.value)

    def values(self) -> dict[str, str]:
        """The inputs that differ from their defaults."""
        texts = {
            name: str(field.value).lower() if isinstance(field.value, bool) else (field.value or "").strip()
            for name, field in self.fields.items()
        }
        return {name: text for name, text in texts.items() if text and text != self.defaults[name]}

    def inputs(self) -> dict[str, str]:
        lines = self.picker.value.splitlines() if self.picker else []
        pairs = (line.partition("=") for line in lines if BLANK not in line)
        given = self.values()
        for name, _, value in pairs:
            given[name] = (
                f"{given[name]}, {value}" if name.endswith(".conditions") and name in given else value
            )
        return given
