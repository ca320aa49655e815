"""A routine as Python, and the driver that runs one path through it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from .. import limits
from ..errors import InputError, RulesError
from ..model.program import Routine
from ..model.values import Row, Value
from .inputs import complete, unset
from .ops import Call, Roll, compile_op
from .python import Several
from .world import Frame, Step, World, exhausted, too_deep

if TYPE_CHECKING:
    from .machine import Machine

# Runs on from a position, and returns the one that it came to.
Stretch: TypeAlias = Callable[[Frame, int], int]

STRETCH = 32  # operations to a function
DICE_PER_STEP = 4
ROLL = """
    answer = f[0].luck.roll({0}, {1})
    f[0].budget -= f[0].luck.thrown // {2}
    {3}
"""
CALL = """
    {0}
    world = f[0]
    if world.depth >= {1}:
        raise {2}()
    world.depth += 1
    if world.tracer:
        world.tracer.enter(code.routine, inner)
    code.run(inner)
    world.depth -= 1
    answer = {3} and code.outputs(inner, {3})
    {4}
"""
IN_TURN = """
    try:
        {0}
    except {1} as error:
        raise {2}(error, at) from None
    return at
"""


class Code:
    def __init__(self, machine: Machine, routine: Routine) -> None:
        self.machine = machine
        self.routine = routine
        self.slots = {field.name: field.slot for field in routine.inputs}
        self.takes_actor = any(
            field.name == "actor" and field.type.kind == "combatant" for field in routine.inputs
        )
        self.blank: Frame = [None] * routine.slots
        for field in routine.inputs:
            self.blank[field.slot] = unset(field)
        self.end = len(routine.ops)
        self.size = 1 if machine.traced else STRETCH
        self.stretches: list[Stretch] = [self.first_time] * (self.end // self.size + 1)

    def frame(self, world: World, given: dict[str, Value], row: Row | None = None) -> Frame:
        frame, slots = self.blank.copy(), self.slots
        frame[0] = world
        if row:
            frame[1] = row
        for name in given:
            frame[slots[name]] = given[name]
        if self.routine.inputs.order:
            complete(self.machine, self.routine.inputs, frame)
        return frame

    def outputs(self, frame: Frame, names: tuple[str, ...]) -> tuple[Value, ...]:
        return tuple([frame[self.routine.outputs[name].slot] for name in names])

    def run(self, frame: Frame) -> None:
        world, at = frame[0], 0
        world.budget -= self.routine.steps
        if world.budget < 0:
            raise exhausted().locate(self.routine.place)
        acting = world.acting
        if self.routine.doer:
            world.acting = frame[self.routine.doer]
        try:
            while at < self.end:
                at = self.stretches[at // self.size](frame, at)
        except (RulesError, RecursionError) as error:
            raise self.located(error, at) from None
        finally:
            world.acting = acting

    def located(self, error: RulesError | RecursionError, at: int) -> RulesError:
        own = too_deep() if isinstance(error, RecursionError) else error
        return own if isinstance(own, InputError) else own.locate(self.routine.ops[at].place)

    def first_time(self, f: Frame, at: int) -> int:
        """A stretch is compiled when it is first reached, since one roll at the table reaches few."""
        python, number = self.machine.python, at // self.size
        if self.machine.traced:
            step = python.function("{0}; return at", self.whole(at))
            self.stretches[number] = partial(self.watched, step)
        else:
            chain = Several()
            for position in range(number * self.size, self.end)[: self.size]:
                chain += python.statements("if at == {0}: {1}", position, self.whole(position))
            self.stretches[number] = python.function(IN_TURN, chain, RulesError, self.located, takes="f, at")
        return self.stretches[number](f, at)

    def watched(self, step: Step, f: Frame, at: int) -> int:
        return int(f[0].tracer.watch(self.routine.ops[at], step, f))

    def whole(self, position: int) -> Several:
        """An operation, with the two halves of a roll or a call joined."""
        python, op = self.machine.python, self.routine.ops[position]
        match compile_op(self.machine, op, position):
            case Roll(dice, resume):
                return python.statements(ROLL, dice, op.name, DICE_PER_STEP, resume)
            case Call(enter, resume):
                return python.statements(CALL, enter, limits.CALL_DEPTH, too_deep, op.detail or (), resume)
            case statements:
                return statements
