"""What the project promises about its own parts."""

import ast
import json
import re

import pytest
from jsonschema import Draft7Validator
from support import ROOT

import interpreter
from interpreter.check.steps import STEPS
from interpreter.model.functions import FUNCTIONS
from interpreter.read.schema import step_kinds
from interpreter.api.wording import WORDINGS

STAGES = ["model", "read", "merge", "check", "run", "odds", "api", "show", "tools", "commands"]
SOURCES = sorted((ROOT / "interpreter").rglob("*.py"))


def test_imports_point_only_backwards():
    for file in SOURCES:
        *package, _ = file.relative_to(ROOT / "interpreter").parts
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if package and isinstance(node, ast.ImportFrom) and node.level > len(package):
                target = (node.module or "").split(".")[0]
                assert target not in STAGES[STAGES.index(package[0]) + 1 :], file


def test_no_python_names_anything_from_a_game():
    games = re.compile(
        r"\b(bhakashal|harp|staredown|kensai|cleave|parry|hp|max_hp|critical|attack|damage|weapon)s?\b",
        re.IGNORECASE,
    )
    assert [
        (file.name, found[0]) for file in SOURCES if (found := games.search(file.read_text(encoding="utf-8")))
    ] == []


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
