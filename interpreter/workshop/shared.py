"""What the tabs on one ruleset share: its workbench, the pinned questions and the fight."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakSet

from ..authoring.samples import OddsQuestion, encounters_for
from ..documents.saving import save
from ..errors import InputError, Problem, RulesError
from ..inputs.files import Encounter
from ..lab.progress import Run
from ..paths import cache_file
from ..spelling import loose
from ..workbench.workbench import Workbench


@dataclass(eq=False)
class Shared:
    bench: Workbench
    pins: list[OddsQuestion] | None = None  # None until one is chosen for the user
    encounter: dict[str, Any] = field(default_factory=dict)  # with an encounter file's keys
    encounter_file: Path | None = None  # while it is just as that file has it
    warnings: list[Problem] = field(default_factory=list)  # of the latest import
    version: int = 0  # of the pins and the fight
    remembered: tuple[int, Path] | None = None
    runs: "WeakSet[Run[Any]]" = field(default_factory=WeakSet)

    @property
    def base_name(self) -> str:
        """In a chart, beside "yours"."""
        return "base" if self.bench.is_house_rule else "as opened"

    @property
    def playable(self) -> dict[str, Any]:
        """Without the sides that have nobody yet."""
        sides = {name: members for name, members in self.encounter.get("sides", {}).items() if members}
        if len(sides) < 2:
            raise InputError("A fight needs two sides with someone in each. Add some, under Fights.")
        names = {loose(name) for side, members in sides.items() for name in (side, *map(_name_of, members))}

        def is_here(name: str) -> bool:
            return loose(name) in names or re.sub("_[0-9]+$", "", loose(name)) in names

        # What is said of someone who has been taken out waits, in case they come back.
        return {
            "sides": sides,
            "inputs": {
                key: value
                for key, value in self.encounter.get("inputs", {}).items()
                if "." not in key or key.startswith("scene.") or is_here(key.partition(".")[0])
            },
            "tactics": {
                key: value
                for key, value in self.encounter.get("tactics", {}).items()
                if is_here(key) or (self.bench.rules and key in self.bench.rules.program.roster)
            },
        } | (
            {"players": players}
            if (players := list(filter(is_here, self.encounter.get("players", ()))))
            else {}
        )

    @property
    def fight(self) -> Path | dict[str, Any]:
        return self.encounter_file or self.playable

    def choose_a_fight(self) -> None:
        rules = self.bench.rules
        if self.encounter or not (rules and rules.program.fight):
            return
        for file in encounters_for(rules, self.bench.folder):
            with suppress(RulesError):
                rules.fight(file)
                self.take_encounter(file)
                return
        if roster := list(rules.program.roster):
            self.encounter = {"sides": {"us": [roster[0]], "them": [roster[1 % len(roster)]]}}

    def take_encounter(self, file: Path) -> None:
        read = Encounter.read(file)
        parts = {"inputs": read.inputs, "sides": read.sides, "players": read.players, "tactics": read.tactics}
        self.encounter, self.encounter_file = (
            {key: node.plain() for key, node in parts.items() if node.value},
            file,
        )
        self.version += 1

    def repin(self, pins: list[OddsQuestion]) -> None:
        self.pins = [pin for at, pin in enumerate(pins) if pin not in pins[:at]]
        self.version += 1

    @property
    def _memory(self) -> Path:
        return cache_file("desk", self.bench.folder / self.bench.stem)

    def remember(self) -> None:
        """So that the pins and the sides are the same after a restart."""
        if self.version and self.remembered != (now := (self.version, self.bench.path)):
            self.remembered, file = now, str(self.encounter_file or "")
            with suppress(RulesError):
                save(self._memory, json.dumps([self.pins, self.encounter, file]).encode(), replace=True)

    def recall(self) -> None:
        with suppress(OSError, ValueError, TypeError, RulesError):
            pins, encounter, file = json.loads(self._memory.read_bytes())
            self.pins = None if pins is None else [OddsQuestion(*pin) for pin in pins]
            if file:
                self.take_encounter(Path(file))
            else:
                self.encounter = encounter

    def cancel(self) -> None:
        for run in list(self.runs):
            run.cancel()


def _name_of(member: Any) -> str:
    return str(member.get("name") or member.get("like") if isinstance(member, dict) else member)


class OpenRulesets:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.all: list[Shared] = []

    def open(self, rules: str) -> int:
        """Returns the number in the ruleset's address. Tabs on one file share it."""
        bench = Workbench(rules, self.folder)
        for number, shared in enumerate(self.all):
            if shared.bench.path == bench.path:
                return number
        self.all.append(shared := Shared(bench))
        shared.recall()
        shared.choose_a_fight()
        return len(self.all) - 1

    def close(self) -> None:
        for shared in self.all:
            shared.cancel()
