"""Dice with no ruleset: they are the one step of an action made up on the spot."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..check.context import Context
from ..check.routines import check_routine
from ..errors import InputError
from ..model.program import Field, Program, Routine
from ..read.nodes import Node
from ..text import tidy
from .arguments import Rolls
from .odds import Odds
from .ruleset import Ruleset
from .stage import Asker


@dataclass(frozen=True, slots=True)
class Throw:
    dice: str
    total: int
    rolls: list[int | str]
    seed: int
    warnings: list[str]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def dice_ruleset(dice: str) -> Ruleset:
    action = Routine(name="roll")
    context = Context(Program(name="dice", actions={"roll": action}))
    scope = check_routine(context, action, Node.of([{"roll": {"total": dice}}]), []).scope
    if context.report.errors:
        raise InputError.of(context.report.errors)
    action.outputs = {"total": Field("total", scope.types["total"], slot=scope.slots["total"])}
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
