"""Reading combatants and an action's inputs as people write them."""

from collections.abc import Mapping
from pathlib import Path

from .. import limits
from ..documents.files import FileKind
from ..documents.nodes import FileName, Node
from ..engine.arrivals import Arrivals
from ..engine.runtime import UnresolvedInput
from ..engine.world import Combatant, World
from ..errors import UnsavedFile, mistake, past_limit
from ..language.program import Field, Routine, Sheet
from ..language.types import DICE, TEXT
from ..language.values import Reference, Value
from ..loader.check.context import Context
from ..loader.check.data import LOOKS_LIKE_DICE, listed, pick, read_field, read_value, unfolded, with_part
from ..loader.check.sheets import check_complete, read_sheet
from ..paths import SUFFIXES
from ..spelling import find, offer

MEMBER_KEYS = ("name", "count", "format")
SIDE = Field("side", TEXT)


class InputReader(Arrivals):
    def __init__(
        self, world: World, characters: Mapping[str, Sheet] | None = None, *, sheet_files: bool = False
    ) -> None:
        super().__init__(world, characters)
        self.context = Context(self.program)
        self.sheet_files = sheet_files
        self.copies_characters = True

    def _count(self, node: Node) -> int:
        count = node["count"].plain() if "count" in node else 1
        if LOOKS_LIKE_DICE.fullmatch(node["count"].text):
            dice = read_value(self.context, DICE, node["count"])
            count = max(self.throw(dice), 1)
            self.thrown.append((node["like"].text, "count", dice, count))
        if type(count) is not int or count < 1:
            cure = "count must be a whole number from 1 up, or dice"
            raise node["count"].error(f"{cure}, and this is '{node['count']}'.")
        return count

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
        sheet = read_sheet(
            self.context,
            node.holding(node.entries | dict(changes or {})),
            base,
            MEMBER_KEYS,
        )
        sheet.name = node["name"].text or (base.name if base else node.key or "combatant")
        return sheet

    def _named(self, node: Node, depth: int) -> Sheet:
        if name := find(node.text, self.known):
            return self.known[name]
        is_path, is_file_name = (
            isinstance(node.value, FileName),
            node.text.lower().endswith((*SUFFIXES, ".json")),
        )
        is_in_a_file = node.place is not None and not isinstance(node.place.file, UnsavedFile)
        if not (is_path or (is_file_name and (self.sheet_files or is_in_a_file))):
            cure = (
                "To read a sheet from a file, pass a Path." if is_file_name else offer(node.text, self.known)
            )
            raise node.error(f"There is no combatant called '{node}'. {cure}")
        if depth > limits.NESTING:
            raise past_limit(
                "levels of nesting in 'like'", limits.NESTING, "Look for a file that copies itself."
            )
        from ..documents.reader import read_document

        folder = Path(node.place.file).parent if node.place else Path.cwd()
        path = folder / node.text
        if node.place and not path.resolve().is_relative_to(folder.resolve()):
            raise node.error(f"'{node}' leads outside this file's folder. Move the sheet inside it.")
        document = read_document(path, node.place, FileKind("sheet", ("like", *self.program.sheet.by_name)))
        if not document.is_mapping:
            raise document.error("A sheet file holds one combatant's fields, as 'field: value' lines.")
        sheet = self.sheet(document, depth=depth + 1)
        sheet.name = document["name"].text or path.stem
        return sheet

    def add_written(self, sheet: Sheet, name: str, side: str, written: Node) -> Combatant:
        check_complete(self.program.sheet, sheet.values, name, written)
        return self.add(sheet, name, side, written.place)

    def take_scene(self, written: Node) -> Node:
        """Sets what is given as `scene.field`, and returns the rest."""
        rest, fields = dict(written.entries), self.program.scene.by_name
        for key, node in written.entries.items() if fields else ():
            owner, _, name = key.partition(".")
            for cell in (
                ([node.named(name)] if name else unfolded(node).entries.values())
                if find(owner, ["scene"])
                else ()
            ):
                field = fields[
                    pick(self.context, cell.key, fields, f"The scene has no field '{cell.key}'.", cell.where)
                ]
                if field.is_formula:
                    raise mistake(
                        f"{field.name} always follows its formula. Change what it is made from.", cell.where
                    )
                self.scene[field.name] = read_field(self.context, field, cell)
                rest.pop(key, None)
        if self.world.scene:
            for name in list(self.scene):
                self.world.put(fields[name].slot, self.linked(self.scene.pop(name), ""))
        else:
            for field in self.program.scene:
                if field.required and field.name not in self.scene:
                    raise mistake(f"The scene needs {field.name}. Add scene.{field.name}=...", written.where)
        return written.holding(rest)

    def add_sides(self, sides: Mapping[str, list[Node]]) -> list[Combatant]:
        """Those who would share a name are numbered from 1."""
        members = [
            (side, node, self.sheet(node), self._count(node))
            for side, nodes in sides.items()
            for node in nodes
        ]
        present = {who.name for who in self.world.present}
        wanted: dict[str, int] = {}
        for _, _, sheet, count in members:
            wanted[sheet.name] = wanted.get(sheet.name, 0) + count
        added = []
        for side, node, sheet, count in members:
            is_shared = wanted[sheet.name] > 1 or bool({sheet.name, f"{sheet.name}_1"} & present)
            if "name" in node and is_shared and wanted[sheet.name] + (sheet.name in present) > count:
                raise node["name"].error(f"Two combatants are called '{sheet.name}'. Give one another name.")
            is_shared |= bool(LOOKS_LIKE_DICE.fullmatch(node["count"].text))
            for _ in range(count):
                name = self.free_name(sheet.name, 1 + (sheet.name in present)) if is_shared else sheet.name
                added.append(self.add_written(sheet, name, side, node))
        self.ready()
        return added

    def find_present(self, node: Node) -> Combatant:
        present = {who.name: who for who in self.world.present}
        return present[pick(self.context, str(node), present, f"Nobody here is called '{node}'.", node.place)]

    def add_tactics(self, written: Node) -> None:
        """For those who are here."""
        if written.entries:  # most commands have none, and need not load the checker
            from ..loader.check.tactics import read_tactics

            world = self.world
            world.add_tactics(read_tactics(self.program, written, [*world.names_and_sides(), *world.sides]))

    def inputs(self, action: Routine, written: Node, *, copies: bool) -> dict[str, Value]:
        """With `copies`, each combatant is a fresh one; without, it names someone who is here."""
        fields = action.inputs.by_name
        written = self.take_scene(written)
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
            return None if node.is_null and field.type.optional else UnresolvedInput(str(node), node.place)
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
            who = self.add_written(sheet, self.free_name(sheet.name), field.name, node)
            self.aliases.setdefault(field.name, who)
        else:
            self.change(who := self.find_present(node), Node(changes))
        return who

    def change(self, who: Combatant, changes: Node) -> None:
        """`field=default` works a field out again, unless `default` is a value that it can hold."""
        fields = self.program.sheet.by_name
        written, renewed, parts = dict(changes.entries), set(), {}
        for key, node in changes.entries.items():
            if (name := find(key, fields)) and node.text == "default" and self._has_default(fields[name]):
                renewed.add(name)
                del written[key]
            elif not name and find(key, ["side"]):
                who.change_side(
                    find(node.text, self.world.sides) or str(read_field(self.context, SIDE, written.pop(key)))
                )
                written.pop(key, None)
            elif not name and "." in key:
                parts[key] = written.pop(key)
        before = Sheet(name=who.name, values={name: who.values[field.slot] for name, field in fields.items()})
        after = read_sheet(self.context, Node(written), before)
        for name, value in after.values.items():
            who.put(fields[name].slot, self.settled(who, fields[name], value))
        for name in sorted(
            renewed, key=lambda name: self.program.defaults.index(name) if fields[name].derived else -1
        ):
            who.put(fields[name].slot, self.default_of(fields[name], who))
        for key, node in parts.items():
            first, *path = key.split(".")
            field = fields[pick(self.context, first, fields, f"A sheet has no field '{first}'.", node.place)]
            who.put(field.slot, with_part(self.context, field.name, who.values[field.slot], path, node))
        for condition in after.conditions:
            self.give(who, condition)
        self.ready()

    def _has_default(self, field: Field) -> bool:
        kind = field.type.innermost
        keys = self.program.tables[kind.name].keys.labels if kind.kind == "row" else kind.words or ()
        can_hold_it = "default" in keys or (kind.kind == "text" and not kind.words)
        return not (field.required or field.is_formula or can_hold_it)


def _names(default: Value) -> Value:
    return default.name if isinstance(default, Reference) else [_names(item) for item in default or ()]
