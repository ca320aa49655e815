"""A document's values, as they were typed and with their places."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

from .. import limits
from ..errors import InputError, Place, RulesError, mistake, past_limit
from ..text import tidy

WHOLE = re.compile(r"[+-]?[0-9]{1,40}")
DECIMAL = re.compile(r"[+-]?[0-9]{0,40}\.[0-9]{1,40}")
NULLS = ("", "~", "null", "Null", "NULL")
SPLIT = "YAML split the value before this at a comma, because it is inside {} or []. Put it in double quotes."
TRUTHS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}


class FileName(str):
    """Text that was given as a `Path`, and so may name a file."""


@dataclass(slots=True)
class Node:
    """A scalar stays text until its declared type says how to read it. Typed input has no place."""

    value: "str | list[Node] | dict[str, Node]"
    place: Place | None = None
    quoted: bool = False
    key: str = ""
    key_place: Place | None = None
    in_flow: bool = False  # written inside {} or [], where a comma ends it
    lines: tuple[tuple[int, Place], ...] = ()  # where each line of a long scalar starts

    @classmethod
    def of(cls, data: object, *, quoted: bool = False, key: str = "", depth: int = 0) -> "Node":
        """From Python values. With `quoted`, text is only text; without, `null` is null, as when typed."""
        if isinstance(data, Node):
            return data
        if depth > limits.NESTING:
            raise past_limit("levels of nesting", limits.NESTING, "Pass a flatter value.")
        if isinstance(data, Mapping):
            entries = {str(k): cls.of(v, quoted=quoted, key=str(k), depth=depth + 1) for k, v in data.items()}
            return cls(entries, key=key)
        if isinstance(data, list | tuple):
            return cls([cls.of(item, quoted=quoted, depth=depth + 1) for item in data], key=key)
        if isinstance(data, PathLike):
            return cls(FileName(os.fspath(data)), quoted=True, key=key)
        if isinstance(data, str):
            return cls(data if quoted else tidy(data), quoted=quoted, key=key)
        if isinstance(data, int) and abs(data) > limits.NUMBER:
            raise InputError("This number passes the limit of 10^30. Give a smaller one.")
        return cls("null" if data is None else str(data).lower(), key=key)

    @property
    def is_scalar(self) -> bool:
        return isinstance(self.value, str)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_null(self) -> bool:
        return not self.quoted and self.value in NULLS

    @property
    def is_split(self) -> bool:
        """Whether this entry is only the tail of a value that YAML cut at a comma."""
        return self.in_flow and self.value == "" and not self.quoted

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) and not self.is_null else ""

    @property
    def items(self) -> "list[Node]":
        """A list's items. One value stands for a list of one."""
        return self.value if isinstance(self.value, list) else [] if self.is_null else [self]

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def members(self) -> "list[Node]":
        """A list's items, or a mapping's values."""
        return self.items if self.is_list else list(self.entries.values())

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __getitem__(self, key: str) -> "Node":
        """What is missing reads as null, placed at the mapping that lacks it."""
        if isinstance(self.value, dict) and key in self.value:
            return self.value[key]
        where = self.key_place or self.place
        return Node("", where, False, key, where)

    @property
    def where(self) -> Place | None:
        return self.key_place or self.place

    @property
    def key_node(self) -> "Node":
        return Node(self.key, self.key_place)

    def holding(self, value: "str | list[Node] | dict[str, Node]") -> "Node":
        return Node(value, self.place, self.quoted, self.key, self.key_place, self.in_flow, self.lines)

    def named(self, key: str) -> "Node":
        return Node(self.value, self.place, self.quoted, key, self.key_place, self.in_flow, self.lines)

    def place_at(self, offset: int) -> Place | None:
        """The place of one character of a scalar."""
        if not self.place:
            return None
        start, place = max(
            (line for line in self.lines if line[0] <= offset), default=(-self.quoted, self.place)
        )
        return Place(place.file, place.line, place.column + offset - start)

    def error(self, message: str) -> RulesError:
        return mistake(message, self.place)

    def plain(self) -> Any:
        """As JSON would hold it. Keys are always text."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        if self.quoted:
            return self.value
        if WHOLE.fullmatch(self.value):
            return int(self.value)
        if DECIMAL.fullmatch(self.value):
            return float(self.value)
        return None if self.is_null else TRUTHS.get(self.value, self.value)

    def __str__(self) -> str:
        if isinstance(self.value, dict):
            return "{" + ", ".join(f"{key}: {node}" for key, node in self.value.items()) + "}"
        if isinstance(self.value, list):
            return "[" + ", ".join(map(str, self.value)) + "]"
        return self.value
