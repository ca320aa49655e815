"""What the project promises about its own parts."""

import ast
import json
import re
from graphlib import TopologicalSorter

import pytest
from jsonschema import Draft7Validator
from support import ROOT

import interpreter
from interpreter.api.wording import WORDINGS
from interpreter.check.steps import STEPS
from interpreter.model.functions import FUNCTIONS
from interpreter.read.schema import step_kinds

INTERPRETER = [
    "model",
    "read",
    "merge",
    "check",
    "world",
    "compile",
    "explain",
    "rounds",
    "odds",
    "write",
    "tables",
    "edit",
    "store",
    "api",
]
ON_THE_API = ["show", "workshop", "commands"]
STAGES = INTERPRETER + ON_THE_API
SOURCES = sorted((ROOT / "interpreter").rglob("*.py"))


def module(file):
    return tuple(
        part for part in file.relative_to(ROOT / "interpreter").with_suffix("").parts if part != "__init__"
    )


def imports(file):
    """Those inside functions, and those for the type checker, too."""
    modules, package = set(map(module, SOURCES)), file.relative_to(ROOT / "interpreter").parts[:-1]
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            source = (
                *package[: len(package) + 1 - node.level],
                *filter(None, (node.module or "").split(".")),
            )
            yield from {
                (*source, name.name) if (*source, name.name) in modules else source for name in node.names
            }


IMPORTS = {module(file): set(imports(file)) for file in SOURCES}


def test_imports_point_only_backwards():
    for importer, imported in IMPORTS.items():
        if importer and importer[0] in STAGES:
            later = STAGES[STAGES.index(importer[0]) + 1 :]
            assert [target for target in imported if target[0] in later] == [], importer


def test_no_files_import_each_other_in_a_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(SOURCES)


def test_the_architecture_names_every_stage():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)/` \|", page, re.MULTILINE) == STAGES
    assert {file[0] for file in IMPORTS if file[1:]} == set(STAGES)


@pytest.mark.parametrize("file", sorted((ROOT / "schemas").glob("*.json")), ids=lambda file: file.name)
def test_every_key_of_a_schema_has_help(file):
    def undescribed(part):
        if isinstance(part, dict):
            yield from (
                key for key, schema in part.get("properties", {}).items() if "description" not in schema
            )
            for inner in part.values():
                yield from undescribed(inner)

    schema = json.loads(file.read_text(encoding="utf-8"))
    Draft7Validator.check_schema(schema)
    assert list(undescribed(schema)) == []


def test_each_step_and_function_is_known_everywhere_that_it_must_be():
    manual = (ROOT / "docs/language.md").read_text(encoding="utf-8")
    assert set(step_kinds()) == set(WORDINGS) == set(STEPS) - {"broken"}
    assert [name for name in (*WORDINGS, *FUNCTIONS) if not re.search(rf"`[\w ]*\b{name}\b", manual)] == []


def test_the_public_api_is_what_the_manual_says():
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [
        name for name in interpreter.__all__ if f"`{name}" not in manual and getattr(interpreter, name)
    ] == ["__version__"]
