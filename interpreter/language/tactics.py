"""How a combatant chooses when nobody is asked."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from .expressions import Expr
from .types import Type

EVERYONE = "everyone"
# What a `choose` step lets a tactic read beside `self`: `option` and the names that it shows, with their types.
View: TypeAlias = tuple[tuple[str, Type], ...]


class Preferring(NamedTuple):
    """The first of these that is on offer."""

    names: tuple[str, ...]


class Scoring(NamedTuple):
    """The option with the lowest or the highest score."""

    best: Literal["lowest", "highest"]
    scores: dict[View, Expr]


class Case(NamedTuple):
    take: "Tactic"
    tests: dict[View, Expr] | None  # with none, it always holds


class First(NamedTuple):
    """The first case that holds, and whose option is on offer."""

    cases: tuple[Case, ...]


Tactic: TypeAlias = Preferring | Scoring | First | Literal["random", "spread"]
Tactics: TypeAlias = dict[str, dict[str, Tactic]]  # by choice, then by a name, a roster entry or a side


def game_default(who: str) -> str:
    """The key of a game's own tactic, beside those of an encounter."""
    return f"default for {who}"


def may_be_random(tactic: Tactic) -> bool:
    return (
        any(may_be_random(case.take) for case in tactic.cases)
        if isinstance(tactic, First)
        else tactic == "random"
    )


def expressions_in(tactic: Tactic) -> Iterator[Expr]:
    if isinstance(tactic, Scoring):
        yield from tactic.scores.values()
    for case in tactic.cases if isinstance(tactic, First) else ():
        yield from (*(case.tests or {}).values(), *expressions_in(case.take))
