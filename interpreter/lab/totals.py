"""What many fights came to. Its size does not depend on how many they were."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from .. import limits
from ..engine.rounds import Rounds
from ..engine.world import World
from ..errors import past_limit
from ..explain.sheets import changing_fields, shown_fields
from ..language.expressions import Expr
from ..language.printing import plain
from ..language.program import CONDITION_NAMES, OUT
from ..language.values import Value


class EndQuery(Protocol):
    """An expression that is asked of each fight's end."""

    expr: Expr

    def answer(self, world: World, values: Mapping[str, Value]) -> Value: ...


@dataclass(slots=True)
class Totals:
    """Counts are whole for sampled fights, so that they add up alike in any order; chances for exact ones."""

    # By combatant, for those who are there from the start.
    sides: dict[str, str] = field(default_factory=dict)
    fields: dict[str, int] = field(default_factory=dict)  # the slots of those whose means are wanted
    present: int = 0  # how many began the fight that is to be counted
    varies: bool = False  # whether dice say who is there
    queries: Sequence[EndQuery] = ()
    fights: Any = 0
    turns: float = 0
    refusals: Any = field(default_factory=Counter)  # of turns, by their `Problem`
    winners: Counter[str | None] = field(default_factory=Counter)
    rounds: Any = field(default_factory=Counter)
    endings: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # by combatant, kind and name
    answers: Counter[tuple[int, Any]] = field(default_factory=Counter)  # by a query's position, and its value
    deeds: Counter[tuple[str, ...]] = field(default_factory=Counter)  # as `tally.py` counts them
    deed_squares: Counter[tuple[str, ...]] = field(
        default_factory=Counter
    )  # of each fight's count, for margins

    day: Counter[tuple[int, str, str]] = field(default_factory=Counter)  # as `days.py` counts

    @classmethod
    def of(cls, world: World, queries: Sequence[EndQuery], *, varies: bool = False) -> "Totals":
        changing = changing_fields(world.program)
        shown = [field for field in shown_fields(world.program) if field.is_formula or field in changing]
        sides = {who.name: who.side for who in world.everyone}
        fields = {field.name: field.slot for field in shown if field.type.is_numeric}
        return cls(sides, fields, len(sides), varies, queries)

    def emptied(self) -> "Totals":
        return Totals(dict(self.sides), self.fields, self.present, self.varies, self.queries)

    def count(self, rounds: Rounds, weight: Any = 1) -> list[Any]:
        """Returns the queries' answers."""
        world, endings = rounds.world, self.endings
        self.fights += weight
        self.winners[rounds.winner] += weight
        for who in world.everyone[: self.present]:
            if self.varies:
                self.sides.setdefault(who.name, who.side)
                endings[who.name, "present", ""] += weight
            world.budget, readings = limits.ACTION_STEPS, who.readings
            endings[who.name, "falls", ""] += weight * readings[OUT]
            for name, slot in self.fields.items():
                if (value := readings[slot]) is None:
                    endings[who.name, "null", name] += weight
                else:
                    endings[who.name, "field", name] += weight * value
                    endings[who.name, "square", name] += weight * value * value
            for name in readings[CONDITION_NAMES] if rounds.has_conditions else ():
                endings[who.name, "condition", name] += weight
        if not self.queries:
            return []
        names: dict[str, Value] = {who.name: who for who in world.everyone} | {"winner": rounds.winner}
        answers = [_fixed(plain(query.answer(world, names))) for query in self.queries]
        self._add_answers(dict.fromkeys(enumerate(answers), weight))
        return answers

    def _add_answers(self, more: Mapping[tuple[int, Any], Any]) -> None:
        self.answers.update(more)
        if len(self.answers) > limits.ANSWERS:
            cure = "Ask for a count or a test, or have each fight's answer written to a file."
            raise past_limit("different answers to what is asked of the fights", limits.ANSWERS, cure)

    def add(self, other: "Totals") -> None:
        self.fights += other.fights
        self.turns += other.turns
        self.refusals.update(other.refusals)
        self.deed_squares.update(other.deed_squares)
        self.sides |= other.sides
        self.fields = other.fields
        self.winners.update(other.winners)
        self.rounds.update(other.rounds)
        self.endings.update(other.endings)
        self.deeds.update(other.deeds)
        self.day.update(other.day)
        self._add_answers(other.answers)


def _fixed(value: Any) -> Any:
    """Lists as tuples, which can be counted."""
    return tuple(map(_fixed, value)) if isinstance(value, list) else value
