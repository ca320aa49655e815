"""A small fight solved with no sampling: the round loop is run once for each way that each move can go."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from .. import limits
from ..compile.compiler import Compiler
from ..compile.lookups import Memo
from ..errors import Refusal, RulesError
from ..model import steps as s
from ..model.chances import Chances
from ..model.expressions import FightValue, walk
from ..model.program import Program
from ..model.tactics import Scoring
from ..model.values import Value
from ..rounds.encounter import dice_for_extras
from ..rounds.loop import Rounds
from ..world.state import Combatant, State, Turn, World, too_deep
from .explore import DEEP, Explorer, Lost, Outcomes
from .sampled_fights import Setup
from .tally import Tally

LEFT_OVER = 1e-12
UNWORTHY = 1e-16  # a new state this unlikely is not followed; the limit on work keeps their sum under 1e-9
WORK_PER_MOVE = 12

Move: TypeAlias = tuple[int, float, bool]  # the state reached, its chance, and whether a round began


class _Unfollowed(Exception):
    pass


class _Forking(Rounds):
    """Where play would roll, this picks the outcome that its script names."""

    def __init__(self, compiler: Compiler, world: World) -> None:
        super().__init__(world)
        self.explorer = Explorer(compiler, world)
        self.needs_undoing = Memo(lambda action: True)  # the explorer leaves the world as its last path did
        self.only_order_matters = not _queues_mid_round(world.program)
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
            self.explorer.effort.spend(WORK_PER_MOVE + len(self.world.cast) // 2)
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

    def run(self, name: str, actor: Combatant | None, inputs: Sequence[Value]) -> None:
        action = self.world.program.actions[name]

        def outcomes() -> Outcomes:
            try:
                given = self.world.rules.inputs(
                    action.inputs, self.world, dict(zip(action.inputs.by_name, inputs, strict=True))
                )
            except Refusal:
                return Chances({Lost("refused", self.world.answers): 1})
            return self.explorer.outcomes(action, 0, actor, (actor, *given), ())

        self.fork(
            outcomes, action.name, only_orders=self.only_order_matters and action.name == self.rules.order
        )

    def emit(self, event: str, bearers: Sequence[Combatant]) -> None:
        self.fork(lambda: self.explorer.emit(0, event, bearers), f"A trigger on {event}")

    def count(self, event: str, who: Combatant) -> None:
        self.fork(lambda: self.explorer.pass_over(event, who), "A condition's end")

    def end_what_lapses(self) -> None:
        self.fork(self.explorer.lapse, "A condition's end")

    def fork(self, outcomes: Callable[[], Outcomes], name: str, *, only_orders: bool = False) -> None:
        if self.reached == len(self.script):
            self.script.append(0)
            self.forks.append(self.ways(outcomes, only_orders))
        outcome, chance = self.forks[self.reached][self.script[self.reached]]
        self.reached += 1
        self.chance *= chance
        self.world.budget = limits.ACTION_STEPS
        if not isinstance(outcome, Lost):
            self.world.restore(outcome)
        elif outcome.reason == "refused":
            self.world.answers = outcome.answers
            raise Refusal(f"{name} can be refused, and only a turn may be.", self.rules.place)
        else:
            raise _Unfollowed

    def ways(self, outcomes: Callable[[], Outcomes], only_orders: bool) -> list[tuple[State | Lost, float]]:
        explorer = self.explorer
        explorer.loaded, self.world.budget = -1, limits.ACTION_STEPS
        found = outcomes()
        chances: dict[State | Lost, float] = defaultdict(float)
        for outcome, weight in found.weights.items():
            state = outcome if isinstance(outcome, Lost) else explorer.states[outcome[1]]
            chances[_ranked(state) if only_orders and not isinstance(state, Lost) else state] += (
                weight / found.total
            )
        if chances.get(DEEP, 0) > LEFT_OVER:
            raise too_deep()
        return list(chances.items())


def _ranked(state: State) -> State:
    """Where no turn can join a round, initiatives of 2 and 5 are the same as 3 and 4."""
    sheets, queue, *rest = state
    moments = sorted({turn.at for turn in queue})
    return sheets, tuple(Turn(moments.index(turn.at), *turn[1:]) for turn in queue), *rest


def _queues_mid_round(program: Program) -> bool:
    assert program.fight
    named = {step.action for step in program.steps() if isinstance(step, s.QueueTurn)}
    named |= {program.fight.turn, program.fight.after_round}
    waiting = [
        one for one in program.routines() if one.name in named or program.actions.get(one.name) is not one
    ]
    for routine in waiting:
        called = {step.action for step in s.all_steps(routine.body) if isinstance(step, s.Call)} - named
        named |= called
        waiting += [program.actions[name] for name in called]
    return any(
        isinstance(step, s.QueueTurn | s.Delay) for routine in waiting for step in s.all_steps(routine.body)
    )


def _reads_round(world: World) -> bool:
    tactics = (tactic for by_whom in world.tactics.values() for tactic in by_whom.values())
    scores = [score for tactic in tactics if isinstance(tactic, Scoring) for score in tactic.scores.values()]
    return any(
        isinstance(part, FightValue) and part.name == "this_round"
        for part in walk(*world.program.expressions(), *scores)
    )


class _Solver:
    def __init__(self, compiler: Compiler, setup: Setup) -> None:
        world, self.given, is_rolled = setup.deploy(compiler, dice_for_extras(setup.seed, 1))
        if is_rolled:
            raise RulesError(
                "An exact fight needs numbers where this encounter has dice. Give it some, or sample it."
            )
        self.fight = _Forking(compiler, world)
        self.reads_round = _reads_round(world)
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
                fight.explorer.effort.hold(len(self.states) * (1 + len(fight.world.cast) // 4))
            reached[number, fight.world.this_round > this_round] += chance
        return [(number, chance, began) for (number, began), chance in reached.items()]

    def one_move(self) -> None:
        fight = self.fight
        fight.step()
        if fight.current:
            fight.play_turn(fight.current)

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


def solve_fight(compiler: Compiler, setup: Setup) -> Tally:
    solver = _Solver(compiler, setup)
    with solver.fight.world.running(solver.fight.rules.place):
        return solver.solve(Tally.of(solver.fight.world))
