"""An action's inputs as a referee types them: bare words, the one whose turn it is left out, several at once."""

from collections.abc import Mapping, Sequence
from itertools import product, takewhile

from ..documents.nodes import Node
from ..errors import InputError
from ..language.program import Field, Routine
from ..loaded_rules import LoadedRules
from ..spelling import by_start, find, listing


class Shorthand:
    """`sides` has everyone who can be named, with their sides."""

    def __init__(self, rules: LoadedRules, sides: Mapping[str, str], whose_turn: str | None = None) -> None:
        self.rules = rules
        self.sides = sides
        self.whose_turn = whose_turn

    def spelled_out(self, action: Routine, written: Node, words: Sequence[str]) -> list[Node]:
        """The inputs, once for each time that the action is to be done."""
        given = dict(written.entries)
        free = [field for field in action.inputs if not find(field.name, given)]
        first = next((field for field in action.inputs if _takes_someone(field)), None)
        if first in free and first and self.whose_turn and self._is_left_out(first, free, words):
            given[first.name] = Node(self.whose_turn, quoted=True, key=first.name)
            free.remove(first)
        if words[len(free) :]:
            cure = f"It takes {listing(action.inputs.by_name) or 'none'}."
            raise InputError(f"{action.name} has no input left for '{words[len(free)]}'. {cure}")
        for field, word in zip(free, words, strict=False):
            known = self.sides if _takes_someone(field) else self.rules.usual_values(field)
            is_whole = word.isdecimal() or find(word, self.rules.program.roster) or self._group(word)
            given[field.name] = Node.of(word if is_whole else by_start(word, known) or word, key=field.name)
        each = [self._each(action, key, node) for key, node in given.items()]
        return [written.holding(dict(zip(given, nodes, strict=True))) for nodes in product(*each)]

    def named(self, text: str) -> list[str]:
        """One name or its start, several with commas, a side, or `all`."""
        return list(dict.fromkeys(self._group(text))) or [
            find(text, self.sides) or by_start(text, self.sides) or text
        ]

    def _is_left_out(self, first: Field, free: list[Field], words: Sequence[str]) -> bool:
        if not first.required:
            return False
        wanted = [field for field in takewhile(_takes_someone, free) if field.required]
        named = list(takewhile(lambda word: self._group(word) or by_start(word, self.sides), words))
        return not wanted or len(named) < len(wanted)

    def _each(self, action: Routine, key: str, node: Node) -> list[Node]:
        name = find(key, action.inputs.by_name)
        group = (
            self._group(node.text)
            if name and type(node.value) is str and _takes_someone(action.inputs.by_name[name])
            else []
        )
        return [node.holding(member) for member in group] or [node]

    def _group(self, text: str) -> list[str]:
        """Those who are meant by a side, by `all`, or by names with commas between."""
        if find(text, self.sides) or text[:1] in "{[":
            return []
        if side := find(text, dict.fromkeys(self.sides.values())):
            return [name for name in self.sides if self.sides[name] == side]
        if find(text, ["all"]):
            return list(self.sides)
        names = [name.strip() for name in text.split(",") if name.strip()]
        return [by_start(name, self.sides) or name for name in names] if names[1:] else []


def _takes_someone(field: Field) -> bool:
    return field.type.kind == "combatant"
