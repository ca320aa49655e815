"""An encounter: who fights whom, and bringing them into a world."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from ..documents.files import FileKind
from ..documents.nodes import Node
from ..engine.dice import SeededDice
from ..errors import InputError, Report, RulesError, mistake
from ..language.dice import Dice
from ..language.values import Value
from ..paths import data_folder, example, yaml_file
from ..spelling import find, offer
from .combatants import InputReader

WrittenEncounter: TypeAlias = "Encounter | Mapping[str, Any] | str | PathLike[str]"

ENCOUNTER = FileKind("encounter", ("sides", "format"), "Check the name, or give it 'format: 1' and 'sides'.")


@dataclass(frozen=True, slots=True)
class Encounter:
    name: str
    sides: Node
    inputs: Node
    ruleset: Node
    players: Node
    tactics: Node
    starts: bool = True  # in an example, it may be only a cast for some actions

    @classmethod
    def read(cls, written: WrittenEncounter) -> "Encounter":
        """From a file, or from a mapping with the same keys, which needs no `format`."""
        if isinstance(written, Encounter):
            return written
        from ..documents.reader import read_document
        from ..documents.schema import validate

        if isinstance(written, Mapping):
            try:
                return cls.of(validate(Node.of({"format": 1, **written}), "encounter"), "fight")
            except RulesError as error:
                raise InputError.of(error.problems) from None
        if not isinstance(written, str | PathLike):
            raise InputError("An encounter is a file's path, or a mapping with 'sides'.")
        path = encounter_file(written)
        if not (path.exists() or path.suffix):
            raise InputError(
                f"There is no encounter called '{written}', and no such file. {offer(path.name, example_encounters())}"
            )
        return cls.of(validate(read_document(path.absolute(), kind=ENCOUNTER), "encounter"), path.stem)

    @classmethod
    def of(cls, document: Node, usual_name: str = "") -> "Encounter":
        name = document["title"].text or document["name"].text or usual_name
        return cls(
            name,
            document["sides"],
            document["inputs"],
            document["ruleset"],
            document["players"],
            document["tactics"],
        )

    def preferring(self, tactics: Node) -> "Encounter":
        """With more tactics, which win over its own."""
        return replace(self, tactics=joined_tactics(self.tactics, tactics))

    def with_sides(self, sides: Mapping[str, Any], players: Sequence[str]) -> "Encounter":
        """They take the place of its own sides of the same names, and of its players."""
        typed = {find(key, self.sides.entries) or key: node for key, node in Node.of(sides).entries.items()}
        joined = self.sides.holding(self.sides.entries | typed)
        return replace(self, sides=joined, players=Node.of(list(players)) if players else self.players)

    def given(self, inputs: Node) -> "Encounter":
        """With more inputs: for the `start` action, or as `who.field` for those of that name or side."""
        typed = {find(key, self.inputs.entries) or key: node for key, node in inputs.entries.items()}
        return replace(self, inputs=self.inputs.holding(self.inputs.entries | typed))

    def deploy(self, input_reader: InputReader) -> dict[str, Value]:
        """Brings everyone in, and returns the inputs of the `start` action."""
        program, rest = input_reader.program, dict(input_reader.take_scene(self.inputs).entries)
        sides = {
            side: [self._changed(node, side, rest) for node in members.items]
            for side, members in self.sides.entries.items()
        }
        input_reader.players = [player.text for player in self.players.items]
        input_reader.world.begin_fight()
        report = Report()
        for node in (node for members in sides.values() for node in members):
            with report.attempt():
                input_reader.sheet(node)
        if all(problem.place for problem in report.errors):
            report.finish()
        names = {who.name: who for who in input_reader.add_sides(sides)}
        whom = [*names, *input_reader.world.sides, *(who.origin.name for who in names.values())]
        input_reader.add_tactics(self.tactics)
        for player in self.players.items:
            if not find(player.text, dict.fromkeys(whom)):
                raise player.error(
                    f"Nobody and no side here is called '{player}'. {offer(player.text, dict.fromkeys(whom))}"
                )
        for key in list(rest):
            name, _, field = key.partition(".")
            if field and (found := find(name, names)):
                input_reader.change(names[found], Node({field: rest.pop(key)}))
        if self.starts and program.fight and program.fight.start:
            return input_reader.inputs(
                program.actions[program.fight.start], self.inputs.holding(rest), copies=False
            )
        for key, node in rest.items():
            cure = f"To change a combatant, write NAME.FIELD, with one of: {', '.join(names)}."
            raise mistake(f"This fight has no 'start' action to take '{key}'. {cure}", node.where)
        return {}

    def _changed(self, member: Node, side: str, rest: dict[str, Node]) -> Node:
        names = [side, member.text or member["name"].text or member["like"].text]
        changes = {}
        for key, node in self.inputs.entries.items():
            name, _, field = key.partition(".")
            if field and find(name, dict.fromkeys(names)):
                changes[field] = node
                rest.pop(key, None)
        return member.holding((member.entries or {"like": member}) | changes) if changes else member


def encounter_file(written: str | PathLike[str]) -> Path:
    """A file of one's own wins over a shipped example of that name."""
    path = Path(written)
    is_own = path.exists() or (path.suffix and path.parent == Path())
    return path if is_own else yaml_file(path.parent, path.name) or example(str(written)) or path


def example_encounters() -> list[str]:
    files = sorted(data_folder("examples").glob("*.yaml"))
    return [file.stem for file in files if "\nsides:" in file.read_text(encoding="utf-8")]


def dice_for_extras(seed: int, number: int) -> Callable[[Dice], int]:
    """They are apart from the fight's own dice, which stay the same whatever the encounter rolls."""
    return SeededDice(f"{seed}/{number} extras").total


def joined_tactics(old: Node, new: Node) -> Node:
    joined = dict(old.entries)
    for key, own in new.entries.items():
        key = find(key, joined) or key
        joined[key] = own.holding(old[key].entries | own.entries)
    return old.holding(joined)
