"""A checked program with its compilers and its campaign's characters. `Ruleset` adds the public methods."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from .documents.nodes import Node
from .engine.compiler.functions import Compiler
from .errors import Problem, in_order
from .language.program import Field, Program, Routine, Sheet
from .loader.check.fit import are_alike
from .loader.merge.origins import Origins
from .spelling import find, offer


class LoadedRules:
    def __init__(
        self,
        program: Program,
        path: Path,
        characters: Mapping[str, Sheet] | None = None,
        *,
        origins: Origins | None = None,
        sheet_files: bool = False,
    ) -> None:
        self.program = program
        self.path = path
        self.characters = characters or {}
        self.origins = origins or Origins()
        self.sheet_files = sheet_files  # whether text given for a combatant may name a file

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def warnings(self) -> list[Problem]:
        return in_order(self.program.warnings)

    @cached_property
    def compiler(self) -> Compiler:
        return Compiler(self.program)

    @cached_property
    def explaining_compiler(self) -> Compiler:
        return Compiler(self.program, explains=True)

    def action(self, name: str | Node) -> Routine:
        written, actions = Node.of(name, quoted=True), self.program.actions
        if found := find(written.text, actions):
            return actions[found]
        listed = [action.name for action in actions.values() if not action.internal]
        raise written.error(
            f"{self.name} has no action '{written}'. {offer(written.text, listed or actions)}"
        )

    def usual_values(self, field: Field) -> Iterable[str]:
        """What an input can be, where that can be listed."""
        kind, program = field.type.innermost, self.program
        if kind.kind == "row":
            return program.tables[kind.name].keys.labels
        known = {
            "combatant": [*self.characters, *program.roster],
            "bool": ["yes", "no"],
            "table": [
                name
                for name in program.tables
                if kind.kind == "table" and are_alike(program, name, kind.name)
            ],
        }
        return known.get(kind.kind) or kind.words or ()
