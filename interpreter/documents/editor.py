"""Making a YAML file mean another document, by changing as little of its text as will do.

The new document is a copy of the old that shares whatever has not changed. A node that stands under another key,
but has kept its own `key` and `key_place`, has been renamed. The result is read back, and is given only if it
means just what was asked.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import yaml

from ..errors import Place, RulesError
from ..text import ODD_SPACES, tidy
from .nodes import Node
from .reader import LOADER, parse_document
from .saved_text import SavedText, Splice
from .writer import block_scalar, entry_lines, flow_key, flow_text, item_lines, quoted

BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
MERGE = "<<"


@dataclass(slots=True)
class _Span:
    """Where a value is in the text, without its anchor."""

    start: int
    end: int
    anchor: str | None = None
    alias: str | None = None
    is_block: bool = False  # a mapping or a list with a line for each member
    in_flow: bool = False
    text: str = ""
    members: list["_Member"] = field(default_factory=list)


class _Member(NamedTuple):
    start: int  # of its key, or its dash
    key: _Span | None
    value: _Span


class _Wanted(NamedTuple):
    key: str | None
    node: Node
    old: int | None  # the position of the member that it was


class YamlFile:
    def __init__(self, data: bytes, file: str) -> None:
        self.saved = SavedText.of(data, file)
        self.document = parse_document(tidy(self.saved.text), file)
        self._documents: dict[str, Node] = {}

    def meaning(self, new: Node) -> bytes:
        """Where an anchor's value changes, its aliases follow it."""
        try:
            # With the aliases written out, the result can be held to exactly what was asked.
            is_right = are_same(self._read(text := self._rewritten(new, aliases_follow=False)), new)
            with suppress(RulesError):  # a `<<` can't follow an anchor that is no longer a mapping
                self._read(following := self._rewritten(new, aliases_follow=True))
                text = following
        except (RulesError, yaml.YAMLError):
            is_right = False
        if not is_right:
            message = (
                "This change can't be made without disturbing the rest of the file. Make it in the YAML."
            )
            raise RulesError(message, Place(self.saved.file))
        return self.saved.encoded(text)

    def _rewritten(self, new: Node, *, aliases_follow: bool) -> str:
        rewriter = _Rewriter(self.saved, aliases_follow=aliases_follow)
        rewriter.change(_Member(0, None, self._root), self.document, new)
        return self.saved.spliced(rewriter.splices)

    @cached_property
    def _root(self) -> _Span:
        return _spans(self.saved.text)

    def _read(self, text: str) -> Node:
        if text not in self._documents:
            self._documents[text] = parse_document(tidy(text), self.saved.file)
        return self._documents[text]


def are_same(one: Node, other: Node) -> bool:
    if one is other or (one.is_null and other.is_null):
        return True
    if one.is_mapping and other.is_mapping:
        pairs = ((node, other[key]) for key, node in one.entries.items())
        return one.entries.keys() == other.entries.keys() and all(are_same(*pair) for pair in pairs)
    if one.is_list and other.is_list:
        return len(one.items) == len(other.items) and all(map(are_same, one.items, other.items))
    return one.value == other.value and one.plain() == other.plain()


def with_value(node: Node, path: Sequence[str], new: Node | None) -> Node:
    """A copy. None takes the entry out, and with it each mapping that it leaves empty."""
    key, entries = path[0], dict(node.entries)
    inner = with_value(node[key], path[1:], new) if path[1:] else new
    if inner is None or (path[1:] and not inner.value):
        entries.pop(key, None)
    else:
        entries[key] = inner
    return node.holding(entries)


def _spans(text: str) -> _Span:
    starts = [0, *(found.end() for found in BREAK.finditer(text))]
    root = _Span(0, 0)
    opened: list[tuple[_Span, bool]] = [(root, False)]  # each with whether it is a mapping
    keys: list[tuple[int, _Span] | None] = [None]

    def offset(mark: Any) -> int:
        return int(starts[mark.line] + mark.column) if mark.line < len(starts) else len(text)

    for event in yaml.parse(ODD_SPACES.sub(" ", text).removesuffix("\x1a"), LOADER):
        if isinstance(event, yaml.CollectionEndEvent):
            done = opened.pop()[0]
            done.end = done.members[-1].value.end if done.is_block else offset(event.end_mark)
            keys.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        (parent, is_mapping), first = opened[-1], offset(event.start_mark)
        span = _Span(first, offset(event.end_mark), in_flow=parent is not root and not parent.is_block)
        if isinstance(event, yaml.AliasEvent):
            span.alias = event.anchor
        elif event.anchor:
            span.anchor, span.start = event.anchor, first + len(event.anchor) + 1
            span.start = min(len(text) - len(text[span.start :].lstrip(" \t")), span.end)
        if isinstance(event, yaml.ScalarEvent):
            span.text, span.end = tidy(event.value), span.start + len(text[span.start : span.end].rstrip())
        if is_mapping and keys[-1] is None:
            keys[-1] = first, span
        elif key := keys[-1]:
            parent.members.append(_Member(*key, span))
            keys[-1] = None
        else:
            parent.members.append(
                _Member(text.rfind("-", 0, first) if parent.is_block else first, None, span)
            )
        if isinstance(event, yaml.CollectionStartEvent):
            span.is_block = not event.flow_style
            opened.append((span, isinstance(event, yaml.MappingStartEvent)))
            keys.append(None)
    return root.members[0].value if root.members else root


