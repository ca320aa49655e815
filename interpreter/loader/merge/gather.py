"""One ruleset's own files, validated and joined into one document."""

import re
from copy import copy
from functools import lru_cache
from pathlib import Path

from ... import limits
from ...documents.files import FileKind, as_text
from ...documents.nodes import Node
from ...documents.reader import parse_document
from ...documents.schema import Fault, faults
from ...errors import Place, Report, RulesError, UnsavedFile, past_limit
from .origins import Origins, is_glob

NAMED_SECTIONS = ("constants", "functions", "sheet", "scene", "tables", "conditions", "actions", "roster")
STEP_LISTS = ("steps", "then", "else", "do", "on_end")
LARGEST_KEPT = 1_000_000  # bytes

SINGLE_SECTIONS = ("health", "fight")
SECTIONS = (*NAMED_SECTIONS, *SINGLE_SECTIONS, "events", "examples", "rules")
ADD_FORMAT = "Check the name, or add 'format: 1' at the top."
KINDS = {
    "ruleset": FileKind("ruleset", ("format", "extends", *SECTIONS), ADD_FORMAT),
    "base": FileKind("ruleset", ("format",), ADD_FORMAT),
    "part": FileKind("part of a ruleset", SECTIONS),
}


def _parsed(data: bytes, file: str, kind: str, with_examples: bool) -> tuple[Node, list[Fault]]:
    document = parse_document(as_text(data, Path(file)), file)
    if not with_examples:
        document.entries.pop("examples", None)
    return document, list(faults(document, kind))


# A page loads a house rule again at each edit, and the files of its base are then as they were.
_parsed_and_kept = lru_cache(maxsize=100)(_parsed)


class Gatherer:
    """A part that fails its schema is reported and set aside, so that the rest can still be checked."""

    def __init__(self, origins: Origins, report: Report, *, with_examples: bool) -> None:
        self.origins = origins
        self.report = report
        self.with_examples = with_examples
        self.broken: set[str] = set()
        self.unreadable = False
        self.bytes_read = 0

    def gather(self, path: Path, named_at: Place | None) -> tuple[Node, set[str]]:
        document = self.read(path, "ruleset", named_at)
        seen = {path}
        for pattern in document["include"].items:
            for file in self.included(path, pattern):
                if file not in seen:
                    seen.add(file)
                    self.join(document, self.read(file, "part", pattern.place))
        return document, set(map(str, seen))

    def included(self, path: Path, pattern: Node) -> list[Path]:
        try:
            files = self.origins.search(path.parent, pattern.text, pattern.place)
            if not files:
                raise pattern.error(f"No file matches '{pattern}'. Check the pattern, or remove it.")
            if files == [path] and not is_glob(pattern.text):
                raise pattern.error("A file can't include itself. Remove this.")
        except RulesError as error:
            self.give_up(error)
            return []
        return files

    def give_up(self, error: RulesError) -> None:
        self.report.errors += error.problems
        self.unreadable = True

    def read(self, path: Path, kind: str, named_at: Place | None) -> Node:
        try:
            data = self.origins.read(path, named_at)
            self.bytes_read += len(data)
            if self.bytes_read > 4 * limits.FILE_BYTES:
                raise past_limit("for a ruleset's files together", "64 MB", "Use fewer.", named_at)
            file, text = str(path), as_text(data, path)
            if kind == "ruleset" or re.search(r"^ *[^#\s-]", text, re.MULTILINE):  # a part may be empty
                KINDS["base" if kind == "ruleset" and named_at else kind].require(text, path, named_at)
            if path in self.origins.unsaved:
                file = UnsavedFile(path)
                file.text = text
            parse = _parsed_and_kept if len(data) <= LARGEST_KEPT and type(file) is str else _parsed
            document, found_faults = parse(data, file, kind, self.with_examples)
            # Invalid parts are removed in place below, so parse a copy that the cache does not share.
            if found_faults and parse is not _parsed:
                document, found_faults = _parsed(data, file, kind, self.with_examples)
        except RulesError as error:
            self.give_up(error)
            return Node({})
        sections = document.entries.items()
        document = (
            document.holding({key: node.holding(copy(node.value)) for key, node in sections})
            if sections
            else document
        )
        found = []
        for fault in found_faults:
            self.report.error(*fault.problem)
            found.append(fault.path)
        for fault_path in sorted(set(found), key=len, reverse=True):
            self.set_aside(document, fault_path)
        return document if all(found) else Node({})

    def set_aside(self, document: Node, path: tuple[str | int, ...]) -> None:
        section = path[0] if path else None
        node, step = document, None
        for depth, part in enumerate(path):
            node = node.items[part] if isinstance(part, int) and node.is_list else node[str(part)]
            if isinstance(part, int) and (path[depth - 1] in STEP_LISTS or path[depth - 2] == "triggers"):
                step = node
        if section in ("examples", *SINGLE_SECTIONS, "title", "about", "credit"):
            document.entries.pop(str(section), None)
        elif step:
            step.value = {"broken": Node("")}
        elif section in NAMED_SECTIONS and len(path) > 1:
            document[str(section)].entries.pop(str(path[1]), None)
            self.broken.add(str(path[1]))
        else:
            document.entries.pop(str(section), None)
            self.unreadable = True

    def join(self, document: Node, part: Node) -> None:
        for name, section in part.entries.items():
            if section.is_scalar:
                continue
            if document[name].is_null:
                document.entries[name] = section
            elif section.is_list:
                document.entries[name] = document[name].holding(document[name].items + section.items)
            elif section.is_mapping:
                if name == "roster" and all(
                    one["file"].text or one["file"].is_list for one in (section, document[name])
                ):
                    files = section["file"].holding(document[name]["file"].items + section["file"].items)
                    document[name].entries.pop("file")
                    section = section.holding(section.entries | {"file": files})
                for key in section.entries.keys() & document[name].entries.keys():
                    first = document[name][key].where
                    message = f"'{key}' is defined twice: here, and at {first}. Rename or remove one."
                    self.report.error(message, section[key].where)
                document.entries[name] = document[name].holding(document[name].entries | section.entries)
