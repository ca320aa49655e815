"""Writing YAML that people will read and edit, and that our reader takes back as the same values."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ..api.results import Resolution
from ..api.ruleset import Ruleset
from ..read.nodes import Node
from ..spelling import find, spaced
from ..text import UNPRINTABLE

BARE = re.compile(r"(?:[\w(.+≤≥]|-(?=\w)|<(?!<))(?:[\w .()/'+*%=<>!?;’–—-]*[\w.)'+%!?’])?")


def scalar(value: Any, *, keep_text: bool = False) -> str:
    """With `keep_text`, a text that looks like a number or a truth is quoted, so that it stays text."""
    if not isinstance(value, str):
        return json.dumps(value)
    read_as = Node(value).plain()
    if (
        BARE.fullmatch(value)
        and read_as is not None
        and not (keep_text and (read_as != value or re.fullmatch(r"[+-]?[0-9/]+", value)))
    ):
        return value
    return UNPRINTABLE.sub(lambda odd: f"\\u{ord(odd[0]):04x}", json.dumps(value, ensure_ascii=False))


def inline(value: Any, *, keep_text: bool = False) -> str:
    if isinstance(value, Mapping):
        return (
            "{"
            + ", ".join(f"{scalar(key)}: {inline(item, keep_text=keep_text)}" for key, item in value.items())
            + "}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(inline(item, keep_text=keep_text) for item in value) + "]"
    text = scalar(value, keep_text=keep_text)
    return json.dumps(value, ensure_ascii=False) if "?" in text and text == value else text


def example_text(ruleset: Ruleset, result: Resolution, inputs: Mapping[str, str]) -> str:
    changed = {entry.name.rpartition(".")[::2] for entry in result.trace if entry.kind == "set"}
    expect = dict(result.outputs)
    for name, sheet in result.combatants.items():
        if isinstance(sheet, dict) and name not in result.outputs:
            fields = (field.name for field in ruleset.program.sheet if not field.is_quiet)
            expect |= {
                f"{name}.{field}": sheet[field] for field in fields if (sheet["name"], field) in changed
            }
            if any(entry.kind == "apply" and entry.name == sheet["name"] for entry in result.trace):
                expect[f"{name}.conditions"] = sheet["conditions"]
    known = ruleset.program.actions[result.action].inputs.by_name
    given = {find(name, known) or name: value for name, value in inputs.items()}
    parts = {
        "action": result.action,
        "inputs": given,
        "rolls": result.rolls,
        "choices": result.choices,
        "expect": expect,
    }
    title = f"{spaced(result.action)} with {' '.join(map(str, result.rolls[:8])) or 'no dice'}"
    return "\n".join(
        [f"  - name: {scalar(title)}", *(f"    {key}: {inline(part)}" for key, part in parts.items() if part)]
    )
