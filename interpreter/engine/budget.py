"""Counting steps, so that a stranger's ruleset can't run for ever or fill the memory.

Steps are counted in three places: at a call, at each pass of a loop, and where a list or a text is made or
searched. A call or a pass pays for all its steps at once, so straight code counts nothing while it runs.
"""

from collections.abc import Callable

from .. import limits
from ..errors import LimitError, past_limit
from ..language.expressions import Expr, size
from ..language.values import Value, bulk

TERMS_PER_STEP = 20  # a long expression counts as several steps
ITEMS_PER_STEP = 8  # looking at an item costs far less than making one
STEPS_PER_TURN = 12  # the round loop's own work


class Budget:
    """The part of a `World` that counts."""

    def __init__(self) -> None:
        self.budget = limits.ACTION_STEPS  # what the action under way has left
        self.fight_steps = 0  # what the fight's earlier actions have used

    def spend(self, steps: int) -> None:
        self.budget -= steps
        if self.budget < 0:
            raise exhausted()

    def scan(self, items: int) -> None:
        """Charges one step for every `ITEMS_PER_STEP` items looked at."""
        if items >= ITEMS_PER_STEP:
            self.spend(items // ITEMS_PER_STEP)

    def refill(self) -> None:
        """In a fight, each action and each event gets a full budget, and all count toward the fight's limit.

        It gives a little over, so that the round loop need only call it when less than the limit is left.
        """
        full = limits.ACTION_STEPS + limits.ACTION_STEPS // 100
        self.fight_steps += full - self.budget
        self.budget = full
        if self.fight_steps > limits.FIGHT_STEPS:
            cure = "Look for a turn that queues itself, or use fewer combatants."
            raise past_limit("steps in one fight", limits.FIGHT_STEPS, cure)


def cost(*exprs: Expr) -> int:
    return 1 + size(*exprs) // TERMS_PER_STEP


def searched(world: Budget, items: tuple[Value, ...] | None) -> Value:
    world.scan(len(items or ()))
    return items


def grown(world: Budget, items: tuple[Value, ...]) -> tuple[Value, ...]:
    """Charges the budget for the size of each item in a new list, and returns the list."""
    for one in items:
        if type(one) is not str or len(one) >= 50:
            world.spend(bulk(one) - 1)
    return items


def called_on_list(world: Budget, function: Callable[..., Value], has_dice: bool, *arguments: Value) -> Value:
    """Calls a built-in function whose work grows with a list."""
    value, first = function(*arguments), arguments[0]
    if type(value) is tuple:
        world.spend(max(len(value), len(first) if type(first) is tuple else 0) // 2)
    elif isinstance(first, tuple):
        world.scan(2 * (bulk(first) if has_dice else len(first)))
    return value


def exhausted() -> LimitError:
    return past_limit(
        "steps and list items in one action", limits.ACTION_STEPS, "Look for a loop that never ends."
    )


class TooDeep(LimitError):
    """Calls are nested past the limit."""


def too_deep() -> TooDeep:
    cure = "Look for an action or a trigger that always sets itself off again."
    return TooDeep(f"This passes the limit of {limits.CALL_DEPTH} for the depth of calls. {cure}")
