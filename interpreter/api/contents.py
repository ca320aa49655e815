"""A ruleset as articles, which `show` prints one at a time and `book` binds into a page."""

import shlex
from dataclasses import dataclass, field

from ..merge.overlay import Change
from ..model.plain import told, typed
from ..model.program import Entry, Field, Fields, Routine
from ..model.values import Row, Value
from ..read.nodes import Node
from ..spelling import counted, percent, spaced
from ..tables.layout import lay_out, row_chances
from .ruleset import Ruleset
from .wording import Worded, field_text, said, worded

__all__ = ["KINDS", "Article", "Change", "Contents", "change_text"]

KINDS = {
    "actions": "action",
    "tables": "table",
    "conditions": "condition",
    "roster": "roster entry",
    "constants": "constant",
}


@dataclass(slots=True)
class Cells:
    cells: list[str]
    is_house_rule: bool = False
    steps: list[Worded] = field(default_factory=list)


@dataclass(slots=True)
class Article:
    name: str
    about: str = ""
    basis: str = ""
    facts: list[str] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)
    steps: dict[str, list[Worded]] = field(default_factory=dict)  # under their headings
    changes: list[Change] = field(default_factory=list)
    is_internal: bool = False


class Contents:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.program = ruleset.program
        self.document = ruleset.source.document
        self.changes = ruleset.source.changes
        self.house_files = ruleset.source.house_files
        self.changed: dict[str, list[Change]] = {}
        for change in self.changes:
            self.changed.setdefault(".".join(change.path.split(".")[:2]), []).append(change)

    def article(self, section: str, name: str) -> Article:
        entry: Entry = getattr(self.program, section)[name]
        article = Article(name, entry.about, entry.basis, changes=self.changed.get(f"{section}.{name}", []))
        getattr(self, f"_{section}")(article, self.document[section][name])
        return article

    def sheet(self) -> Article:
        return Article(
            "sheet",
            headers=["field", "holds", ""],
            rows=self._fields(self.program.sheet, self.document["sheet"]),
        )

    def constants(self) -> Article:
        rows = [
            Cells([name, _cell_text(one.value), one.basis, one.about], f"constants.{name}" in self.changed)
            for name, one in self.program.constants.items()
        ]
        return Article("constants", rows=rows)

    def fight(self) -> Article | None:
        rules = self.program.fight
        if rules is None:
            return None
        facts = [
            (rules.start, f"It starts with {spaced(rules.start)}."),
            (rules.order, f"Each round, {spaced(rules.order)} sets the order."),
            (not rules.order, "They act in the order listed."),
            (rules.direction < 0, "The highest goes first."),
            (rules.together, "Those who are tied act together."),
            (rules.turn, f"Unattended, a turn is {spaced(rules.turn)}."),
            (rules.after_round, f"Each round ends with {spaced(rules.after_round)}."),
            (rules.out, f"One is out when {said(self.document['fight']['out'])}."),
        ]
        changes = [change for change in self.changes if change.path.startswith("fight")]
        return Article("fight", facts=[fact for holds, fact in facts if holds], changes=changes)

    def _is_changed(self, node: Node) -> bool:
        return bool(node.place and node.place.file in self.house_files) or any(
            map(self._is_changed, node.entries.values())
        )

    def _fields(self, fields: Fields, written: Node) -> list[Cells]:
        return [
            Cells(
                [one.name, field_text(one, written[one.name]), one.about], self._is_changed(written[one.name])
            )
            for one in fields
        ]

    def _actions(self, article: Article, node: Node) -> None:
        action = self.program.actions[article.name]
        article.is_internal = action.internal
        article.headers, article.rows = ["input", "takes", ""], self._fields(action.inputs, node["inputs"])
        article.facts = [f"Gives: {', '.join(action.outputs)}."] if action.outputs else []
        article.steps = {"": worded(node["steps"])}

    def _tables(self, article: Article, node: Node) -> None:
        laid = lay_out(self.ruleset.compiler, article.name)
        table, chances = laid.table, row_chances(laid.table)
        extras = {
            "chance": [percent(chance) for chance in chances or ()],
            "basis": [entry.basis if entry.basis != table.basis else "" for entry in table.rows],
            "about": [entry.about for entry in table.rows],
        }
        extras = {header: column for header, column in extras.items() if any(column)}
        article.headers = ["" if table.roll is None else str(table.roll), *map(spaced, laid.headers), *extras]
        for at, ((entry, cells), row) in enumerate(zip(laid.rows, node["rows"].items, strict=True)):
            texts = [
                entry.name,
                *("" if cell is None else _cell_text(cell) for cell in cells),
                *(column[at] for column in extras.values()),
            ]
            article.rows.append(Cells(texts, self._is_changed(row), worded(row["steps"])))
        if table.keys.clamps:
            article.facts.append("A number past either end reads the row at that end.")

    def _conditions(self, article: Article, node: Node) -> None:
        condition = self.program.conditions[article.name]
        if condition.active:
            article.facts.append(
                "Always in force."
                if node["while"].text == "true"
                else f"In force while {said(node['while'])}."
            )
        article.facts += [
            f"Adds {said(amount)} to {spaced(name)}." for name, amount in node["modifiers"].entries.items()
        ]
        article.facts += [
            f"Makes {spaced(name)} {said(value)}." for name, value in node["overrides"].entries.items()
        ]
        stacking = {"stack": "Each one applied counts.", "extend": "Applied again, its rounds add up."}
        article.facts += filter(None, [stacking.get(condition.stacking)])
        article.headers, article.rows = ["input", "takes", ""], self._fields(condition.inputs, node["inputs"])
        article.steps = {
            f"On {spaced(event)}": worded(steps) for event, steps in node["triggers"].entries.items()
        }

    def _roster(self, article: Article, node: Node) -> None:
        sheet = self.program.roster[article.name]
        changed = {change.path.split(".")[2] for change in article.changes if change.path.count(".") > 1}
        article.rows = [
            Cells([name, _cell_text(value)], name in changed) for name, value in sheet.values.items()
        ]
        if sheet.conditions:
            article.facts.append(f"Starts with: {', '.join(one.condition for one in sheet.conditions)}.")

    def _constants(self, article: Article, node: Node) -> None:
        article.facts = [_cell_text(self.program.constants[article.name].value)]

    def command(self, action: Routine, rules: str) -> str:
        """One to copy: from an example of the action, or else made up from its inputs."""
        examples = self.document["examples"].items
        plays = (
            move for example in examples for move in example["play"].items if move["do"].text == action.name
        )
        by_roster = (
            move
            for move in plays
            if all(self._is_known(action, *pair) for pair in move["inputs"].entries.items())
        )
        for example in (*examples, *by_roster):
            given = example["inputs"].entries
            if (
                action.name in (example["action"].text, example["do"].text)
                and "refused" not in example
                and "refused" not in example["expect"]
            ):
                inputs = [f"{name}={node}" for name, node in given.items()]
                break
        else:
            needed = [one for one in action.inputs if one.required]
            inputs = [f"{one.name}={self._sample(one, at)}" for at, one in enumerate(needed)]
        return shlex.join(["rulewright", "resolve", "-r", rules, action.name, *inputs])

    def _is_known(self, action: Routine, name: str, given: Node) -> bool:
        wanted = action.inputs.by_name.get(name)
        is_combatant = wanted is not None and wanted.type.innermost.kind == "combatant"
        return not is_combatant or all(item.text in self.program.roster for item in given.items)

    def _sample(self, wanted: Field, position: int) -> str:
        kind, roster = wanted.type.innermost, list(self.program.roster) or ["SHEET.yaml"]
        if kind.kind in ("row", "table"):
            return self.program.tables[kind.name].rows[0].name if kind.kind == "row" else kind.name
        samples = {
            "combatant": roster[position % len(roster)],
            "bool": "no",
            "dice": "1d6",
            "text": (kind.words or ("text",))[0],
        }
        return samples.get(kind.kind) or typed(
            wanted.low if wanted.low is not None else min(1, wanted.high or 1)
        )


