"""A ruleset as articles, which `show` prints one at a time and `book` binds into a page."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from ..documents.nodes import Node
from ..engine.arrivals import Arrivals
from ..engine.dice import SeededDice
from ..engine.world import World
from ..errors import RulesError
from ..explain.sheets import shown_fields
from ..language.dice import Combined, Pool
from ..language.effects import duration_text
from ..language.printing import in_full
from ..language.program import Definition, Fields, Table
from ..loader.merge.numbered_rules import Chapter
from ..loader.merge.overlay import Change
from ..ruleset import Ruleset
from ..spelling import listing, percent, spaced
from ..tables.layout import lay_out, row_chances
from .changed_rules import marked_chapters
from .wording import Worded, field_text, happening, said, signed, tactic_text, whenever, worded

MOST_COLUMNS = 7
KINDS = {
    "actions": "action",
    "tables": "table",
    "conditions": "condition",
    "roster": "roster entry",
    "constants": "constant",
    "functions": "function",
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
    is_internal: bool = False  # an action that only others use, or a condition that is only book-keeping
    effects: list[str] = field(default_factory=list)  # what a condition plainly does to a sheet

    @property
    def all_steps(self) -> dict[str, list[Worded]]:
        steps = self.steps | {f"Steps of {row.cells[0]}": row.steps for row in self.rows}
        return {heading: own for heading, own in steps.items() if own}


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
        entry: Definition = getattr(self.program, section)[name]
        article = Article(name, entry.about, entry.basis, changes=self.changed.get(f"{section}.{name}", []))
        getattr(self, f"_{section}")(article, self.document[section][name])
        return article

    @cached_property
    def chapters(self) -> list[Chapter]:
        return marked_chapters(self.ruleset)

    def scene(self) -> Article | None:
        rows = self._fields(self.program.scene, self.document["scene"])
        return Article("scene", headers=["field", "holds", ""], rows=rows) if rows else None

    def sheet(self) -> Article:
        return Article(
            "sheet",
            headers=["field", "holds", ""],
            rows=self._fields(self.program.sheet, self.document["sheet"]),
        )

    def constants(self) -> Article:
        rows = [
            Cells([name, in_full(one.value), one.basis, one.about], f"constants.{name}" in self.changed)
            for name, one in self.program.constants.items()
        ]
        return Article("constants", rows=rows)

    def health(self) -> Article | None:
        if not (health := self.program.health):
            return None
        facts = [
            f"Damage lowers {spaced(health.field)}, and healing raises it as far as {spaced(health.most)}."
        ]
        facts += [f"To {verb}, the game uses {spaced(action)}." for verb, action in health.actions.items()]
        return Article(
            "health", facts=facts, changes=[one for one in self.changes if one.path.startswith("health")]
        )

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
            (rules.winner, f"The winner is {said(self.document['fight']['winner'])}."),
        ]
        facts += [
            (True, f"Unattended, for {spaced(choice)}, {spaced(who)} takes {tactic_text(tactic)}.")
            for who, tactics in self.document["fight"]["tactics"].entries.items()
            for choice, tactic in tactics.entries.items()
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
        if self.program.tables[article.name].take:
            self._modifiers(article, node)
            return
        laid = lay_out(self.ruleset.compiler, article.name)
        table, chances = laid.table, row_chances(laid.table)
        columns = {
            header: ["" if cells[at] is None else in_full(cells[at]) for _, cells in laid.rows]
            for at, header in enumerate(laid.headers)
        }
        notes = _as_notes(table, columns)
        remarks = [entry.basis if entry.basis != table.basis else "" for entry in table.rows]
        extras = {
            "chance": [percent(chance) for chance in chances or ()],
            "notes": [
                "; ".join(filter(None, [*own, entry.about.removesuffix("."), basis]))
                for own, entry, basis in zip(notes, table.rows, remarks, strict=True)
            ],
        }
        extras = {header: column for header, column in extras.items() if any(column)}
        article.headers = ["" if table.roll is None else str(table.roll), *map(spaced, columns), *extras]
        for at, (entry, row) in enumerate(zip(table.rows, node["rows"].items, strict=True)):
            texts = [entry.name, *(column[at] for column in (*columns.values(), *extras.values()))]
            article.rows.append(Cells(texts, self._is_changed(row), worded(row["steps"])))
        if table.on:
            when = f", if {said(node['when'])}" if not node["when"].is_null else ""
            article.facts.append(f"Whoever {happening(table.on)} rolls {table.roll} on this{when}.")
        if table.is_inline:
            article.facts.append("What stands in [[ ]] is rolled when its row comes up.")
        if table.keys.clamps:
            article.facts.append("A number past either end reads the row at that end.")

    def _modifiers(self, article: Article, node: Node) -> None:
        table = self.program.tables[article.name]
        is_sum = table.take == "sum"
        for entry, row in zip(table.rows, node["rows"].items, strict=True):
            cells, usual = row["cells"], "when called" if is_sum else "otherwise"
            texts = [
                (signed if is_sum else said)(cells["value"]),
                usual if cells["when"].is_null else whenever(cells["when"]),
                spaced(cells["kind"].text),
                "; ".join(
                    filter(None, [entry.about.removesuffix("."), entry.basis * (entry.basis != table.basis)])
                ),
            ]
            article.rows.append(Cells([entry.name, *texts], self._is_changed(row)))
        used = [at for at in range(5) if at < 3 or any(row.cells[at] for row in article.rows)]
        article.headers = [("", "value", "counts", "kind", "notes")[at] for at in used]
        for one in article.rows:
            one.cells = [one.cells[at] for at in used]
        article.facts.append(
            "The rows that count are added up. The referee may call any of them, with --plus."
            if is_sum
            else "The first row that holds gives the value."
        )
        article.facts += ["Of one kind, only the best bonus and the worst penalty count."] * (3 in used)

    def _conditions(self, article: Article, node: Node) -> None:
        condition = self.program.conditions[article.name]
        article.is_internal = condition.is_quiet
        for name, amount in node["modifiers"].entries.items():
            if isinstance(amount.plain(), int):
                article.effects.append(f"{spaced(name)} {amount.plain():+}")
            else:
                article.facts.append(f"Adds {said(amount)} to {spaced(name)}.")
        article.effects += [
            f"{spaced(name)} becomes {said(value)}" for name, value in node["overrides"].entries.items()
        ]
        article.effects += [
            f"takes {said(node['damage_each_round'])} damage each round"
        ] * condition.does_damage
        article.effects += ["takes no turns"] * condition.loses_turns
        article.effects += [f"lasts {lasts}"] if (lasts := duration_text(condition.lasts)) else []
        article.effects += ["ends with the fight"] * condition.ends_with_fight
        if condition.active:
            article.facts.append(
                "Always in force."
                if node["while"].text == "true"
                else f"In force while {said(node['while'])}."
            )
        stacking = {"stack": "Each one applied counts.", "extend": "Applied again, its rounds add up."}
        article.facts += filter(None, [stacking.get(condition.stacking)])
        article.headers, article.rows = ["input", "takes", ""], self._fields(condition.inputs, node["inputs"])
        article.steps = {
            f"On {spaced(event)}": worded(steps) for event, steps in node["triggers"].entries.items()
        }
        article.steps |= {"When it ends": worded(node["on_end"])} if condition.on_end else {}

    def _roster(self, article: Article, node: Node) -> None:
        """What the entry gives, and the fields that a fight shows."""
        sheet, world = self.program.roster[article.name], World(self.ruleset.compiler, SeededDice(0))
        values = dict(sheet.values)
        with suppress(RulesError), world.running(None):
            arrivals = Arrivals(world)
            is_rolled = any(
                isinstance(value, Pool | Combined) and self.program.sheet.by_name[name].type.is_numeric
                for name, value in values.items()
            )
            who = arrivals.add(sheet, article.name, "")
            arrivals.ready()
            shown = (
                one
                for one in shown_fields(self.program)
                if one.derived and one.type.is_numeric and not is_rolled
            )
            values = {
                one.name: who.readings[one.slot] for one in shown if who.readings[one.slot] is not None
            } | values
        changed = {change.path.split(".")[2] for change in article.changes if change.path.count(".") > 1}
        article.rows = [
            Cells([name, in_full(values[name])], name in changed)
            for name in self.program.sheet.by_name
            if name in values
        ]
        if sheet.conditions:
            article.facts.append(
                f"Starts with: {', '.join(spaced(one.condition) for one in sheet.conditions)}."
            )

    def _constants(self, article: Article, node: Node) -> None:
        article.facts = [in_full(self.program.constants[article.name].value)]

    def _functions(self, article: Article, node: Node) -> None:
        given = listing(map(spaced, self.program.functions[article.name].inputs.by_name))
        article.facts = [f"For {given}, it is {said(node['is'])}." if given else f"It is {said(node['is'])}."]


def _as_notes(table: Table, columns: dict[str, list[str]]) -> list[list[str]]:
    """Takes the columns that most rows leave to their defaults out of a wide table, and tells them row by row."""
    use = {name: sum(name not in entry.defaulted for entry in table.rows) for name in columns}
    rare = [name for name in sorted(use, key=use.__getitem__) if use[name] < len(table.rows)]
    moved = set(rare[: max(len(columns) - MOST_COLUMNS, 0)] if table.columns else ())
    taken = {name: columns.pop(name) for name in list(columns) if name in moved}
    return [
        [
            spaced(name) + f" {cells[at]}" * (cells[at] != "yes")
            for name, cells in taken.items()
            if name not in entry.defaulted
        ]
        for at, entry in enumerate(table.rows)
    ]
