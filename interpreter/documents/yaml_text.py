"""Writing YAML that people will read and edit, and that our reader takes back as the same values."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ..text import UNPRINTABLE, tidy
from .nodes import Node

BARE = re.compile(r"(?:[\w(.+≤≥]|-(?=\w)|<(?!<))(?:[\w .()/'+*%=<>!?;’–—-]*[\w.)'+%!?’])?")


def scalar(value: Any, *, keep_text: bool = False) -> str:
    """With `keep_text`, a text that looks like a number or a truth is quoted, so that it stays text."""
    if not isinstance(value, str):
        return json.dumps(value)
    read_as = Node(value).plain()
    if (
        BARE.fullmatch(value)
        and tidy(value) == value
        and read_as is not None
        and not (keep_text and (read_as != value or re.fullmatch(r"[+-]?[0-9/]+", value)))
    ):
        return value
    return quoted(value)


def quoted(text: str) -> str:
    written = json.dumps(text, ensure_ascii=False)
    # Reading tidies a file's text, so what it would change is written as codes.
    odd = UNPRINTABLE if tidy(written) == written else re.compile("[^ -~]")
    return odd.sub(
        lambda found: f"\\U{ord(found[0]):08x}" if found[0] > "\uffff" else f"\\u{ord(found[0]):04x}", written
    )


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
