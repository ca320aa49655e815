"""The choices that a ruleset has."""

from .expressions import BuiltInCall, walk
from .program import Program
from .steps import Choose


def choices_of(program: Program) -> dict[str, list[Choose]]:
    found: dict[str, list[Choose]] = {}
    for step in program.steps():
        if isinstance(step, Choose):
            found.setdefault(step.name, []).append(step)
    return found


def choices_of_foes(program: Program) -> list[str]:
    """Those among combatants, unless they are plainly among allies."""

    def is_of_foes(step: Choose) -> bool:
        called = {part.name for part in walk(step.options) if isinstance(part, BuiltInCall)}
        return step.options.type.item.kind == "combatant" and ("foes" in called or "allies" not in called)

    return [name for name, steps in choices_of(program).items() if all(map(is_of_foes, steps))]
