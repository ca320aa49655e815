"""Changes to a ruleset's own files, gathered in memory so that they can be checked and saved together."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from pathlib import Path

from ..documents.editor import YamlFile, are_same, with_value
from ..documents.files import read_bytes
from ..documents.nodes import Node
from ..documents.writer import document_text
from ..errors import Place, RulesError
from ..paths import data_folder, reference_to, yaml_file
from ..ruleset import Ruleset
from .entries import own_entries, touched
from .grids import Grid, Line, grid_of
from .spreadsheets import with_lines


class Draft:
    """`path` is the ruleset's file. For a shipped game, the draft begins a house rule in `folder`."""

    def __init__(
        self, rules: Ruleset, path: Path, folder: Path, base_grid: Callable[[str], Grid | None]
    ) -> None:
        self.rules, self.base_grid = rules, base_grid
        self.own = Node("") if is_shipped_file(path) else rules.source.layers[-1].document
        self.before: dict[Path, bytes] = {}
        self.path = path
        if is_shipped_file(path):
            self.path, head = _new_house_rule(path, folder)
            self.before[self.path] = head
        self.files: dict[Path, YamlFile] = {}
        self.documents: dict[Path, Node] = {}
        self.spreadsheets: dict[Path, bytes] = {}
        self.grids: list[tuple[Grid, list[Line], Path]] = []  # what each is to hold, and in which file

    def document(self, file: Path) -> Node:
        if file not in self.documents:
            self.before[file] = self.before.get(file) or read_bytes(file)
            self.files[file] = YamlFile(self.before[file], str(file))
            self.documents[file] = self.files[file].document
        return self.documents[file]

    def home_of(self, keys: Sequence[str]) -> Path:
        """The ruleset's own file that has this, or else the nearest that has what holds it."""
        node, file = self.own, self.path
        for key in keys[:2]:
            if key in node and (where := node[key].where):
                node, file = node[key], Path(where.file)
        return file

    def at(self, *keys: str) -> Node:
        return node_at(self.document(self.home_of(keys)), keys)

    def put(self, keys: Sequence[str], new: Node | None) -> None:
        """None takes the entry out."""
        file = self.home_of(keys)
        self.documents[file] = with_value(self.document(file), keys, new)

    def put_difference(self, keys: Sequence[str], wanted: Node, base: Node) -> None:
        """Has the file say no more than how a mapping differs from the base's."""
        difference = _difference(wanted, base, self.at(*keys))
        self.put(keys, difference if difference.value or not base.is_mapping else None)

    def set_lines(self, grid: Grid, lines: list[Line]) -> None:
        table = node_at(self.own, grid.path[:-1])
        if table["file"].text:
            file = (self.path.parent / table["file"].text).resolve()
            self.before[file] = read_bytes(file)
            self.spreadsheets[file] = with_lines(file, self.before[file], grid, lines)
        else:
            file = self.home_of(grid.path)
            base = None if table["replace"].plain() else self.base_grid(grid.name)
            entries = own_entries(grid, lines, base, self.at(*grid.path))
            self.put(grid.path, entries if entries.value else None)
        self.grids.append((grid, lines, file))

    def after(self) -> dict[Path, bytes]:
        """The files that change."""
        written = {
            file: self.files[file].meaning(document)
            for file, document in self.documents.items()
            if document is not self.files[file].document
        }
        return {
            file: data for file, data in (written | self.spreadsheets).items() if data != self.before[file]
        }

    def verify(self, rules: Ruleset, after: dict[Path, bytes]) -> None:
        """The grids are read back, and must hold what was asked for."""
        for old, lines, file in self.grids:
            new = grid_of(old.name, rules.program, rules.source.document)
            found = {str(old.spans(line) or line.key): line for line in (new.lines if new else ())}
            pairs = [(line, found.get(str(old.spans(line) or line.key))) for line in lines]
            # A line that was not edited may still change, if it has an alias of one that was.
            edited, has_aliases = {line.id for line in touched(old, lines)[0]}, b"*" in after.get(file, b"")
            if len(found) != len(pairs) or not all(
                other
                and (
                    line.reads_as(other, loosely=file in self.spreadsheets)
                    or (has_aliases and line.id not in edited)
                )
                for line, other in pairs
            ):
                raise RulesError(
                    "Saved like this, the file would not mean what the grid shows. Make the change in the file itself.",
                    Place(str(file)),
                )


def _difference(wanted: Node, base: Node, own: Node) -> Node:
    entries = {}
    for key in own.entries | wanted.entries | base.entries:
        if wanted[key].is_mapping and base[key].is_mapping:
            if (inner := _difference(wanted[key], base[key], own[key])).value:
                entries[key] = inner
        elif not are_same(wanted[key], base[key]):
            is_as_written = key in own and are_same(wanted[key], own[key])
            entries[key] = own[key] if is_as_written else wanted[key] if key in wanted else Node("null")
    return own.holding(entries)


def _new_house_rule(game: Path, folder: Path) -> tuple[Path, bytes]:
    stem = f"my-{stem_of(game)}"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    name = next(name for name in names if not yaml_file(folder, name))
    is_named = game.parent == data_folder("examples") and not yaml_file(folder, game.stem)
    base = game.stem if is_named else reference_to(game, folder)
    head = {"format": Node("1"), "name": Node(name), "extends": Node(base)}
    return folder / f"{name}.yaml", document_text(Node(head)).encode()


@lru_cache
def is_shipped_file(file: Path) -> bool:
    return any(file.resolve().is_relative_to(data_folder(name)) for name in ("rulesets", "examples"))


def stem_of(file: Path) -> str:
    """What a ruleset's file is called; or its folder, where the file is only `ruleset.yaml`."""
    return file.parent.name if file.stem == "ruleset" else file.stem


def node_at(node: Node, path: Sequence[str]) -> Node:
    for key in path:
        node = node[key]
    return node
