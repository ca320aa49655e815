"""YAML into nodes, in one pass over the parser's events. PyYAML's own typing of scalars is never used."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from .. import limits
from ..errors import Place, Report, RulesError, mistake, past_limit
from .files import FileKind, as_text, read_bytes
from .nodes import Node

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
JOINTS = re.compile(r"[-+*/%,.<>=({\[]| (?:and|or|in) ")
QUOTE_IT = "Put the whole value in double quotes."
TRAPS = (
    (r"^```", "This line is Markdown's frame around the text. Delete it, and its twin at the end."),
    (r"^\s*\t", "This line is indented with a tab. Indent with spaces."),
    (
        r"(^\s*|[{,]\s*|-\s+)>=?\s*-?\d+\s*:",
        "A key can't start with '>'. Write it as '25+', or in double quotes.",
    ),
    (
        r"(:|-)\s+>(?![-+]?\s*(#|$))",
        f"YAML reads a value that starts with '>' as a block of text. {QUOTE_IT}",
    ),
    (r"(:|-)\s+\*", f"YAML reads a value that starts with '*' as an alias. {QUOTE_IT}"),
    (r":\s+\{[^{}:]*\}\s*[^\s,}\]#]", f"YAML reads a value that starts with '{{' as a mapping. {QUOTE_IT}"),
    (
        r":\s+'[^']*'\s*[^\s,}\]#:]",
        "YAML ends a value at its closing quote. Put the expression in parentheses.",
    ),
    (r':\s+"[^"]*"\s*[^\s,}\]#:]', "YAML ends a value at its closing quote. Inside it, use single quotes."),
    (
        r":\s+\[.*\]\s*[^\s,}\]#]",
        "YAML ends a value at its closing bracket. Put the expression in parentheses.",
    ),
    (
        r"[{\[].*[\w)]\[",
        "Inside {} or [], YAML takes '[' for a new list. Put that expression in double quotes.",
    ),
    (r"[{\[].*\w:\s+[^\"'{}\[,]*\s\{", f"Inside {{}} or [], YAML takes '{{' for a new mapping. {QUOTE_IT}"),
    (r":\s+[@`%|]", f"YAML does not let a value start with that sign. {QUOTE_IT}"),
    (r"^[^{\[#]*\w:\s+[^\s'\"{\[#][^#]*:(\s|$)", f"YAML takes the second ':' for another key. {QUOTE_IT}"),
    (r"^\s*(- )?\w+:[^\s:]", "YAML needs a space after the colon. Add one."),
)


def read_document(path: Path, named_at: Place | None = None, kind: FileKind | None = None) -> Node:
    text = as_text(read_bytes(path, named_at), path)
    if kind:
        kind.require(text, path, named_at)
    return parse_document(text, str(path))


def parse_document(text: str, file: str = "") -> Node:
    """With no `file`, the text was typed, and its nodes have no place."""
    builder = _Builder(text, file)
    if odd := FORBIDDEN.search(text):
        line = text.count("\n", 0, odd.start())
        place = builder.place(line, odd.start() - text.rfind("\n", 0, odd.start()) - 1)
        raise mistake(f"There is a control character here (code {ord(odd[0])}). Delete it.", place)
    try:
        for event in yaml.parse(text, LOADER):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise builder.explain(error) from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise mistake(
            "This can't be read as YAML. Look for a stray backslash.", builder.place(0, 0)
        ) from error
    builder.report.finish()
    return builder.root or Node("", builder.place(0, 0))


@dataclass(slots=True)
class _Open:
    node: Node
    anchor: str | None
    count_before: int
    flow: bool
    height: int = 0
    key: Node | None = None
    inherited: Node | None = None


class _Builder:
    def __init__(self, text: str, file: str) -> None:
        self.lines = text.split("\n")
        self.file = file
        self.root: Node | None = None
        self.report = Report()
        self.stack: list[_Open] = []
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.count = 0

    def place(self, line: int, column: int) -> Place | None:
        return Place(self.file, line + 1, column + 1) if self.file else None

    def take(self, event: Any) -> None:
        if isinstance(event, yaml.CollectionEndEvent):
            done = self.stack.pop()
            if done.inherited:
                self.inherit(done.node, done.inherited)
            self.add(done.node, done.anchor, self.count - done.count_before, done.height + 1)
        elif isinstance(event, yaml.NodeEvent) and event.start_mark:
            self.begin(event, self.place(event.start_mark.line, event.start_mark.column))

    def begin(self, event: Any, place: Place | None) -> None:
        is_blank = isinstance(event, yaml.ScalarEvent) and not event.value
        if self.root and not self.stack and not is_blank:
            raise mistake("A second document starts here. Remove the '---' line above it.", place)
        if getattr(event, "tag", None):
            raise mistake(
                f"YAML reads a value that starts with '!' as a tag, and tags don't work. {QUOTE_IT}", place
            )
        size, height = 1, int(isinstance(event, yaml.CollectionStartEvent))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = (
                    f"'*{event.anchor}' is an alias, but no finished value above is marked '&{event.anchor}'."
                )
                raise mistake(f"{message} If it is text, put it in double quotes.", place)
            node, size, height = self.anchors[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            size += _weight(event.value)
        self.count += size
        if self.count > limits.NODES:
            raise past_limit("values in a file, with aliases expanded", limits.NODES, "Use fewer.", place)
        if len(self.stack) + height > limits.NESTING:
            raise past_limit("levels of nesting", limits.NESTING, "Move the inner part out.", place)
        if isinstance(event, yaml.AliasEvent):
            self.add(replace(node), None, size, height)
        elif isinstance(event, yaml.ScalarEvent):
            self.add(self.scalar(event, place), event.anchor, size, 0)
        else:
            empty = Node({} if isinstance(event, yaml.MappingStartEvent) else [], place)
            self.stack.append(_Open(empty, event.anchor, self.count - 1, bool(event.flow_style)))

    def scalar(self, event: Any, place: Place | None) -> Node:
        node = Node(event.value, place, bool(event.style), in_flow=bool(self.stack and self.stack[-1].flow))
        if place and event.end_mark.line > event.start_mark.line:
            starts, offset = [], 0
            for number in range(event.start_mark.line + 1, min(event.end_mark.line + 1, len(self.lines))):
                line = self.lines[number]
                words = line.strip().rstrip("'\"")[:20]
                if words and (found := event.value.find(words, offset, offset + 1_000)) >= 0:
                    starts.append((found, Place(self.file, number + 1, len(line) - len(line.lstrip()) + 1)))
                    offset = found + len(line.strip()) - 1
            node.lines = tuple(starts)
        return node

    def add(self, node: Node, anchor: str | None, size: int, height: int) -> None:
        if anchor:
            self.anchors[anchor] = node, size, height
        if not self.stack:
            self.root = self.root if node.is_null else node
            return
        parent = self.stack[-1]
        parent.height = max(parent.height, height)
        if isinstance(parent.node.value, list):
            parent.node.value.append(node)
        elif parent.key is None:
            if not node.is_scalar:
                raise node.error("A key must be one word or range. If this is text, put it in double quotes.")
            parent.key = node
        else:
            self.add_entry(parent, parent.key, node)
            parent.key = None

    def add_entry(self, parent: _Open, key: Node, node: Node) -> None:
        node.key, node.key_place = str(key.value), key.place
        first = parent.inherited if node.key == "<<" else parent.node.entries.get(node.key)
        if first:
            lines = (
                f", on lines {first.key_place.line} and {key.place.line}"
                if first.key_place and key.place
                else ""
            )
            self.report.error(f"'{node.key}' is written twice{lines}. Remove or rename one.", key.place)
        elif node.key == "<<" and not key.quoted:
            parent.inherited = node
        else:
            parent.node.entries[node.key] = node

    def inherit(self, node: Node, sources: Node) -> None:
        inherited: dict[str, Node] = {}
        for source in sources.items:
            if not source.is_mapping:
                raise mistake(
                    "'<<' copies the keys of a mapping. Give it one, such as '*name'.", sources.where
                )
            inherited |= {key: value for key, value in source.entries.items() if key not in inherited}
        node.value = inherited | node.entries

    def explain(self, error: yaml.MarkedYAMLError) -> RulesError:
        marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
        if not marks:
            return mistake("This can't be read as YAML.", self.place(0, 0))
        told = f"{error.context} {error.problem}"
        for mark in () if "nesting" in told else marks[:1] if "block" in str(error.context) else marks:
            line = self.lines[min(mark.line, len(self.lines) - 1)][:1_000]
            if hint := next((hint for pattern, hint in TRAPS if re.search(pattern, line)), None):
                return mistake(hint, self.place(mark.line, mark.column))
        if "nesting" in told:  # the parser looks ahead, and may meet its own limit before we meet ours
            return past_limit(
                "levels of nesting", limits.NESTING, "Move the inner part out.", self.place(marks[0].line, 0)
            )
        if "escape" in told:
            mark, hint = marks[0], "In double quotes, a backslash starts a code. Write two, or use '/'."
        elif "quoted scalar" in told:
            mark, hint = marks[-1], "This quote is never closed. Add the closing quote."
        elif "flow" in told:
            mark, hint = marks[-1], "A bracket here is never closed, or a comma is missing inside it. Add it."
        elif "simple key" in told:
            mark, hint = marks[-1], "This line has no ':' after its key. Write it as 'key: value'."
        else:
            mark = marks[0]
            hint = "This line does not fit with those above. Line it up with its neighbours, and check for a ':'."
        return mistake(hint, self.place(mark.line, mark.column))


def _weight(text: str) -> int:
    """A long text, or one that may be an expression of many parts, is worth more values than one."""
    return len(text) // 100 + max(JOINTS.subn("", text)[1] - 3, 0) if len(text) > 8 else 0
