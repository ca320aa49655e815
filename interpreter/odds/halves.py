"""A routine as a function for each operation, with rolls and calls left in their two halves."""

from collections.abc import Callable
from functools import lru_cache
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
    function = code.machine.python.function
    parts: list[Part] = []
    for position, op in enumerate(code.routine.ops):
        match compile_op(code.machine, op, position):
            case Roll(dice, resume):
                parts.append(
                    Rolling(
                        function("return {0}", dice), function("{0}; return at", resume, takes="f, answer")
                    )
                )
            case Call(enter, resume):
                entering = function("{0}; return code, inner", enter)
                parts.append(Calling(entering, function("{0}; return at", resume, takes="f, answer")))
            case statements:
                parts.append(function("{0}; return at", statements))
    return parts
