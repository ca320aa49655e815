"""After an edit, YAML means just the change, and its other bytes stay. The oracle is PyYAML's own loader."""

import copy
import re
from difflib import SequenceMatcher
from itertools import count

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from interpreter.documents.editor import YamlFile, with_value
from interpreter.documents.nodes import Node
from interpreter.text import decode

TEXTS = ["new", "23+", "a, b", "x: y", "#1", "[[2d6]] é", 'say "hi"', "two\nlines", "- 1", "*star", "𝔸?"]
shapes = st.recursive(
    st.sampled_from(["plain", "single", "double", "folded", "empty", "alias", "wide"]),
    lambda inner: st.tuples(
        st.sampled_from(["mapping", "list", "flow mapping", "flow list", "merging"]),
        st.booleans(),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=10,
)


class Writer:
    """Writes a shape as people do, with comments and anchors. Every key and word is unlike the others."""

    def __init__(self):
        self.numbers, self.anchors, self.mappings = count(), [], []

    def word(self):
        return f"w{next(self.numbers)}"

    def flow(self, shape):
        if shape == "alias" and self.anchors:
            return f"*{self.anchors[-1]} "
        if isinstance(shape, str):
            return {"single": "'{}'", "double": '"{}"', "wide": "𝔸é{}"}.get(shape, "{}").format(self.word())
        kind, is_anchored, inner = shape
        parts = [("" if "list" in kind else f"{self.word()}:  ") + self.flow(one) for one in inner]
        return self.anchor(is_anchored, kind) + ("[{}]" if "list" in kind else "{{ {} }}").format(
            " , ".join(parts)
        )

    def anchor(self, is_anchored, kind):
        if not is_anchored:
            return ""
        self.anchors.append(name := self.word())
        self.mappings += [name] * ("list" not in kind)
        return f"&{name} "

    def lines(self, opening, shape, indent):
        pad, comment = " " * indent, f"   # {self.word()}"
        if shape == "folded":
            return [f"{opening} >-", f"{pad}  {self.word()}", f"{pad}  {self.word()}", ""]
        if shape == "empty" and opening.endswith(":"):
            return [opening + comment]
        if isinstance(shape, str) or shape[0].startswith("flow"):
            return [f"{opening} {self.flow(shape)}{comment}"]
        kind, is_anchored, inner = shape
        body = [f"{pad}<<: *{self.mappings[-1]}"] if kind == "merging" and self.mappings else []
        for one in inner:
            body += self.lines(f"{pad}-" if kind == "list" else f"{pad}{self.word()}:", one, indent + 2)
            body += [f"{pad}# {self.word()}"]
        if opening.endswith("-") and not is_anchored:
            return [f"{opening} {body[0].lstrip()}", *body[1:]]
        return [f"{opening} {self.anchor(is_anchored, kind)}".rstrip() + comment, *body]


def loaded(data):
    def text(value):
        if isinstance(value, dict):
            return {str(key): text(inner) for key, inner in value.items()}
        return [*map(text, value)] if isinstance(value, list) else value

    return text(yaml.safe_load(data))


def paths(value, path=()):
    for key, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield (*path, key)
        yield from paths(inner, (*path, key))


def changed(node, path, change):
    """`change` is given the list or the mapping at the end of the path, and its last key."""
    members = copy.copy(node.value)
    if path[1:]:
        members[path[0]] = changed(members[path[0]], path[1:], change)
    else:
        members = change(members, path[0])
    return node.holding(members)


def changes(kind, new):
    def change(members, key):
        is_list = isinstance(members, list)
        pairs = list(enumerate(members) if is_list else members.items())
        at = [one for one, _ in pairs].index(key)
        pairs[at : at + 1] = {
            "set": [(key, new)],
            "remove": [],
            "add after": [pairs[at], ("23+ more", new)],
            "add before": [("23+ more", new), pairs[at]],
            "rename": [("it's: new", pairs[at][1])],
        }[kind]
        return [value for _, value in pairs] if is_list else dict(pairs)

    return change


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(
    st.lists(shapes, min_size=1, max_size=3),
    st.sampled_from(["set", "remove", "add after", "add before", "rename"]),
    st.sampled_from([*TEXTS, TEXTS[:3], {"rows": {"1": TEXTS[3]}}]),
    st.sampled_from([("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]),
    st.booleans(),
    st.data(),
)
def test_a_file_means_just_the_change_and_keeps_its_other_bytes(
    sections, kind, new, saved_as, ends_line, data
):
    writer, (line_end, encoding) = Writer(), saved_as
    lines = [
        "# top",
        "first: 1",
        *(line for shape in sections for line in writer.lines(f"{writer.word()}:", shape, 2)),
    ]
    old = (line_end.join(lines) + line_end * ends_line).encode(encoding)
    file = YamlFile(old, "file.yaml")
    path = data.draw(st.sampled_from(list(paths(loaded(old)))[1:]))
    expected = changed(
        Node.of(loaded(old), quoted=True), path, changes(kind, Node.of(new, quoted=True))
    ).plain()
    written = Node.of(new, quoted=not isinstance(new, str) or not new.isalpha())
    result = file.meaning(changed(file.document, path, changes(kind, written)))
    if "*" in old.decode(encoding):  # aliases follow their anchor, so other values may change too
        assert list(loaded(result)) == list(expected)
        return
    assert loaded(result) == expected

    before, after = old.decode(encoding), result.decode(encoding)
    assert result[:2] == old[:2] and not re.search("(?<!\r)\n" if line_end == "\r\n" else "\r", after)
    gone = loaded(old)
    for key in path:
        holder, gone = gone, gone[key]
    is_alone = kind == "remove" and len(holder) == 1
    own = {*re.findall(r"w\d+", str(gone)), str(path[-1])} if kind in ("set", "remove", "rename") else set()
    outside = [word for word in re.findall(r"(?<![&\w])(?<!# )w\d+", before) if word not in own]
    assert [word for word in re.findall(r"w\d+", after) if word in outside] == outside
    edits = [
        one
        for one in SequenceMatcher(None, before.splitlines(), after.splitlines(), False).get_opcodes()
        if one[0] != "equal"
    ]
    if not (isinstance(gone, dict | list) or is_alone or ">-" in before or re.search("- (w|- )", before)):
        assert len(edits) <= 1 and sum(end - start for _, start, end, _, _ in edits) <= 1
        assert kind == "remove" or re.findall(r"# w\d+", after) == re.findall(r"# w\d+", before)


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("rulesets/*/tables.yaml")), ids=lambda file: file.parent.name
)
def test_in_a_real_file_one_row_changes_and_comes_back(file):
    data = file.read_bytes()
    for name in YamlFile(data, str(file)).document["tables"].entries:
        path = ["tables", name, "rows", "new row"]
        added = (old := YamlFile(data, "f")).meaning(with_value(old.document, path, Node([Node("1")])))
        assert loaded(added)["tables"][name]["rows"]["new row"] == [1]
        assert (new := YamlFile(added, "f")).meaning(with_value(new.document, path, None)) == data


def test_aliases_follow_their_anchor_but_a_change_to_an_alias_is_its_own():
    text = b"a: &x {n: 1, m: 2}  # one\nb: *x\nc: {<<: *x, k: 3}\nd: &y 5\ne: *y\n"
    file = YamlFile(text, "f")
    assert file.meaning(with_value(file.document, ["a", "n"], Node("9"))) == text.replace(b"n: 1", b"n: 9")
    assert file.meaning(with_value(file.document, ["c", "n"], Node("9"))) == text.replace(
        b"*x, k", b"*x, n: 9, k"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["1,×2", "1,½", "1,±", "a: “x”", "1,\x1b[1mred", "# coding: cp1252\n1,é"])
def test_a_short_file_is_read_in_its_own_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text
