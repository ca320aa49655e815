"""Dice with no ruleset: they are the one step of an action made up on the spot."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ..check.context import Context
from ..check.routines import lower
from ..errors import InputError
from ..model.program import Field, Program, Routine
from ..model.types import INT
from ..read.nodes import Node
from ..run.luck import Asker
from ..text import tidy
from .results import Throw
from .ruleset import Ruleset
from .scene import Rolls

if TYPE_CHECKING:
    from .odds import Odds


def dice_ruleset(dice: str) -> Ruleset:
    action = Routine(name="roll")
    context = Context(Program(name="dice", actions={"roll": action}))
    scope = lower(context, action, Node.of([{"roll": {"total": dice}}]), set())
    if context.report.errors:
        raise InputError.of(context.report.errors)
    action.outputs = {"total": Field("total", INT, slot=scope.slots["total"])}
    return Ruleset(context.program, Path())


def roll(
    dice: str, *, rolls: Rolls | None = None, seed: int | None = None, asker: Asker | None = None
) -> Throw:
    result = dice_ruleset(dice).resolve("roll", rolls=rolls, seed=seed, asker=asker)
    return Throw(tidy(dice).strip(), result.outputs["total"], result.rolls, result.seed, result.warnings)


def dice_odds(
    dice: str, *, of: list[str] | None = None, samples: int | None = None, seed: int | None = None
) -> Odds:
    return dice_ruleset(dice).odds("roll", of=of, samples=samples, seed=seed)
