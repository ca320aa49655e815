"""What the tabs on one ruleset share: its workbench, the pinned questions and the fight."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakSet

from ..authoring.samples import OddsQuestion, encounters_for
from ..documents.nodes import Node
from ..documents.saving import save
from ..errors import InputError, Problem, RulesError
from ..inputs.files import Encounter
from ..lab.progress import Run
from ..paths import cache_file
from ..spelling import spaced, titled
from ..workbench.encounters import Plain, playable
from ..workbench.forms import Subject
from ..workbench.renamed import Renamed
from ..workbench.workbench import Workbench


@dataclass(eq=False)
class Shared:
    bench: Workbench
    pins: list[OddsQuestion] | None = None  # None until one is chosen for the user
    encounter: dict[str, Any] = field(default_factory=dict)  # with an encounter file's keys
    encounter_file: Path | None = None  # while it is just as that file has it
    warnings: list[Problem] = field(default_factory=list)  # of the latest import
    place: tuple[str, Subject] | None = None  # the tab and the subject that were last open
    unsaved: dict[str, dict[str, str]] = field(
        default_factory=dict
    )  # by form, the blanks that could not be saved
    renames_followed: int = 0
    version: int = 0  # of the pins and the fight
    remembered: object = None
    runs: "WeakSet[Run[Any]]" = field(default_factory=WeakSet)

    @property
    def base_name(self) -> str:
        """In a chart, beside "yours"."""
        return "base" if self.bench.is_house_rule else "before"

    @property
    def playable(self) -> Plain:
        return playable(self.encounter, self.bench.program)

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
            self.encounter = {"sides": {"heroes": [roster[0]], "foes": [roster[1 % len(roster)]]}}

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

    def set_fight(self, encounter: Plain) -> None:
        self.encounter, self.encounter_file = encounter, None
        self.version += 1

    def refuse_if_fighting(self, creature: str) -> None:
        for side, members in self.encounter.get("sides", {}).items():
            if any(creature == (one if isinstance(one, str) else one.get("like")) for one in members):
                raise InputError(
                    f"{titled(creature)} is in the fight, with {spaced(side)}. Take it out first, under Fights."
                )

    def keep_unsaved(self, form: str, values: dict[str, str]) -> None:
        self.unsaved = {key: own for key, own in (self.unsaved | {form: values}).items() if own}

    def follow_renames(self) -> None:
        for renamed in self.bench.renames[self.renames_followed :]:

            def followed(data: Any, renamed: Renamed = renamed) -> Any:
                return renamed.followed(self.bench.program, Node.of(data, quoted=True)).plain()

            pins = [
                followed({"inputs": pin.inputs, "of": pin.of, "plus": pin.plus}) for pin in self.pins or ()
            ]
            self.repin(
                [
                    old._replace(**new | {"plus": tuple(new["plus"])})
                    for old, new in zip(self.pins or (), pins, strict=True)
                ]
            )
            encounter = followed(self.encounter)
            if encounter != self.encounter and not (
                self.encounter_file and self.bench.may_write(self.encounter_file)
            ):
                self.encounter_file = None
            self.encounter = encounter
            old, new = (".".join(one.home) for one in (renamed, renamed.reversed()))
            self.unsaved = {new if form == old else form: values for form, values in self.unsaved.items()}
        self.renames_followed = len(self.bench.renames)
        for form in list(self.unsaved) if self.bench.rules else ():
            section, _, name = form.partition(".")
            if name not in self.bench.document[section]:
                self.keep_unsaved(form, {})

    @property
    def _memory(self) -> Path:
        return cache_file("desk", self.bench.folder / self.bench.stem)

    def remember(self) -> None:
        """So that the place, the pins and the sides are the same after a restart."""
        kept = json.dumps(
            [self.pins, self.encounter, str(self.encounter_file or ""), self.place, self.unsaved]
        )
        if self.remembered != (now := (kept, self.bench.path)):
            self.remembered = now
            with suppress(RulesError):
                save(self._memory, kept.encode(), replace=True)

    def recall(self) -> None:
        with suppress(OSError, ValueError, TypeError, RulesError):
            pins, encounter, file, place, self.unsaved = json.loads(self._memory.read_bytes())
            self.pins = (
                None
                if pins is None
                else [OddsQuestion(*pin[:3])._replace(plus=tuple(pin[3])) for pin in pins]
            )
            self.place = place and (place[0], Subject(*place[1]))
            if file:
                self.take_encounter(Path(file))
            else:
                self.encounter = encounter

    def cancel(self) -> None:
        for run in list(self.runs):
            run.cancel()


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
