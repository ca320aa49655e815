"""Files to start from: a small game, or house rules with real changes drawn from their base."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from ..documents.editor import YamlFile
from ..documents.nodes import Node
from ..documents.reader import read_document
from ..documents.saving import save, schema_line
from ..documents.writer import scalar
from ..errors import InputError, Place, RulesError
from ..language.program import Field
from ..language.types import INT
from ..loader.merge.overlay import walk_steps
from ..paths import SUFFIXES, data_folder, reference_to, yaml_file
from ..ruleset import Ruleset, load


def write_starter(name: Path, base: str | None) -> Path:
    if not name.name.strip(". "):
        raise InputError("Give the new ruleset a name, as in: rulewright new my-game")
    file = name if name.suffix in SUFFIXES else name.with_name(f"{name.name}.yaml")
    _refuse_twin(name, file)
    named = f"name: {scalar(file.stem, keep_text=True)}"
    if base:
        ruleset = load(base)
        extends = scalar(reference_to(ruleset.path, file.parent), keep_text=True)
        text = "\n".join(["format: 1", named, f"extends: {extends}", *_house_rules(ruleset), ""])
    else:
        text = (
            (data_folder("rulesets") / "starter.yaml")
            .read_text(encoding="utf-8")
            .replace("name: starter", named, 1)
        )
    save(file, f"{schema_line('ruleset')}\n{text}".encode())
    return file


def game_starters() -> dict[str, Node]:
    """Small games with the standard hooks, by name."""
    files = sorted((data_folder("rulesets") / "starters").glob("*.yaml"), key=lambda file: file.stem != "d20")
    return {file.stem: read_document(file) for file in files}


def write_game(file: Path, title: str, starter: str) -> None:
    _refuse_twin(file.with_suffix(""), file)
    source = data_folder("rulesets") / "starters" / f"{starter}.yaml"
    yaml = YamlFile(source.read_bytes(), str(file))
    named = {"name": Node(file.stem, quoted=True), "title": Node(title, quoted=True)}
    save(file, yaml.meaning(yaml.document.holding(yaml.document.entries | named)))


def _refuse_twin(name: Path, file: Path) -> None:
    if twin := yaml_file(name, "ruleset") or yaml_file(file.parent, file.stem):
        raise RulesError("This exists already, and is left as it is. Choose another name.", Place(str(twin)))


def _house_rules(ruleset: Ruleset) -> Iterator[str]:
    yield from (
        "",
        "# Only what differs from the base goes here. Each change below is a real one, to show how:",
        "# keep it, alter it or delete it. 'rulewright show -r THIS_FILE' lists what differs.",
    )
    for changes in (_constant, _cell, _combatant, _step):
        yield from next(changes(ruleset), ())


def _can_rise(field: Field, value: object) -> bool:
    return field.type == INT and type(value) is int and (field.high is None or value < field.high)


def _constant(ruleset: Ruleset) -> Iterator[tuple[str, ...]]:
    for name, constant in ruleset.program.constants.items():
        if constant.type == INT:
            yield (
                "",
                "# A named number.",
                "constants:",
                f"  {name}: {constant.value + 1}   # was {constant.value}",
            )


def _cell(ruleset: Ruleset) -> Iterator[tuple[str, ...]]:
    for table in sorted(ruleset.program.tables.values(), key=lambda table: -len(table.rows)):
        for entry, column in product(table.rows[:1], table.columns or ()):
            if _can_rise(column, old := entry.value.get(column.name)):
                row = f"      {scalar(entry.name)}: {{{column.name}: {old + 1}}}   # was {old}"
                yield (
                    "",
                    "# One cell. The row keeps its other columns.",
                    "tables:",
                    f"  {table.name}:",
                    "    rows:",
                    row,
                )


def _combatant(ruleset: Ruleset) -> Iterator[tuple[str, ...]]:
    roster = ruleset.program.roster
    for name, sheet in roster.items():
        numbers = {
            field.name: value
            for field in ruleset.program.sheet
            if _can_rise(field, value := sheet.values.get(field.name))
        }
        if numbers and f"our_{name}" not in roster:
            field = max(numbers, key=lambda key: numbers[key] or 0)
            entry = (
                f"  {scalar(f'our_{name}')}: {{like: {scalar(name)}, {field}: {(numbers[field] or 0) + 1}}}"
            )
            yield "", "# A new combatant, copied from an old one.", "roster:", entry


def _step(ruleset: Ruleset) -> Iterator[tuple[str, ...]]:
    actions = ruleset.source.document["actions"].entries
    for name in sorted(
        actions, key=lambda name: (ruleset.program.actions[name].internal, -len(actions[name]["steps"].items))
    ):
        for step in walk_steps(actions[name]["steps"]):
            if "id" in step:
                yield (
                    "",
                    f"# A step of your own. 'rulewright show -r THIS_FILE {name}' gives the ids to patch at.",
                    "actions:",
                    f"  {scalar(name)}:",
                    "    patch:",
                    f"      - after: {scalar(step['id'].text)}",
                    "        steps:",
                    "          - say: House rules are in play.",
                )
