"""Lowering a list of steps to a routine's operations."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..errors import Report
from ..merge.overlay import walk_steps
from ..model.program import Expr, Field, Op, Routine
from ..model.types import UNKNOWN, Type
from ..read.nodes import Node
from .context import Context
from .expressions import Typer, literal, truth
from .scope import Scope
from .steps import STEPS

MOST_PASSES = 12
NODES_PER_STEP = 20  # a long expression counts as several steps


class Lowering:
    def __init__(self, scope: Scope, automatic: set[str], fixed: set[str]) -> None:
        self.scope = scope
        self.context = scope.context
        self.program = scope.program
        self.report = scope.context.report
        self.automatic = automatic
        self.fixed = fixed
        self.ops: list[Op] = []

    @property
    def here(self) -> int:
        return len(self.ops)

    @property
    def last(self) -> Op:
        return self.ops[-1]

    def add(self, kind: str, node: Node, *args: Expr, **details: Any) -> Op:
        self.ops.append(Op(kind, node.place, args, **details))
        return self.last

    def bind(self, name: Node, value: Expr) -> int:
        if name.text in self.fixed:
            raise name.error(
                f"'{name}' can't be bound again here. Use another name, or list it in 'outputs'."
            )
        if name.text in self.scope.declared:
            if Typer(self.scope, name).fit(value, self.scope.types[name.text], 0, name.text) is not value:
                raise name.error(
                    f"'{name}' takes only {self.scope.types[name.text]}, and this may be something else."
                )
            self.scope.bound.add(name.text)
            return self.scope.slots[name.text]
        return self.scope.bind(name, value.type)

    def assign(self, name: Node, value: Expr, written: Node) -> None:
        if name.text in self.scope.declared:
            value = Typer(self.scope, written).fit(value, self.scope.types[name.text], 0, name.text)
        self.add("let", written, value, name=name.text, slot=self.bind(name, value))

    @contextmanager
    def binding(self, name: Node) -> Iterator[None]:
        """After a mistake the name still counts as bound, so that its readers don't complain too."""
        with self.report.attempt(name.place):
            yield
        if name.text and name.text not in self.scope.slots:
            self.scope.slots[name.text], self.scope.types[name.text] = self.scope.new_slot(), UNKNOWN
        self.scope.bound |= {name.text} - {""}

    def branch(self, node: Node) -> Op:
        test = literal(False)
        with self.report.attempt(node.place):
            test = truth(self.scope, node)
        return self.add("branch", node, test)

    @contextmanager
    def loop(self, step: Node, kind: str) -> Iterator[None]:
        """Around the loop's one leading operation, which jumps out when it is done."""
        start, before = self.here, set(self.scope.bound)
        yield
        self.add("again", step, jump=start, name=kind, detail=max(self.steps(step["do"]), 1))
        self.ops[start].jump, self.scope.bound = self.here, before

    def block(self, steps: Node) -> None:
        count = self.add("count", steps)
        count.detail = self.steps(steps)

    def steps(self, steps: Node) -> int:
        """Returns what taking them all costs toward the limit, their inner blocks aside."""
        cost = 0
        for step in steps.items:
            start, before = self.here, set(self.scope.bound)
            guard = self.branch(step["when"]) if "when" in step else None
            first = self.here
            with self.report.attempt(step.place):
                STEPS[next(key for key in step.entries if key in STEPS)](self, step)
            if guard:
                guard.jump, self.scope.bound = self.here, before
            if first < self.here:
                self.ops[first].step = step.place
            for op in self.ops[start:]:
                op.quiet |= bool(step["quiet"].plain())
            own = self.ops[start : first + 1] if "then" in step or "do" in step else self.ops[start:]
            cost += 1 + sum(1 for op in own for expr in op.expressions for _ in expr.walk()) // NODES_PER_STEP
        return cost


def lower(
    context: Context,
    routine: Routine,
    steps: Node,
    automatic: set[str],
    subjects: Iterable[Field] = (),
    fixed: Iterable[str] = (),
    outputs: Iterable[Field] = (),
) -> Scope:
    """A loop can widen a name that it has already read (`[]`, `null`, another word), so this may go again."""
    _check_ids(context, steps)
    types: dict[str, Type] = {}
    for _ in range(MOST_PASSES):
        scope = Scope(replace(context, report=Report()), subjects, routine.inputs)
        scope.earlier = types
        scope.promise(outputs)
        code = Lowering(scope, automatic, set(fixed))
        routine.steps = code.steps(steps)
        if not scope.widened:
            break
        types = {name: kind for name, kind in scope.types.items() if kind != UNKNOWN}
    else:
        name = scope.widened
        assert name
        code.report.error(f"'{name}' holds something new each time round. Keep it to one type.", name.place)
    routine.ops, routine.slots = code.ops, scope.size
    for problem in code.report.errors:
        context.report.error(*problem)
    scope.context = context
    return scope


def _check_ids(context: Context, steps: Node) -> None:
    seen: dict[str, Node] = {}
    for name in (step["id"] for step in walk_steps(steps) if "id" in step):
        if (first := seen.setdefault(name.text, name)) is not name:
            context.report.error(
                f"The step at {first.place} has the id '{name}' too. Change one.", name.place
            )
