"""One rule as it is written, to copy into a house rule."""

import re
from itertools import takewhile
from pathlib import Path
from textwrap import dedent, indent

from ..documents.editor import are_same
from ..documents.files import as_text, read_bytes
from ..documents.nodes import Node
from ..documents.reader import parse_document
from ..documents.writer import entry_lines
from ..errors import InputError, RulesError
from ..loader.merge.gather import NAMED_SECTIONS, SINGLE_SECTIONS
from ..loader.merge.layers import Source
from ..spelling import find, offer
from .packing import as_written


def excerpt(source: Source, name: str | None) -> str:
    """Everything of that name, each under its section. A whole section may be named too."""
    document, texts = source.document, []
    for section in NAMED_SECTIONS:
        if found := find(name or "", document[section].entries):
            texts.append(f"{section}:\n{indent(_entry_text(source, section, found), '  ')}")
    if not texts and (
        whole := find(
            name or "", [one for one in (*NAMED_SECTIONS, *SINGLE_SECTIONS) if document[one].entries]
        )
    ):
        if whole in SINGLE_SECTIONS:
            return "\n".join([*entry_lines(whole, document[whole]), ""])
        return f"{whole}:\n" + "".join(
            indent(_entry_text(source, whole, one), "  ") for one in document[whole].entries
        )
    if not texts:
        known = [one for section in NAMED_SECTIONS for one in document[section].entries]
        problem = (
            f"There is nothing called '{name}'." if name else "Say what to print, as in: show --yaml NAME."
        )
        raise InputError(f"{problem} {offer(name or '', known)}")
    return "".join(texts)


def _entry_text(source: Source, section: str, name: str) -> str:
    """The file's own lines, comments and all, if they say the whole of it. Or else it is written afresh."""
    written = [layer.document[section][name] for layer in source.layers if name in layer.document[section]]
    if len(written) == 1 and "file" not in written[0] and (text := _own_lines(written[0])):
        return text
    return "\n".join([*entry_lines(name, as_written(section, source.document[section][name])), ""])


def _own_lines(node: Node) -> str:
    if not (place := node.key_place):
        return ""
    try:
        first, *rest = as_text(read_bytes(Path(place.file)), Path(place.file)).split("\n")[place.line - 1 :]
        inner = takewhile(lambda line: not re.match(rf" {{0,{place.column - 1}}}\S", line), rest)
        text = dedent("\n".join([first, *inner])).rstrip() + "\n"
        alone = parse_document(text)
    except RulesError:  # it uses an anchor from elsewhere in the file
        return ""
    return text if list(alone.entries) == [node.key] and are_same(alone[node.key], node) else ""
