"""Where a number came from: an expression told again with its values filled in."""

from contextlib import suppress
from typing import NamedTuple

from ..errors import RulesError
from ..model.program import Entry, Expr
from ..model.values import Row, Value
from ..spelling import spaced
from .machine import Machine
from .plain import told
from .sheets import frame_of
from .world import Combatant, Frame

NAMED = ("local", "constant", "cell", "input", "world", "item")
MOST_TERMS = 24


class Term(NamedTuple):
    sign: str
    text: str


class Working:
    """Expressions are pure, so their parts can be worked out again without changing anything."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.program = machine.program
        self.unpublished: dict[str, str] = {}  # each number's source that is inferred or invented
        self.is_notable = False  # whether there was anything to tell beyond a value

    def rests_on(self, entry: Entry, name: str) -> None:
        if entry.basis in ("inferred", "invented"):
            self.unpublished[name] = entry.basis

    def tell(self, expr: Expr, f: Frame) -> str:
        terms = self.terms(expr, f)
        if not terms and expr.form in ("arithmetic", "call") and not _is_sum(expr):
            return self.phrase(expr, f) or "0"
        return self.joined(terms) or "0"

    def joined(self, terms: list[Term]) -> str:
        self.is_notable |= len(terms) > 1
        if len(terms) > MOST_TERMS:
            terms = [*terms[:MOST_TERMS], Term("+", "...")]
        text = " ".join(f"{sign} {text}" for sign, text in terms)
        return "-" + text[2:] if text.startswith("-") else text[2:]

    def terms(self, expr: Expr, f: Frame, label: str = "") -> list[Term]:
        """The parts of a sum, without those that are 0."""
        f[0].spend(1)
        if expr.form in ("present", "worded"):
            return self.terms(expr.args[0], f, label)
        if expr.form == "conditional":
            test, then, otherwise = expr.args
            self.consult(test, f)
            if self.machine.evaluate(test, f):
                return self.terms(then, f, test.label or label)
            return self.terms(otherwise, f, label)
        if expr.form == "pick":
            word = self.machine.evaluate(expr.args[0], f)
            return self.terms(expr.args[1 + expr.detail.index(word)], f)
        if (
            expr.form == "call"
            and expr.detail[0] in ("min", "max", "clamp")
            and (main := self.unbounded(expr, f))
        ):
            self.consult(expr, f)
            return self.terms(main, f)
        if expr.form == "field":
            return self.field(self.machine.evaluate(expr.args[0], f), expr.detail)
        if _is_sum(expr):
            signs = ["+", *(symbol for _, symbol in expr.detail)]
            parts = zip(signs, expr.args, strict=True)
            return [_signed(sign, term) for sign, arg in parts for term in self.terms(arg, f)]
        value = self.machine.evaluate(expr, f)
        self.consult(expr, f)
        if expr.form == "cell" and expr.args[0].form == "lookup" and expr.args[0].args[1].type.kind == "int":
            self.is_notable = True
            return _term(value, f"{expr.label} ({self.source(expr.args[0], f)})")
        if expr.form == "output":
            return _term(value, f"{expr.args[0].label} {expr.label}")
        if expr.form in NAMED or expr.form == "literal":
            return _term(value, expr.label or label)
        if expr.form == "lookup":
            self.is_notable = True
            return _term(value, self.source(expr, f))
        if expr.form == "call" and expr.detail[0] in ("highest", "lowest"):
            self.is_notable = True
            return _term(value, f"{expr.detail[0]} of {told(self.machine.evaluate(expr.args[0], f))}")
        return (
            [Term("+", self.phrase(expr, f) or told(value))] if value != 0 or expr.type.kind == "bool" else []
        )

    def phrase(self, expr: Expr, f: Frame) -> str:
        if expr.form == "arithmetic" and expr.type.kind in ("int", "number", "dice"):
            self.is_notable = True
            symbols = ["", *(f" {symbol} " for _, symbol in expr.detail)]
            return "".join(
                symbol + self.side(arg, f, grouped=True)
                for symbol, arg in zip(symbols, expr.args, strict=True)
            )
        if (
            expr.form == "comparison"
            and expr.args[0].type.kind in ("int", "number")
            and "in" not in expr.detail
        ):
            left, right = (self.side(arg, f) for arg in expr.args)
            return f"{left} {expr.detail} {right}"
        if expr.form in ("and", "or"):
            told_so_far = []
            for test in expr.args:
                passed = bool(self.machine.evaluate(test, f))
                told_so_far.append(self.phrase(test, f))
                if passed is (expr.form == "or"):
                    break
            return f" {expr.form} ".join(filter(None, told_so_far))
        if expr.form == "call" and expr.type.kind in ("int", "number"):
            args = expr.args[0].args if expr.args[0].form == "list" else expr.args
            if all(arg.type.kind in ("int", "number") for arg in args):
                self.is_notable = True
                return f"{expr.detail[0]}({', '.join(self.tell(arg, f) for arg in args)})"
            return f"{told(self.machine.evaluate(expr, f))} {spaced(_subject(expr))}".strip()
        return ""

    def unbounded(self, call: Expr, f: Frame) -> Expr | None:
        """What a limit applies to, if the limit does not bite and so needs no mention."""
        args = call.args[0].args if call.args[0].form == "list" else call.args[:1]
        main = max(args, key=lambda arg: sum(1 for _ in arg.walk()))
        return main if self.machine.evaluate(main, f) == self.machine.evaluate(call, f) else None

    def side(self, expr: Expr, f: Frame, *, grouped: bool = False) -> str:
        terms = self.terms(expr, f)
        text = self.joined(terms) or f"0 {spaced(expr.label)}".strip()
        return f"({text})" if grouped and len(terms) > 1 else text

    def source(self, lookup: Expr, f: Frame) -> str:
        name, *keys = (self.machine.evaluate(arg, f) for arg in lookup.args)
        table = self.program.tables[name]
        edges = zip((table.keys, table.across), keys, strict=False)
        labels = [edge.labels[edge.position(key, name)] for edge, key in edges if edge]
        return f"{spaced(name)} table, {' / '.join(map(spaced, labels))}"

    def figures(self, row: Row, f: Frame) -> str:
        """The numbers of a row that was found by number, which are what it was looked up for."""
        table = self.program.tables[row.table]
        numeric = [
            column.name for column in table.columns or () if column.type.kind in ("int", "number", "dice")
        ]
        cells = {name: self.machine.cell(f[0], row, name) for name in numeric if table.keys.words is None}
        figures = ", ".join(f"{spaced(name)} {told(cell)}" for name, cell in cells.items() if cell)
        return figures and f": {figures}"

    def field(self, who: Combatant, name: str) -> list[Term]:
        sheets = self.machine.sheets
        for instance, amount in reversed(list(sheets.influences(who, sheets.overrides[name]))):
            self.is_notable = True
            self.rests_on(sheets.conditions[instance.condition], instance.condition)
            value = self.machine.evaluate(amount, frame_of(who, instance))
            return [Term("+", f"{told(value)} {spaced(name)} ({spaced(instance.condition)})")]
        field = sheets.fields[name]
        self.rests_on(who.origin, who.origin.like or who.name)
        terms = _term(sheets.base(who, name), name)
        if field.derived and (field.is_formula or name not in who.origin.values):
            with suppress(RulesError):  # a default may no longer work out, now that the sheet has changed
                self.consult(field.derived, [who.world, who])
        if field.is_formula and field.derived and field.type.kind in ("int", "number"):
            inner = self.terms(field.derived, [who.world, who])
            # A formula is opened up only to show the conditions inside it.
            if any(
                self.is_influenced(who, part.detail) for part in field.derived.walk() if part.form == "field"
            ):
                terms = inner
        for instance, amount in sheets.influences(who, sheets.modifiers[name]):
            self.rests_on(sheets.conditions[instance.condition], instance.condition)
            self.consult(amount, frame_of(who, instance))
            added = _term(self.machine.evaluate(amount, frame_of(who, instance)), instance.condition)
            self.is_notable |= bool(added)
            terms += added
        return terms

    def is_influenced(self, who: Combatant, name: str) -> bool:
        sheets = self.machine.sheets
        who.world.spend(1)
        if any(sheets.influences(who, sheets.modifiers[name] | sheets.overrides[name])):
            return True
        field = sheets.fields[name]
        parts = field.derived.walk() if field.is_formula and field.derived else ()
        return any(self.is_influenced(who, part.detail) for part in parts if part.form == "field")

    def consult(self, expr: Expr, f: Frame) -> None:
        """Notes the basis of each constant and row that working out the expression would touch."""
        evaluate, args = self.machine.evaluate, expr.args
        f[0].spend(1)
        if expr.form == "constant":
            self.rests_on(self.program.constants[expr.detail], expr.detail)
        elif expr.form == "lookup":
            table = self.program.tables[evaluate(args[0], f)]
            self.rests_on(
                table.rows[table.keys.position(evaluate(args[1], f), table.name)], self.source(expr, f)
            )
        elif expr.form == "cell":
            self.rests_on_row(evaluate(args[0], f))
        elif expr.form == "conditional":
            args = args[0], args[1 if evaluate(args[0], f) else 2]
        elif expr.form in ("and", "or"):
            decided = (at for at, test in enumerate(args) if bool(evaluate(test, f)) is (expr.form == "or"))
            args = args[: next(decided, len(args)) + 1]
        elif expr.form in ("loop", "pick"):
            args = args[:1]
        for arg in args:
            self.consult(arg, f)

    def rests_on_row(self, row: Row) -> None:
        entry = self.program.tables[row.table].rows[row.position]
        self.rests_on(entry, f"{spaced(row.table)} table, {spaced(entry.name)}")


def _is_sum(expr: Expr) -> bool:
    return (
        expr.form == "arithmetic"
        and expr.detail[0][1] in "+-"
        and expr.type.kind in ("int", "number", "dice")
    )


def _subject(expr: Expr) -> str:
    """What a total over a list is a total of."""
    inner = expr.args[0]
    return inner.args[1].label or inner.args[0].label if inner.form == "loop" else inner.label


def _term(value: Value, label: str) -> list[Term]:
    if value == 0 and not isinstance(value, bool):
        return []
    text = f"{told(value)} {spaced(label)}".strip()
    return [Term("-", text[1:]) if text.startswith("-") and not isinstance(value, str) else Term("+", text)]


def _signed(sign: str, term: Term) -> Term:
    return Term("+" if sign == term.sign else "-", term.text)
