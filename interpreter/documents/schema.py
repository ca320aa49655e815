"""Validation by the JSON Schemas, told in a homebrewer's words."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import Problem, Report
from ..paths import data_folder, remembered
from ..spelling import listing, offer
from .nodes import SPLIT, Node

if TYPE_CHECKING:
    from jsonschema import Draft7Validator, ValidationError

SHAPES = {
    "object": "keys with values, such as {name: value}",
    "array": "a list, with '- ' before each item or in [brackets]",
    "string": "a word or some text",
    "integer": "a whole number",
    "boolean": "true or false",
    "number": "a number",
}


class Fault(NamedTuple):
    path: tuple[str | int, ...]
    problem: Problem


@cache
def _schemas() -> dict[str, Any]:
    return {file.name: json.loads(file.read_bytes()) for file in data_folder("schemas").glob("*.json")}


@cache
def _validator(kind: str) -> Draft7Validator:
    from jsonschema import Draft7Validator
    from referencing import Registry
    from referencing.jsonschema import DRAFT7

    # A registry of our own files only: by default an unknown $ref would be fetched from the network.
    resources = [(name, DRAFT7.create_resource(schema)) for name, schema in _schemas().items()]
    registry: Registry[Any] = Registry().with_resources(resources)
    return Draft7Validator(_schemas()[f"{kind}.schema.json"], registry=registry.crawl())


def step_kinds() -> list[str]:
    step = _schemas()["ruleset.schema.json"]["definitions"]["step"]
    return list(step["not"]["propertyNames"]["not"]["enum"])


def faults(document: Node, kind: str) -> Iterator[Fault]:
    for error in _validator(kind).iter_errors(document.plain()):
        node = document
        for part in error.absolute_path:
            node = node.items[part] if isinstance(part, int) else node[part]
        for problem in _explain(error, node, kind):
            yield Fault(tuple(error.absolute_path), problem)


def validate(document: Node, kind: str) -> Node:
    """A file that has passed is not validated again until it changes, since importing jsonschema is slow."""

    def check() -> None:
        report = Report()
        for fault in faults(document, kind):
            report.error(*fault.problem)
        report.finish()

    if document.place:
        remembered(f"valid-{kind}", Path(document.place.file), repr(document.plain()).encode(), check)
    else:
        check()
    return document


def _explain(error: ValidationError, node: Node, kind: str) -> Iterator[Problem]:
    rule: Any = error.validator_value
    schema: Any = error.schema
    subject = f"'{node.key}'" if node.key else "This"
    if error.validator == "additionalProperties":
        for key in [key for key in node.entries if key not in schema["properties"]]:
            message = f"'{key}' means nothing here. {offer(key, _keys_for(node, schema))}"
            yield Problem(SPLIT if node[key].is_split else message, node[key].where)
    elif "propertyNames" in error.relative_schema_path:
        yield from _misplaced(node, str(error.instance), rule)
    elif error.validator == "not":
        if all(key in schema["properties"] for key in node.entries):
            yield Problem(
                f"This step does nothing. Give it one of: {listing(step_kinds(), 'or')}.", node.place
            )
    elif error.validator == "required" and "dependencies" in error.relative_schema_path:
        needy, missing = (
            str(error.relative_schema_path[-2]),
            listing(f"'{key}'" for key in rule if key not in node),
        )
        yield Problem(f"'{needy}' needs {missing} beside it. Add that.", node[needy].where)
    elif error.validator == "required":
        for key in [key for key in rule if key not in node]:
            example = {"format": "'format: 1' at the top", "name": "a line such as 'name: my-rules'"}
            yield Problem(f"'{key}' is missing. Add {example.get(key, 'it here')}.", node.where)
    elif error.validator == "enum" and node.key == "format":
        yield Problem(
            f"This Rulewright reads format 1, not '{node}'. Write 1, or upgrade Rulewright.", node.place
        )
    elif error.validator == "enum":
        words = [str(word).lower() for word in rule if word is not None]
        yield Problem(f"{subject} can't be '{str(node)[:60]}'. {offer(node.text, words)}", node.place)
    elif error.validator == "type":
        yield Problem(_wrong_shape(node, subject, rule, kind, not error.absolute_path), node.place)
    elif error.validator == "minimum":
        yield Problem(f"{subject} must be at least {rule}.", node.place)
    else:
        yield Problem(f"{subject} is empty. Fill it in, or remove it.", node.where)


def _keys_for(node: Node, schema: Any) -> list[str]:
    if "not" not in schema:
        return list(schema["properties"])
    kind = next((key for key in node.entries if key in step_kinds()), None)
    return list(schema["dependencies"][kind]["propertyNames"]["enum"]) if kind else [*step_kinds(), "when"]


def _misplaced(step: Node, key: str, allowed: list[str]) -> Iterator[Problem]:
    kinds = [name for name in step.entries if name in step_kinds()]
    known = _schemas()["ruleset.schema.json"]["definitions"]["step"]["properties"]
    if key in kinds[1:]:
        message = f"A step does one thing, and this one has '{kinds[0]}' already. Put '- ' before '{key}'."
        yield Problem(message, step[key].where)
    elif len(kinds) == 1 and key in known:
        yield Problem(f"'{key}' does not go with '{kinds[0]}'. {offer(key, allowed[1:])}", step[key].where)


def _wrong_shape(node: Node, subject: str, rule: str | list[str], kind: str, is_file: bool) -> str:
    wanted = [rule] if isinstance(rule, str) else rule
    if is_file:
        what = "included file" if kind == "part" else kind
        return f"This is no {what}: it should hold keys with values, starting with 'format: 1'."
    if node.is_mapping and "string" in wanted:
        if all(entry.is_split for entry in node.entries.values()):
            return (
                "YAML reads a value that starts with '{' as a mapping. Put the whole value in double quotes."
            )
        return f"{subject} takes one value, not keys with values. If it is text, put it in double quotes."
    if "object" in wanted and not node.key and node.is_scalar:
        return f"'{str(node)[:60]}' needs to be keys with values. Check for a missing ':', with a space after it."
    shape = next(text for name, text in SHAPES.items() if name in wanted)
    return f"{subject} {'is empty, but ' if node.is_null else ''}should be {shape}."
