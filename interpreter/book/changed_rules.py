"""Which of a game's numbered rules a house rule has made untrue."""

from functools import partial

from ..documents.nodes import Node
from ..engine.compiler.expressions import ExpressionWriter
from ..engine.compiler.functions import Compiler
from ..engine.compiler.source import SourceCode
from ..engine.lookups import look_up
from ..engine.world import World
from ..errors import Place
from ..language import expressions as e
from ..language.values import Row, Value
from ..loaded_rules import LoadedRules
from ..loader.merge.numbered_rules import Chapter, chapters_of
from ..play.examples import run_example
from ..ruleset import Ruleset
from ..spelling import spaced


def marked_chapters(ruleset: Ruleset) -> list[Chapter]:
    """A rule is changed if an example that covers it now fails, or reads a value that a later house rule wrote."""
    layers = ruleset.source.layers
    chapters = [
        Chapter(heading, [one for one in rules if one.text]) for heading, rules in chapters_of(layers)
    ]
    noting = LoadedRules(ruleset.program, ruleset.path)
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

    def expression_writer(self, source: SourceCode, *, explains: bool) -> ExpressionWriter:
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
