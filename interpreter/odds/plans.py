"""A routine cut at the steps where chance comes in.

A state holds only the slots that are still to be read, so each stage knows which it takes and which it gives.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, partial
from typing import TypeAlias

from ..engine.compiler.fallible import fallible
from ..engine.compiler.functions import Compiler
from ..engine.compiler.source import LazyFunction
from ..language import expressions as e
from ..language import steps as s
from ..language.program import Program, Routine
from ..language.record import Record
from ..language.types import INT, UNKNOWN
from .patterns import Reading

Slots: TypeAlias = tuple[int, ...]
Forking: TypeAlias = s.Roll | s.Draw | s.Choose | s.Call | s.RunRow | s.Emit | s.Remove


class Straight(Record):
    """Steps that can go only one way. They may begin by taking the answer of a fork."""

    code: LazyFunction
    changes_world: bool
    can_be_large: bool  # whether what it gives must be weighed


class Fork(Record):
    step: Forking
    question: LazyFunction  # gives the values of the step's expressions
    is_answer_read: bool
    then: Straight
    # If only the pattern of a roll's faces is read: the sides that the dice must have for that to hold, if any.
    pattern_sides: frozenset[int] | None = None


class Branch(Record):
    test: LazyFunction
    then: Callable[[], "Plan"]  # each is planned when a state first takes it
    otherwise: Callable[[], "Plan"]


class Loop(Record):
    test: LazyFunction
    body: "Plan"
    leave: Straight
    cost: int
    may_never_end: bool


Plan: TypeAlias = list[Straight | Fork | Branch | Loop]


class Planner:
    def __init__(
        self, compiler: Compiler, random_choices: Collection[str], awaited: Collection[str], *, has_plus: bool
    ) -> None:
        self.awaited = awaited
        self.has_plus = has_plus
        self.compiler = compiler
        self.program = compiler.program
        self.random_choices = random_choices
        self.large: set[int] = set()
        self._forks: dict[int, bool] = {}
        # With the step, so that its id stays its own.
        self._names: dict[int, tuple[s.Step, list[e.Local]]] = {}
        self._plans: dict[tuple[int, Slots], tuple[Slots, Plan]] = {}

    def plan(self, routine: Routine, wanted: Slots) -> tuple[Slots, Plan]:
        """The slots that it takes at its start, and its stages, of which the last gives the wanted slots."""
        if (id(routine), wanted) not in self._plans:
            steps = routine.body.steps
            read = (name for step in s.all_steps(routine.body) for name in self._names_read(step))
            self.large = {name.slot for name in read if name.type.can_be_large and not name.type.words}
            self.large |= {step.spare for step in s.all_steps(routine.body) if isinstance(step, s.Each)}
            self.large |= {
                output.slot
                for output in routine.outputs.values()
                if output.type.can_be_large and not output.type.words
            }
            takes = _in_order(self.live_before(steps, set(wanted)))
            self._plans[id(routine), wanted] = takes, self._stages(steps, takes, wanted)
        return self._plans[id(routine), wanted]

    def live_before(self, steps: Sequence[s.Step], after: set[int]) -> set[int]:
        """The slots that the steps, or what follows them, may read before binding them."""
        live = set(after)
        for step in reversed(steps):
            effects = step.effects
            if isinstance(step, s.If):
                live = self.live_before(step.then.steps, live) | self.live_before(step.otherwise.steps, live)
            elif effects.blocks:  # a loop, whose body may run any number of times
                live |= self.live_before(effects.blocks[0].steps, set()) - {effects.binds}
            elif effects.binds is not None:
                live.discard(effects.binds)
            live.update(name.slot for name in self._names_read(step))
        return live

    def _names_read(self, step: s.Step) -> list[e.Local]:
        if id(step) not in self._names:
            self._names[id(step)] = (
                step,
                [one for one in e.walk(*s.expressions_of(step)) if type(one) is e.Local],
            )
        return self._names[id(step)][1]

    def routine_forks(self, routine: Routine) -> bool:
        if id(routine) not in self._forks:
            reached, seen = [routine], {id(routine)}
            for caller in reached:
                steps = list(s.all_steps(caller.body))
                if self._forks.get(id(caller)) or any(map(self._is_chance, steps)):
                    self._forks[id(routine)] = True
                    return True
                called = {
                    id(one): one
                    for step in steps
                    for one in routines_run(self.program, step, self.awaited)
                    if id(one) not in seen
                }
                reached += called.values()
                seen |= called.keys()
            self._forks |= dict.fromkeys(seen, False)
        return self._forks[id(routine)]

    def _is_chance(self, step: s.Step) -> bool:
        return isinstance(step, s.Roll | s.Draw) or (
            isinstance(step, s.Choose) and step.name in self.random_choices
        )

    def _changes_world(self, step: s.Step) -> bool:
        steps = s.all_steps(s.Block((step,)))
        return any(one.effects.changes or (self.has_plus and isinstance(one, s.TakePlus)) for one in steps)

    def _forks_at(self, step: s.Step) -> bool:
        return not isinstance(step, s.Let | s.Say | s.Require | s.Set) and any(
            self._is_chance(one)
            or any(map(self.routine_forks, routines_run(self.program, one, self.awaited)))
            for one in s.all_steps(s.Block((step,)))
        )

    def _inner_stages(self, large: set[int], steps: Sequence[s.Step], takes: Slots, gives: Slots) -> Plan:
        self.large = large
        return self._stages(steps, takes, gives)

    def _stages(self, steps: Sequence[s.Step], takes: Slots, gives: Slots) -> Plan:
        steps = [
            part
            for step in steps
            for part in (_as_while(step) if isinstance(step, s.Each) and self._forks_at(step) else [step])
        ]
        lives = [set(gives)]
        for step in reversed(steps):
            lives.append(self.live_before([step], lives[-1]))
        live = [*map(_in_order, reversed(lives[1:])), gives]
        forks = [*map(self._forks_at, steps), True]
        plan: Plan = []
        at = 0
        while at < len(steps):
            step, end = steps[at], at + 1
            # States that differ only in what is never read again merge first.
            if forks[at] and takes != live[at]:
                plan.append(self._straight(takes, None, (), live[at]))
                takes = live[at]
            if not forks[at]:
                end = forks.index(True, at)
                plan.append(self._straight(takes, None, steps[at:end], live[end]))
            elif isinstance(step, s.If):
                then, otherwise = (
                    cache(partial(self._inner_stages, self.large, block.steps, takes, live[end]))
                    for block in (step.then, step.otherwise)
                )
                plan.append(
                    Branch(
                        self._values(takes, step, [step.test]),
                        then,
                        otherwise,
                    )
                )
            elif isinstance(step, s.While):
                body, leave = (
                    self._stages(step.body.steps, takes, takes),
                    self._straight(takes, None, (), live[end]),
                )
                may_never_end = not isinstance(step, _CountedWhile)
                plan.append(
                    Loop(
                        self._values(takes, step, [step.test]),
                        body,
                        leave,
                        max(step.body.cost, 1),
                        may_never_end,
                    )
                )
            else:
                assert isinstance(step, Forking)
                # States merge before the world is changed, since a change costs far more than a sum.
                while not (forks[end] or self._changes_world(steps[end])):
                    end += 1
                rest = self._straight(takes, step.effects.binds, steps[at + 1 : end], live[end])
                plan.append(
                    Fork(
                        step,
                        self._question(takes, step),
                        step.effects.binds in live[at + 1],
                        rest,
                        self._pattern_sides(step, steps[at + 1 :], gives),
                    )
                )
            at, takes = end, live[end]
        return plan if takes == gives else [*plan, self._straight(takes, None, (), gives)]

    def _pattern_sides(self, step: s.Step, after: Sequence[s.Step], gives: Slots) -> frozenset[int] | None:
        if not (isinstance(step, s.Roll) and step.dice.type.kind == "faces") or step.slot in gives:
            return None
        reading = Reading(self.program, step.slot)
        return frozenset(reading.sides) if reading.steps_are_blind(after) else None

    def _straight(self, takes: Slots, answer: int | None, steps: Sequence[s.Step], gives: Slots) -> Straight:
        code = self.compiler.piece(takes, answer, steps, [e.Local(UNKNOWN, slot) for slot in gives])
        return Straight(code, any(map(self._changes_world, steps)), not self.large.isdisjoint(gives))

    def _values(self, takes: Slots, step: s.Step, exprs: Sequence[e.Expr | None]) -> LazyFunction:
        return self.compiler.piece(takes, None, (), exprs, step.origin.place)

    def _question(self, takes: Slots, step: Forking) -> LazyFunction:
        """A text that nobody reads is not put together."""
        ask = getattr(step, "ask", None)
        reads = [None if expr is ask else expr for expr in step.effects.reads]
        tried = [s.Say(step.origin, ask)] if fallible(self.compiler.program, ask) and ask else []
        return self.compiler.piece(takes, None, tried, reads, step.origin.place)


def routines_run(program: Program, step: s.Step, awaited: Collection[str]) -> Iterable[Routine]:
    """Those that the step itself may set off. Only an event that is `awaited` can end a condition."""
    conditions = program.conditions.values()
    match step:
        case s.Call():
            return [program.actions[step.action]]
        case s.RunRow():
            shape = set(program.tables[step.row.type.name].inputs.by_name)
            alike = (
                table for table in program.tables.values() if set(table.inputs.by_name) in (shape, set())
            )
            return [row.routine for table in alike for row in table.rows if row.routine]
        case s.Remove():
            return filter(None, [program.conditions[step.condition].on_end])
        case s.Emit():
            routines = [one.triggers.get(step.event) for one in conditions]
            for one in conditions if step.event in awaited else ():
                routines += [one.triggers.get("expired"), one.on_end]
            return filter(None, routines)
    return []


def _in_order(slots: Iterable[int]) -> Slots:
    return tuple(sorted(slots))


def _as_while(loop: s.Each) -> list[s.Step]:
    """The items and the position become names like any other, so that states can hold them."""
    origin = loop.origin
    items, position = e.Local(loop.items.type, loop.spare), e.Local(INT, loop.spare + 1)
    one, length = e.Literal(INT, 1), e.BuiltInCall(INT, "len", 0, (items,))
    advance = (
        s.Let(origin, loop.slot, "", e.Item(UNKNOWN, items, position)),
        s.Let(origin, position.slot, "", e.Arithmetic(INT, (position, one), (e.Operator("int", "+"),))),
    )
    body = s.Block(advance + loop.body.steps, loop.body.cost)
    return [
        s.Let(origin, items.slot, "", loop.items),
        s.Let(origin, position.slot, "", e.Literal(INT, 0)),
        _CountedWhile(origin, e.Compare(INT, "<", position, length), body),
    ]


class _CountedWhile(s.While):
    """One that is sure to end."""
