"""Taking every path through a routine at once."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from .. import limits
from ..engine import choices, conditions, events
from ..engine.budget import TooDeep, exhausted
from ..engine.compiler.functions import Compiler, row_outputs
from ..engine.compiler.source import LazyFunction
from ..engine.conditions import Trigger
from ..engine.world import Code, Combatant, World
from ..errors import InputError, Refusal, RulesError
from ..language import steps as s
from ..language.chances import Chances, WorkLimit, face_lists, totals
from ..language.dice import Dice
from ..language.program import Routine
from ..language.tactics import may_be_random
from ..language.values import Instance, Value, footprint
from .patterns import pattern_lists
from .plans import Branch, Fork, Loop, Plan, Planner, Slots, Straight
from .states import CUT, DEEP, WORDS_PER_STATE, Held, Lost, NumberedStates, Outcomes, States, Way

NEGLIGIBLE = Fraction(1, 10**14)
WORK_PER_CALL = 20
STEPS_PER_STATE = 8


class Explorer(NumberedStates):
    def __init__(
        self, compiler: Compiler, world: World, effort: WorkLimit, negligible: Fraction = NEGLIGIBLE
    ) -> None:
        super().__init__(world, effort)
        self.compiler = compiler
        self.negligible = negligible
        random_choices = [
            name for name, tactics in world.tactics.items() if any(map(may_be_random, tactics.values()))
        ]
        if world.picks_at_random:
            steps = compiler.program.steps()
            random_choices += [
                one.name for one in steps if isinstance(one, s.Choose) and one.is_among_combatants
            ]
        self.planner = Planner(compiler, random_choices, world.awaited, has_plus=bool(world.plus))
        self.routines: dict[Code, Routine] = {
            compiler.routine(one): one for one in compiler.program.routines()
        }
        self.throws: dict[tuple[object, ...], list[Way]] = {}
        self.known: dict[tuple[Any, ...], tuple[Outcomes, int]] = {}

    def forget(self) -> None:
        self.states, self.numbers, self.known, self.loaded = [], {}, {}, -1

    def outcomes(
        self, routine: Routine, depth: int, giver: Combatant | None, slots: Sequence[Value], wanted: Slots
    ) -> Outcomes:
        """Of running the routine from the world as it is. Its longest path is charged to the budget."""
        if depth > limits.CALL_DEPTH:
            return Chances({DEEP: 1})
        world, (takes, plan) = self.world, self.planner.plan(routine, wanted)
        values = tuple([slots[slot] if slot < len(slots) else None for slot in takes])
        giver = giver if routine.giver is None else slots[routine.giver]
        budget, start = world.budget, self.note()
        key = id(routine), wanted, values, start, depth, giver, world.this_round
        if key not in self.known:
            self.effort.spend(WORK_PER_CALL + footprint(values) // WORDS_PER_STATE)
            walk = _Walk(self, depth, giver)
            walk.spend(routine.body.cost)
            self.known[key] = (
                walk.finish(walk.through(plan, Chances({(values, start): 1}))),
                budget - walk.budget,
            )
        found, cost = self.known[key]
        world.budget = budget
        world.spend(cost)
        return found

    def ways_to_throw(self, dice: Dice, as_faces: bool, pattern_sides: frozenset[int] | None) -> list[Way]:
        if (key := (dice, as_faces, pattern_sides)) not in self.throws:
            patterns = None if pattern_sides is None else pattern_lists(dice, pattern_sides, self.effort)
            found: Chances[Any] = patterns or (face_lists if as_faces else totals)(
                dice, self.negligible, self.effort
            )
            ways = self.throws[key] = [
                (answer, weight, found.total) for answer, weight in found.weights.items()
            ]
            if missing := found.total - sum(found.weights.values()):
                ways.append((CUT, missing, found.total))
        return self.throws[key]

    # These four are those of the same names in `world/events.py`, for many states at once.

    def emit(
        self, depth: int, event: str, bearers: Sequence[Combatant], values: tuple[Value, ...] = ()
    ) -> Outcomes:
        listening = events.listeners(self.world, event, bearers)
        states = self._open(values)
        for code, who, slot, listed in listening:
            states = self._after(states, partial(self._listen, depth, code, who, slot, listed))
        return self._close(
            self._after(
                states,
                lambda values: self.run_triggers(depth, events.count(self.world, event, bearers), values),
            )
        )

    def pass_over(self, event: str, who: Combatant) -> Outcomes:
        return self._close(
            self._after(self._open(), lambda _: self.run_triggers(0, events.count(self.world, event, (who,))))
        )

    def lapse(self) -> Outcomes:
        def again(values: tuple[Value, ...]) -> Outcomes:
            ending = events.lapsing(self.world)
            return self._after(self.run_triggers(0, ending), again) if ending else self._as_it_is()

        return self._close(self._after(self._open(), again))

    def run_triggers(self, depth: int, triggers: Iterable[Trigger], kept: tuple[Value, ...] = ()) -> Outcomes:
        states = self._as_it_is()
        for trigger in triggers:
            states = self._after(states, partial(self._trigger, depth, trigger))
        return self._after(states, lambda _: self._as_it_is(kept)) if kept else states

    def _listen(
        self, depth: int, code: Code, who: Combatant, slot: int, listed: Instance, values: tuple[Value, ...]
    ) -> Outcomes:
        instance = events.due(who, slot, listed)
        return self._trigger(depth, (code, who, instance), values) if instance else self._as_it_is(values)

    def _trigger(self, depth: int, trigger: Trigger, values: tuple[Value, ...]) -> Outcomes:
        code, who, instance = trigger
        routine = self.routines[code]
        wanted = tuple(output.slot for output in routine.outputs.values())
        return self.outcomes(routine, depth + 1, who, (who, who, instance, *instance.inputs, *values), wanted)

    def _as_it_is(self, values: tuple[Value, ...] = ()) -> Outcomes:
        return Chances({(values, self.note()): 1})

    def _open(self, values: tuple[Value, ...] = ()) -> Outcomes:
        self.world.open_events += 1
        return self._as_it_is(values)

    def _close(self, states: Outcomes) -> Outcomes:
        def close(values: tuple[Value, ...]) -> Outcomes:
            events.close(self.world)
            return self._as_it_is(values)

        return self._after(states, close)

    def _after(self, states: Outcomes, go_on: Callable[[tuple[Value, ...]], Outcomes]) -> Outcomes:
        after: Outcomes = Chances()
        world, budget = self.world, self.world.budget
        least = budget
        for state, weight in states.weights.items():
            if isinstance(state, Lost):
                after.add(state, weight, states.total)
                continue
            self.load(state[1])
            world.budget = budget
            found = go_on(state[0])
            least = min(least, world.budget)
            self.effort.spend(2 + len(found.weights), states.total)
            for outcome, share in found.weights.items():
                after.add(outcome, weight * share, states.total * found.total)
            self.effort.hold(len(after.weights))
        world.budget = least
        return after


class _Walk:
    """One call of a routine, with all its states."""

    def __init__(self, explorer: Explorer, depth: int, giver: Combatant | None) -> None:
        self.explorer = explorer
        self.effort = explorer.effort
        self.world = explorer.world
        self.depth = depth
        self.giver = giver
        self.lost: Outcomes = Chances()
        self.budget = self.world.budget  # what the longest path so far has left
        self.least = self.budget  # and what it has left after the stage under way
        self.words = 0  # held by the states that the stage under way has made

    def spend(self, steps: int) -> None:
        self.budget -= steps
        if self.budget < 0:
            raise exhausted()

    def finish(self, states: States) -> Outcomes:
        found: Outcomes = Chances(dict(states.weights.items()), states.total)
        for lost, weight in self.lost.weights.items():
            found.add(lost, weight, self.lost.total)
        self.effort.reduce(1 if self.depth else len(found.weights), found.total)
        found.reduce()
        return found

    def through(self, plan: Plan, states: States) -> States:
        for stage in plan:
            if not states.weights:
                break
            match stage:
                case Straight() | Fork():
                    states = self.advance(stage, states)
                case Branch():
                    states = self.branch(stage, states)
                case Loop():
                    states = self.loop(stage, states)
        return states

    def run(
        self, code: LazyFunction, values: tuple[Value, ...], answer: Value, weight: int, total: int
    ) -> tuple[Value, ...] | None:
        """None if the path ends here."""
        world = self.world
        try:
            found: tuple[Value, ...] = code.run(world, self.depth, self.giver, values, answer)
        except (Refusal, TooDeep) as error:
            self.lose(error, weight, total)
            return None
        if world.budget < self.least:
            self.least = world.budget
        return found

    def lose(self, error: RulesError, weight: int, total: int) -> None:
        problem = error.locate(self.explorer.compiler.place_of(error)).problems[0]
        lost = Lost("refused", self.world.answers, problem) if isinstance(error, Refusal) else DEEP
        self.lost.add(lost, weight, total)
        self.explorer.loaded = -1

    def advance(self, stage: Straight | Fork, states: States) -> States:
        explorer, world, after = self.explorer, self.world, Chances[Held]()
        self.least, self.words = self.budget, 0
        for (values, number), weight in states.weights.items():
            explorer.load(number)
            world.budget = self.budget
            if isinstance(stage, Straight):
                self.go_on(stage, values, [((None, number), 1, 1)], weight, states.total, after)
            elif (asked := self.run(stage.question, values, None, weight, states.total)) is not None:
                try:
                    ways = self.ways(stage, asked, number)
                except Refusal as refusal:
                    self.lose(
                        refusal.locate(explorer.compiler.place_of(refusal) or stage.step.origin.place),
                        weight,
                        states.total,
                    )
                    continue
                except RulesError as error:
                    raise (
                        error
                        if isinstance(error, InputError)
                        else error.locate(explorer.compiler.place_of(error) or stage.step.origin.place)
                    ) from None
                self.go_on(stage.then, values, ways, weight, states.total, after)
        self.spend(self.budget - self.least)
        return after

    def go_on(
        self,
        stage: Straight,
        values: tuple[Value, ...],
        ways: Sequence[Way],
        weight: int,
        total: int,
        after: States,
    ) -> None:
        explorer, world, effort = self.explorer, self.world, self.effort
        budget, held = world.budget, after.weights
        effort.spend(2 + len(ways) * (1 + stage.changes_world), total)
        for way, share, whole in ways:
            if type(way) is Lost:
                self.lost.add(way, weight * share, total * whole)
                continue
            answer, number = way
            if number != explorer.loaded:
                explorer.load(number)
            world.budget = budget
            found = self.run(stage.code, values, answer, weight * share, total * whole)
            if found is None:
                continue
            count = len(held)
            after.add(
                (found, explorer.note() if stage.changes_world else number), weight * share, total * whole
            )
            held, work = after.weights, (budget - world.budget) // STEPS_PER_STATE
            if stage.can_be_large:
                words = footprint(found)
                work += words // (4 * WORDS_PER_STATE)
                self.words += words * (len(held) - count)
                effort.hold(len(held) + self.words // WORDS_PER_STATE)
            if work:
                effort.spend(work)
        effort.hold(len(held) * (1 + after.total.bit_length() // (64 * WORDS_PER_STATE)))

    def ways(self, fork: Fork, asked: tuple[Value, ...], number: int) -> Sequence[Way]:
        """Each answer that the step can get, with the state of the world that comes with it."""
        explorer, world, step = self.explorer, self.world, fork.step
        match step:
            case s.Roll():
                throws = explorer.ways_to_throw(asked[0], step.dice.type.kind == "faces", fork.pattern_sides)
                return [(way if way is CUT else (way, number), share, whole) for way, share, whole in throws]
            case s.Draw():
                deck: Counter[Value] = Counter(asked[0])
                return [((item, number), share, len(asked[0])) for item, share in deck.items()]
            case s.Choose():
                options, default, whose, _, numbers, *rest = asked
                shown, owners = rest[: len(step.shows)], rest[len(step.shows) :]
                who = whose if step.whose else _first(owners)
                found = choices.candidates(world, step, who, options, default, lambda: numbers or (), shown)[
                    0
                ]
                return [((option, explorer.note()), 1, len(found)) for option in found]
        outcomes, outputs = self.called(fork, asked)
        return [
            (way if isinstance(way, Lost) else (outputs(way[0]), way[1]), share, outcomes.total)
            for way, share in outcomes.weights.items()
        ]

    def called(
        self, fork: Fork, asked: tuple[Value, ...]
    ) -> tuple[Outcomes, Callable[[tuple[Value, ...]], Value]]:
        """The outcomes of what the step sets off, and how to make the step's own value of each."""
        explorer, world, step, depth = self.explorer, self.world, fork.step, self.depth
        program, inputs = world.program, explorer.compiler.inputs
        match step:
            case s.Call():
                action, owner = program.actions[step.action], _first(asked[len(step.given) :])
                values = inputs(action.inputs, world, dict(zip(step.given, asked, strict=False)))
                wanted = (
                    tuple(output.slot for output in action.outputs.values()) if fork.is_answer_read else ()
                )
                return explorer.outcomes(action, depth + 1, self.giver, (owner, *values), wanted), tuple
            case s.RunRow():
                row, table, owner = (
                    asked[0],
                    program.tables[asked[0].table],
                    _first(asked[1 + len(step.given) :]),
                )
                values = inputs(table.inputs, world, dict(zip(step.given, asked[1:], strict=False)), row)
                wanted = (
                    tuple(table.inputs.by_name[name].slot for name in step.outputs)
                    if fork.is_answer_read
                    else ()
                )
                if routine := table.rows[row.position].routine:
                    return explorer.outcomes(
                        routine, depth + 1, self.giver, (owner, row, *values), wanted
                    ), tuple
                return Chances({(row_outputs(table.inputs, values, step.outputs), explorer.note()): 1}), tuple
            case s.Emit():
                fields, outputs = program.events[step.event]
                values = inputs(fields, world, dict(zip(step.given, asked[1:], strict=True)))
                found = explorer.emit(depth, step.event, asked[:1], values)
                return found, lambda left: tuple([left[fields.by_name[name].slot - 1] for name in outputs])
        assert isinstance(step, s.Remove)
        return explorer.run_triggers(depth, conditions.remove(asked[0], step.condition, asked[1])), tuple

    def split(self, test: LazyFunction, states: States) -> tuple[States, States]:
        passed, failed = Chances[Held]({}, states.total), Chances[Held]({}, states.total)
        self.least = self.budget
        self.effort.spend(len(states.weights) // 2)
        for state, weight in states.weights.items():
            self.explorer.load(state[1])
            self.world.budget = self.budget
            if found := self.run(test, state[0], None, weight, states.total):
                (passed if found[0] else failed).weights[state] = weight
            self.effort.spend((self.budget - self.world.budget) // STEPS_PER_STATE)
        self.spend(self.budget - self.least)
        return passed, failed

    def branch(self, branch: Branch, states: States) -> States:
        after, budgets = Chances[Held](), []
        halves, budget = self.split(branch.test, states), self.budget
        for half, plan in zip(halves, (branch.then, branch.otherwise), strict=True):
            if half.weights:
                self.budget = budget
                _pour(self.through(plan(), half), after)
                budgets.append(self.budget)
        self.budget = min(budgets, default=budget)
        return after

    def loop(self, loop: Loop, states: States) -> States:
        after, most = Chances[Held](), Fraction(0)
        while states.weights:
            going, done = self.split(loop.test, states)
            _pour(self.through([loop.leave], done), after)
            if not going.weights:
                break
            self.spend(loop.cost)
            states = self.through(loop.body, going)
            self.effort.reduce(2, states.total)
            self.effort.spend(4 + len(after.weights) // 100, states.total)
            states.reduce()
            chance = Fraction(sum(states.weights.values()), states.total)
            most = max(most, chance)
            if loop.may_never_end and 0 < chance < most * self.explorer.negligible:
                self.lost.add(CUT, chance.numerator, chance.denominator)
                break
        return after


def _pour(states: States, into: States) -> None:
    if not into.weights:
        into.weights, into.total = states.weights, states.total
        return
    for state, weight in states.weights.items():
        into.add(state, weight, states.total)


def _first(people: Iterable[Combatant | None]) -> Combatant | None:
    return next(filter(None, people), None)
