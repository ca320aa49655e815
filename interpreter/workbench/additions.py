"""What a workbench can add: an example, tables from a file, an encounter, or a whole new game."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..authoring.starters import game_starters, write_game
from ..documents.editor import YamlFile
from ..documents.files import read_bytes
from ..documents.nodes import Node
from ..documents.reader import parse_document
from ..documents.saving import save
from ..documents.writer import document_text
from ..errors import InputError, Problem, RulesError
from ..inputs.files import is_encounter
from ..loader.merge.roster_files import entry_name
from ..paths import reference_to
from ..play.examples import example_text
from ..play.results import Resolution
from ..tables.files import import_tables
from .forms import Blank, Form, Saved, Subject, Values
from .mistakes import about_blank
from .workbench import Workbench

ENCOUNTER_PARTS = ("inputs", "sides", "players", "tactics")


def keep_example(
    bench: Workbench, result: Resolution, inputs: Mapping[str, str], name: str = "", plus: Sequence[str] = ()
) -> None:
    assert bench.rules
    (example,) = parse_document(example_text(bench.rules, result, inputs, plus)).items
    example.entries["name"] = Node(name) if name.strip() else example["name"]
    bench.change(["examples"], lambda old: Node([*old.items, example]), f"the example '{example['name']}'")


def add_tables(bench: Workbench, file: str, data: bytes) -> tuple[list[str], list[Problem]]:
    """Returns their names, and the reader's warnings."""
    found = import_tables(Path(file).name, data)
    tables = parse_document(found.text)["tables"].entries
    if bench.rules and (taken := [name for name in tables if name in bench.rules.program.tables]):
        raise InputError(f"There is a table '{taken[0]}' already. Open it, and import the file there.")
    bench.change(
        ["tables"],
        lambda old: old.holding(old.entries | tables),
        f"importing {Path(file).name}",
        is_sure=True,
    )
    return list(tables), found.warnings


def ruleset_from_tables(folder: Path, file: str, data: bytes) -> tuple[Path, list[Problem]]:
    stem = _file_name(Path(file).stem)
    found = import_tables(Path(file).name, data, name=stem)
    save(path := folder / f"{stem}.yaml", found.text.encode())
    return path, found.warnings


def new_game_form(folder: Path, starter: str) -> Form:
    """What it saves names the new file as its subject."""

    def save_game(values: Values, is_sure: bool) -> Saved:
        try:
            write_game(file := folder / f"{_file_name(values['name'])}.yaml", values["name"], starter)
        except RulesError as error:
            raise about_blank(error, "name") from None
        return Saved(Subject("file", str(file)))

    return Form(
        "New game", [Blank("name", "Its name")], save_game, game_starters()[starter]["about"].text, "Begin"
    )


def save_encounter(
    bench: Workbench, name: str, encounter: Mapping[str, Any], *, replace: bool = False
) -> Path:
    """With `replace`, an encounter of that name is changed in place, and keeps its title and comments."""
    path = bench.folder / f"{_file_name(name)}.yaml"
    head = Node.of({"format": 1, "ruleset": reference_to(bench.path, bench.folder)}).entries
    parts = Node.of({key: value for key, value in encounter.items() if value and key not in head}).entries
    if path.exists() and not is_encounter(path):
        raise InputError(f"{path.name} exists, and is no encounter. Choose another name.")
    if path.exists() and replace:
        file = YamlFile(read_bytes(path), str(path))
        kept = {
            key: node
            for key, node in file.document.entries.items()
            if key in parts or key not in ENCOUNTER_PARTS
        }
        save(path, file.meaning(file.document.holding(kept | head | parts)), replace=True)
    else:
        save(path, document_text(Node(head | parts)).encode())
    return path


def _file_name(name: str) -> str:
    if not (stem := entry_name(name.removesuffix(".yaml")).replace("_", "-")):
        raise InputError("Give it a name with a letter or a digit in it.")
    return stem[:80]
