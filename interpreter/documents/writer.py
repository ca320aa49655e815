"""The one YAML writer. What it writes reads back the same, with quotes only where they were or are needed."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ..errors import RulesError
from ..text import UNPRINTABLE, tidy
from .nodes import Node
from .reader import parse_document

WIDTH = 110
BARE = re.compile(r"(?:[\w(.+≤≥]|-(?=\w)|<(?!<))(?:[\w .()/'+*%=<>!?;’–—-]*[\w.)'+%!?’])?")


def quoted(text: str) -> str:
    written = json.dumps(text, ensure_ascii=False)
    # Reading tidies a file's text, so what it would change is written as codes.
    odd = UNPRINTABLE if tidy(written) == written else re.compile("[^ -~]")
    return odd.sub(
        lambda found: f"\\U{ord(found[0]):08x}" if found[0] > "\uffff" else f"\\u{ord(found[0]):04x}", written
    )


def text_node(text: str) -> Node:
    """Text that stays text: it is quoted only if it would be read as something else."""
    return Node(text, quoted=Node(text).plain() != text or bool(re.fullmatch(r"[+-]?[0-9/]+", text)))


def scalar(text: str, *, keep_text: bool = False) -> str:
    """With `keep_text`, a text that looks like a number or a truth is quoted."""
    node = text_node(text) if keep_text else Node(text)
    return text if _is_bare(text) and not (node.quoted or node.is_null) else quoted(text)


def inline(value: object) -> str:
    """Python's values, on one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow_key(key)}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return flow_key(value) if isinstance(value, str) else json.dumps(value)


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
    is_outer = (
        (indent <= 2 and node.entries) or any(node[key].value for key in ("patch", "steps")) or "rows" in node
    )
    flow = None if node.is_scalar or is_outer else flow_text(node)
    if node.is_scalar:
        yield f"{opening} {block_scalar(node)}".rstrip(" ") if node.value else opening + ' ""' * node.quoted
    elif (
        flow
        and (len(opening) + len(flow) < WIDTH or not node.value)
        and not (opening.endswith(("rows:", "patch:", "steps:")) and node.value)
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
    return bool(BARE.fullmatch(text)) and tidy(text) == text and not re.search(r"[^\S ]", text)
