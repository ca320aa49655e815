"""Finding one's way in a workbench: what there is, where it is written, and what an action needs."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ..authoring.samples import usual_questions
from ..documents.editor import are_same
from ..documents.nodes import Node
from ..documents.reader import read_document
from ..errors import Place, RulesError
from ..language.expressions import Literal, Modifier, walk
from ..language.printing import as_typed
from ..language.program import Program
from ..language.steps import Call, TakePlus, all_steps
from ..loader.merge.overlay import Change
from ..paths import SUFFIXES, yaml_file
from ..play.examples import ExampleResult, inherited_results
from ..ruleset import Ruleset, check
from ..spelling import find, loose
from .forms import Subject
from .grids import Grid, cell_text
from .workbench import Workbench

LARGEST_LISTED = 2_000_000  # bytes
TRIES = 4


@dataclass(frozen=True, slots=True)
class OutlineItem:
    section: str
    name: str
    about: str
    is_changed: bool
    is_invented: bool  # in whole or in part


class Spot(NamedTuple):
    grid: str
    line: str
    column: str | None


class Input(NamedTuple):
    name: str
    about: str
    options: list[str]
    default: str
    is_required: bool
    is_truth: bool


def outline(bench: Workbench) -> list[OutlineItem]:
    if not (bench.rules and bench.base):
        return []
    program, ours, theirs = bench.rules.program, bench.rules.source.document, bench.base.source.document
    changed = {tuple(change.path.split(".")[:2]) for change in own_changes(bench)}
    items = []
    for section in ("tables", "constants", "roster", "conditions", "actions"):
        for name, entry in program.written(section).items():
            parts = entry.rows if section == "tables" else ()
            is_invented = entry.basis == "invented" or any(row.basis == "invented" for row in parts)
            if bench.is_house_rule:
                is_changed = (section, name) in changed
            else:
                is_changed = ours is not theirs and _differ(ours[section][name], theirs[section][name])
            items.append(OutlineItem(section, name, entry.about.partition("\n")[0], is_changed, is_invented))
    return items


class Found(NamedTuple):
    table: str
    row: str
    text: str  # of the cell that has it


def rows_with(bench: Workbench, wanted: str) -> list[Found]:
    """The rows whose name or cells have that text."""
    wanted, found = loose(wanted).replace("_", ""), []
    for name, table in bench.document["tables"].entries.items() if bench.rules and wanted else ():
        for row in table["rows"].items:
            texts = (
                row.key,
                *map(cell_text, (*row["cells"].entries.values(), row["inflicts"], row["about"])),
            )
            if (
                text := next((one for one in texts if wanted in loose(one).replace("_", "")), None)
            ) is not None:
                found.append(Found(name, row.key, "" if text is row.key else text))
    return found


class Nameable(NamedTuple):
    name: str
    adds: str  # if that is a plain number
    has_when: bool


def nameable_modifiers(program: Program, action: str) -> list[Nameable]:
    """The rows that someone may name in this action."""
    routines, tables = [program.actions[action]], {}
    for routine in routines:
        for step in all_steps(routine.body):
            if isinstance(step, TakePlus):
                tables[step.table] = program.functions[step.table].result
            elif isinstance(step, Call) and program.actions[step.action] not in routines:
                routines.append(program.actions[step.action])
    rows = (row for result in tables.values() if result for row in walk(result) if isinstance(row, Modifier))
    found = {
        row.name: Nameable(
            row.name,
            f"{row.value.value:+}" if isinstance(row.value, Literal) and type(row.value.value) is int else "",
            not isinstance(row.test, Literal),
        )
        for row in rows
    }
    return list(found.values())


def _differ(ours: Node, theirs: Node) -> bool:
    keys = [[row.key for row in one["rows"].items] for one in (ours, theirs)]
    return keys[0] != keys[1] or not are_same(ours, theirs)


def own_changes(bench: Workbench) -> list[Change]:
    """What a house rule changes, without what its bases do."""
    if bench.is_shipped or not bench.rules:
        return []
    source = bench.rules.source
    return [
        change for change in source.changes if change.place and change.place.file in source.layers[-1].files
    ]


def usual_table(bench: Workbench) -> str:
    """The grid to open first: one that is changed, or else the table that the usual question looks up most."""
    if not (rules := bench.rules):
        return ""
    changed = [one.path.split(".")[1] for one in own_changes(bench) if one.path.startswith("tables.")]
    used: Counter[str] = Counter()
    for question, seed in product(usual_questions(rules)[:1], range(TRIES)):
        with suppress(RulesError):
            trace = rules.resolve(question.action, question.inputs, seed=seed).trace
            used.update(entry.table for entry in trace if entry.table and not entry.minor)
    tables = rules.program.tables
    names = (*changed, *(name for name, _ in used.most_common()), *tables)
    return next((f"tables.{name}" for name in names if name in tables), "constants")


def house_rules_for(bench: Workbench) -> list[Path]:
    """Those in its folder that extend the shipped game that is open."""
    name = bench.rules.name if bench.rules else ""
    found = rulesets_in(bench.folder).items()
    return [path for path, document in found if any(base.text == name for base in document["extends"].items)]


def spot_at(bench: Workbench, place: Place, label: str = "") -> Spot | None:
    """The line of a grid that is written at that place, and the cell that a number of that label came from."""
    for name in (
        "constants",
        "roster",
        *(f"tables.{one}" for one in (bench.rules.program.tables if bench.rules else ())),
    ):
        grid = bench.grid(name)
        for line in grid.lines if grid else ():
            if grid and line.node and place in (line.node.where, line.node.place):
                return Spot(name, line.id, column_called(grid, label))
    return None


def subject_at(bench: Workbench, place: Place) -> Subject | None:
    """The action or the condition that has something written on that line."""

    def holds(node: Node) -> bool:
        return bool(node.where and node.where[:2] == place[:2]) or any(map(holds, node.members))

    for section in ("actions", "conditions") if bench.rules else ():
        for name, node in bench.document[section].entries.items():
            if holds(node):
                return Subject(section, name)
    return None


def column_called(grid: Grid, label: str) -> str | None:
    """A label is a column's name, perhaps with its row after it in brackets; or a grid's 'row / column'."""
    names = {column.name: name for name, column in grid.columns.items()}
    found = find(label.rpartition(" / ")[2] if grid.form == "across" else label.partition(" (")[0], names)
    return names[found] if found else next(iter(grid.columns)) if grid.form == "value" else None


def written_at(bench: Workbench, section: str, name: str, row: str = "") -> Place | None:
    """With a `row`, of its steps if it has any."""
    if not bench.rules:
        return None
    if row and (grid := bench.grid(f"{section}.{name}")) and (line := grid.by_key.get(row)) and line.node:
        return line.steps.where if line.steps.items else line.node.where
    layers = reversed(bench.rules.source.layers)
    return next(
        (layer.document[section][name].where for layer in layers if name in layer.document[section]), None
    )


def inputs_of(rules: Ruleset, action: str) -> list[Input]:
    return [
        Input(
            one.name,
            one.about,
            list(rules.usual_values(one)) if one.type.kind != "list" else [],
            "" if one.default in (None, ()) else as_typed(one.default),
            one.required,
            one.type.kind == "bool" and not one.derived and not one.type.optional,
        )
        for one in rules.action(action).inputs
    ]


def example_results(bench: Workbench) -> tuple[list[ExampleResult], list[ExampleResult]]:
    """Of its own examples, and of its bases'."""
    rules = check(bench.path)
    return rules.test(), inherited_results(rules, rules.source)


def rulesets_in(folder: Path) -> dict[Path, Node]:
    """Each with its document. One that can't be read as YAML is there too, so that it can be mended."""
    found: dict[Path, Node] = {}
    for path in sorted(folder.glob("[!.]*")):
        with suppress(OSError):
            file = yaml_file(path, "ruleset") if path.is_dir() else path if path.suffix in SUFFIXES else None
            if file and file.stem != "campaign":
                document = Node({"name": Node(path.stem)})
                with suppress(RulesError):
                    document = read_document(file) if file.stat().st_size < LARGEST_LISTED else document
                found |= {file: document} if "name" in document and "sides" not in document else {}
    return found
