"""What refers to a row, a column, a condition or a creature: to rename them together, or to say who uses it.

The checker finds the references. The thing is renamed in a copy of the merged document, and wherever the checker
then misses the old name, that is renamed too. So a creature called `wolf` is never taken for a row of that name.
"""

import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from ..authoring.samples import encounters_for
from ..documents.editor import with_value
from ..documents.nodes import Node
from ..errors import InputError, Place, Report, RulesError
from ..inputs.encounter import Encounter
from ..inputs.files import rules_named_by
from ..loader.check.ruleset import check_ruleset
from ..spelling import find, listing, spaced, titled
from .drafts import Draft, node_at
from .forms import with_entries
from .grids import grid_of
from .mistakes import wrong
from .renamed import Kind, Renamed
from .workbench import Workbench

MOST_PASSES = 40
PROSE = ("about", "text", "say", "ask", "otherwise", "rules", "examples", "title", "credit")

Where: TypeAlias = tuple[Place | None, bool]  # of a node, and whether it is its key that is meant


class _Search:
    def __init__(self, bench: Workbench, renamed: Renamed) -> None:
        assert bench.rules
        self.source, self.renamed = bench.rules.source, renamed
        self.name = re.compile(
            rf"(?<!\w){'[ _-]'.join(map(re.escape, re.split('[ _-]', renamed.old)))}(?!\w)", re.IGNORECASE
        )
        self.document = _with_definition_renamed(bench.document, renamed)
        self.found: dict[Where, str] = {}  # each with its new text
        self.users: dict[Where, tuple[str, ...]] = {}
        for _ in range(MOST_PASSES):
            if not self.rename_what_is_missed():
                break

    def rename_what_is_missed(self) -> bool:
        report = Report()
        with suppress(RulesError):
            check_ruleset(replace(self.source, document=self.document, changes=[], broken=set()), report)
        places = [one.place for one in report.errors if one.place and self.name.search(one.message)]
        uses = list(self.uses(self.document, ())) if places else []
        texts: dict[Where, str] = {}
        for place in places:
            here = [use for use in uses if use[0][:2] == place[:2]]
            if here:
                _, where, keys, new = min(here, key=lambda use: abs(use[0].column - place.column))
                texts[where], self.users[where] = new, keys
        self.found |= texts
        self.document = _rewritten(self.document, texts)
        return bool(texts)

    def uses(self, node: Node, keys: tuple[str, ...]) -> Iterator[tuple[Place, Where, tuple[str, ...], str]]:
        """Each time that the old name is written: where, in what, and that text with the new name there."""
        for part, is_key in ((node.key_node, True), (node, False)):
            for found in self.name.finditer(part.text):
                is_effect = "inflicts" in keys or "inflict" in keys
                new = spaced(self.renamed.new) if is_effect else self.renamed.new
                if place := part.place_at(found.start()):
                    yield (
                        place,
                        (part.place, is_key),
                        keys,
                        part.text[: found.start()] + new + part.text[found.end() :],
                    )
        for key, inner in _keyed(node):
            yield from self.uses(inner, (*keys, key))

    def described(self, wanted: Callable[[Where, tuple[str, ...]], bool] = lambda *_: True) -> str:
        users = list(dict.fromkeys(_user(keys) for where, keys in self.users.items() if wanted(where, keys)))
        return listing(users[:8] + [f"{len(users) - 8} more"] * (len(users) > 8))


def refuse_if_used(bench: Workbench, kind: Kind, name: str, table: str = "") -> None:
    search = _Search(bench, Renamed(kind, name, "a_name_that_is_free", table))
    own = (search.renamed.home[0], search.renamed.new) if not table else ()
    if users := search.described(lambda _, keys: keys[:2] != own):
        raise InputError(f"{titled(name)} is used by {users}. Change that first.")


def rename(bench: Workbench, renamed: Renamed, *, is_sure: bool = False) -> tuple[str, ...]:
    """Returns what the user should know."""
    search = _Search(bench, renamed)
    own_files = {str(file) for file in bench.top_files()}

    def is_fixed(where: Where, keys: tuple[str, ...]) -> bool:
        """Whether changing it would take a copy of the base's steps."""
        return not (where[0] and where[0].file in own_files) and (
            "" in keys or "steps" in keys or keys[0] == "actions"
        )

    if users := search.described(is_fixed):
        raise wrong(
            "name", f"The game's own steps name {spaced(renamed.old)}, in {users}. So it must keep its name."
        )
    steps = len(bench.done)
    words = f"renaming {spaced(renamed.old)} to {spaced(renamed.new)}"
    bench.rewrite(lambda draft: _write(bench, draft, search), words, is_sure=is_sure)
    if len(bench.done) > steps:
        bench.note_rename(renamed)
    notes = []
    if followed := search.described():
        notes.append(f"It has been renamed in {followed} too.")
    if left := listing(dict.fromkeys(map(_user, _quoting(bench.document, renamed.old, ())))):
        notes.append(f"An expression in {left} still has '{renamed.old}'.")
    if renamed.kind == "creature" and renamed.old in bench.in_base("roster"):
        notes.append(f"The game's own encounters still ask for {spaced(renamed.old)}.")
    return tuple(notes)


