"""How a combatant chooses when nobody is asked."""

from typing import Literal, NamedTuple, TypeAlias

from .expressions import Expr
from .types import Type


class Preferring(NamedTuple):
    """The first of these that is on offer."""

    names: tuple[str, ...]


class Scoring(NamedTuple):
    """The option with the lowest or the highest score."""

    best: Literal["lowest", "highest"]
    scores: dict[Type, Expr]  # over `self` and `option`, for each type of option that the choice can have


Tactic: TypeAlias = Preferring | Scoring | Literal["random", "spread"]
Tactics: TypeAlias = dict[str, dict[str, Tactic]]  # by choice, then by a name, a roster entry or a side
