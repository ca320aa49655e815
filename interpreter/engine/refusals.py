"""A refused turn is taken back, so the world is saved before each turn. This finds the turns that need no saving."""

from ..language import steps as s
from ..language.program import Program


def needs_undoing(program: Program, action: str) -> bool:
    """Whether the action might be refused after it has changed something. In doubt, yes."""
    waiting, called, has_changed = list(s.all_steps(program.actions[action].body)), {action}, False
    while waiting:
        match step := waiting.pop(0):
            case s.Let() | s.Roll() | s.TakePlus() | s.Say() | s.If():
                pass
            case s.Set() | s.Apply() | s.QueueTurn() | s.Delay():
                has_changed = True
            case s.Require() | s.Choose() if not has_changed:
                pass
            case s.Call() if not has_changed and step.action not in called:
                called.add(step.action)
                waiting[:0] = s.all_steps(program.actions[step.action].body)
            case _:
                return True
    return False
