"""A ruleset as one file to hand on. Only its built-in bases stay outside it."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ..documents.nodes import Node
from ..documents.writer import document_text
from ..errors import Report, RulesError
from ..loader.merge.gather import NAMED_SECTIONS, SINGLE_SECTIONS
from ..loader.merge.layers import Layer, Source, merge_ruleset, names_files
from ..loader.merge.numbered_rules import chapters_of
from ..loader.merge.origins import Origins
from ..loader.merge.rows import MODIFIER_COLUMNS, TEXT_COLUMN, cell_names
from ..paths import built_in, reference_to
from ..ruleset import Ruleset, as_loaded, check

NULL = Node("null")


@dataclass(frozen=True, slots=True)
class Pack:
    text: str
    folded: list[str]  # the files that went into it
    bases: list[str]  # the built-in rulesets that it still extends


def pack(rules: Ruleset | str | PathLike[str]) -> Pack:
    ruleset = as_loaded(rules)
    source, shipped = ruleset.source, set(built_in().values()) - {ruleset.path}
    try:
        return _packed(source, [layer for layer in source.layers if layer.path not in shipped])
    except RulesError:  # the built-in bases don't go together without what lay between them
        return _packed(source, source.layers)


def _packed(source: Source, own: list[Layer]) -> Pack:
    top, final, paths = own[-1], source.document, {layer.path for layer in own}
    bases: dict[str, Node] = {}
    for layer in own:
        for written, path in zip(layer.document["extends"].items, layer.bases, strict=True):
            if path not in paths:
                name = Node(reference_to(path, top.path.parent))
                bases.setdefault(
                    name.text,
                    written.holding(written.entries | {"ruleset": name}) if written.is_mapping else name,
                )
    head = {"format": Node("1"), "name": final["name"]} | (
        {"extends": Node(list(bases.values()))} if bases else {}
    )
    file = top.path.with_name("packed ruleset.yaml")
    report, origins = Report(), Origins(unsaved={file: document_text(Node(head)).encode()})
    base = merge_ruleset(file, origins, report, with_examples=False).document
    report.finish()
    credit = "\n".join(dict.fromkeys(filter(None, (layer.document["credit"].text.strip() for layer in own))))
    sections = {
        **{key: final[key] for key in ("title", "about") if final[key].text != base[key].text},
        "credit": Node(credit, quoted=bool(credit)),
        "rules": _numbered_rules(own),
        "events": Node(
            [_event(one) for one in final["events"].entries.values() if _differ(base["events"][one.key], one)]
        ),
        **{section: _section(section, base[section], final[section], own) for section in NAMED_SECTIONS},
        **{
            key: _difference(base[key], final[key])
            for key in SINGLE_SECTIONS
            if _differ(base[key], final[key])
        },
        "examples": final["examples"],
    }
    text = document_text(Node(head | {key: node for key, node in sections.items() if node.value}))
    check(file, files={file: text})
    return Pack(text, sorted(Path(name).name for layer in own for name in layer.files), list(bases))


def _differ(old: Node, new: Node) -> bool:
    return bool(old.plain() != new.plain())


def _event(event: Node) -> Node:
    return Node({event.key: event}) if event.entries else Node(event.key)


def _numbered_rules(own: list[Layer]) -> Node:
    """Two house rules may each have a rule of one number. The second then gets a heading of its own."""
    written: dict[str, dict[str, Node]] = {}
    for heading, rules in chapters_of(own):
        for rule in rules:
            is_taken = rule.number in written.get(heading, ())
            under = f"{heading} ({rule.layer.document['name']})" if is_taken else heading
            written.setdefault(under, {})[rule.number] = Node(rule.text, quoted=True) if rule.text else NULL
    return Node({heading: Node(rules) for heading, rules in written.items()})


def _section(section: str, base: Node, final: Node, own: list[Layer]) -> Node:
    entries = {name: NULL for name in base.entries if name not in final}
    has_files = section == "roster" and any(names_files(layer.document[section]) for layer in own)
    for name, entry in final.entries.items():
        written = [layer.document[section][name] for layer in own if name in layer.document[section]]
        is_as_written = len(written) == 1 and "file" not in written[0] and not has_files
        if name not in base:
            entries[name] = written[0] if is_as_written else as_written(section, entry)
        elif is_as_written:
            entries[name] = written[0]
        elif _differ(base[name], entry):
            entries[name] = _change(section, base[name], entry, written)
    return Node(entries)


def _change(section: str, old: Node, new: Node, written: list[Node]) -> Node:
    """What several house rules, or a spreadsheet, have made of a built-in entry."""
    old, new = as_written(section, old), as_written(section, new)
    if section == "tables":
        settings = _difference(_without(old, ["rows"]), _without(new, ["rows"]))
        return Node(settings.entries | {"replace": Node("true"), "rows": new["rows"]})
    if section == "actions" and not any("steps" in one for one in written):
        patches = [patch for one in written for patch in one["patch"].items]
        rest = _difference(_without(old, ["steps"]), _without(new, ["steps"]))
        return Node(rest.entries | ({"patch": Node(patches)} if patches else {}))
    return _difference(old, new)


def _difference(old: Node, new: Node) -> Node:
    if not (old.is_mapping and new.is_mapping):
        return NULL if new.is_null else new
    entries = {key: NULL for key in old.entries if key not in new and key != "basis"}
    changed = {
        key: _difference(old[key], node) for key, node in new.entries.items() if _differ(old[key], node)
    }
    # A change takes these away, unless they are given again.
    again = ["basis", *(["explain"] if "steps" in changed else [])]
    return Node(entries | changed | {key: new[key] for key in again if key in new and changed})


def _without(node: Node, keys: Iterable[str]) -> Node:
    return node.holding({key: inner for key, inner in node.entries.items() if key not in keys})


def as_written(section: str, entry: Node) -> Node:
    """Undoes the form that merging gives a table's rows, and takes its marks off an action."""
    if section == "actions":
        return _unmarked(entry)
    if section != "tables":
        return entry
    rows: dict[str, Node] = {}
    for row in entry["rows"].items:
        rows.setdefault(row.key, _row(entry, row))
    is_implied = entry["columns"] is MODIFIER_COLUMNS or entry["columns"] is TEXT_COLUMN
    return entry.holding(_without(entry, ["columns"] * is_implied).entries | {"rows": Node(rows)})


def _unmarked(node: Node) -> Node:
    if node.is_list:
        return node.holding(list(map(_unmarked, node.items)))
    entries = {key: _unmarked(inner) for key, inner in node.entries.items() if key != "patched"}
    return node.holding(entries) if node.is_mapping else node


def _row(table: Node, row: Node) -> Node:
    names, cells = cell_names(table), row["cells"]
    remarks = {
        key: node
        for key, node in row.entries.items()
        if key != "cells" and node.plain() != table[key].plain()
    }
    filled = {
        name: cells[name]
        for name in names
        if cells[name].value or cells[name].quoted or not cells[name].is_scalar
    }
    if table["across"].items:
        return (
            Node({"value": Node(list(filled.values())), **remarks})
            if remarks
            else Node(list(filled.values()))
        )
    if (
        not table["columns"].is_mapping
        and not remarks
        and "value" in filled
        and not filled["value"].is_mapping
    ):
        return filled["value"]
    if table["take"].text:
        return (
            filled["value"]
            if list(filled) == ["value"] and not remarks and filled["value"].is_scalar
            else Node(filled | remarks)
        )
    is_whole = table["columns"].is_mapping and len(filled) == len(names) and not remarks
    return Node(list(filled.values())) if is_whole else Node(filled | remarks)
