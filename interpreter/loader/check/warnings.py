"""Warnings for what loads, but is probably not what was meant: a house rule that changes nothing by a slip."""

from collections.abc import Iterable, Iterator
from math import inf

from ...documents.nodes import Node
from ...errors import Problem, RefusedInPlay, Report
from ...language import expressions as e
from ...language import steps as s
from ...language.chances import reach
from ...language.program import BUILT_IN_EVENTS, Program, Table
from ...language.ranges import Span, touching
from ...language.values import Row, Value
from ...paths import SUFFIXES, is_shipped
from ...spelling import listing, near_twin, nearest
from ..merge.gather import SINGLE_SECTIONS
from ..merge.layers import Source
from .fit import kin

NOUNS = {
    "constants": "constant",
    "functions": "function",
    "sheet": "field",
    "scene": "field",
    "tables": "table",
    "events": "event",
    "conditions": "condition",
    "actions": "action",
    "roster": "roster entry",
}


def warn_of_likely_mistakes(program: Program, source: Source, report: Report) -> None:
    if all(is_shipped(layer.document.place) for layer in source.layers):
        return
    uses = _Uses(program, source.document)
    found = [
        *_unreachable_rows(program, uses),
        *_rows_never_run(program, uses),
        *_events_never_emitted(program, source, uses),
        *_new_names(program, source, uses),
        *_new_words(program, source, uses),
    ]
    report.warnings += [problem for problem in found if not is_shipped(problem.place)]


def tables_run(program: Program) -> set[str]:
    """Those whose rows some step may run."""
    return {
        name for step in program.steps() if isinstance(step, s.RunRow) for name in kin(program, step.row.type)
    }


class _Uses:
    """Everything that the rules name, as paths such as `constants.bonus` and `tables.gear.rows.rope`."""

    def __init__(self, program: Program, document: Node) -> None:
        self.program = program
        self.top = document.place
        self.paths: set[str] = set()
        self.words: set[str] = set()  # the texts that are written in expressions
        self.looked_up: set[str] = set()  # tables, other than by a roll on them
        self.run = tables_run(program)
        self.allowed: dict[str, tuple[str, ...]] = {}  # for a table, the only words that its reader takes
        for expr in e.walk(*program.expressions()):
            self.note_expression(expr)
        for step in program.steps():
            self.note_step(step)
        groups = [program.sheet, program.scene, *(action.inputs for action in program.actions.values())]
        groups += [table.columns for table in program.tables.values() if table.columns]
        for field in (field for group in groups for field in group):
            self.note_value(field.default)
            if (kind := field.type.innermost).kind in ("row", "table") and kind.name in program.tables:
                self.paths |= {f"tables.{name}" for name in kin(program, kind)}
        for name, sheet in program.roster.items():
            self.note_value((*sheet.values.values(),))
            self.paths |= {f"conditions.{held.condition}" for held in sheet.conditions}
            if "like" in document["roster"][name]:
                self.paths |= {f"roster.{name}", f"roster.{document['roster'][name]['like']}"}
        self.note_value(tuple(constant.value for constant in program.constants.values()))
        for table in program.tables.values():
            self.note_value(
                tuple(
                    cell for row in table.rows if isinstance(row.value, dict) for cell in row.value.values()
                )
            )
        rows = (row for table in program.tables.values() for row in table.rows)
        self.paths |= {f"tables.{link.table}" for row in rows for link in row.links}
        self.paths |= {
            f"actions.{node}" for key in SINGLE_SECTIONS for node in document[key].entries.values()
        }

    def note_expression(self, expr: e.Expr) -> None:
        match expr:
            case e.Constant():
                self.paths.add(f"constants.{expr.name}")
            case e.FunctionCall():
                self.paths |= {f"functions.{expr.name}", f"tables.{expr.name}"}
            case e.SheetField():
                self.paths.add(f"sheet.{expr.name}")
            case e.SceneField():
                self.paths.add(f"scene.{expr.name}")
            case e.Instances():
                self.paths.add(f"conditions.{expr.name}")
            case e.Cell():
                self.paths.add(f"tables.{expr.row.type.name}.columns.{expr.name}")
            case e.Literal() if expr.type.kind == "table":
                self.paths.add(f"tables.{expr.value}")
            case e.Literal(value=str(text)):
                self.words.add(text)
            case e.Lookup(keys=(key, *_)) if e.label(key) or not isinstance(key, e.Local):
                self.looked_up.update(kin(self.program, expr.table.type))
            case e.Among(value=e.Lookup(table=table)):
                self.allowed[table.type.name] = expr.words

    def note_step(self, step: s.Step) -> None:
        match step:
            case s.Apply():
                self.paths.add(f"conditions.{step.condition}")
            case s.Emit():
                self.paths.add(f"events.{step.event}")
            case s.Call() | s.QueueTurn():
                self.paths.add(f"actions.{step.action}")
            case s.Join():
                self.paths.add(f"roster.{step.entry}")

    def note_value(self, value: Value) -> None:
        if isinstance(value, Row):
            self.paths.add(f"tables.{value.table}.rows.{value.key}")
        elif type(value) is tuple:
            for item in value:
                self.note_value(item)


