"""Operations into closures. Each takes a frame, and returns the position of the operation to run next.

Rolls and calls come in two halves, so that a driver can step in between: play takes one total or one
outcome, and exact odds take them all.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .. import limits
from ..errors import Refusal, RulesError, past_limit
from ..model.dice import Dice
from ..model.program import Op
from ..model.values import Instance, Value
from . import conditions
from .world import Evaluate, Frame, Turn, exhausted

if TYPE_CHECKING:
    from .machine import Code, Machine

Step: TypeAlias = Callable[[Frame], int]


class Roll(NamedTuple):
    dice: Callable[[Frame], Dice]
    resume: Callable[[Frame, int], int]


class Call(NamedTuple):
    enter: Callable[[Frame], tuple[Code, Frame]]
    resume: Callable[[Frame, tuple[Value, ...]], int]


Builder: TypeAlias = Callable[..., Step | Roll | Call]
BUILDERS: dict[str, Builder] = {}


def compile_op(machine: Machine, op: Op, position: int) -> Step | Roll | Call:
    return BUILDERS[op.kind](machine, op, position + 1, *map(machine.compiled, op.args))


def operation(builder: Builder) -> Builder:
    BUILDERS[builder.__name__.strip("_")] = builder
    return builder


def _given(machine: Machine, op: Op) -> Callable[[Frame], dict[str, Value]]:
    given = [(name, machine.compiled(expr)) for name, expr in op.given.items()]
    return lambda f: {name: value(f) for name, value in given}


def _store(slot: int, after: int) -> Callable[[Frame, Value], int]:
    def store(f: Frame, value: Value) -> int:
        if slot:
            f[slot] = value
        return after

    return store


@operation
def _let(machine: Machine, op: Op, after: int, value: Evaluate) -> Step:
    slot = op.slot

    def let(f: Frame) -> int:
        f[slot] = value(f)
        return after

    return let


@operation
def _roll(machine: Machine, op: Op, after: int, dice: Evaluate) -> Roll:
    return Roll(dice, _store(op.slot, after))


@operation
def _choose(
    machine: Machine, op: Op, after: int, options: Evaluate, default: Evaluate, ask: Evaluate
) -> Step:
    slot, name = op.slot, op.name
    is_bare = all(arg.form == "literal" and not arg.detail for arg in op.args[1:])

    def choose(f: Frame) -> int:
        offered, world = options(f), f[0]
        world.budget -= len(offered) // 8
        if is_bare or not offered:
            f[slot] = world.luck.choose(name, offered, None, "")
        else:
            f[slot] = world.luck.choose(name, offered, default(f), ask(f))
        return after

    return choose


@operation
def _set(machine: Machine, op: Op, after: int, who: Evaluate, field: Evaluate, value: Evaluate) -> Step:
    fields = machine.program.sheet.by_name

    def set_field(f: Frame) -> int:
        who(f).put(fields[field(f)].slot, value(f))
        return after

    return set_field


@operation
def _apply(
    machine: Machine, op: Op, after: int, to: Evaluate, rounds: Evaluate, times: Evaluate, whose: Evaluate
) -> Step:
    given = _given(machine, op)

    def apply(f: Frame) -> int:
        who, lasts, count, counted = to(f), rounds(f), times(f), whose(f)
        if (lasts or 0) < 0 or count < 1:
            raise RulesError(
                f"{op.name} can't last for {min(lasts or 0, count)} rounds or times. Guard it with max()."
            )
        inputs = machine.condition_inputs(who, op.name, given(f))
        duration = (op.detail, count, None if counted is who else counted) if op.detail else ()
        conditions.apply(who, Instance(op.name, inputs, lasts, *duration))
        return after

    return apply


@operation
def _remove(machine: Machine, op: Op, after: int, who: Evaluate, only: Evaluate) -> Step:
    def remove(f: Frame) -> int:
        conditions.remove(who(f), op.name, only(f))
        return after

    return remove


@operation
def _emit(machine: Machine, op: Op, after: int, who: Evaluate) -> Step:
    def emit(f: Frame) -> int:
        f[op.slot] = conditions.begin(f[0], op.name, (who(f),))
        return after if f[op.slot] else after + 1

    return emit


@operation
def _dispatch(machine: Machine, op: Op, after: int, agenda: Evaluate) -> Call:
    def enter(f: Frame) -> tuple[Code, Frame]:
        _, event, (who,), instance = agenda(f)[0]
        code = machine.code(machine.program.conditions[instance.condition].triggers[event])
        subjects = [f[0], who, instance, *instance.inputs]
        return code, subjects + code.blank[len(subjects) :]

    def resume(f: Frame, outputs: tuple[Value, ...]) -> int:
        f[op.slot] = conditions.advance(f[0], agenda(f)[1:])
        return after - 1 if f[op.slot] else after

    return Call(enter, resume)


@operation
def _call(machine: Machine, op: Op, after: int) -> Call:
    given, code = _given(machine, op), machine.code(machine.program.actions[op.name])
    return Call(lambda f: (code, code.frame(f[0], given(f))), _store(op.slot, after))


@operation
def _run(machine: Machine, op: Op, after: int, row: Evaluate) -> Call:
    given = _given(machine, op)

    def enter(f: Frame) -> tuple[Code, Frame]:
        code = machine.row_code(found := row(f))
        return code, code.frame(f[0], given(f), found)

    return Call(enter, _store(op.slot, after))


@operation
def _branch(machine: Machine, op: Op, after: int, test: Evaluate) -> Step:
    otherwise = op.jump
    return lambda f: after if test(f) else otherwise


@operation
def _jump(machine: Machine, op: Op, after: int) -> Step:
    return lambda f: op.jump


@operation
def _count(machine: Machine, op: Op, after: int) -> Step:
    steps = op.detail

    def count(f: Frame) -> int:
        f[0].budget -= steps
        if f[0].budget < 0:
            raise exhausted()
        return after

    return count


@operation
def _again(machine: Machine, op: Op, after: int) -> Step | Roll | Call:
    return _count(machine, op, op.jump)


@operation
def _next(machine: Machine, op: Op, after: int, items: Evaluate, position: Evaluate) -> Step:
    slot, counter, done = op.slot, op.args[1].detail, op.jump

    def next_item(f: Frame) -> int:
        found, at = items(f), f[counter]
        if at == len(found):
            return done
        f[slot], f[counter] = found[at], at + 1
        return after

    return next_item


@operation
def _require(machine: Machine, op: Op, after: int, test: Evaluate, reason: Evaluate) -> Step:
    def require(f: Frame) -> int:
        if not test(f):
            raise Refusal(reason(f) or "The rules don't allow this.")
        return after

    return require


@operation
def _say(machine: Machine, op: Op, after: int, text: Evaluate) -> Step:
    pieces = [machine.compiled(piece) for piece in op.args[0].args if piece.form not in ("literal", "local")]

    def say(f: Frame) -> int:
        if f[0].tracer:
            f[0].tracer.add("say", text=text(f), minor=op.quiet)
        else:
            for piece in pieces:  # a mistake in one is a mistake even when nobody listens
                piece(f)
        return after

    return say


@operation
def _turn(machine: Machine, op: Op, after: int, who: Evaluate, at: Evaluate) -> Step:
    given = _given(machine, op)
    direction = machine.fight.direction

    def turn(f: Frame) -> int:
        queued = Turn(at(f) * direction, who(f), op.name, tuple(given(f).items()) if op.given else ())
        queue = f[0].queue
        if len(queue) >= limits.WAITING_TURNS:
            raise past_limit("turns waiting", limits.WAITING_TURNS, "Look for a turn that queues itself.")
        position = bisect_right(queue, queued.at, key=_moment)
        f[0].queue = (*queue[:position], queued, *queue[position:])
        f[0].budget -= len(queue) // 256
        return after

    return turn


def _moment(turn: Turn) -> Value:
    return turn.at
