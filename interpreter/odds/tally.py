"""What many fights came to. Its size does not depend on how many they were."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from .. import limits
from ..model.program import CONDITION_NAMES, OUT
from ..model.types import INT, NUMBER
from ..rounds.loop import Rounds
from ..world.sheets import changing_fields, shown_fields
from ..world.state import World


@dataclass(slots=True)
class Tally:
    """Counts are whole for sampled fights, so that they add up alike in any order; chances for exact ones."""

    sides: dict[str, str]  # by combatant, for those who are there from the start
    fields: dict[str, int]  # the slots of those whose means are wanted
    present: int  # how many began the fight that is to be counted
    varies: bool  # whether dice say who is there
    fights: Any = 0
    winners: Counter[str | None] = field(default_factory=Counter)
    rounds: Any = field(default_factory=Counter)
    endings: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # by combatant, kind and name

    @classmethod
    def of(cls, world: World, *, varies: bool = False) -> "Tally":
        changing = changing_fields(world.program)
        shown = [field for field in shown_fields(world.program) if field.is_formula or field in changing]
        sides = {who.name: who.side for who in world.everyone}
        return cls(
            sides,
            {field.name: field.slot for field in shown if field.type in (INT, NUMBER)},
            len(sides),
            varies,
        )

    def emptied(self) -> "Tally":
        return Tally(dict(self.sides), self.fields, self.present, self.varies)

    def count(self, rounds: Rounds, weight: Any = 1) -> None:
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
                endings[who.name, "field", name] += weight * readings[slot]
            for name in readings[CONDITION_NAMES] if world.program.conditions else ():
                endings[who.name, "condition", name] += weight

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.sides |= other.sides
        self.winners.update(other.winners)
        self.rounds.update(other.rounds)
        self.endings.update(other.endings)