def _write(bench: Workbench, draft: Draft, search: _Search) -> None:
    renamed, new = search.renamed, search.document
    touched = {keys[:2] for keys in search.users.values()} | {renamed.home}
    for name in dict.fromkeys(".".join(keys) if keys[0] == "tables" else keys[0] for keys in sorted(touched)):
        old_grid = bench.grid(name) if name.startswith(("tables.", "roster", "constants")) else None
        if old_grid and not (renamed.kind == "column" and name == f"tables.{renamed.table}"):
            new_grid = grid_of(name, bench.program, new)
            assert new_grid
            pairs = zip(old_grid.lines, new_grid.lines, strict=True)
            draft.set_lines(old_grid, [replace(line, id=old.id) for old, line in pairs])
    for keys in dict.fromkeys(search.users.values()):
        is_the_bases = "" not in keys and bench.in_base(*keys).value and not draft.at(*keys).value
        if is_the_bases and not _is_in_grid(keys):  # such as a field's default
            draft.put_difference(keys[:-1], node_at(new, keys[:-1]), bench.in_base(*keys[:-1]))
    _rename_definition(bench, draft, renamed, new)
    for file in bench.top_files():
        document = _rewritten(draft.document(file), search.found)
        examples = renamed.followed(bench.program, document["examples"])
        if examples.value and examples is not document["examples"]:
            document = with_entries(document, examples=examples)
        draft.documents[file] = document
    for file in encounters_for(draft.rules, bench.folder):
        if bench.may_write(file) and rules_named_by(Encounter.read(file)) == bench.path:
            draft.documents[file] = renamed.followed(bench.program, draft.document(file))


def _rename_definition(bench: Workbench, draft: Draft, renamed: Renamed, new: Node) -> None:
    """Rows and creatures have been renamed with their grids."""
    if renamed.kind == "condition" and renamed.old in bench.in_base("conditions"):
        draft.put(["conditions", renamed.old], Node("null"))
        draft.put(["conditions", renamed.new], new["conditions"][renamed.new])
    elif renamed.kind == "condition":
        file = draft.home_of(renamed.home)
        conditions = _with_key(draft.document(file)["conditions"], renamed)
        draft.documents[file] = with_value(draft.document(file), ["conditions"], conditions)
    elif renamed.kind == "column":
        table = draft.at(*renamed.home)
        if renamed.old in bench.in_base(*renamed.home, "columns") or renamed.old not in table["columns"]:
            raise wrong("name", "This column is the game's own, and must keep its name. Add another.")
        if table["file"].text:
            raise wrong(
                "name", f"This table is kept in {table['file']}. Rename the column there, and in the YAML."
            )
        rows = table["rows"].holding(
            {key: _with_key(row, renamed) for key, row in table["rows"].entries.items()}
        )
        columns = _with_key(table["columns"], renamed)
        draft.put(renamed.home, with_entries(table, columns=columns, rows=rows if rows.value else None))


def _with_definition_renamed(document: Node, renamed: Renamed) -> Node:
    if not renamed.table:
        return with_value(
            document, renamed.home[:1], _with_key(document[renamed.home[0]], renamed, is_merged=True)
        )
    table = node_at(document, renamed.home)
    if renamed.kind == "row":
        rows = [row.named(renamed.new) if row.key == renamed.old else row for row in table["rows"].items]
    else:
        rows = [
            with_entries(row, cells=_with_key(row["cells"], renamed, is_merged=True))
            for row in table["rows"].items
        ]
        table = with_entries(table, columns=_with_key(table["columns"], renamed, is_merged=True))
    return with_value(document, renamed.home, with_entries(table, rows=table["rows"].holding(rows)))


def _with_key(holder: Node, renamed: Renamed, *, is_merged: bool = False) -> Node:
    """In a file's document a renamed node keeps its old `key`, so that only that text changes."""
    if not (old := find(renamed.old, holder.entries)):
        return holder
    return holder.holding(
        {
            renamed.new if key == old else key: node.named(renamed.new) if key == old and is_merged else node
            for key, node in holder.entries.items()
        }
    )


def _rewritten(node: Node, texts: dict[Where, str]) -> Node:
    if node.is_scalar:
        return node.holding(texts[node.place, False]) if (node.place, False) in texts else node
    if node.is_list:
        items = [_rewritten(item, texts) for item in node.items]
        return node if all(map(operator.is_, items, node.items)) else node.holding(items)
    entries = {}
    for key, inner in node.entries.items():
        new_key = texts.get((inner.key_place, True), key)
        entries[new_key] = _rewritten(inner if new_key == key else inner.named(new_key), texts)
    return (
        node
        if all(entries.get(key) is inner for key, inner in node.entries.items())
        else node.holding(entries)
    )


def _keyed(node: Node) -> list[tuple[str, Node]]:
    """A list's items have the key "", unless they are a table's rows."""
    return [(item.key, item) for item in node.items] if node.is_list else list(node.entries.items())


def _is_in_grid(keys: tuple[str, ...]) -> bool:
    return keys[0] in ("roster", "constants") or (keys[0] == "tables" and keys[2:3] == ("rows",))


def _quoting(node: Node, name: str, keys: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if f"'{name}'" in node.text or f'"{name}"' in node.text:
        yield keys
    for key, inner in _keyed(node):
        yield from _quoting(inner, name, (*keys, key)) if key not in PROSE else ()


def _user(keys: tuple[str, ...]) -> str:
    section, name, *rest = (*map(spaced, keys), "")
    if section == "tables":
        return f"the table {name}" + (f" (row {rest[1]})" if rest[0] == "rows" else "")
    nouns = {
        "actions": "the action",
        "conditions": "the condition",
        "functions": "the formula",
        "sheet": "the field",
    }
    return (
        name
        if section == "roster"
        else f"{nouns[section]} {name}"
        if section in nouns
        else f"the rules for {section}"
    )
