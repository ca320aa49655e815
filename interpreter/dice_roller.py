"""Dice with no ruleset: they are the steps of an action made up on the spot."""

from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from .documents.nodes import Node
from .errors import InputError
from .inputs.arguments import Rolls
from .inputs.asking import NOBODY, Asking
from .language.program import Field, Program, Routine
from .language.typed_dice import read_typed_dice
from .loader.check.context import Context
from .loader.check.routines import check_routine
from .odds.inquiry import Odds
from .play.resolver import resolved
from .ruleset import Ruleset
from .text import tidy


@dataclass(frozen=True, slots=True)
class Throw:
    dice: str
    total: (
        Any  # a number, a fraction as text, or true or false; for dice that are rolled several times, a list
    )
    rolls: list[int | str]
    seed: int
    warnings: list[str]
    each: list[list[int | str]] = field(default_factory=list)  # for those, the faces of each time

    def as_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value or key != "each"}


class TooBig(InputError):
    """The dice pass a limit, so reading them another way would not help."""


class Prepared(NamedTuple):
    once: Ruleset  # its action is `roll`, and the output is `total`
    whole: Ruleset
    times: int = 1
    notes: tuple[str, ...] = ()


@lru_cache(maxsize=64)
def prepared(dice: str) -> Prepared:
    """Dice that a ruleset could roll are taken as they are."""
    try:
        return Prepared(rules := _ruleset([{"roll": {"total": dice}, "ask": "to roll"}]), rules)
    except TooBig:
        raise
    except InputError:
        typed = read_typed_dice(tidy(dice))
        rolls = [{"roll": {name: written}, "ask": "to roll"} for name, written in typed.rolls.items()]
        once = _ruleset([*rolls, {"let": {"total": typed.total}}])
        if typed.times == 1:
            return Prepared(once, once, 1, tuple(typed.notes))
        again = {
            "each": "time",
            "in": f"range({typed.times})",
            "do": [*rolls, {"let": {"total": f"total + [{typed.total}]"}}],
        }
        return Prepared(once, _ruleset([{"let": {"total": []}}, again]), typed.times, tuple(typed.notes))


def _ruleset(steps: list[Any]) -> Ruleset:
    action = Routine(name="roll")
    context = Context(Program(name="dice", actions={"roll": action}))
    builder = check_routine(context, action, Node.of(steps), [])
    if builder.report.errors:
        message = builder.report.errors[0].message
        raise TooBig(message) if builder.report.has_passed_limit else InputError(message)
    scope = builder.scope
    action.outputs = {"total": Field("total", scope.types["total"], slot=scope.slots["total"])}
    return Ruleset(context.program, Path())


def roll(dice: str, *, rolls: Rolls | None = None, seed: int | None = None) -> Throw:
    return throw_dice(dice, rolls, seed, NOBODY)


def throw_dice(dice: str, rolls: Rolls | None, seed: int | None, asking: Asking) -> Throw:
    _, rules, times, notes = prepared(dice)
    result = resolved(rules, rules.action("roll"), Node({}), {"rolls": rolls, "seed": seed}, asking)
    thrown = [entry.faces or [] for entry in result.trace if entry.kind == "roll"]
    size = len(thrown) // times
    each = [[face for faces in thrown[at * size : (at + 1) * size] for face in faces] for at in range(times)]
    warnings = [*result.warnings, *notes]
    return Throw(
        tidy(dice).strip(), result.outputs["total"], result.rolls, result.seed, warnings, each * (times > 1)
    )


def dice_odds(
    dice: str, *, of: list[str] | None = None, samples: int | None = None, seed: int | None = None
) -> Odds:
    """Of dice that are to be rolled several times, for one of them."""
    return prepared(dice).once.odds("roll", of=of, samples=samples, seed=seed)
