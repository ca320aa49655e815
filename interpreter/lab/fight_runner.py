"""Playing fights in this process. Fight number N has its own dice, so any split among processes gives the same."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from .. import limits
from ..engine.compiler.functions import Compiler
from ..engine.dice import SeededDice
from ..engine.quick_rounds import QuickRounds
from ..engine.rounds import Rounds
from ..engine.world import Answers, Combatant, World
from ..errors import Problem, Refusal, RulesError
from ..explain.sheets import shown_fields
from ..inputs.combatants import InputReader
from ..inputs.encounter import Encounter, dice_for_extras
from ..language.dice import Dice
from ..language.printing import plain
from ..language.program import Program, Sheet
from ..language.values import Value
from .days import Day
from .tally import Tally
from .totals import EndQuery, Totals

MOST_READ_AHEAD = 1_000  # steps for each combatant


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a process needs to play the fights."""

    program: Program
    encounter: Encounter
    characters: Mapping[str, Sheet]
    answers: Answers
    seed: int
    sheet_files: bool
    queries: Sequence[EndQuery] = ()
    is_watched: bool = False  # for what is done in each fight, and which constants it reads
    keeps_lines: bool = False
    day: Day | None = None

    def deploy(
        self, compiler: Compiler, throw: Callable[[Dice], int]
    ) -> tuple[World, dict[str, Value], bool]:
        """With the inputs of the start, and whether the encounter had dice to throw."""
        world = World(compiler, SeededDice(self.seed))
        world.answers = self.answers
        input_reader = self.reader(throw, world)
        return world, self.encounter.deploy(input_reader), bool(input_reader.thrown)

    def reader(self, throw: Callable[[Dice], int], world: World) -> InputReader:
        input_reader = InputReader(world, self.characters, sheet_files=self.sheet_files)
        input_reader.throw = throw
        return input_reader


@dataclass(slots=True)
class Batch:
    """Some fights. Each list has an entry for each fight, if it was asked for."""

    tally: Totals = field(default_factory=Totals)
    winners: list[str | None] = field(default_factory=list)
    constants: list[set[str]] = field(default_factory=list)
    # Each fight's rounds, fields and answers.
    lines: list[tuple[int, dict[str, Any], list[Any]]] = field(default_factory=list)
    error: RulesError | None = None  # the fights stop at the first


def seed_of_fight(seed: int, number: int) -> str:
    return f"{seed}/{number}"


def first_side(world: World) -> tuple[Combatant, ...]:
    return tuple(who for who in world.everyone if who.side == world.sides[0])


class FightRunner:
    def __init__(self, compiler: Compiler, setup: Setup) -> None:
        self.deeds = Tally(setup.program) if setup.is_watched else None
        self.compiler, self.setup = self.deeds.compiler if self.deeds else compiler, setup
        self.world, self.given, is_rolled = setup.deploy(self.compiler, dice_for_extras(setup.seed, 1))
        self.rounds = QuickRounds(self.world)
        self.fresh = self.rounds.save()
        self.blank = Totals.of(self.world, setup.queries, varies=is_rolled or bool(setup.day))
        if setup.day:
            self.blank.sides = {who.name: who.side for who in first_side(self.world)}
        self.first_readings = [(who, _all_readings(who)) for who in self.world.present]
        self.always_read = set(self.deeds.constants) if self.deeds else set()
        self.expects_refusals = False
        self.shown = shown_fields(setup.program) if setup.keeps_lines else []

    def play(self, numbers: Sequence[int]) -> Batch:
        batch, deeds, number = Batch(tally := self.blank.emptied()), self.deeds, 0
        try:
            with self.world.running(self.rounds.rules.place):
                for number in numbers:
                    rounds = self._fight(number, tally)
                    answers = tally.count(rounds)
                    tally.turns += rounds.turns_taken
                    if rounds.refusals:
                        tally.refusals.update(rounds.refusals)
                    if deeds:
                        batch.constants.append(deeds.constants)
                        tally.deeds.update(deeds.counts)
                        tally.deed_squares.update({deed: count**2 for deed, count in deeds.counts.items()})
                    tally.rounds[rounds.world.this_round] += 1
                    batch.winners.append(rounds.winner)
                    if self.setup.keeps_lines:
                        batch.lines.append((rounds.world.this_round, self._fields(rounds.world), answers))
        except RulesError as error:
            seed = self.setup.seed
            error.fight = seed, number
            error.problems.append(
                Problem(f"That was in fight {number} of seed {seed}, which can be replayed.")
            )
            batch.error = error
        tally.queries = ()  # they need not travel back from another process
        return batch

    def _fight(self, number: int, tally: Totals) -> Rounds:
        """Most fights have no refused turn, so they are played without saving. One that has is played again."""
        try:
            rounds = self._from_the_start(number, tally)
        except Refusal:
            self.expects_refusals = True
            rounds = self._from_the_start(number, tally)
        self.expects_refusals = bool(rounds.refusals)
        return rounds

    def _from_the_start(self, number: int, tally: Totals) -> Rounds:
        rounds, given, seed, day = self.rounds, self.given, self.setup.seed, self.setup.day
        if self.deeds:
            self.deeds.constants, self.deeds.counts = set(self.always_read), Counter()
        if tally.varies:
            world, given, _ = self.setup.deploy(self.compiler, throw := dice_for_extras(seed, number))
            rounds, tally.present = QuickRounds(world), len(world.everyone)
        else:
            rounds.restore(self.fresh, 0)
            rounds.turns_taken = 0
            rounds.refusals.clear()
            for who, readings in self.first_readings:
                who.readings.update(readings)
        rounds.expects_refusals = self.expects_refusals
        rounds.world.dice.begin_fight(seed_of_fight(seed, number))
        party = first_side(rounds.world) if day else ()
        rounds.play_whole(given)
        return day.go_on(rounds, party, partial(self.setup.reader, throw), tally.day) if day else rounds

    def _fields(self, world: World) -> dict[str, Any]:
        return {
            f"{who.name}.{one.name}": plain(who.readings[one.slot])
            for who in world.everyone
            for one in self.shown
        }


def _all_readings(who: Combatant) -> dict[int, Value]:
    """Those that can be kept. Every fight begins with the same."""
    with suppress(RulesError), who.world.running(None):
        for key, (_, can_be_kept) in who.world.rules.readers.items():
            if can_be_kept and who.world.budget > limits.ACTION_STEPS - MOST_READ_AHEAD:
                with suppress(RulesError):
                    who.readings[key]
    return dict(who.readings)
