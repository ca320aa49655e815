"""A form for any action, made from its inputs."""

import re
from typing import Any

from nicegui import ui

from ..authoring.samples import OddsQuestion, sample_inputs
from ..ruleset import Ruleset
from ..spelling import spaced
from ..text import printable
from ..workbench.outline import inputs_of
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
        self.more = (
            text_field("Change a sheet, for this try")
            .props('placeholder="such as target.level=3"')
            .classes("more")
        )

    def offer(self, rules: Ruleset, first: OddsQuestion | None) -> None:
        self.rules, actions = rules, rules.program.actions
        names = [name for name, one in actions.items() if not one.internal] or list(actions)
        chosen = (
            self.action.value
            if self.action.value in names
            else first.action
            if first and first.action in names
            else None
        )
        given = self.values() if self.shape else first.inputs if first else {}
        self.action.set_options(
            {name: printable(spaced(name)) for name in names}, value=chosen or next(iter(names), None)
        )
        self.build(given)

    def build(self, given: dict[str, str]) -> None:
        rules, name = self.rules, self.action.value
        inputs = inputs_of(rules, name) if rules and name else []
        if not rules or not name or ((name, inputs) == self.shape and given == self.values()):
            return
        self.shape, self.about.text = (name, inputs), printable(rules.action(name).about)
        given = sample_inputs(rules, rules.action(name)) | given
        self.holder.clear()
        self.fields, self.defaults = (
            {},
            {one.name: one.default or "false" * one.is_truth * (not one.is_required) for one in inputs},
        )
        with self.holder:
            for one in sorted(inputs, key=lambda one: (one.is_truth, not one.is_required)):
                label, value = printable(spaced(one.name)), given.get(one.name, one.default)
                field: Any
                if one.is_truth:
                    field = ui.checkbox(label, value=value in ("true", "yes")).props("dense")
                elif one.options:
                    options = list(dict.fromkeys([*one.options, *filter(None, [value])]))
                    field = choice(
                        label, options, value or None, with_input=True, clearable=not one.is_required
                    )
                else:
                    field = text_field(label, value)
                self.fields[one.name] = field.tooltip(printable(one.about)) if one.about else field

    def values(self) -> dict[str, str]:
        """The inputs that differ from their defaults."""
        texts = {
            name: str(field.value).lower() if isinstance(field.value, bool) else (field.value or "").strip()
            for name, field in self.fields.items()
        }
        return {name: text for name, text in texts.items() if text and text != self.defaults[name]}

    def inputs(self) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in re.split(r"\s+(?=[\w.]+=)", self.more.value.strip()) if pair)
        return self.values() | {name: value for name, _, value in pairs}
