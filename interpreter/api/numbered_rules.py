"""A game's numbered rules in prose, and which of them a house rule has made untrue."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ..compile.compiler import Compiler
from ..compile.expressions import ExpressionWriter
from ..compile.lookups import look_up
from ..compile.source import Source
from ..errors import Place
from ..merge.layers import Layer
from ..model import expressions as e
from ..model.values import Row, Value
from ..read.nodes import Node
from ..spelling import listing, spaced
from ..world.state import World
from .examples import run_example
from .rules import Rules
from .ruleset import Ruleset


@dataclass(slots=True)
class Rule:
    number: str
    text: str
    layer: Layer  # the ruleset that wrote it
    changed_by: list[str] = field(default_factory=list)  # such as `tables.armor`, or an example that is upset

    @property
    def is_house_rule(self) -> bool:
        return bool(self.layer.ancestors)

    @property
    def mark(self) -> str:
        if self.changed_by:
            return f"changed by a house rule: {listing(self.changed_by[:3])}"
        return "house rule" if self.is_house_rule else ""


class Chapter(NamedTuple):
    heading: str
    rules: list[Rule]


def chapters_of(layers: Sequence[Layer]) -> list[Chapter]:
    """A house rule rewords one of its own bases' rules by its heading and number, or strikes it with null."""
    chapters: list[Chapter] = []
    for layer in layers:
        for heading, written in layer.document["rules"].entries.items():
            alike = [one for one in chapters if one.heading == heading and layer.ancestors]
            if not alike:
                chapters.append(Chapter(heading, []))
            rules = (alike[0] if alike else chapters[-1]).rules
            for number, node in written.entries.items():
                olds = [
                    at
                    for at, old in enumerate(rules)
                    if old.number == number and old.layer.path in layer.ancestors
                ]
                for at in reversed(olds):
                    del rules[at]
                rules.insert(
                    olds[0] if olds else len(rules), Rule(number, " ".join(node.text.split()), layer)
                )
    return chapters


def marked_chapters(ruleset: Ruleset) -> list[Chapter]:
    """A rule is changed if an example that covers it now fails, or reads a value that a later house rule wrote."""
    layers = ruleset.source.layers
    chapters = [
        Chapter(heading, [one for one in rules if one.text]) for heading, rules in chapters_of(layers)
    ]
    noting = Rules(ruleset.program, ruleset.path)
    noting.explaining_compiler = compiler = _NotingCompiler(ruleset)
    for layer in layers[:-1]:
        later = {file for other in layers if layer.path in other.ancestors for file in other.files}
        own = [
            rule
            for chapter in chapters
            for rule in chapter.rules
            if rule.layer.path in {layer.path, *layer.ancestors}
        ]
        for example in layer.document["examples"].items:
            numbers = {number.text for number in example["covers"].items}
            if covered := [rule for rule in own if rule.number in numbers]:
                compiler.read.clear()
                passed = run_example(noting, example).passed
                causes = [name for name, file in compiler.read.items() if file in later]
                for rule in covered if causes or not passed else ():
                    upset = [] if causes else [f"the example '{example['name']}' no longer holds"]
                    rule.changed_by = list(dict.fromkeys([*causes, *rule.changed_by, *upset]))
    return chapters


class _NotingCompiler(Compiler):
    """Notes each constant and cell that is read, with the file in which its value is written."""

    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset.program, explains=True)
        self.document = ruleset.source.document
        self.read: dict[str, str] = {}
        self._cell, self.cell = self.cell, self.note_cell

    def expression_writer(self, source: Source, *, explains: bool) -> ExpressionWriter:
        return _NotingWriter(self, source, explains=explains)

    def note(self, name: str, node: Node) -> None:
        if node.value and node.place:
            self.read[spaced(name)] = node.place.file

    def note_constant(self, name: str, value: Value) -> Value:
        node = self.document["constants"][name]
        self.note(name, node["value"] if node.is_mapping else node)
        return value

    def note_cell(self, world: World, row: Row, column: str) -> Value:
        written = self.document["tables"][row.table]["rows"].items[row.position]
        self.note(f"{row.table} ({written.key})", written["cells"][column])
        return self._cell(world, row, column)

    def look_up(self, place: Place | None, name: str, key: Value, column: Value = None) -> Value:
        value, table = look_up(self.program, place, name, key, column), self.program.tables[name]
        written = self.document["tables"][name]["rows"].items[table.keys.position(key, name)]
        cell = str(table.across.position(column, name)) if table.across and column is not None else "value"
        if table.columns is None:
            self.note(f"{name} ({written.key})", written["cells"][cell])
        return value


class _NotingWriter(ExpressionWriter):
    library: _NotingCompiler

    def fixed(self, expr: e.Expr) -> Value:
        return expr.value if isinstance(expr, e.Literal) else None

    def _code(self, expr: e.Expr) -> str:
        if isinstance(expr, e.Constant):
            return f"{self.value(self.library.note_constant)}({self.value(expr.name)}, {super()._code(expr)})"
        if isinstance(expr, e.Lookup):
            return f"{self.value(partial(self.library.look_up, expr.place))}({self.all((expr.table, *expr.keys))})"
        return super()._code(expr)
