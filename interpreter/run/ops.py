"""Operations into Python statements. Each ends by setting `at`, the position of the operation to run next.

Rolls and calls come in two halves, so that a driver can step in between: play takes one total or one
outcome as the `answer`, and exact odds take them all.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, NoReturn, TypeAlias

from .. import limits
from ..errors import Refusal, RulesError, past_limit
from ..model.program import Op
from ..model.values import Instance, Value
from ..spelling import spaced
from . import conditions
from .expressions import build
from .inputs import complete
from .python import Several, Tree
from .world import Combatant, Frame, Turn, World, exhausted

if TYPE_CHECKING:
    from .code import Code
    from .machine import Machine

Given: TypeAlias = dict[str, Value]

CHOOSE = """
    options = {0} or {1}()
    f[0].budget -= len(options) // 8
    f[{2}] = f[0].luck.choose({3}, options, {4}, {5})
    at = {6}
"""
COUNT = """
    f[0].budget -= {0}
    if f[0].budget < 0:
        raise {1}()
    at = {2}
"""
NEXT = """
    if {1} < len({0}):
        f[{2}], f[{3}], at = {0}[{1}], {1} + 1, {4}
    else:
        at = {5}
"""


class Roll(NamedTuple):
    dice: Tree
    resume: Several


class Call(NamedTuple):
    enter: Several  # sets `code` and its frame, `inner`
    resume: Several


Builder: TypeAlias = Callable[..., Several | Roll | Call]
BUILDERS: dict[str, Builder] = {}


def compile_op(machine: Machine, op: Op, position: int) -> Several | Roll | Call:
    args = op.args
    if op.kind in ("say", "choose") and not machine.traced:
        args = (*args[:-1], args[-1]._replace(form="unheard"))
    return BUILDERS[op.kind](machine, op, position + 1, *[build(machine, arg) for arg in args])


def operation(builder: Builder) -> Builder:
    BUILDERS[builder.__name__.strip("_")] = builder
    return builder


def _does(machine: Machine, work: Callable[..., None], *args: object, then: int) -> Several:
    return machine.python.statements("{0}({1}); at = {2}", work, Several(args), then)


def _given(machine: Machine, op: Op) -> Tree:
    values = Several(build(machine, expr) for expr in op.given.values())
    return machine.python.expression("{ {0}: {1} }", Several(op.given), values)


def _store(machine: Machine, op: Op, after: int) -> Several:
    return machine.python.statements("f[{1}] = answer; at = {0}" if op.slot else "at = {0}", after, op.slot)


@operation
def _let(machine: Machine, op: Op, after: int, value: Tree) -> Several:
    return machine.python.statements("f[{0}] = {1}; at = {2}", op.slot, value, after)


@operation
def _roll(machine: Machine, op: Op, after: int, dice: Tree, *whole: Tree) -> Roll:
    if whole and machine.traced:
        dice = machine.python.expression("f[0].luck.split_call({0}) or {1}", *whole, dice)
    return Roll(dice, _store(machine, op, after))


@operation
def _choose(machine: Machine, op: Op, after: int, options: Tree, default: Tree, ask: Tree) -> Several:
    def refuse() -> NoReturn:
        raise Refusal(f"There is no {spaced(op.name)} to choose.")

    return machine.python.statements(CHOOSE, options, refuse, op.slot, op.name, default, ask, after)


@operation
def _set(machine: Machine, op: Op, after: int, who: Tree, field: Tree, value: Tree) -> Several:
    fields = machine.program.sheet.by_name
    return machine.python.statements(
        "{0}.put({1}[{2}].slot, {3}); at = {4}", who, fields, field, value, after
    )


@operation
def _apply(machine: Machine, op: Op, after: int, *args: Tree) -> Several:
    def apply(who: Combatant, lasts: int | None, count: int, counted: Combatant | None, given: Given) -> None:
        if (lasts or 0) < 0 or count < 1:
            least = min(lasts or 0, count)
            raise RulesError(f"{op.name} can't last for {least} rounds or times. Guard it with max().")
        inputs = machine.condition_inputs(who, op.name, given)
        duration = (op.detail, count, None if counted is who else counted) if op.detail else ()
        conditions.apply(who, Instance(op.name, inputs, lasts, *duration))

    return _does(machine, apply, *args, _given(machine, op), then=after)


@operation
def _remove(machine: Machine, op: Op, after: int, who: Tree, only: Tree) -> Several:
    return _does(machine, conditions.remove, who, op.name, only, then=after)


@operation
def _emit(machine: Machine, op: Op, after: int, who: Tree) -> Several:
    template = "f[{0}] = {1}(f[0], {2}, ({3},)); at = {4} if f[{0}] else {4} + 1"
    return machine.python.statements(template, op.slot, conditions.begin, op.name, who, after)


@operation
def _dispatch(machine: Machine, op: Op, after: int, agenda: Tree) -> Call:
    def enter(task: conditions.Task) -> tuple[Code, Frame]:
        _, event, (who,), instance = task
        assert instance
        code = machine.code(machine.program.conditions[instance.condition].triggers[event])
        subjects = [who.world, who, instance, *instance.inputs]
        return code, subjects + code.blank[len(subjects) :]

    resume = "f[{0}] = {1}(f[0], {2}[1:]); at = {3} - 1 if f[{0}] else {3}"
    return Call(
        machine.python.statements("code, inner = {0}({1}[0])", enter, agenda),
        machine.python.statements(resume, op.slot, conditions.advance, agenda, after),
    )


@operation
def _call(machine: Machine, op: Op, after: int) -> Call:
    python, code = machine.python, machine.code(machine.program.actions[op.name])
    enter = python.statements("code = {0}; inner = code.blank.copy(); inner[0] = f[0]", code)
    for name, expr in op.given.items():
        enter += python.statements("inner[{0}] = {1}", code.slots[name], build(machine, expr))
    if code.routine.inputs.order:
        enter += python.statements("{0}({1}, code.routine.inputs, inner)", complete, machine)
    return Call(enter, _store(machine, op, after))


@operation
def _run(machine: Machine, op: Op, after: int, row: Tree) -> Call:
    template = "code = {0}(row := {1}); inner = code.frame(f[0], {2}, row)"
    enter = machine.python.statements(template, machine.row_code, row, _given(machine, op))
    return Call(enter, _store(machine, op, after))


@operation
def _branch(machine: Machine, op: Op, after: int, test: Tree) -> Several:
    return machine.python.statements("at = {1} if {0} else {2}", test, after, op.jump)


@operation
def _jump(machine: Machine, op: Op, after: int) -> Several:
    return machine.python.statements("at = {0}", op.jump)


@operation
def _count(machine: Machine, op: Op, after: int) -> Several:
    return machine.python.statements(COUNT, op.detail, exhausted, after)


@operation
def _again(machine: Machine, op: Op, after: int) -> Several:
    return machine.python.statements(COUNT, op.detail, exhausted, op.jump)


@operation
def _next(machine: Machine, op: Op, after: int, items: Tree, position: Tree) -> Several:
    return machine.python.statements(NEXT, items, position, op.slot, op.args[1].detail, after, op.jump)


@operation
def _require(machine: Machine, op: Op, after: int, test: Tree, reason: Tree) -> Several:
    def refuse(told: str) -> NoReturn:
        raise Refusal(told or "The rules don't allow this.")

    return machine.python.statements("at = {1} if {0} else {2}({3})", test, after, refuse, reason)


@operation
def _say(machine: Machine, op: Op, after: int, text: Tree) -> Several:
    def say(world: World, line: str) -> None:
        if world.tracer:
            world.tracer.add("say", text=line, minor=op.quiet)

    return machine.python.statements("{0}(f[0], {1}); at = {2}", say, text, after)


@operation
def _turn(machine: Machine, op: Op, after: int, *args: Tree) -> Several:
    def turn(who: Combatant, at: Value, given: Given) -> None:
        queued = Turn(at * machine.fight.direction, who, op.name, tuple(given.items()))
        world, queue = who.world, who.world.queue
        if len(queue) >= limits.WAITING_TURNS:
            raise past_limit("turns waiting", limits.WAITING_TURNS, "Look for a turn that queues itself.")
        position = bisect_right(queue, queued.at, key=attrgetter("at"))
        world.queue = (*queue[:position], queued, *queue[position:])
        world.budget -= len(queue) // 256

    return _does(machine, turn, *args, _given(machine, op), then=after)
