"""A person's edits to a grid, and the lines that they leave.

A range takes its numbers from its neighbours, and gives up what it no longer has to the one next to it. So changing
one range is a whole edit, and leaves no gap or overlap.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ..documents.nodes import NULLS, Node
from ..errors import InputError, RulesError
from ..language.printing import as_typed
from ..language.program import Field, Program
from ..language.ranges import Span, common, label, merged, read_key, touching, without
from ..language.scalars import read_number
from ..language.types import DICE, INT
from ..loader.check.context import Context
from ..loader.check.data import LOOKS_LIKE_DICE, listed, read_field, unfolded
from ..loader.check.effects import read_effects
from ..text import tidy
from .grids import INFLICTS, Grid, Line, cell_text, spans_of
from .mistakes import Clash

KEY = ""  # among the columns


class Edit(NamedTuple):
    grid: str
    kind: Literal["set", "add", "remove", "revert"]
    line: str  # its id. For `add`, the new line's
    column: str = KEY
    text: str = ""  # for `add`, the key
    was: str | None = None  # what the cell showed. For `add`, the id of a line to copy, or "" for a blank row


@dataclass(slots=True)
class Edited:
    lines: list[Line]
    mistakes: dict[tuple[str, str], str]  # by a line's id and a column
    clashes: set[tuple[str, str]]  # those of them that have been changed elsewhere


class _Editor:
    def __init__(self, program: Program, grid: Grid, reference: Grid | None) -> None:
        self.program, self.grid, self.reference = program, grid, reference
        self.lines = {line.id: line for line in grid.lines}
        self.mistakes: dict[tuple[str, str], str] = {}
        self.moved: dict[str, None] = {}  # the ids of those whose keys were given

    def take(self, edit: Edit) -> None:
        line = self.lines.get(edit.line)
        self.mistakes.pop((edit.line, edit.column), None)
        if edit.kind == "add":
            self.add(edit)
        elif edit.kind == "revert":
            self.revert(line, edit.line)
        elif line is None:
            raise InputError(
                f"The row '{edit.line}' has been changed elsewhere. Discard this edit, and make it again."
            )
        elif edit.kind == "remove":
            del self.lines[edit.line]
        elif edit.column == KEY:
            self.set_key(line, tidy(edit.text).strip())
        else:
            self.set_cell(line, edit)

    def add(self, edit: Edit) -> None:
        key = tidy(edit.text).strip()
        model = next(iter(self.grid.sharing(key)), None) if edit.was is None else self.lines.get(edit.was)
        cells = dict(model.cells) if model else {}
        if self.grid.form == "sheet" and model:
            cells = {"like": Node(model.key)}
        extras = (
            {name: one for name, one in model.extras.items() if name not in ("about", "basis")}
            if model
            else {}
        )
        line = Line(edit.line, key, cells, extras)
        if self.grid.is_numbered or self.grid.form == "sheet" or not model or model.id not in self.lines:
            self.lines[line.id] = line
        else:
            order = list(self.lines.values())
            order.insert(list(self.lines).index(model.id) + 1, line)
            self.lines = {one.id: one for one in order}
        self.set_key(line, key)

    def set_key(self, line: Line, key: str) -> None:
        self.lines[line.id], self.moved[line.id] = replace(line, key=key), None
        if self.grid.is_numbered and not read_key(key):
            raise InputError(
                f"'{key}' is not a number or a range. Write it like 7, 15-19, 25+ or 14 or less."
            )
        if not key:
            raise InputError("A row needs a name. Give it one.")

    def set_cell(self, line: Line, edit: Edit) -> None:
        column, text = self.grid.columns.get(edit.column), tidy(edit.text).strip()
        if column is None and edit.column == INFLICTS:
            self.set_effects(line, text)
            return
        if column is None:
            raise InputError(f"There is no longer a column '{edit.column}'. Discard this edit.")
        if self.grid.name == "constants" and line.id in self.program.constants:
            column = Field(line.key, self.program.constants[line.id].type)
        shown = cell_text(line.cell(edit.column))
        if (
            not shown
            and self.grid.form == "columns"
            and column.default is not None
            and text == as_typed(column.default)
        ):
            return
        self.lines[line.id] = replace(
            line, cells=line.cells | {edit.column: Node(text, quoted=text in NULLS[1:])}
        )
        if edit.was not in (None, shown) and text != shown:
            raise Clash(f"This has been changed to '{shown}' elsewhere, and you typed '{text}'.")
        if text and (column.type.kind != "text" or self.grid.form in ("columns", "sheet")):
            self.lines[line.id].cells[edit.column] = self.checked(column, line, Node(text))

    def set_effects(self, line: Line, text: str) -> None:
        if text != cell_text(line.cell(INFLICTS)):
            others = {key: node for key, node in line.extras.items() if key != INFLICTS}
            self.lines[line.id] = replace(line, extras=others | ({INFLICTS: Node(text)} if text else {}))
        read_effects(context := Context(self.program), Node(text))
        context.report.finish()

    def checked(self, column: Field, line: Line, node: Node) -> Node:
        if column.name == "conditions" and self.grid.form == "sheet":
            return Node(listed(node))
        if column.type.kind == "text":
            node = Node(node.value, quoted=node.is_null)
        else:
            node = Node(listed(node)) if column.type.kind == "list" else unfolded(node)
        is_declared = (
            self.grid.form in ("columns", "sheet") or "type" in self.grid.settings.entries | line.extras
        )
        if column.type == INT and not is_declared and read_number(node.text) is not None:
            return node  # the rules may take a fraction here, and the check will say
        if self.grid.form == "sheet" and column.type.is_numeric and LOOKS_LIKE_DICE.fullmatch(node.text):
            column = Field(column.name, DICE)
        value = read_field(Context(self.program), column, node)
        is_spelt_out = column.type.kind == "bool" and not is_declared  # or else 'no' would be text
        return Node("true" if value else "false") if is_spelt_out else node

    def revert(self, line: Line | None, id: str) -> None:
        """Its numbers go back to the rows that had them."""
        olds = self.reference.sharing(line.key if line else id) if self.reference else []
        if not olds and id in self.grid.by_key:
            return  # it is new, so there is nothing to go back to
        if not self.grid.is_numbered or (line and [old.key for old in olds] == [line.key]):
            if olds:
                self.lines[id] = replace(olds[0], id=id)
            else:
                self.lines.pop(id, None)
            return
        self.lines.pop(id, None)
        for old in olds:
            own = spans_of(old.key)
            numbers = [
                common(span, own[at])
                for span in spans_of(line.key if line else id)
                for at in touching(span, own)
            ]
            alike = (
                one for one in self.grid.sharing(old.key) if one.id in self.lines and one.holds_the_same(old)
            )
            rest = (
                self.lines[twin.id]
                if (twin := next(alike, None))
                else replace(old, id=f"{id} as {old.key}", key="")
            )
            whole = merged([*spans_of(rest.key), *numbers])
            self.lines[rest.id] = replace(rest, key=old.key if whole == own else label(whole))

    def settle_ranges(self) -> None:
        moved = [self.lines[id] for id in self.moved if id in self.lines]
        others = [line for line in self.lines.values() if line.id not in self.moved]
        taken = merged(span for line in moved for span in spans_of(line.key))
        for line in others if moved and self.grid.settings["overlaps"].is_null else ():
            own = spans_of(line.key)
            if not (left := without(own, taken)):
                raise InputError(
                    f"This takes all the numbers of the row '{line.key}'. Remove that row, or leave it some."
                )
            self.rekey(line, left, own)
        had = merged(span for line in moved if line.id in self.grid.by_key for span in spans_of(line.id))
        gaps = (
            without(had, merged(span for line in self.lines.values() for span in spans_of(line.key)))
            if had
            else []
        )
        for gap in gaps if self.grid.settings["gaps"].is_null else ():
            for line in (self.lines[one.id] for one in others):
                own = spans_of(line.key)
                if touching(Span(gap.low - 1, gap.high + 1), own):
                    self.rekey(line, merged([*own, gap]), own)
                    break

    def rekey(self, line: Line, spans: list[Span], old: list[Span]) -> None:
        if spans != old:
            known = (one.key for one in self.reference.sharing(label(spans))) if self.reference else ()
            self.lines[line.id] = replace(
                line, key=next((key for key in known if spans_of(key) == spans), label(spans))
            )

    def refuse_twins(self) -> None:
        seen: dict[str, Line] = {}
        for line in self.lines.values():
            if (first := seen.setdefault(line.key, line)) is not line:
                blamed = line if line.id in self.moved else first
                self.mistakes[blamed.id, KEY] = f"'{line.key}' is there already. Give this row another."


def edited(program: Program, grid: Grid, reference: Grid | None, edits: Iterable[Edit]) -> Edited:
    """`reference` is what a line is reverted to."""
    editor, clashes = _Editor(program, grid, reference), set[tuple[str, str]]()
    for edit in edits:
        try:
            editor.take(edit)
        except RulesError as error:
            editor.mistakes[edit.line, edit.column] = error.problems[0].message
            clashes.update([(edit.line, edit.column)] if isinstance(error, Clash) else [])
    if grid.is_numbered and not any(column == KEY for _, column in editor.mistakes):
        try:
            editor.settle_ranges()
        except RulesError as error:
            editor.mistakes |= {(id, KEY): error.problems[0].message for id in editor.moved}
    editor.refuse_twins()
    return Edited(_in_order(grid, list(editor.lines.values())), editor.mistakes, clashes)


def _in_order(grid: Grid, lines: list[Line]) -> list[Line]:
    """A new range goes among its neighbours."""
    placed = [
        line for line in lines if line.id in grid.by_key or not (grid.is_numbered and spans_of(line.key))
    ]
    if len(placed) == len(lines):
        return lines
    saved = [grid.spans(line) for line in grid.lines]
    if saved != sorted(saved) or not all(spans_of(line.key) for line in lines):
        return lines
    return sorted(lines, key=grid.spans)
