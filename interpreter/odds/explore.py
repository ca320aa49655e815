"""The driver that takes every path at once.

It runs the very operations that play runs. Where they would roll or call, it goes on once for each total
or outcome, and states that have become equal travel on as one.
"""

from collections.abc import Callable, Iterator
from enum import Enum
from fractions import Fraction
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from .. import limits
from ..errors import InputError, Refusal, RulesError
from ..model.chances import Chances, Effort, totals
from ..model.dice import Dice
from ..model.values import Value
from ..run.code import Code
from ..run.world import Frame, State, World, exhausted, too_deep
from .halves import Calling, Part, Rolling, parts_of
from .liveness import live_slots

NEGLIGIBLE = Fraction(1, 10**14)
WORK_PER_CALL = 20
CHANGING = {"set", "apply", "remove", "emit", "dispatch", "choose", "turn"}
MERGED_BEFORE = {"again", "set", "apply", "emit"}


class Lost(Enum):
    REFUSED = "refused"
    CUT = "too unlikely to follow"
    DEEP = "past the depth limit"


Held: TypeAlias = tuple[tuple[Value, ...], int]  # some slots' values, and the number of the world's state
Outcomes: TypeAlias = Chances[Held | Lost]


class Plan(NamedTuple):
    parts: list[Part]
    live: list[tuple[int, ...]]
    take: list[Callable[[Frame], tuple[Value, ...]]]
    pauses: list[bool]
    changes_world: bool


class Explorer:
    def __init__(self, world: World, negligible: Fraction = NEGLIGIBLE) -> None:
        self.world = world
        self.negligible = negligible
        self.effort = Effort()
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.loaded = -1
        self.plans: dict[tuple[Code, tuple[str, ...]], Plan] = {}
        self.dice: dict[Dice, list[tuple[int | Lost, int, int]]] = {}
        self.known: dict[tuple[Any, ...], tuple[Outcomes, int]] = {}

    def note(self) -> int:
        """The number of the state that the world is in."""
        state = self.world.save()
        if self.loaded < 0 or state != self.states[self.loaded]:
            self.loaded = self.numbers.setdefault(state, len(self.states))
            if self.loaded == len(self.states):
                self.states.append(state)
                self.effort.spend(2 + len(self.world.cast))
        return self.loaded

    def load(self, number: int) -> None:
        if number != self.loaded:
            self.world.restore(self.states[number])
            self.loaded = number

    def outcomes(self, code: Code, frame: Frame, outputs: tuple[str, ...], depth: int = 0) -> Outcomes:
        """Of running the routine from the world as it is. Its longest path is charged to the budget."""
        world, plan = self.world, self.plan(code, outputs)
        budget, start = world.budget, self.note()
        doer = code.routine.doer and frame[code.routine.doer]
        key = (code, outputs, plan.take[0](frame), start, depth, world.this_round, world.acting, doer)
        if key not in self.known:
            self.effort.spend(WORK_PER_CALL)
            flow, acting = _Flow(self, code, plan, depth), world.acting
            if code.routine.doer:
                world.acting = frame[code.routine.doer]
            self.known[key] = flow.run(frame, start), budget - flow.budgets.get(code.end, budget)
            world.acting = acting
        found, cost = self.known[key]
        world.budget = budget
        world.spend(cost)
        return found

    def plan(self, code: Code, outputs: tuple[str, ...]) -> Plan:
        if (code, outputs) not in self.plans:
            ops, wanted = code.routine.ops, tuple(code.routine.outputs[name].slot for name in outputs)
            live = [*live_slots(ops, wanted)[:-1], wanted]
            parts = parts_of(code)
            pauses = [
                isinstance(part, Rolling | Calling) or op.kind in MERGED_BEFORE
                for op, part in zip(ops, parts, strict=True)
            ]
            changes = any(op.kind in CHANGING for op in ops)
            self.plans[code, outputs] = Plan(parts, live, list(map(_taker, live)), [*pauses, True], changes)
        return self.plans[code, outputs]

    def throws(self, dice: Dice) -> list[tuple[int | Lost, int, int]]:
        """Each total, with its weight and the weight of them all."""
        if dice not in self.dice:
            found = totals(dice, self.negligible, self.effort)
            self.dice[dice] = [(total, weight, found.total) for total, weight in found.weights.items()]
            if missing := found.total - sum(found.weights.values()):
                self.dice[dice].append((Lost.CUT, missing, found.total))
        return self.dice[dice]


def _taker(slots: tuple[int, ...]) -> Callable[[Frame], tuple[Value, ...]]:
    return itemgetter(*slots) if len(slots) > 1 else lambda f: tuple([f[slot] for slot in slots])