class _Rewriter:
    def __init__(self, saved: SavedText, *, aliases_follow: bool) -> None:
        self.aliases_follow = aliases_follow
        self.text, self.line_end = saved.text, saved.line_end
        self.splices: list[Splice] = []
        # Anchors that are gone, or that their aliases are not to follow. Their aliases must be written out.
        self.disturbed: set[str] = set()

    def change(self, member: _Member, old: Node, new: Node) -> None:
        span, is_same = member.value, are_same(old, new)
        if is_same and not self.leans_on_a_change(span):
            if span.anchor:
                self.disturbed.discard(span.anchor)
            return
        if span.members and old.is_mapping and new.entries:
            self.change_members(member, new, *self.of_mapping(span, old, new))
        elif span.members and old.is_list and new.is_list and new.items:
            self.change_members(member, new, old.items, _of_list(old.items, new.items))
        else:
            self.replace(member, new)
        if span.anchor and not is_same and not self.aliases_follow:
            self.disturbed.add(span.anchor)

    def leans_on_a_change(self, span: _Span) -> bool:
        return bool(self.disturbed) and (
            span.alias in self.disturbed or any(self.leans_on_a_change(one.value) for one in span.members)
        )

    def of_mapping(self, span: _Span, old: Node, new: Node) -> tuple[list[Node], list[_Wanted]]:
        keys = [member.key.text for member in span.members if member.key]
        by_key = {key: at for at, key in enumerate(keys)}
        by_origin = {(key, old[key].key_place): at for key, at in by_key.items() if key in old}
        origins = {key: (node.key, node.key_place) for key, node in new.entries.items()}
        renamed = {key: by_origin[origin] for key, origin in origins.items() if origin in by_origin}
        taken = set(renamed.values())
        wanted, inherited = [], old.entries.keys() - by_key.keys()
        merge = by_key.get(MERGE)
        keeps_merge = merge is not None and inherited <= new.entries.keys()
        if merge is not None and keeps_merge and not self.leans_on_a_change(span.members[merge].value):
            wanted.append(_Wanted(MERGE, old[MERGE], merge))
        else:
            inherited = set()
        for key, node in new.entries.items():
            at = renamed.get(key, None if by_key.get(key) in taken else by_key.get(key))
            if not (key in inherited and at is None and are_same(old[key], node)):
                wanted.append(_Wanted(key, node, at))
        return [old[key] for key in keys], wanted

    def change_members(self, owner: _Member, new: Node, olds: list[Node], wanted: list[_Wanted]) -> None:
        span, members = owner.value, owner.value.members
        kept = {one.old: one for one in wanted if one.old is not None}
        shares_first_line = span.is_block and bool(self.before_on_line(members[0].start).strip())
        if (not kept and not span.is_block) or (shares_first_line and 0 not in kept):
            self.replace(owner, new)
            return
        added: dict[int, list[_Wanted]] = {}  # by the member that they follow
        after = 0 if shares_first_line else -1
        for one in wanted:
            if one.old is None:
                added.setdefault(after, []).append(one)
            else:
                after = one.old
        for at, member in enumerate(members):
            if at not in kept:
                self.disturb(member.value)
                continue
            if member.key and (key := kept[at].key) is not None and key != member.key.text:
                self.splices.append((member.key.start, member.key.end, flow_key(key)))
            self.change(member, olds[at], kept[at].node)
        (self.edit_lines if span.is_block else self.edit_brackets)(members, set(kept), added)

    def edit_lines(self, members: list[_Member], kept: set[int], added: dict[int, list[_Wanted]]) -> None:
        indent = len(self.before_on_line(members[0].start))
        for at, member in enumerate(members):
            if at not in kept:
                end = self.end_of_line(member.value.end)
                start = member.start - len(self.before_on_line(member.start))
                comments = "".join(" " * indent + one + self.line_end for one in self.comments(member, end))
                self.splices.append(
                    (start, found.end() if (found := BREAK.match(self.text, end)) else end, comments)
                )
        for after, entries in added.items():
            lines = [line for one in entries for line in _lines(one.key, one.node, indent)]
            if after < 0:
                start = members[0].start - indent
                self.splices.append((start, start, "".join(line + self.line_end for line in lines)))
            else:
                self.add_lines(members[after].value.end, lines)

    def edit_brackets(self, members: list[_Member], kept: set[int], added: dict[int, list[_Wanted]]) -> None:
        last = max(kept)
        for at in set(range(last)) - kept:
            self.splices.append((members[at].start, members[at + 1].start, ""))
        for after, entries in added.items():
            text = ", ".join(
                (f"{flow_key(one.key)}: " if one.key is not None else "") + _flow(one.node) for one in entries
            )
            place = members[0].start if after < 0 else members[after].value.end
            self.splices.append((place, place, f"{text}, " if after < 0 else f", {text}"))
        self.splices.append((members[last].value.end, members[-1].value.end, ""))

    def replace(self, member: _Member, new: Node) -> None:
        span, indent = member.value, len(self.before_on_line(member.start))
        key = member.key.text if member.key else None
        lines = [] if span.in_flow else _lines(key, new, indent)
        if not (span.is_block or lines[1:]):
            for inner in span.members:
                self.disturb(inner.value)
            text = _flow(new) if span.in_flow or not new.is_scalar else block_scalar(new)
            self.splices.append((span.start, span.end, " " * (span.start == span.end) + text))
        elif span.start == span.end and member.key:
            self.add_lines(span.end, lines[1:])
        else:
            self.disturb(span)
            for comment in self.comments(member, span.end):
                line_start = member.start - indent
                self.splices.append((line_start, line_start, " " * indent + comment + self.line_end))
            start = member.key.end if member.key else member.start
            self.splices.append(
                (start, span.end, self.line_end.join(lines)[indent + len(flow_key(key) if key else "") :])
            )

    def add_lines(self, after: int, lines: list[str]) -> None:
        end = self.end_of_line(after)
        self.splices.append((end, end, "".join(self.line_end + line for line in lines)))

    def comments(self, member: _Member, end: int) -> list[str]:
        """Those from the member's start up to `end`. They stay, though their lines go."""
        between, done = [], member.start
        for scalar in _scalars(member):
            between.append(self.text[done : scalar.start])
            done = scalar.end
        return [
            one.rstrip() for text in (*between, self.text[done:end]) for one in re.findall(r"#[^\r\n]*", text)
        ]

    def disturb(self, span: _Span) -> None:
        self.disturbed |= {span.anchor} if span.anchor else set()
        for member in span.members:
            self.disturb(member.value)

    def before_on_line(self, at: int) -> str:
        return self.text[
            max(self.text.rfind("\n", 0, at), self.text.rfind("\r", max(at - 2_000, 0), at)) + 1 : at
        ]

    def end_of_line(self, at: int) -> int:
        return found.start() if (found := BREAK.search(self.text, at)) else len(self.text)


