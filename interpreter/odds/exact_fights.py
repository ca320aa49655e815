"""A small fight solved with no sampling: the round loop is run once for each way that each move can go."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeAlias

from .. import limits
from ..errors import Refusal
from ..model.program import Program, Routine
from ..run.code import Code
from ..run.fight import Fight
from ..run.world import Frame, State, Turn, World, too_deep
from .explore import Explorer, Lost
from .sampled_fights import Setup
from .tally import Tally

LEFT_OVER = 1e-12
UNWORTHY = 1e-16  # a new state this unlikely is not followed; the limit on work keeps their sum under 1e-9
WORK_PER_MOVE = 12

Move: TypeAlias = tuple[int, float, bool]  # the state reached, its chance, and whether a round began


class _Unfollowed(Exception):
    pass


class _Forking(Fight):
    """Where play would run an action, this picks the outcome that its script names."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.explorer = Explorer(world)
        self.only_order_matters = not _queues_mid_round(world.machine.program)
        self.script: list[int] = []
        self.forks: list[list[tuple[State | Lost, float]]] = []
        self.reached = 0
        self.chance = 1.0

    def each_way(self, state: State, this_round: int, move: Callable[[], None]) -> Iterator[float]:
        """Leaves the fight as each way ends, and yields that way's chance."""
        self.script, self.forks = [], []
        while True:
            self.restore(state, this_round)
            self.reached, self.chance = 0, 1.0
            self.explorer.effort.spend(WORK_PER_MOVE)
            try:
                move()
                yield self.chance
            except _Unfollowed:
                pass
            while self.script and self.script[-1] + 1 == len(self.forks[-1]):
                del self.script[-1], self.forks[-1]
            if not self.script:
                return
            self.script[-1] += 1

    def perform(self, code: Code, frame: Frame) -> None:
        if self.reached == len(self.script):
            self.script.append(0)
            self.forks.append(self.outcomes(code, frame))
        outcome, chance = self.forks[self.reached][self.script[self.reached]]
        self.reached += 1
        self.chance *= chance
        if outcome is Lost.REFUSED:
            raise Refusal(f"{code.routine.name} can be refused, and only a turn may be.", code.routine.place)
        if isinstance(outcome, Lost):
            raise _Unfollowed
        self.world.restore(outcome)

    def outcomes(self, code: Code, frame: Frame) -> list[tuple[State | Lost, float]]:
        explorer = self.explorer
        explorer.loaded, self.world.budget = -1, limits.ACTION_STEPS
        found = explorer.outcomes(code, frame, ())
        chances: dict[State | Lost, float] = defaultdict(float)
        for outcome, weight in found.weights.items():
            state = outcome if isinstance(outcome, Lost) else self.simplest(explorer.states[outcome[1]], code)
            chances[state] += weight / found.total
        if chances.get(Lost.DEEP, 0) > LEFT_OVER:
            raise too_deep().locate(code.routine.place)
        return list(chances.items())

    def simplest(self, state: State, code: Code) -> State:
        """Where no turn can join a round, initiatives of 2 and 5 are the same as 3 and 4."""
        sheets, queue, *rest = state
        if not (self.only_order_matters and code.routine.name == self.rules.order):
            return state
        moments = sorted({turn.at for turn in queue})
        return sheets, tuple(Turn(moments.index(turn.at), *turn[1:]) for turn in queue), *rest


def _queues_mid_round(program: Program) -> bool:
    assert program.fight
    routines = list(program.routines())
    named = {op.name for routine in routines for op in routine.ops if op.kind == "turn"} | {
        program.fight.turn,
        program.fight.after_round,
    }
    waiting: list[Routine] = [
        routine
        for routine in routines
        if routine.name in named or program.actions.get(routine.name) is not routine
    ]
    for routine in waiting:
        called = {op.name for op in routine.ops if op.kind == "call"} - named
        named |= called
        waiting += [program.actions[name] for name in called]
    return any(op.kind == "turn" for routine in waiting for op in routine.ops)


def _reads_round(program: Program) -> bool:
    return any(
        part.form == "world" and part.detail == "this_round"
        for expr in program.expressions()
        for part in expr.walk()
    )


class _Solver:
    def __init__(self, setup: Setup) -> None:
        world, self.given = setup.deploy()
        self.fight = _Forking(world)
        self.reads_round = _reads_round(setup.program)
        self.states: list[State] = []
        self.is_over: list[bool] = []
        self.numbers: dict[State, int] = {}
        self.known: dict[int, dict[int, list[Move]]] = defaultdict(dict)

    def moves(self, state: State, this_round: int, move: Callable[[], None]) -> list[Move]:
        fight = self.fight
        reached: dict[tuple[int, bool], float] = defaultdict(float)
        for chance in fight.each_way(state, this_round, move):
            number = self.numbers.setdefault(after := fight.save(), len(self.states))
            if number == len(self.states):
                self.states.append(after)
                self.is_over.append(fight.is_over)
                fight.explorer.effort.hold(len(self.states))
            reached[number, fight.world.this_round > this_round] += chance
        return [(number, chance, began) for (number, began), chance in reached.items()]

    def one_move(self) -> None:
        fight = self.fight
        fight.step()
        if fight.current:
            fight.play_turn()

    def solve(self, tally: Tally) -> Tally:
        fight = self.fight
        now: dict[int, float] = defaultdict(float)
        later: dict[int, float] = defaultdict(float)
        ends: dict[tuple[int, int], float] = defaultdict(float)
        for number, chance, began in self.moves(fight.save(), 0, lambda: fight.open_fight(self.given)):
            (later if began else now)[number] += chance
        this_round = 0
        while sum(now.values()) + sum(later.values()) > LEFT_OVER:
            if not now:
                now, later, this_round = later, defaultdict(float), this_round + 1
            # Rules that never look at the round's number move alike in every round but the last.
            seen_as = this_round if self.reads_round or this_round in (0, limits.ROUNDS) else 1
            known, wave, now = self.known[seen_as], now, defaultdict(float)
            fight.explorer.effort.spend(1 + len(wave) // 4)
            for number, mass in wave.items():
                if self.is_over[number]:
                    ends[number, seen_as] += mass
                    tally.rounds[this_round] += mass
                    continue
                if number not in known:
                    if mass < UNWORTHY:
                        continue
                    known[number] = self.moves(self.states[number], seen_as, self.one_move)
                for reached, chance, began in known[number]:
                    (later if began else now)[reached] += mass * chance
        for (number, seen_as), mass in ends.items():
            fight.restore(self.states[number], seen_as)
            tally.count(fight, mass)
        return tally


def solve_fight(setup: Setup) -> Tally:
    return _Solver(setup).solve(Tally.of(setup.program))
