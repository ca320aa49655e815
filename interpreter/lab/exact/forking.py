"""The round loop, run once for each way that a part of it can go."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from ... import limits
from ...engine.budget import too_deep
from ...engine.compiler.functions import Compiler
from ...engine.rounds import FightState, Rounds
from ...engine.world import Combatant, World, WorldState
from ...errors import Refusal
from ...language import steps as s
from ...language.chances import Chances, WorkLimit
from ...language.program import Program
from ...language.values import Value
from ...odds.explore import Explorer
from ...odds.recursion import deep_recursion
from ...odds.states import DEEP, Lost, Outcomes

LEFT_OVER = 1e-12
WORK_PER_WAY = 12


class _Unfollowed(Exception):
    pass


class Forking(Rounds):
    """Where play would roll, this picks the outcome that its script names."""

    def __init__(self, compiler: Compiler, world: World, effort: WorkLimit) -> None:
        super().__init__(world)
        self.explorer = Explorer(compiler, world, effort)
        self.only_order_matters = not _queues_mid_round(world.program)
        self.script: list[int] = []
        self.forks: list[list[tuple[WorldState | Lost, float]]] = []
        self.reached = 0
        self.chance = 1.0

    def each_way(self, state: FightState, this_round: int, move: Callable[[], None]) -> Iterator[float]:
        """Leaves the fight as each way ends, and yields that way's chance."""
        self.script, self.forks = [], []
        self.explorer.forget()
        while True:
            self.restore(state, this_round)
            self.reached, self.chance, self.turns_taken = 0, 1.0, 0
            self.refusals.clear()
            self.explorer.effort.spend(WORK_PER_WAY + len(self.world.present) // 2)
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
            except Refusal as refusal:
                return Chances({Lost("refused", self.world.answers, refusal.problems[0]): 1})
            return self.explorer.outcomes(action, 0, actor, (actor, *given), ())

        self.fork(outcomes, only_orders=self.only_order_matters and action.name == self.rules.order)

    def emit(self, event: str, bearers: Sequence[Combatant]) -> None:
        self.fork(lambda: self.explorer.emit(0, event, bearers))

    def count(self, event: str, who: Combatant) -> None:
        self.fork(lambda: self.explorer.pass_over(event, who))

    def end_what_lapses(self) -> None:
        self.fork(self.explorer.lapse)

    def fork(self, outcomes: Callable[[], Outcomes], *, only_orders: bool = False) -> None:
        if self.reached == len(self.script):
            self.script.append(0)
            self.forks.append(self.ways(outcomes, only_orders))
        outcome, chance = self.forks[self.reached][self.script[self.reached]]
        self.reached += 1
        self.chance *= chance
        self.world.budget = limits.ACTION_STEPS
        if not isinstance(outcome, Lost):
            self.world.restore(outcome)
        elif outcome.refusal:
            self.world.answers = outcome.answers
            raise Refusal.of([outcome.refusal])
        else:
            raise _Unfollowed

    def ways(
        self, outcomes: Callable[[], Outcomes], only_orders: bool
    ) -> list[tuple[WorldState | Lost, float]]:
        explorer = self.explorer
        explorer.loaded, self.world.budget = -1, limits.ACTION_STEPS
        with deep_recursion():
            found = outcomes()
        chances: dict[WorldState | Lost, float] = defaultdict(float)
        for outcome, weight in found.weights.items():
            state = outcome if isinstance(outcome, Lost) else explorer.states[outcome[1]]
            chances[_ranked(state) if only_orders and not isinstance(state, Lost) else state] += (
                weight / found.total
            )
        if chances.get(DEEP, 0) > LEFT_OVER:
            raise too_deep()
        return list(chances.items())


def _ranked(state: WorldState) -> WorldState:
    """Where no turn can join a round, initiatives of 2 and 5 are the same as 3 and 4."""
    moments = sorted({turn.at for turn in state.queue})
    return state._replace(queue=tuple(turn._replace(at=moments.index(turn.at)) for turn in state.queue))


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
