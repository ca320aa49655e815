"""A routine as a function for each operation, with rolls and calls left in their two halves."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from ..model.dice import Dice
from ..model.values import Value
from ..run.code import Code
from ..run.ops import Call, Roll, compile_op
from ..run.world import Frame, Step


class Rolling(NamedTuple):
    dice: Callable[[Frame], Dice]
    resume: Callable[[Frame, int], int]


class Calling(NamedTuple):
    enter: Callable[[Frame], tuple[Code, Frame]]
    resume: Callable[[Frame, tuple[Value, ...]], int]


Part: TypeAlias = Step | Rolling | Calling


@lru_cache(maxsize=256)
def parts_of(code: Code) -> list[Part]:
    return [_part(code, position) for position in range(code.end)]


def _part(code: Code, position: int) -> Part:
    function = code.machine.python.function
    resuming = partial(function, "{0}; return at", takes="f, answer")
    match compile_op(code.machine, code.routine.ops[position], position):
        case Roll(dice, resume):
            return Rolling(function("return {0}", dice), resuming(resume))
        case Call(enter, resume):
            return Calling(function("{0}; return code, inner", enter), resuming(resume))
        case statements:
            return function("{0}; return at", statements)
