"""What many fights came to. Its size does not depend on how many they were."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from .. import limits
from ..model.program import Field, Program
from ..model.types import INT, NUMBER
from ..run.fight import Fight


def shown_fields(program: Program) -> list[Field]:
    """Those that the ruleset marks with `show`, or else those that some step sets."""
    if marked := [field for field in program.sheet if field.shown]:
        return marked
    return _changing(program)


def _changing(program: Program) -> list[Field]:
    targets = (op.args[1] for routine in program.routines() for op in routine.ops if op.kind == "set")
    changing = {name for target in targets for name in target.type.words or ()}
    return [field for field in program.sheet if field.name in changing and not field.is_quiet]


@dataclass(slots=True)
class Tally:
    """Counts are whole for sampled fights, so that they add up alike in any order; chances for exact ones."""

    fields: list[str]
    fights: Any = 0
    winners: Counter[str | None] = field(default_factory=Counter)
    rounds: Any = field(default_factory=Counter)
    endings: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # by combatant, kind and name

    @classmethod
    def of(cls, program: Program) -> "Tally":
        changing = [
            field for field in shown_fields(program) if field.is_formula or field in _changing(program)
        ]
        return cls([field.name for field in changing if field.type in (INT, NUMBER)])

    def count(self, fight: Fight, weight: Any = 1) -> None:
        world, sheets, endings = fight.world, fight.world.machine.sheets, self.endings
        self.fights += weight
        self.winners[fight.winner] += weight
        with world.fresh_start(fight.rules.place):
            for who in world.everyone:
                world.budget = limits.ACTION_STEPS
                endings[who.name, "falls", ""] += weight * world.is_out(who)
                for name in self.fields:
                    endings[who.name, "field", name] += weight * sheets.read(who, name)
                for name in sheets.condition_names(who):
                    endings[who.name, "condition", name] += weight

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.winners.update(other.winners)
        self.rounds.update(other.rounds)
        self.endings.update(other.endings)