def _cell_text(value: Value) -> str:
    if isinstance(value, Row) and value.changes:
        return f"{told(value)} ({', '.join(f'{spaced(name)} {told(cell)}' for name, cell in value.changes)})"
    return ", ".join(map(_cell_text, value)) or "none" if type(value) is tuple else told(value)


def change_text(change: Change) -> str:
    old, new = change.old, change.new
    if old is None or new is None:
        return f"added: {_brief(new)}" if new else f"removed: was {_brief(old)}"
    if ".rows." in change.path:
        named = new.items[0]["cells"].entries
        old = Node(
            [
                row.holding(
                    {
                        "cells": Node(
                            {name: row["cells"].entries.get(name) or Node("default") for name in named}
                        )
                    }
                )
                for row in old.items
            ]
        )
    return f"{_brief(old)} -> {_brief(new)}"


def _brief(node: Node | None) -> str:
    if node is None:
        return ""
    if node.is_list and node.items and all("cells" in row for row in node.items):
        if node.items[4:]:
            return counted(len(node.items), "row")
        text = "; ".join(
            (f"{row.key}: " if node.items[1:] else "") + str(row["cells"].entries.get("value", row["cells"]))
            for row in node.items
        )
    else:
        text = " ".join(str(node).split())
    return text if len(text) <= 90 else text[:87] + "..."
