"""A table, the constants or the roster as lines of cells, each as it is written."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from ..documents.editor import are_same
from ..documents.nodes import Node
from ..documents.writer import flow_text
from ..errors import RulesError
from ..language.program import Field, Program
from ..language.ranges import Span, ownership, read_key, touching
from ..language.types import TEXT
from ..loader.check.warnings import tables_run
from ..loader.merge.rows import ACTIVE_KEYS, cell_names

NOTHING = Node("")
INFLICTS = "inflicts"
REMARKS = ("about", "basis")


@dataclass(frozen=True, slots=True)
class Line:
    id: str  # its key as it is saved, or a name for one that is not yet
    key: str
    cells: dict[str, Node]
    extras: dict[str, Node] = field(default_factory=dict)  # steps, remarks, or a constant's type
    node: Node | None = None  # in the merged document

    def cell(self, name: str) -> Node:
        """What a row inflicts is no column, but it is shown and edited as one."""
        if name == INFLICTS and name not in self.cells and self.does(name).value:
            return self.extras[name]
        return self.cells.get(name, NOTHING)

    @property
    def steps(self) -> Node:
        return self.extras.get("steps", NOTHING)

    def does(self, key: str) -> Node:
        """Its `steps`, or what it `inflicts`. An empty list stands for nothing."""
        written = self.extras.get(key, NOTHING)
        return Node(written.value or [], quoted=written.quoted)

    def reads_as(self, other: "Line", *, loosely: bool) -> bool:
        """A spreadsheet has only text, so there cells are compared `loosely`, as they are shown."""
        names = self.cells.keys() | other.cells.keys()
        if loosely:
            return all(cell_text(self.cell(name)) == cell_text(other.cell(name)) for name in names)
        return self is other or self.holds_the_same(other)

    def holds_the_same(self, other: "Line") -> bool:
        return all(are_same(self.does(key), other.does(key)) for key in ACTIVE_KEYS) and all(
            are_same(self.cell(name), other.cell(name)) for name in self.cells.keys() | other.cells.keys()
        )


@dataclass(frozen=True)
class Grid:
    """Its `name` is `tables.NAME`, `constants` or `roster`."""

    name: str
    form: Literal["value", "columns", "across", "sheet"]
    columns: dict[str, Field]  # by the name of the cell
    lines: list[Line]
    is_numbered: bool = False
    settings: Node = field(default_factory=lambda: NOTHING)  # a table's

    @property
    def path(self) -> list[str]:
        """Of the mapping that holds its lines."""
        return [*self.name.split(".", 1), "rows"] if "." in self.name else [self.name]

    def spans(self, line: Line) -> list[Span]:
        return spans_of(line.key) if self.is_numbered else []

    def sharing(self, key: str) -> list[Line]:
        """The lines with that key, or with any of its numbers."""
        if not self.is_numbered:
            return [self.by_key[key]] if key in self.by_key else []
        spans, owners = self._ownership
        found = (owners[at] for span in spans_of(key) for at in touching(span, spans))
        return [self.lines[owner] for owner in dict.fromkeys(found)]

    @cached_property
    def by_key(self) -> dict[str, Line]:
        return {line.key: line for line in self.lines}

    @cached_property
    def _ownership(self) -> tuple[list[Span], list[int]]:
        return ownership([self.spans(line) for line in self.lines])


@lru_cache(maxsize=100_000)
def spans_of(key: str) -> list[Span]:
    try:
        return read_key(key) or []
    except RulesError:
        return []


def grid_of(name: str, program: Program, document: Node) -> Grid | None:
    if name == "constants":
        entries = document["constants"].entries.items()
        return Grid(name, "value", {"value": Field("value", TEXT)}, [_constant(*entry) for entry in entries])
    if name == "roster":
        return _roster(program, document["roster"])
    if (table := program.tables.get(name.removeprefix("tables."))) is None:
        return None
    node = document["tables"][table.name]
    headers = table.across.labels if table.across else ["value"]
    columns = {
        cell: Field(header, table.type) for cell, header in zip(cell_names(node), headers, strict=False)
    }
    lines = [
        Line(
            row.key,
            row.key,
            row["cells"].entries,
            {key: one for key, one in row.entries.items() if key != "cells"},
            row,
        )
        for row in node["rows"].items
    ]
    form: Literal["value", "columns", "across"] = "across" if table.across else "value"
    if table.columns is not None:
        form, columns = "columns", table.columns.by_name
    return Grid(name, form, columns, lines, table.keys.words is None, node)


def _constant(name: str, node: Node) -> Line:
    extras = {key: one for key, one in node.entries.items() if key != "value"}
    return Line(name, name, {"value": node["value"] if node.is_mapping else node}, extras, node)


def _roster(program: Program, roster: Node) -> Grid:
    """The fields that entries give come first."""
    lines = [
        Line(
            name,
            name,
            {key: one for key, one in node.entries.items() if key not in REMARKS},
            {key: one for key, one in node.entries.items() if key in REMARKS},
            node,
        )
        for name, node in roster.entries.items()
    ]
    given = {name for line in lines for name in line.cells}
    given |= {"conditions"} if program.written("conditions") else set()
    fields = [one for one in program.sheet if not one.is_formula and (one.name in given or not one.is_quiet)]
    columns = {
        one.name: one for one in sorted(fields, key=lambda one: (one.name not in given, not one.shown))
    }
    others = {name: Field(name, TEXT) for name in sorted(given - columns.keys())}
    return Grid("roster", "sheet", columns | {"like": Field("like", TEXT)} | others, lines)


def can_inflict(program: Program, grid: Grid) -> bool:
    table = program.tables.get(grid.name.removeprefix("tables."))
    if not table or grid.form != "columns" or table.take or INFLICTS in grid.columns:
        return False
    has_victim = any(one.type.kind == "combatant" for one in table.inputs)
    return any(row.inflicts for row in table.rows) or (has_victim and table.name in tables_run(program))


def cell_text(node: Node) -> str:
    if node.is_scalar:
        return node.text
    is_simple = node.is_list and node.items and all(item.text and "," not in item.text for item in node.items)
    return ", ".join(item.text for item in node.items) if is_simple else flow_text(node) or str(node)
