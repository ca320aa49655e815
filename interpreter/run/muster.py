"""Bringing combatants into a world from their sheets, and reading an action's inputs against it."""

from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from .. import limits
from ..check.context import Context
from ..check.data import listed, pick, read_field, unfolded
from ..check.sheets import check_complete, read_sheet
from ..errors import RulesError, mistake, past_limit
from ..model.program import Affliction, Field, Routine, Sheet
from ..model.values import Instance, Reference, Value
from ..paths import SUFFIXES
from ..read.nodes import Node
from ..spelling import find, offer
from . import conditions
from .world import Combatant, World

MEMBER_KEYS = ("name", "count", "format")


class Muster:
    def __init__(self, world: World, characters: Mapping[str, Sheet] | None = None) -> None:
        self.world = world
        self.program = world.machine.program
        self.context = Context(self.program)
        self.known = ChainMap(cast("dict[str, Sheet]", characters or {}), self.program.roster)
        self.copies_characters = True
        self.pending: list[tuple[Combatant, Sheet]] = []
        self.aliases: dict[str, Combatant] = {}

    def sheet(self, node: Node, changes: Mapping[str, Node] | None = None, depth: int = 0) -> Sheet:
        """From a name, a file or a mapping, with the changes written over it."""
        node = unfolded(node)
        if node.is_list or node.is_null:
            raise node.error(f"{node.key or 'This'} takes one combatant: a name from the roster, or a sheet.")
        if node.is_scalar:
            base: Sheet | None = self._named(node, depth)
            node = node.holding({})
        else:
            base = self.sheet(node["like"], depth=depth + 1) if "like" in node else None
        sheet = read_sheet(self.context, node.holding(node.entries | dict(changes or {})), base, MEMBER_KEYS)
        sheet.name = node["name"].text or (base.name if base else node.key or "combatant")
        return sheet

    def _named(self, node: Node, depth: int) -> Sheet:
        if name := find(node.text, self.known):
            return self.known[name]
        if not node.text.lower().endswith((*SUFFIXES, ".json")):
            raise node.error(f"There is no combatant called '{node}'. {offer(node.text, self.known)}")
        if depth > limits.NESTING:
            raise past_limit(
                "levels of nesting in 'like'", limits.NESTING, "Look for a file that copies itself."
            )
        from ..read.documents import read_document

        folder = Path(node.place.file).parent if node.place else Path.cwd()
        path = folder / node.text
        if node.place and not path.resolve().is_relative_to(folder.resolve()):
            raise node.error(f"'{node}' leads outside this file's folder. Move the sheet inside it.")
        document = read_document(path, node.place)
        if not document.is_mapping:
            raise document.error("A sheet file holds one combatant's fields, as 'field: value' lines.")
        sheet = self.sheet(document, depth=depth + 1)
        sheet.name = document["name"].text or path.stem
        return sheet

    def enlist(
        self, sheet: Sheet, name: str, side: str, written: Node, *, takes_part: bool = True
    ) -> Combatant:
        world = self.world
        check_complete(self.program.sheet, sheet.values, name, written)
        if len(world.cast) >= limits.COMBATANTS:
            raise past_limit("combatants in a fight", limits.COMBATANTS, "Use fewer.", written.place)
        who = Combatant(world, name, side, sheet)
        world.cast += (who,)
        if takes_part:
            world.everyone += (who,)
            world.sides = tuple(dict.fromkeys((*world.sides, side)))
        self.pending.append((who, sheet))
        return who

    def free_name(self, name: str, first: int = 2) -> str:
        taken = {who.name for who in self.world.cast}
        if first > 1 and name not in taken:
            return name
        return next(
            free
            for number in range(first, first + len(taken) + 1)
            if (free := f"{name}_{number}") not in taken
        )

    def add_sides(self, sides: Mapping[str, list[Node]]) -> list[Combatant]:
        """Those who would share a name are numbered from 1."""
        members = [
            (side, node, self.sheet(node), _count(node)) for side, nodes in sides.items() for node in nodes
        ]
        present = {who.name for who in self.world.cast}
        wanted: dict[str, int] = {}
        for _, _, sheet, count in members:
            wanted[sheet.name] = wanted.get(sheet.name, 0) + count
        added = []
        for side, node, sheet, count in members:
            is_shared = wanted[sheet.name] > 1 or bool({sheet.name, f"{sheet.name}_1"} & present)
            if "name" in node and is_shared and wanted[sheet.name] + (sheet.name in present) > count:
                raise node["name"].error(f"Two combatants are called '{sheet.name}'. Give one another name.")
            for _ in range(count):
                name = self.free_name(sheet.name, 1 + (sheet.name in present)) if is_shared else sheet.name
                added.append(self.enlist(sheet, name, side, node))
        self.ready()
        return added

    def ready(self) -> None:
        """Settles whom the new sheets name, then their defaults, then their conditions."""
        fields, world = self.program.sheet, self.world
        for who, sheet in self.pending:  # grows as sheets name others
            who.values = tuple(
                self.linked(sheet.values.get(field.name, field.default), who.side) for field in fields
            )
        for field in map(fields.by_name.__getitem__, fields.order):
            for who, sheet in self.pending:
                if field.derived and field.name not in sheet.values:
                    with world.fresh_start(field.place):
                        who.put(field.slot, world.machine.evaluate(field.derived, [world, who]))
        arrived, self.pending = self.pending, []
        for who, sheet in arrived:
            for affliction in sheet.conditions:
                self.afflict(who, affliction)

    def afflict(self, who: Combatant, affliction: Affliction) -> None:
        name, given, rounds, until, times, whose, waits = affliction
        given, whose = (
            {key: self.linked(value, who.side) for key, value in given.items()},
            self.linked(whose, who.side),
        )
        self.ready()
        with self.world.fresh_start(self.program.conditions[name].place):
            instance = Instance(
                name, self.world.machine.condition_inputs(who, name, given), rounds, until, times, whose
            )
        if waits:
            who.waiting += (instance,)
        else:
            conditions.land(who, instance)

    def linked(self, value: Value, side: str) -> Value:
        """A name on a sheet means the one present who has it, or else a bystander from the roster."""
        if type(value) is tuple:
            return tuple(self.linked(item, side) for item in value)
        if not isinstance(value, Reference):
            return value
        present = self.aliases | {who.name: who for who in self.world.cast}
        if name := find(value.name, present):
            return present[name]
        node = Node(value.name)
        if not find(value.name, self.known):
            raise RulesError(
                f"A sheet names '{value.name}', who is not here or in the roster. {offer(value.name, present)}"
            )
        sheet = self.sheet(node)
        return self.enlist(sheet, sheet.name, side, node, takes_part=False)

    def present(self, node: Node) -> Combatant:
        present = {who.name: who for who in self.world.cast}
        return present[pick(self.context, str(node), present, f"Nobody here is called '{node}'.", node.place)]

    def inputs(self, action: Routine, written: Node, *, copies: bool) -> dict[str, Value]:
        """With `copies`, each combatant is a fresh one; without, it names someone who is here."""
        fields = action.inputs.by_name
        named: dict[str, Node] = {}
        changes: dict[str, dict[str, Node]] = {}
        for key, node in written.entries.items():
            name, _, rest = key.partition(".")
            name = pick(self.context, name, fields, f"{action.name} has no input '{name}'.", node.where)
            if (rest in changes.get(name, {})) if rest else name in named:
                raise mistake(f"'{key}' is given twice. Keep one.", node.where)
            if not rest:
                named[name] = node.named(name)
            elif fields[name].type.innermost.kind == "combatant" and not (copies and fields[name].among):
                changes.setdefault(name, {})[rest] = node
            else:
                raise mistake(
                    f"{name} is not a combatant, so '{key}' means nothing. Give {name} whole.", node.where
                )
        for name in changes.keys() - named.keys():
            if not isinstance(fields[name].default, Reference):
                raise mistake(f"Say who {name} is too, as in {name}=NAME.", written.where)
        check_complete(action.inputs, dict.fromkeys(named), action.name, written)
        given = {}
        for field in action.inputs:
            names_someone = field.default and field.type.innermost.kind == "combatant" and not field.among
            if field.name in named or names_someone:
                node = named.get(field.name) or Node.of(_names(field.default), key=field.name)
                given[field.name] = self._input(field, node, changes.get(field.name, {}), copies=copies)
        self.ready()
        return given

    def _input(self, field: Field, node: Node, changes: dict[str, Node], *, copies: bool) -> Value:
        if field.among:
            return node
        if field.type.innermost.kind != "combatant":
            return read_field(self.context, field, node)
        if node.is_null and field.type.optional:
            return None
        if field.type.kind == "list":
            item = Field(field.name, field.type.item)
            return tuple(self._input(item, part, changes, copies=copies) for part in listed(node))
        if copies:
            sheet = self.sheet(node, changes)
            for who, first in () if self.copies_characters else self.pending:
                if who.name == sheet.name == sheet.character:
                    first.values |= read_sheet(self.context, Node(changes), None).values
                    return who
            who = self.enlist(sheet, self.free_name(sheet.name), field.name, node)
            self.aliases.setdefault(field.name, who)
        else:
            self.change(who := self.present(node), Node(changes))
        return who

    def change(self, who: Combatant, changes: Node) -> None:
        fields = self.program.sheet.by_name
        before = Sheet(name=who.name, values={name: who.values[field.slot] for name, field in fields.items()})
        after = read_sheet(self.context, changes, before)
        for name, value in after.values.items():
            who.put(fields[name].slot, self.linked(value, who.side))
        for affliction in after.conditions:
            self.afflict(who, affliction)
        self.ready()


def _names(default: Value) -> Value:
    return default.name if isinstance(default, Reference) else [_names(item) for item in default or ()]


def _count(node: Node) -> int:
    count = node["count"].plain() if "count" in node else 1
    if type(count) is not int or count < 1:
        raise node["count"].error(f"count must be a whole number from 1 up, and this is '{node['count']}'.")
    return count
