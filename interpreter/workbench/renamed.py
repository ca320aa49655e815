"""A rename, and following it in what the checker does not read: examples, encounters and pinned questions."""

import re
from typing import Literal, NamedTuple, TypeAlias

from ..documents.nodes import Node
from ..language.program import Program

Kind: TypeAlias = Literal["action", "table", "row", "column", "condition", "creature"]
CHOOSING = {"tactics", "choices", "prefer", "plus"}


class Renamed(NamedTuple):
    kind: Kind
    old: str
    new: str
    table: str = ""

    @property
    def home(self) -> tuple[str, str]:
        section = {"action": "actions", "condition": "conditions", "creature": "roster"}.get(
            self.kind, "tables"
        )
        return section, self.table or self.old

    def reversed(self) -> "Renamed":
        return self._replace(old=self.new, new=self.old)

    def followed(self, program: Program, node: Node, keys: tuple[str, ...] = ()) -> Node:
        """The same node, if nothing in it changes."""
        new: str | list[Node] | dict[str, Node]
        if node.is_mapping:
            new = {
                self.in_path(key, keys): self.followed(program, inner, (*keys, key))
                for key, inner in node.entries.items()
            }
        elif node.is_list:
            new = [self.followed(program, item, keys) for item in node.items]
        elif keys[-1:] == ("of",):
            new = self.in_path(node.text, keys)
        else:
            new = self._in_value(node.text) if self._may_be_in(program, keys) else node.text
            return node if new == node.text else node.holding(new)
        return node if node.holding(new).plain() == node.plain() else node.holding(new)

    def in_path(self, path: str, keys: tuple[str, ...]) -> str:
        """In `goblin_2.hp`, `target.conditions.asleep` or `attacker.weapon.reach`."""
        old = re.escape(self.old)
        is_by_name = self.kind == "creature" and keys[-1:] != ("sides",)
        pattern = {
            "creature": rf"(?<![\w.]){old}(?=(?:_[0-9]+)?(?:[.)]{'|$' * (keys[-1:] == ('tactics',))}))"
            * is_by_name,
            "condition": rf"(?<=\.conditions\.){old}\b",
            "column": rf"(?<=\.){old}$" * (path.count(".") > 1),
            "row": rf"(?<='){old}(?=')",
        }.get(self.kind)
        return re.sub(pattern, lambda _: self.new, path) if pattern else path

    def _in_value(self, text: str) -> str:
        number = "(?=(?:_[0-9]+)?$)" if self.kind == "creature" else "$"
        return re.sub(f"^{re.escape(self.old)}{number}", lambda _: self.new, text)

    def _may_be_in(self, program: Program, keys: tuple[str, ...]) -> bool:
        last = keys[-1].rpartition(".")[2] if keys else ""
        if self.kind in ("condition", "column"):
            return self.kind == "condition" and last in ("conditions", "condition", "apply", "remove")
        if self.kind == "creature" and (last in ("like", "players") or keys[-2:-1] == ("sides",)):
            return True
        groups = [
            program.sheet,
            *(one for action in program.actions.values() for one in (action.inputs, action.outputs.values())),
        ]
        kinds = [one.type.innermost for group in groups for one in group if one.name == last]
        if self.kind == "creature":
            return bool(CHOOSING.intersection(keys)) or any(kind.kind == "combatant" for kind in kinds)
        return bool(CHOOSING.intersection(keys)) or any(kind[:2] == ("row", self.table) for kind in kinds)
