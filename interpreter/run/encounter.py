"""Who fights whom, and setting them on the field."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import Report, mistake
from ..model.values import Value
from ..read.nodes import Node
from ..spelling import find
from .muster import Muster


@dataclass(frozen=True, slots=True)
class Encounter:
    name: str
    sides: Node
    inputs: Node
    ruleset: Node

    @classmethod
    def read(cls, path: Path) -> "Encounter":
        from ..read.documents import read_document
        from ..read.schema import validate

        document = validate(read_document(path.absolute()), "encounter")
        name = document["title"].text or document["name"].text or path.stem
        return cls(name, document["sides"], document["inputs"], document["ruleset"])

    def given(self, inputs: Node) -> "Encounter":
        """With more inputs: for the `start` action, or as `who.field` for those of that name or side."""
        typed = {find(key, self.inputs.entries) or key: node for key, node in inputs.entries.items()}
        return replace(self, inputs=self.inputs.holding(self.inputs.entries | typed))

    def deploy(self, muster: Muster) -> dict[str, Value]:
        """Brings everyone in, and returns the inputs of the `start` action."""
        program, rest = muster.program, dict(self.inputs.entries)
        sides = {
            side: [self._changed(node, side, rest) for node in members.items]
            for side, members in self.sides.entries.items()
        }
        report = Report()
        for node in (node for members in sides.values() for node in members):
            with report.attempt():
                muster.sheet(node)
        if all(problem.place for problem in report.errors):
            report.finish()
        names = {who.name: who for who in muster.add_sides(sides)}
        for key in list(rest):
            name, _, field = key.partition(".")
            if field and (found := find(name, names)):
                muster.change(names[found], Node({field: rest.pop(key)}))
        if program.fight and program.fight.start:
            return muster.inputs(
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