def _unreachable_rows(program: Program, uses: _Uses) -> Iterator[Problem]:
    for table in program.tables.values():
        if table.roll is None or table.name in uses.looked_up or not table.keys.spans:
            continue
        spans, possible = list(table.keys.spans), reach(table.roll)
        if table.keys.clamps:
            spans[0] = Span(-inf, spans[0].high)
            spans[-1] = Span(spans[-1].low, inf)
        owners = dict.fromkeys(table.keys.owners)
        reached = {
            owner for span, owner in zip(spans, table.keys.owners, strict=True) if touching(span, possible)
        }
        if missed := [table.rows[owner] for owner in owners if owner not in reached]:
            rows = listing((f"'{row.name}'" for row in missed), "or")
            place = table.changed_at if is_shipped(missed[0].place) else missed[0].place
            yield Problem(
                f"{table.roll} can't reach the row {rows}. Change the table's 'roll', or the row.", place
            )


def _rows_never_run(program: Program, uses: _Uses) -> Iterator[Problem]:
    for table in program.tables.values():
        places = [
            row.routine.body.steps[0].origin.place
            for row in table.rows
            if row.routine and row.routine.body.steps
        ]
        if places and table.name not in uses.run:
            deeds = "'inflicts'" if any(row.inflicts for row in table.rows) else "steps"
            cure = "Give the table an event to roll itself 'on', or add a step such as '{run: row, pass: [target]}'."
            place = next((place for place in places if not is_shipped(place)), table.changed_at or uses.top)
            yield Problem(f"The rows of {table.name} have {deeds}, but nothing runs them. {cure}", place)


def _events_never_emitted(program: Program, source: Source, uses: _Uses) -> Iterator[Problem]:
    for table in program.tables.values():
        if table.on and table.on not in BUILT_IN_EVENTS and f"events.{table.on}" not in uses.paths:
            message = (
                f"No step emits {table.on}, so {table.name} is never rolled. Add an 'emit', or change it."
            )
            yield Problem(message, source.document["tables"][table.name]["on"].place)


def _new_names(program: Program, source: Source, uses: _Uses) -> Iterator[Problem]:
    added = {change.path: change for change in source.changes if change.old is None}
    for path, change in added.items():
        section, name, *inner = path.split(".", 3) if "." in path else (path, "")
        is_from_spreadsheet = change.place and not change.place.file.endswith(SUFFIXES)
        if section not in NOUNS or path in uses.paths or (section == "roster" and is_from_spreadsheet):
            continue
        holder, noun = source.document[section], NOUNS[section]
        names: Iterable[str] = holder.entries
        if len(inner) == 2 and section == "tables" and inner[0] in ("rows", "columns"):
            holder, noun, name = holder[name][inner[0]], inner[0][:-1], inner[1]
            names = [row.key for row in holder.items] if noun == "row" else holder.entries
            if noun == "row" and name in uses.words:
                continue
        elif inner:
            continue
        old_names = [other for other in names if path.removesuffix(name) + other not in added]
        is_dead = noun in ("constant", "function") or (noun == "table" and "roll" not in holder[name])
        if not any(letter.isalpha() for letter in name) or (noun == "condition" and "while" in holder[name]):
            continue
        if guess := near_twin(name, old_names) or (is_dead and nearest(name, old_names)):
            yield Problem(
                f"'{name}' is a new {noun}, and the base has one much like it. Did you mean '{guess}'?",
                change.place,
            )
        elif is_dead:
            yield Problem(
                f"Nothing reads the new {noun} '{name}', so it changes nothing. Use it, or remove it.",
                change.place,
            )


def _new_words(program: Program, source: Source, uses: _Uses) -> Iterator[Problem]:
    """Warns when a house rule puts a word in a table that no rule tests for."""
    house_files = source.house_files
    for table in [table for table in program.tables.values() if table.changed_at and not table.take]:
        written = [row["cells"] for row in source.document["tables"][table.name]["rows"].items]
        for column in _text_columns(table):
            cells = [row[column] for row in written if row[column].text]
            own = {id(cell): cell for cell in cells if cell.place and cell.place.file in house_files}
            olds = [
                old["cells"][column]
                for change in source.changes
                if change.path.startswith(f"tables.{table.name}.rows") and change.old
                for old in change.old.items
            ]
            known = list(
                dict.fromkeys(cell.text for cell in (*cells, *olds) if cell.text and id(cell) not in own)
            )
            allowed = uses.allowed.get(table.name)
            for cell in own.values():
                guess = nearest(cell.text, allowed or known)
                cure = f" Did you mean '{guess}'?" if guess else ""
                if allowed and cell.text not in allowed:
                    yield RefusedInPlay(
                        f"'{cell}' will be refused in play: it must be {listing(allowed, 'or')}.{cure}",
                        cell.place,
                    )
                elif (
                    not allowed and cell.text not in (*known, *uses.words) and uses.words.intersection(known)
                ):
                    yield Problem(
                        f"The rules know {listing(known)} here, and do nothing about '{cell}'.{cure}",
                        cell.place,
                    )


def _text_columns(table: Table) -> list[str]:
    if table.columns is not None:
        return [
            column.name for column in table.columns if column.type.kind == "text" and not column.type.words
        ]
    if table.type.kind != "text":
        return []
    return list(map(str, range(len(table.across.labels)))) if table.across else ["value"]