class _Flow:
    """One routine's states, waiting at the positions where it pauses. The earliest always go next."""

    def __init__(self, explorer: Explorer, code: Code, plan: Plan, depth: int) -> None:
        self.explorer = explorer
        self.world = explorer.world
        self.code = code
        self.plan = plan
        self.depth = depth
        self.parts: list[Any] = plan.parts
        self.done: Outcomes = Chances()
        self.waiting: dict[int, Chances[Any]] = {len(self.parts): self.done}
        self.budgets: dict[int, int] = {}
        self.first_laps: dict[int, Fraction] = {}
        self.position = 0

    def run(self, frame: Frame, start: int) -> Outcomes:
        effort = self.explorer.effort
        try:
            self.world.spend(self.code.routine.steps)
            self.go(frame, 0, start, 1, 1)
            while (position := min(self.waiting)) < len(self.parts):
                held, budget = self.waiting.pop(position), self.budgets.pop(position)
                if self.is_negligible(position, held):
                    self.done.add(Lost.CUT, sum(held.weights.values()), held.total)
                    continue
                for state, weight in held.weights.items():
                    self.resume(position, state, budget, weight, held.total)
                    effort.hold(sum(len(others.weights) for others in self.waiting.values()))
        except RecursionError:
            raise too_deep().locate(self.code.routine.place) from None
        except RulesError as error:
            place = self.code.routine.ops[self.position].place if self.parts[self.position :] else None
            raise error if isinstance(error, InputError) else error.locate(place) from None
        effort.cancel(1 if self.depth else len(self.done.weights), self.done.total)
        self.done.reduce()
        return self.done

    def is_negligible(self, position: int, held: Chances[Held]) -> bool:
        op = self.code.routine.ops[position]
        if op.kind != "again":
            return False
        self.explorer.effort.cancel(2, held.total)
        self.explorer.effort.spend(len(self.done.weights) // 100, held.total)
        held.reduce()
        if op.name != "while":
            return False
        chance = Fraction(sum(held.weights.values()), held.total)
        self.first_laps[position] = max(chance, self.first_laps.get(position, chance))
        return chance < self.first_laps[position] * self.explorer.negligible

    def resume(self, position: int, state: Held, budget: int, weight: int, total: int) -> None:
        explorer, world, part = self.explorer, self.world, self.parts[position]
        frame = self.code.blank.copy()
        frame[0] = world
        for slot, value in zip(self.plan.live[position], state[0], strict=True):
            frame[slot] = value
        explorer.load(number := state[1])
        self.position, world.budget = position, budget
        if not isinstance(part, Rolling | Calling):
            explorer.effort.spend(4, total)
            self.go(frame, part(frame), number, weight, total)
            return
        answers: list[tuple[Any, int, int]] = (
            explorer.throws(part.dice(frame)) if isinstance(part, Rolling) else list(self.called(part, frame))
        )
        explorer.effort.spend(2 + len(answers) * (1 + self.plan.changes_world), total)
        budget = world.budget
        for answer, share, whole in answers:
            if isinstance(answer, Lost):
                self.done.add(answer, weight * share, total * whole)
                continue
            if isinstance(part, Calling):
                answer, number = answer
            explorer.load(number)
            self.position, world.budget, branch = position, budget, frame.copy()
            self.go(branch, part.resume(branch, answer), number, weight * share, total * whole)

    def called(self, call: Calling, frame: Frame) -> Iterator[tuple[Any, int, int]]:
        try:
            code, inner = call.enter(frame)
        except Refusal:
            yield Lost.REFUSED, 1, 1
            return
        if self.depth >= limits.CALL_DEPTH:
            yield Lost.DEEP, 1, 1
            return
        outputs = self.code.routine.ops[self.position].detail or ()
        found = self.explorer.outcomes(code, inner, outputs, self.depth + 1)
        yield from ((outcome, weight, found.total) for outcome, weight in found.weights.items())

    def go(self, frame: Frame, position: int, number: int, weight: int, total: int) -> None:
        """Runs one state on to its next pause."""
        plan, parts, world = self.plan, self.parts, self.world
        pauses, budget = plan.pauses, world.budget
        try:
            while not pauses[position]:
                position = parts[position](frame)
        except Refusal:
            self.explorer.loaded = -1
            self.done.add(Lost.REFUSED, weight, total)
            return
        finally:
            self.position = position
        if world.budget < 0:
            raise exhausted()
        if budget - world.budget > 8:
            self.explorer.effort.spend((budget - world.budget) // 8)
        if position not in self.waiting:
            self.waiting[position] = Chances()
        if world.budget < self.budgets.get(position, limits.ACTION_STEPS + 1):
            self.budgets[position] = world.budget
        number = self.explorer.note() if plan.changes_world else number
        self.waiting[position].add((plan.take[position](frame), number), weight, total)
