"""What happened, as data: each entry is one line of the explanation."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..errors import LimitError, Place
from ..model.program import Expr, Op, Routine
from ..model.values import Instance, Row, Value, bulk
from ..spelling import counted, spaced, titled
from .changes import Changes
from .luck import TableLuck
from .ops import Step
from .plain import by_label, plain, told
from .working import Working
from .world import Combatant, Frame, World

MOST_ENTRIES = 20_000
LONGEST_LINE = 2_000
WORK_PER_LINE = 5_000
WORK_IN_ALL = 500_000


@dataclass(slots=True)
class Entry:
    kind: str
    name: str = ""
    text: str = ""
    value: Any = None
    minor: bool = False  # book-keeping


def lasting(instance: Instance, inputs: dict[str, Value]) -> str:
    """An instance's inputs, and what is left of it."""
    parts = [f"{spaced(name)} {told(value)}" for name, value in inputs.items() if value is not None]
    if instance.rounds is not None:
        parts.append(f"{counted(instance.rounds, 'more round')}" if instance.rounds else "this round")
    if instance.until:
        whose = f"{told(instance.of)}'s " if instance.of else ""
        parts.append(
            f"until {whose}{spaced(instance.until)}" + (f" x{instance.times}" if instance.times > 1 else "")
        )
    return ", ".join(parts)


def _with_faces(text: str, faces: str) -> str:
    """Beside the dice, where there is only one kind."""
    words = text.split(" ")
    dice = [at for at, word in enumerate(words) if re.match("[0-9]+d[0-9F(]", word)]
    words.insert(dice[0] + 1 if len(dice) == 1 and "(" not in text else len(words), f"[{faces}]")
    return " ".join(words)


