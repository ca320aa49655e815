"""Who fights: an encounter from a file, or sides picked from the roster, with their tactics."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import events, ui

from ..authoring.samples import encounters_for
from ..documents.saving import FileExists
from ..language.printing import for_people
from ..ruleset import Ruleset
from ..spelling import spaced, titled
from ..text import printable
from ..workbench.additions import save_encounter
from ..workbench.encounters import (
    Plain,
    count_of,
    name_of,
    side_form,
    tactics_form,
    tactics_in_words,
    with_one_fewer,
    with_one_more,
    without_side,
)
from ..workbench.forms import Blank, Form, Saved, Values
from ..workbench.mistakes import Doubt
from .forms import fill_in, open_form
from .pane import Host, button, choice, drop_down, row


class Sides:
    def __init__(self, host: Host) -> None:
        self.host, self.shared, self.bench = host, host.shared, host.shared.bench
        self.box = ui.element("div").classes("sides")
        self.shown: object = None

    def refresh(self) -> None:
        rules, shared = self.bench.rules, self.shared
        if not rules or self.shown == (state := (shared.version, list(rules.program.roster))):
            return
        self.shown = state
        files = {str(file): printable(file.stem) for file in encounters_for(rules, self.bench.folder)}
        chosen = str(shared.encounter_file) if str(shared.encounter_file) in files else None
        with self.box.clear():
            with row():
                choice("Encounter", files, chosen, on_change=self.choose).classes("files").set_visibility(
                    bool(files)
                )
                button("Add a side", partial(self.fill, side_form, ""), "add")
                button("Save as an encounter", self.save, "save")
            for side in shared.encounter.get("sides", {}):
                self.draw_side(rules, side)
            given = (
                f"{spaced(key.replace('.', ' '))}: {for_people(value)}"
                for key, value in shared.encounter.get("inputs", {}).items()
            )
            ui.label(printable("; ".join(given))).classes("about")

    def draw_side(self, rules: Ruleset, side: str) -> None:
        encounter = self.shared.encounter
        with row():
            with button(printable(titled(side)), icon="expand_more").classes("side"), drop_down():
                ui.menu_item("Tactics", partial(self.fill, partial(tactics_form, rules), side)).props("dense")
                ui.menu_item("Rename", partial(self.fill, side_form, side)).props("dense")
                ui.menu_item("Remove", partial(self.change, without_side, side)).props("dense")
            for at, member in enumerate(encounter["sides"][side]):
                words = spaced(name_of(member)) + f" ×{count_of(member)}" * (count_of(member) != 1)
                chip = ui.chip(printable(words), removable=True, color=None).props("dense")
                chip.on("remove", partial(self.change, with_one_fewer, side, at))
            roster = {name: printable(spaced(name)) for name in rules.program.roster}
            add = choice(
                "Add",
                roster,
                on_change=lambda event: self.change(with_one_more, side, event.value),
                with_input=True,
            )
            add.classes("add")
        if tactics := tactics_in_words(encounter, side):
            ui.label(printable(f"Tactics of {spaced(side)}: {'; '.join(tactics)}.")).classes("about")

    async def choose(self, event: events.ValueChangeEventArguments[str]) -> None:
        await self.host.change(partial(self.shared.take_encounter, Path(event.value)))

    def change(self, changed: Callable[..., Plain], *arguments: Any) -> None:
        self.shared.set_fight(changed(self.shared.encounter, *arguments))
        self.host.refresh()

    async def fill(self, make: Callable[..., Form], side: str) -> None:
        await open_form(self.host, partial(make, self.shared.encounter, side, self.shared.set_fight))

    async def save(self) -> None:
        def save(values: Values, is_sure: bool) -> Saved:
            try:
                file = save_encounter(self.bench, values["name"], self.shared.playable, replace=is_sure)
            except FileExists:
                raise Doubt(
                    f"There is an encounter '{values['name']}' already, which this would replace."
                ) from None
            self.shared.take_encounter(file)
            return Saved(notes=(f"Saved as {file.name}.",))

        about = "It is saved in this folder, for simulate and play too."
        await fill_in(self.host, Form("Save as an encounter", [Blank("name", "Name")], save, about))
