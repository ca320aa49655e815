"""A day: the first side goes from fight to fight with its wounds, until it fails to win one."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from ..documents.nodes import Node
from ..engine.rounds import Rounds
from ..engine.world import Combatant, World
from ..errors import InputError, Refusal
from ..inputs.combatants import InputReader
from ..inputs.encounter import Encounter
from ..language.program import Program
from ..language.tactics import EVERYONE
from ..language.values import Value
from ..spelling import find, listing, offer

Counts: TypeAlias = Counter[tuple[int, str, str]]  # by a fight's position, what is counted, and of whom


@dataclass(frozen=True, slots=True)
class FightOfDay:
    name: str
    reached: float  # the share of days
    wins: float  # of the days that reach it
    falls: dict[str, float]  # for each member, the share of those days on which they are out at its end


class Day(NamedTuple):
    later: tuple[Encounter, ...]  # without the first side
    action: str  # what each member does between two fights, if anything
    inputs: Node

    @classmethod
    def read(cls, program: Program, side: str, later: list[Encounter], between: str | None) -> "Day":
        if not later:
            raise InputError("A day has at least two fights. Name the next one, as in --then second.yaml.")
        name, *words = (between or "").split() or [""]
        action = name and find(name, program.actions)
        if action is None:
            raise InputError(
                f"There is no action '{name}' to do between fights. {offer(name, program.actions)}"
            )
        if action and not any(one.type.kind == "combatant" for one in program.actions[action].inputs):
            raise InputError(
                f"{action} takes no combatant, so nobody can do it between fights. Name another."
            )
        for word in (word for word in words if "=" not in word):
            raise InputError(f"Write the inputs of {action} as name=value, and not as '{word}'.")
        inputs = Node.of(dict(word.split("=", 1) for word in words))
        return cls(tuple(_only_foes(one, side) for one in later), action, inputs)

    def go_on(
        self,
        rounds: Rounds,
        party: tuple[Combatant, ...],
        reader: Callable[[World], InputReader],
        counts: Counts,
    ) -> Rounds:
        """From the end of the first fight. Returns the last that was played, with the whole day's rounds."""
        world, side, length = rounds.world, rounds.world.sides[0], 0
        for position, encounter in enumerate((*self.later, None)):
            counts[position, "reached", ""] += 1
            counts[position, "wins", ""] += rounds.winner == side
            counts.update((position, "falls", who.name) for who in party if who.is_out())
            length += world.this_round
            if rounds.winner != side or not encounter:
                break
            earlier, (rounds, given) = rounds, self.next_fight(rounds, party, encounter, reader(world))
            rounds.turns_taken, rounds.refusals = earlier.turns_taken, earlier.refusals
            rounds.play_whole(given)
        world.everyone, world.this_round = party, length
        return rounds

    def next_fight(
        self, rounds: Rounds, party: tuple[Combatant, ...], encounter: Encounter, reader: InputReader
    ) -> tuple[Rounds, dict[str, Value]]:
        world, side = rounds.world, rounds.world.sides[0]
        _leave_the_field(world, party)
        for who in party if self.action else ():
            self._rest(rounds, who, reader)
        world.everyone = tuple(who for who in party if who.side == side and not who.is_out())
        world.scene = ()
        given = encounter.deploy(reader)
        return Rounds(world), given

    def _rest(self, rounds: Rounds, who: Combatant, reader: InputReader) -> None:
        """The rules may refuse it, as they do for the dead."""
        action, before = rounds.world.program.actions[self.action], rounds.world.save()
        first = next(one.name for one in action.inputs if one.type.kind == "combatant")
        written = self.inputs.holding({first: Node(who.name, quoted=True), **self.inputs.entries})
        try:
            given = reader.inputs(action, written, copies=False)
            rounds.run(self.action, None, rounds.inputs(self.action, None, given))
        except Refusal:
            rounds.world.restore(before)


def _only_foes(encounter: Encounter, side: str) -> Encounter:
    sides = encounter.sides.entries
    own = find(side, sides)
    if not own and len(sides) > 1:
        raise InputError(
            f"{encounter.name} has the sides {listing(sides)}, and none is {side}, who go on from the first fight. "
            f"Call one of them {side}, or list only the foes."
        )
    if own and len(sides) == 1:
        raise InputError(f"{encounter.name} has nobody for {side} to fight. Give it another side.")
    foes = encounter.sides.holding({name: members for name, members in sides.items() if name != own})
    return replace(encounter, sides=foes)


def _leave_the_field(world: World, party: tuple[Combatant, ...]) -> None:
    """The others stay as bystanders, since a sheet or a condition may name them."""
    for number, who in enumerate(world.present):
        if who not in party:
            who.name = f"absent_{number}"
        who.conditions = tuple(held for held in who.conditions if who in party and held.of in (None, *party))
        who.readings.clear()
    world.everyone, world.sides, world.this_round = party, world.sides[:1], 1
    world.recruits.clear()
    ours = {
        EVERYONE,
        *world.sides,
        *(name for who in party for name in (who.name, who.origin.name, who.origin.like)),
    }
    world.tactics = {
        choice: {key: tactic for key, tactic in tactics.items() if key in ours}
        for choice, tactics in world.tactics.items()
    }


def fights_of_day(counts: Counts, names: list[str], party: list[str]) -> list[FightOfDay]:
    def share(position: int, kind: str, who: str = "") -> float:
        return counts[position, kind, who] / (counts[position, "reached", ""] or 1)

    return [
        FightOfDay(
            name,
            counts[position, "reached", ""] / counts[0, "reached", ""],
            share(position, "wins"),
            {who: share(position, "falls", who) for who in party},
        )
        for position, name in enumerate(names)
    ]
