"""A document's nodes as YAML that reads back the same: what was quoted stays quoted, and what was not stays bare."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..errors import RulesError
from .nodes import Node
from .reader import parse_document
from .yaml_text import BARE, quoted, scalar

WIDTH = 110


def document_text(document: Node) -> str:
    """A blank line comes before each section."""
    entries = ("\n".join(entry_lines(key, node)) for key, node in document.entries.items())
    return "".join(f"\n{entry}\n" if "\n" in entry else f"{entry}\n" for entry in entries)


def entry_lines(key: str, node: Node, indent: int = 0) -> Iterator[str]:
    yield from _lines(f"{' ' * indent}{flow_key(key)}:", node, indent + 2)


def item_lines(node: Node, indent: int) -> Iterator[str]:
    yield from _lines(f"{' ' * indent}-", node, indent + 2)


def flow_key(key: str) -> str:
    return quoted(key) if "?" in key else scalar(key)


def _lines(opening: str, node: Node, indent: int) -> Iterator[str]:
    flow = None if node.is_scalar or (indent <= 2 and node.entries) or "rows" in node else flow_text(node)
    if node.is_scalar:
        yield f"{opening} {block_scalar(node)}".rstrip(" ") if node.value else opening + ' ""' * node.quoted
    elif (
        flow
        and (len(opening) + len(flow) < WIDTH or not node.value)
        and not (opening.endswith("rows:") and node.value)
    ):
        yield f"{opening} {flow}"
    elif node.is_mapping:
        lines = [line for key, inner in node.entries.items() for line in entry_lines(key, inner, indent)]
        yield from (
            [f"{opening} {lines[0].lstrip()}", *lines[1:]] if opening.strip() == "-" else [opening, *lines]
        )
    else:
        yield opening
        for item in node.items:
            yield from item_lines(item, indent)


def block_scalar(node: Node) -> str:
    text = str(node.value)
    if not node.quoted and (node.is_null or _is_bare(text)):
        return text
    with suppress(RulesError):
        back = parse_document(f"key: {text}")["key"]
        if (
            not (node.quoted or back.quoted or "\t" in text)
            and back.value == text
            and quoted(text)[1:-1].count("\\u") == 0
        ):
            return text
    return quoted(text)


def flow_text(node: Node) -> str | None:
    """On one line, in brackets. None if something in it would then need quotes that it did not have."""
    if node.is_scalar:
        text = str(node.value)
        return quoted(text) if node.quoted else text if _is_bare(text) and "?" not in text else None
    parts = [flow_text(inner) for inner in (node.entries.values() if node.is_mapping else node.items)]
    keys = [f"{flow_key(key)}: " for key in node.entries] or [""] * len(parts)
    inside = ", ".join(f"{key}{part}" for key, part in zip(keys, parts, strict=True))
    return None if None in parts else f"{{{inside}}}" if node.is_mapping else f"[{inside}]"


def _is_bare(text: str) -> bool:
    return bool(BARE.fullmatch(text)) and not re.search(r"[^\S ]", text)
