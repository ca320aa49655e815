"""A small fight solved with no sampling: the chance of every state is carried forward, a round at a time."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from enum import IntEnum
from operator import add, sub
from typing import NamedTuple

from ... import limits
from ...errors import Problem, RulesError
from ...inputs.encounter import dice_for_extras
from ...language.chances import TooManyStates, WorkLimit
from ...language.expressions import FightValue, walk
from ...language.values import Value
from ..fight_runner import Setup
from ..totals import Totals
from .forking import LEFT_OVER, Forking
from .situations import (
    FIELDS,
    FRAME,
    LOOP,
    PHASE,
    Outcome,
    Packed,
    Packer,
    Read,
    ReadRecorder,
    RecordingCompiler,
    Situation,
)

NEGLIGIBLE = 1e-16  # a state this unlikely is not followed; the limit on work keeps their sum under 1e-9


class Moves(NamedTuple):
    """Where a state leads, each with its chance."""

    this_round: list[tuple[int, float]]
    next_round: list[tuple[int, float]]
    situation: Situation


class Phase(IntEnum):
    """What comes next in the round. The parts are small, so that each reads few values."""

    OPEN_FIGHT = 0
    NEXT_TURN = 1
    TAKE_TURN = 2
    END_TURN = 3
    NEXT_ROUND = 4
    JUDGE_ROUND = 5  # as NEXT_ROUND, where the round's end may have decided the fight
    OVER = 6


class _Parts:
    """The outcomes of each part of a fight. One is explored only if its situation is new."""

    def __init__(self, setup: Setup, effort: WorkLimit) -> None:
        self.recorder = ReadRecorder()
        compiler = RecordingCompiler(setup.program, self.recorder)
        self.world, self.given, is_rolled = setup.deploy(compiler, dice_for_extras(setup.seed, 1))
        if is_rolled:
            raise RulesError(
                "An exact fight needs numbers where this encounter has dice. Give it some, or sample it."
            )
        self.fight = Forking(compiler, self.world, effort)
        self.packer = Packer(self.world)
        self.recorder.watch(self.packer)
        self.situations: dict[Hashable, Situation] = defaultdict(Situation)
        self.readings: dict[Hashable, Value] = {}
        self.this_round = 0
        self.saw_round = False  # whether an outcome that was given might differ in a later round

    def pack(self, phase: Phase) -> Packed:
        return self.packer.pack(Phase.OVER if self.fight.is_over else phase, self.fight.save())

    def load(self, packed: Packed) -> None:
        self.fight.restore(self.packer.unpack(packed), self.this_round)

    def situation(self, packed: Packed) -> Situation:
        phase, loop = packed[PHASE], packed[LOOP]
        if phase == Phase.TAKE_TURN and self.fight.only_order_matters:
            loop = self.packer.loops.values[loop][1][1:]  # whose turn it is, but not when, nor who is waiting
        situation = root = self.situations[phase, packed[FRAME], loop, self.this_round == limits.ROUNDS]
        while situation.look:
            if not (found := situation.by_value.get(self.seen(situation.look, packed))):
                break
            situation = found
        return self.explore(packed, root) if situation.outcomes is None else situation

    def seen(self, look: Read, packed: Packed) -> Value:
        kind, which, who = look
        if kind == "field":
            return packed[which]
        if kind == "round":
            self.saw_round |= self.this_round < which
            return min(self.this_round, which)
        size = len(self.packer.slots)
        key = which, who, packed[FRAME], packed[FIELDS + who * size : FIELDS + (who + 1) * size]
        if key not in self.readings:
            self.load(packed)
            self.readings[key] = self.packer.present[who].readings[which]
        return self.readings[key]

    def explore(self, packed: Packed, situation: Situation) -> Situation:
        fight, state, phases = self.fight, self.packer.unpack(packed), []
        chances: dict[tuple[Packed, bool], float] = defaultdict(float)
        turns, refusals = 0.0, defaultdict[Problem, float](float)
        self.recorder.begin(packed, state.world, self.this_round)
        for chance in fight.each_way(state, self.this_round, lambda: phases.append(self.play(packed))):
            change = tuple(map(sub, self.pack(phases.pop()), packed))
            chances[change, fight.world.this_round > self.this_round] += chance
            turns += chance * fight.turns_taken
            for problem in fight.refusals:
                refusals[problem] += chance
        for look, value in self.recorder.end().items():
            self.saw_round |= look.kind == "round" and self.this_round < look.which
            assert situation.look in (None, look)
            situation.look, situation = look, situation.by_value.setdefault(value, Situation())
        situation.outcomes = [Outcome(change, chance, begins) for (change, begins), chance in chances.items()]
        situation.turns, situation.refusals = turns, refusals
        return situation

    def play(self, packed: Packed) -> Phase:
        fight = self.fight
        match packed[PHASE]:
            case Phase.OPEN_FIGHT:
                fight.open_fight(self.given)
            case Phase.NEXT_TURN if not fight.world.queue:
                return Phase.JUDGE_ROUND if fight.close_round() else Phase.NEXT_ROUND
            case Phase.NEXT_TURN:
                fight.begin_turn()
                return Phase.TAKE_TURN if fight.current else Phase.NEXT_TURN
            case Phase.TAKE_TURN:
                fight.take_turn(fight.require_turn())
                return Phase.END_TURN
            case Phase.END_TURN:
                fight.end_turn(fight.require_turn().who)
            case phase:
                fight.after_round(may_be_decided=phase == Phase.JUDGE_ROUND)
        return Phase.NEXT_TURN


class _Solver:
    """It keeps only the states from which dice are rolled, and those that end the fight."""

    def __init__(self, setup: Setup, is_cancelled: Callable[[], bool]) -> None:
        self.effort = WorkLimit(is_cancelled, on_look=self.give_up_if_hopeless)
        self.waiting = 0  # states that have been found, and not yet followed
        self.followed = 0
        self.progress: list[int] = []  # how many had been followed at each check
        self.parts = _Parts(setup, self.effort)
        self.states: list[Packed] = []
        # A state with only one way on has the number of where that leads.
        self.numbers: dict[Packed, int] = {}
        self.moves: dict[int, Moves] = {}
        self.fleeting_numbers: dict[Packed, int] = {}  # the same, for moves that hold only in this round
        self.fleeting_moves: dict[int, Moves] = {}

    def number_of(self, packed: Packed) -> int:
        parts, passed, saw_round = self.parts, [], self.parts.saw_round
        parts.saw_round = False
        while (number := self.numbers.get(packed)) is None:
            if (number := self.fleeting_numbers.get(packed)) is not None:
                parts.saw_round = True
                break
            self.effort.spend(1 + len(packed) // 16)
            ways = (
                ()
                if packed[PHASE] in (Phase.TAKE_TURN, Phase.OVER)
                else parts.situation(packed).outcomes or ()
            )
            if len(ways) != 1 or ways[0].chance != 1 or ways[0].begins_round:
                self.new_number(packed)
            else:
                passed.append(packed)
                packed = tuple(map(add, packed, ways[0].change))
        (self.fleeting_numbers if parts.saw_round else self.numbers).update(dict.fromkeys(passed, number))
        parts.saw_round |= saw_round
        return number

    def moves_from(self, number: int) -> Moves:
        parts, packed, numbers = self.parts, self.states[number], self.numbers
        parts.saw_round = False
        reached: tuple[dict[int, float], ...] = defaultdict(float), defaultdict(float)
        situation = parts.situation(packed)
        for change, chance, begins_round in (outcomes := situation.outcomes or ()):
            after = tuple(map(add, packed, change))
            if (found := numbers.get(after)) is None:
                # What a state leads to in the next round may depend on that round, so it is taken no further yet.
                found = self.new_number(after) if begins_round else self.number_of(after)
            reached[begins_round][found] += chance
        self.effort.spend(1 + len(outcomes) * (1 + len(packed) // 16) // 4)
        self.effort.hold(len(numbers) * (1 + len(packed) // 32))
        self.waiting, self.followed = max(self.waiting - 1, 0), self.followed + 1
        moves = Moves(list(reached[0].items()), list(reached[1].items()), situation)
        (self.fleeting_moves if parts.saw_round else self.moves)[number] = moves
        return moves

    def new_number(self, packed: Packed) -> int:
        self.numbers[packed] = len(self.states)
        self.states.append(packed)
        self.waiting += packed[PHASE] != Phase.OVER
        return len(self.states) - 1

    def give_up_if_hopeless(self) -> None:
        """Stops early if the waiting states would pass the limit, at the average cost so far.

        Expensive states tend to follow one another, so the latest costs are trusted only after much work.
        """
        self.progress.append(self.followed)
        spent = limits.ODDS_WORK - self.effort.left
        cost = spent / max(self.followed, 1)
        if spent > limits.ODDS_WORK / 3:
            cost = spent / 2 / max(self.followed - self.progress[len(self.progress) // 2], 1)
        if spent > limits.ODDS_WORK / 8 and self.waiting * cost > self.effort.left:
            raise TooManyStates(
                f"The exact answer would pass the limit of {limits.ODDS_WORK:,} states followed."
            )

    def solve(self, tally: Totals) -> Totals:
        parts, states = self.parts, self.states
        now: dict[int, float] = defaultdict(float, {self.number_of(parts.pack(Phase.OPEN_FIGHT)): 1.0})
        later: dict[int, float] = defaultdict(float)
        ends: dict[tuple[int, int], float] = defaultdict(float)
        asked = [query.expr for query in tally.queries]
        counts_by_round = any(
            isinstance(part, FightValue) and part.name == "this_round"
            for part in walk(*parts.world.program.expressions(), *asked)
        )
        while sum(now.values()) + sum(later.values()) > LEFT_OVER:
            if not now:
                now, later = later, defaultdict(float)
                self.begin_round()
            wave, now, followed = now, defaultdict(float), 0
            for number, mass in wave.items():
                if states[number][PHASE] == Phase.OVER:
                    ends[number, parts.this_round * counts_by_round] += mass
                    tally.rounds[parts.this_round] += mass
                elif mass >= NEGLIGIBLE:
                    moves = (
                        self.moves.get(number) or self.fleeting_moves.get(number) or self.moves_from(number)
                    )
                    for reached, chance in moves.this_round:
                        now[reached] += mass * chance
                    for reached, chance in moves.next_round:
                        later[reached] += mass * chance
                    tally.turns += mass * moves.situation.turns
                    for problem, chance in moves.situation.refusals.items():
                        tally.refusals[problem] += mass * chance
                    followed += 4 + len(moves.this_round) + len(moves.next_round)
            self.effort.spend(1 + followed // 32)
        for (number, parts.this_round), mass in ends.items():
            self.effort.spend(len(parts.world.present))
            parts.load(states[number])
            tally.count(parts.fight, mass)
        return tally

    def begin_round(self) -> None:
        self.parts.this_round += 1
        self.fleeting_numbers, self.fleeting_moves = {}, {}
        if self.parts.this_round == limits.ROUNDS:  # the last ends as no other does
            self.moves = {}


def solve_fight(setup: Setup, is_cancelled: Callable[[], bool]) -> Totals:
    solver = _Solver(setup, is_cancelled)
    world = solver.parts.world
    try:
        with world.running(solver.parts.fight.rules.place):
            return solver.solve(Totals.of(world, setup.queries))
    except TooManyStates as error:  # no one step is to blame, so the error has no place
        raise TooManyStates(error.problems[0].message) from None