class Tracer:
    def __init__(self, world: World, luck: TableLuck) -> None:
        self.machine = world.machine
        self.luck = luck
        self.working = Working(world.machine)
        self.changes = Changes(world)
        self.changes.meet_newcomers()
        self.entries: list[Entry] = []
        self.reached: set[Place] = set()
        self.is_quiet = False
        self.work_left = WORK_IN_ALL
        self.rolled: set[str] = set()

    def add(
        self, kind: str, name: str = "", text: str = "", value: Value = None, *, minor: bool = False
    ) -> None:
        if len(self.entries) < MOST_ENTRIES:
            value = None if bulk(value) > LONGEST_LINE else value
            self.entries.append(Entry(kind, name, text, plain(value), minor or self.is_quiet))
        elif len(self.entries) == MOST_ENTRIES:
            self.entries.append(
                Entry("say", text=f"(The explanation stops here, after {MOST_ENTRIES:,} lines.)")
            )

    def watch(self, op: Op, step: Step, f: Frame) -> int:
        if op.step:
            self.reached.add(op.step)
        if len(self.entries) > MOST_ENTRIES or op.kind not in WATCHERS:
            return step(f)
        was_quiet, self.is_quiet = self.is_quiet, self.is_quiet or op.quiet
        try:
            return WATCHERS[op.kind](self, op, step, f)
        finally:
            self.is_quiet = was_quiet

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

    def explain(self, expr: Expr, f: Frame) -> str:
        return self.aside(f, lambda: self.working.tell(expr, f))

    def peek(self, expr: Expr, f: Frame) -> Value:
        budget = f[0].budget
        value = self.machine.evaluate(expr, f)
        f[0].budget = budget
        return value

    def is_contest(self, test: Expr) -> bool:
        """A roll set against another number, neither of which is plain from the rules."""
        if (
            test.form != "comparison"
            or test.detail[0] not in "<>"
            or any(arg.form == "literal" for arg in test.args)
        ):
            return False
        return any(arg.form == "local" and arg.label in self.rolled for arg in test.args)

    def let(self, op: Op, step: Step, f: Frame) -> int:
        if not op.name:
            return step(f)
        expr = op.args[0]
        while expr.form in ("present", "conditional"):
            passed = expr.form == "conditional" and self.peek(expr.args[0], f)
            if expr.form == "conditional" and self.is_contest(expr.args[0]):
                self.add("test", "test", self.explain(expr.args[0], f), passed)
            expr = expr.args[0 if expr.form == "present" else 1 if passed else 2]
        text = self.explain(op.args[0], f)
        is_margin = (
            expr.form == "arithmetic" and expr.detail == (("int", "-"),) and op.name != expr.args[0].label
        )
        if expr.form == "lookup":
            text = self.working.source(expr, f)
        after = step(f)
        value = f[op.slot]
        if expr.form == "lookup" and expr.args[1].form == "local" and not expr.args[1].label:
            rolled = self.entries.pop()
            self.add(
                "roll", op.name, f"{rolled.text} on the {text}", None if isinstance(value, Row) else value
            )
            return after
        if expr.form == "lookup" and isinstance(value, Row):
            self.add("let", op.name, text + self.working.figures(value, f), value)
            return after
        is_test = (
            expr.type.kind == "bool" and text != told(value) and expr.form not in ("local", "field", "cell")
        )
        is_plain = expr.type.kind in ("list", "outputs") or not (
            self.working.is_notable or is_test or is_margin
        )
        self.add("let", op.name, "" if text == told(value) else text, value, minor=is_plain)
        return after

    def roll(self, op: Op, step: Step, f: Frame) -> int:
        text, first = self.explain(op.args[0], f), len(self.luck.rolls)
        dice = self.peek(op.args[0], f)
        after = step(f)
        faces = self.luck.rolls[first:]
        self.rolled.add(op.name)
        shown = ", ".join(map(str, faces[:40])) + (", ..." if faces[40:] else "")
        text = text if self.working.is_notable and op.args[0].form != "literal" else str(dice)
        self.add("roll", op.name, _with_faces(text, shown) if faces else text, f[op.slot], minor=dice == 0)
        return after

    def choose(self, op: Op, step: Step, f: Frame) -> int:
        options = by_label(self.peek(op.args[0], f))
        after = step(f)
        text = f"default; or --choose {op.name}=..." if self.luck.was_default else "chosen"
        self.add("choose", op.name, text, f[op.slot], minor=len(options) < 2)
        return after

    def set_field(self, op: Op, step: Step, f: Frame) -> int:
        who, field = (self.peek(arg, f) for arg in op.args[:2])
        text, slot = self.explain(op.args[2], f), self.machine.program.sheet.by_name[field].slot
        terms = sum(text.count(sign) for sign in (" + ", " - ", " * ", " // "))
        after = step(f)
        self.add("set", f"{who.name}.{field}", text, who.values[slot], minor=terms < 2)
        return after

    def branch(self, op: Op, step: Step, f: Frame) -> int:
        text = self.explain(op.args[0], f)
        after = step(f)
        passed = after != op.jump
        if op.args[0].form in ("comparison", "and", "or") and text != told(passed):
            self.add(
                "test",
                "test",
                text,
                passed,
                minor=not (self.working.is_notable or self.is_contest(op.args[0])),
            )
        return after

    def turn(self, op: Op, step: Step, f: Frame) -> int:
        who, at = (self.peek(arg, f) for arg in op.args)
        text = self.explain(op.args[1], f)
        doing = f"{spaced(op.name)} at" if op.name else "acts at"
        self.add("queue", who.name, f"{doing} {text}" if self.working.is_notable else doing, at)
        return step(f)

    def consult(self, op: Op, step: Step, f: Frame) -> int:
        for expr in op.args[:1] if op.kind == "require" else op.expressions:
            self.aside(f, partial(self.working.consult, expr, f))
        for name, expr in op.given.items():
            if (
                expr.type.kind in ("int", "number")
                and (text := self.explain(expr, f))
                and self.working.is_notable
            ):
                self.add("let", name, text, self.peek(expr, f))
        return step(f)

    def enter(self, routine: Routine, frame: Frame) -> None:
        subject = frame[1] if frame[1:] else None
        if isinstance(subject, Row) and routine.name not in self.machine.program.actions:
            self.working.rests_on_row(subject)
        else:
            self.working.rests_on(routine, routine.name)
        if routine.ops:
            self.add(
                "call", routine.name, told(subject) if isinstance(subject, Combatant) else "", minor=True
            )

    def say(self, line: str, op: Op) -> None:
        self.add("say", text=line, minor=op.quiet)

    def condition(self, kind: str, who: Combatant, instance: Instance) -> None:
        condition = self.machine.program.conditions[instance.condition]
        details = lasting(instance, dict(zip(condition.inputs.by_name, instance.inputs, strict=True)))
        name = spaced(condition.name)
        if kind in ("apply", "wait"):
            self.working.rests_on(condition, condition.name)
            name += f" ({details})" if details else ""
        phrase = {"apply": "gains {}", "wait": "will gain {} after acting", "remove": "loses {}"}.get(kind)
        self.add(
            kind,
            who.name,
            f"{titled(who.name)} {(phrase or 'is free of {}').format(name)}",
            condition.name,
            minor=condition.is_quiet,
        )

    def moment(self, kind: str, text: str) -> None:
        """From the round loop: a round, a turn, a refusal or the end."""
        self.tell_changes()
        self.add(kind, text=text)

    def tell_changes(self) -> None:
        if len(self.entries) < MOST_ENTRIES:
            for name, text in self.changes.since_last_asked():
                self.add("change", name, text)


WATCHERS = {
    "let": Tracer.let,
    "roll": Tracer.roll,
    "choose": Tracer.choose,
    "set": Tracer.set_field,
    "branch": Tracer.branch,
    "turn": Tracer.turn,
    **dict.fromkeys(("apply", "remove", "emit", "dispatch", "call", "run", "require"), Tracer.consult),
}