def _of_list(old: list[Node], new: list[Node]) -> list[_Wanted]:
    """What is the same at the end keeps its place, and the rest is paired from the start."""
    tail = 0
    while (
        len(old) != len(new) and tail < min(len(old), len(new)) and are_same(old[-1 - tail], new[-1 - tail])
    ):
        tail += 1
    if all(map(are_same, old, new)):
        tail = 0
    heads = [at if at < len(old) - tail else None for at in range(len(new) - tail)]
    return [
        _Wanted(None, *pair) for pair in zip(new, [*heads, *range(len(old) - tail, len(old))], strict=True)
    ]


def _scalars(member: _Member) -> Iterator[_Span]:
    yield from filter(None, [member.key, None if member.value.members else member.value])
    for inner in member.value.members:
        yield from _scalars(inner)


def _lines(key: str | None, node: Node, indent: int) -> list[str]:
    return list(item_lines(node, indent) if key is None else entry_lines(key, node, indent))


def _flow(node: Node) -> str:
    """Where something must have quotes to stand in brackets, it gets them."""
    if (text := flow_text(node)) is not None:
        return text
    if node.is_scalar:
        return "null" if node.is_null else quoted(str(node.value))
    if node.is_list:
        return f"[{', '.join(map(_flow, node.items))}]"
    return "{" + ", ".join(f"{flow_key(key)}: {_flow(inner)}" for key, inner in node.entries.items()) + "}"
