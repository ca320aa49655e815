"""What the project promises about its own parts."""

import json
import re
import tomllib

import pytest
from jsonschema import Draft7Validator
from support import ROOT

import interpreter
from interpreter.book.wording import WORDINGS
from interpreter.documents.schema import step_kinds
from interpreter.language.functions import FUNCTIONS
from interpreter.loader.check.steps import STEPS


def test_the_architecture_names_every_package_in_the_order_that_imports_keep():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = {file.parent.name for file in ROOT.glob("interpreter/*/__init__.py")}
    layers = [
        name
        for name in reversed(settings["tool"]["importlinter"]["contracts"][0]["layers"])
        if name in packages
    ]
    assert re.findall(r"^\| `(\w+)/` \|", page, re.MULTILINE) == layers
    assert set(layers) == packages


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
