"""What the trace says of each kind of operation, and which lines are only book-keeping."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..errors import LimitError
from ..model.program import Expr, Op
from ..model.values import Row, Value
from ..spelling import spaced
from .luck import TableLuck
from .plain import by_label, told
from .world import Frame, Step

if TYPE_CHECKING:
    from .trace import Tracer

LONGEST_LINE = 2_000
MOST_FACES = 40
WORK_PER_LINE = 5_000
WORK_IN_ALL = 500_000


class Narrator:
    """Each method looks at the frame, runs the operation, and returns where to go next."""

    def __init__(self, tracer: Tracer, luck: TableLuck) -> None:
        self.tracer = tracer
        self.add = tracer.add
        self.working = tracer.working
        self.luck = luck
        self.work_left = WORK_IN_ALL
        self.rolled: set[str] = set()
        self.by_kind = {
            "let": self.let,
            "roll": self.roll,
            "choose": self.choose,
            "set": self.set_field,
            "branch": self.branch,
            "turn": self.turn,
            **dict.fromkeys(("apply", "remove", "emit", "call", "run", "require"), self.hand_on),
        }

    def narrate(self, op: Op, step: Step, f: Frame) -> int:
        return self.by_kind[op.kind](op, step, f) if op.kind in self.by_kind else step(f)

    def let(self, op: Op, step: Step, f: Frame) -> int:
        if not op.name:
            return step(f)
        expr = self.branch_taken(op.args[0], f)
        text = self.explain(op.args[0], f)
        text = self.working.source(expr, f) if expr.form == "lookup" else text
        after = step(f)
        value = f[op.slot]
        if expr.form == "lookup" and expr.args[1].form == "local" and not expr.args[1].label:
            rolled = self.tracer.entries.pop()  # a roll on a table is one line, not two
            self.add(
                "roll", op.name, f"{rolled.text} on the {text}", None if isinstance(value, Row) else value
            )
        elif expr.form == "lookup" and isinstance(value, Row):
            self.add("let", op.name, text + self.working.figures(value, f), value)
        else:
            text = "" if text == told(value) else text
            is_test = expr.form in ("comparison", "and", "or") and bool(text)
            is_margin = expr.detail == (("int", "-"),) and op.name != expr.args[0].label
            is_news = expr.type.kind not in ("list", "outputs") and (
                self.working.is_notable or is_test or is_margin
            )
            self.add("let", op.name, text, value, minor=not is_news)
        return after

    def branch_taken(self, expr: Expr, f: Frame) -> Expr:
        if expr.form == "present":
            return self.branch_taken(expr.args[0], f)
        if expr.form != "conditional":
            return expr
        test, then, otherwise = expr.args
        passed = self.peek(test, f)
        if self.is_contest(test):
            self.add("test", "test", self.explain(test, f), passed)
        return self.branch_taken(then if passed else otherwise, f)

    def is_contest(self, test: Expr) -> bool:
        """A roll set against another number, neither of which is plain from the rules."""
        is_ordering = test.form == "comparison" and test.detail[0] in "<>"
        has_roll = any(arg.form == "local" and arg.label in self.rolled for arg in test.args)
        return is_ordering and has_roll and all(arg.form != "literal" for arg in test.args)

    def roll(self, op: Op, step: Step, f: Frame) -> int:
        expr, first = op.args[0], len(self.luck.rolls)
        text, dice = self.explain(expr, f), self.peek(expr, f)
        after = step(f)
        self.rolled.add(op.name)
        text = text if self.working.is_notable and expr.form != "literal" else str(dice)
        self.add("roll", op.name, _with_faces(text, self.luck.rolls[first:]), f[op.slot], minor=dice == 0)
        return after

    def choose(self, op: Op, step: Step, f: Frame) -> int:
        options = by_label(self.peek(op.args[0], f))
        after = step(f)
        text = f"default; or --choose {op.name}=..." if self.luck.was_default else "chosen"
        self.add("choose", op.name, text, f[op.slot], minor=len(options) < 2)
        return after

    def set_field(self, op: Op, step: Step, f: Frame) -> int:
        who, field, value = (self.peek(arg, f) for arg in op.args)
        text = self.explain(op.args[2], f)
        signs = sum(text.count(sign) for sign in (" + ", " - ", " * ", " // "))
        self.add("set", f"{who.name}.{field}", text, value, minor=signs < 2)
        return step(f)

    def branch(self, op: Op, step: Step, f: Frame) -> int:
        (test,) = op.args
        text, passed = self.explain(test, f), bool(self.peek(test, f))
        if test.form in ("comparison", "and", "or") and text != told(passed):
            self.add(
                "test", "test", text, passed, minor=not (self.working.is_notable or self.is_contest(test))
            )
        return step(f)

    def turn(self, op: Op, step: Step, f: Frame) -> int:
        who, at = (self.peek(arg, f) for arg in op.args)
        text = self.explain(op.args[1], f)
        doing = f"{spaced(op.name)} at" if op.name else "acts at"
        self.add("queue", who.name, f"{doing} {text}" if self.working.is_notable else doing, at)
        return step(f)

    def hand_on(self, op: Op, step: Step, f: Frame) -> int:
        for expr in op.args[:1] if op.kind == "require" else op.expressions:
            self.aside(f, partial(self.working.consult, expr, f))
        for name, expr in op.given.items():
            text = self.explain(expr, f) if expr.type.kind in ("int", "number") else ""
            if text and self.working.is_notable:
                self.add("let", name, text, self.peek(expr, f))
        return step(f)

    def explain(self, expr: Expr, f: Frame) -> str:
        return self.aside(f, lambda: self.working.tell(expr, f))

    def aside(self, f: Frame, work: Callable[[], str | None]) -> str:
        """Costs the action nothing, so that a traced run meets the limits where any other does."""
        world, allowed = f[0], min(WORK_PER_LINE, self.work_left)
        budget, world.budget, self.working.is_notable = world.budget, allowed, False
        try:
            return (work() or "")[:LONGEST_LINE]
        except LimitError:
            return ""
        finally:
            self.work_left -= allowed - max(world.budget, 0)
            world.budget = budget

    def peek(self, expr: Expr, f: Frame) -> Value:
        budget = f[0].budget
        value = self.tracer.machine.evaluate(expr, f)
        f[0].budget = budget
        return value


def _with_faces(text: str, faces: list[int | str]) -> str:
    """Beside the dice, where there is only one kind."""
    words = text.split(" ")
    dice = [at for at, word in enumerate(words) if re.match("[0-9]+d[0-9F(]", word)]
    shown = ", ".join(map(str, faces[:MOST_FACES])) + (", ..." if faces[MOST_FACES:] else "")
    words.insert(dice[0] + 1 if len(dice) == 1 and "(" not in text else len(words), f"[{shown}]")
    return " ".join(words) if faces else text
