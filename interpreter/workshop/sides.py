"""Who fights: an encounter from a file, or sides picked from the roster."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import events, ui

from ..authoring.samples import encounters_for
from ..documents.saving import FileExists
from ..errors import InputError
from ..spelling import find, spaced, titled
from ..text import printable
from ..workbench.additions import save_encounter
from .pane import Host, agreed, asked, button, choice, row, tell_error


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
        self.box.clear()
        files = {str(file): printable(file.stem) for file in encounters_for(rules, self.bench.folder)}
        chosen = str(shared.encounter_file) if str(shared.encounter_file) in files else None
        with self.box:
            with row():
                choice("Encounter", files, chosen, on_change=self.choose).classes("files")
                button("Add a side", self.add_side, "add")
                button("Save as an encounter", self.save, "save")
            for side, members in shared.encounter.get("sides", {}).items():
                with row():
                    ui.label(printable(titled(side))).classes("side")
                    for at, member in enumerate(members):
                        chip = ui.chip(printable(_told(member)), removable=True, color=None).props("dense")
                        chip.on("remove", partial(self.take_out, side, at))
                    choice(
                        "Add",
                        list(rules.program.roster),
                        on_change=partial(self.put_in, side),
                        with_input=True,
                    ).classes("add")
            extras = [key for key in ("inputs", "tactics") if key in shared.encounter]
            ui.label(
                printable("; ".join(f"{key}: {_brief(shared.encounter[key])}" for key in extras))
            ).classes("about")

    async def choose(self, event: events.ValueChangeEventArguments[str]) -> None:
        await self.host.change(partial(self.shared.take_encounter, Path(event.value)))

    def change(self, sides: dict[str, list[Any]]) -> None:
        self.shared.encounter, self.shared.encounter_file = self.shared.encounter | {"sides": sides}, None
        self.shared.version += 1
        self.host.refresh()

    async def add_side(self) -> None:
        name = (await asked("What is the new side called?", "Name") or "").strip()
        sides = self.shared.encounter.get("sides", {})
        if name and find(name, sides):
            tell_error(InputError(f"There is a side called '{name}' already. Choose another name."))
        elif name:
            self.change({**sides, name: []})

    def put_in(self, side: str, event: events.ValueChangeEventArguments[str]) -> None:
        sides, name = self.shared.encounter["sides"], event.value
        members = [{"like": one} if isinstance(one, str) else one for one in sides[side]]
        alike = (
            at
            for at, one in enumerate(members)
            if one.get("like") == name and one.keys() <= {"like", "count"}
        )
        at = next(alike, None)
        if at is None or type(count := members[at].get("count", 1)) is not int:
            self.change(sides | {side: [*sides[side], name]})
        else:
            self.change(
                sides
                | {side: [*sides[side][:at], {"like": name, "count": count + 1}, *sides[side][at + 1 :]]}
            )

    def take_out(self, side: str, at: int) -> None:
        """One at a time."""
        sides = self.shared.encounter["sides"]
        member = sides[side][at]
        count = member.get("count") if isinstance(member, dict) else None
        left = [member | {"count": count - 1}] if type(count) is int and count > 1 else []
        self.change(sides | {side: [*sides[side][:at], *left, *sides[side][at + 1 :]]})

    async def save(self) -> None:
        def work(name: str, *, replace: bool) -> None:
            with suppress(FileExists):
                self.shared.take_encounter(
                    save_encounter(self.bench, name, self.shared.playable, replace=replace)
                )

        name, before = (
            await asked("The encounter is saved in this folder, for simulate and play too.", "Name"),
            self.shared.version,
        )
        if not (name and await self.host.change(partial(work, name, replace=False))):
            return
        if self.shared.version == before and await agreed(
            printable(f"There is an encounter '{name}' already."), "Replace it"
        ):
            await self.host.change(partial(work, name, replace=True))
        if self.shared.version != before and self.shared.encounter_file:
            self.host.tell(f"Saved as {self.shared.encounter_file.name}.")


def _told(member: Any) -> str:
    if not isinstance(member, dict):
        return spaced(str(member))
    count = member.get("count", 1)
    return spaced(str(member.get("name") or member.get("like") or "someone")) + (
        f" ×{count}" if count != 1 else ""
    )


def _brief(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{spaced(key)} {_brief(inner)}" for key, inner in value.items())
    return " or ".join(map(_brief, value)) if isinstance(value, list) else spaced(str(value))
