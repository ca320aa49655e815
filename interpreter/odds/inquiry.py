"""The chances of an action's results, or of dice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product
from math import inf, prod
from typing import TYPE_CHECKING, Any

from .. import limits
from ..documents.nodes import Node
from ..engine.budget import TooDeep
from ..engine.compiler.functions import Compiler
from ..engine.dice import SeededDice
from ..engine.world import Answers, Combatant, World
from ..errors import Cancelled, Refusal
from ..inputs.combatants import InputReader
from ..inputs.plus import Named, read_plus, unused_plus
from ..language.chances import Chances, TooManyStates, WorkLimit, totals
from ..language.dice import Dice, extremes
from ..language.printing import as_typed, plain
from ..language.program import Routine
from ..language.values import Row, Value, footprint
from ..loaded_rules import LoadedRules
from .explore import NEGLIGIBLE, STEPS_PER_STATE, Explorer
from .recursion import deep_recursion
from .states import CUT, DEEP, WORDS_PER_STATE, Lost, Outcomes

if TYPE_CHECKING:
    from ..inputs.queries import Query

__all__ = ["ROUGH_CUT", "Chance", "Inquiry", "Odds", "TooManyStates"]

REFUSED = Lost("refused")
WORK_PER_SET_UP = 300
MOST_CUT = Fraction(1, 10**12)
ROUGH_CUT = Fraction(1, 20_000)  # it would show as 0.00%


@dataclass(frozen=True, slots=True)
class Chance:
    value: Any
    p: Fraction


@dataclass(frozen=True, slots=True)
class Odds:
    """For each output, its chances, `refused` and `unresolved` add up to exactly 1."""

    outputs: dict[str, list[Chance]]
    refused: Fraction
    unresolved: Fraction
    samples: int | None = None  # where it is not exact
    seed: int | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def exact(self) -> bool:
        return not self.samples

    def as_dict(self) -> dict[str, Any]:
        outputs = {
            name: [{"value": chance.value, "p": _in_full(chance.p)} for chance in chances]
            for name, chances in self.outputs.items()
        }
        lost = {"refused": _in_full(self.refused), "unresolved": _in_full(self.unresolved)}
        sampled = {"samples": self.samples, "seed": self.seed} if self.samples else {}
        return {"outputs": outputs, **lost, "exact": self.exact, **sampled} | (
            {"warnings": self.warnings} if self.warnings else {}
        )


def _in_full(chance: Fraction) -> str:
    # str() refuses a whole number of more than 4,300 digits.
    parts = (chance.numerator, chance.denominator) if chance.denominator > 1 else (chance.numerator,)
    return "/".join(format(Decimal(part), "f") for part in parts)


class Inquiry:
    """One action on its inputs, and what is asked of each way that it can end."""

    def __init__(
        self,
        rules: LoadedRules,
        action: Routine,
        inputs: Node,
        of: Iterable[str],
        answers: Answers,
        tactics: Node,
        seed: int,
        plus: Named | None = None,
        fight: Callable[[InputReader], object] | None = None,
    ) -> None:
        """`fight` fills the world from a fight under way, and the inputs then name those who are in it."""
        queries: dict[str, Query] = {}
        self.compiler, self.action = rules.compiler, action
        if of := list(of):
            from .extra_outputs import ExtraOutputs

            exposed = ExtraOutputs(rules.program, action, of)
            queries, self.action = exposed.queries, exposed.action
            self.compiler = rules.compiler if exposed.program is rules.program else Compiler(exposed.program)
        self.dice = SeededDice(seed)
        self.plus = read_plus(rules.program, plus)
        self.used_plus: set[str | int] = set()

        def set_up(throw: Callable[[Dice], int]) -> list[Dice]:
            """Returns the dice that were thrown for the sheets."""
            self.world = world = World(self.compiler, self.dice)
            input_reader = InputReader(world, rules.characters, sheet_files=rules.sheet_files)
            input_reader.throw = throw
            if fight:
                fight(input_reader)
            self.given = input_reader.inputs(action, inputs, copies=not fight)
            world.answers = answers
            input_reader.add_tactics(tactics)
            self.start = world.save()
            return [dice for _, _, dice, _ in input_reader.thrown]

        self.set_up = set_up
        self.sheet_dice = set_up(lambda dice: extremes(dice)[0])
        self.inputs: dict[str, Value] = {}
        self.asked = {text: query.answer for text, query in queries.items()}
        self.types = {name: output.type for name, output in action.outputs.items()}
        self.types |= {text: query.expr.type for text, query in queries.items()}
        self.outputs = tuple(
            name
            for name in self.action.outputs
            if not of or any(name in one.reads for one in queries.values())
        )

    def begin(self) -> tuple[Value, ...]:
        self.world.restore(self.start)
        values = self.compiler.inputs(self.action.inputs, self.world, self.given)
        self.inputs = dict(zip(self.action.inputs.by_name, values, strict=True))
        if self.plus:
            actor = next((value for value in values if isinstance(value, Combatant)), None)
            self.world.plus = tuple(one._replace(who=actor) for one in self.plus)
        return values

    def answers(self, outputs: Sequence[Value]) -> Sequence[Value]:
        if self.plus:
            self.used_plus |= {one.what for one in self.world.plus if one.was_used}
        if not self.asked:
            return outputs
        values = self.inputs | dict(zip(self.outputs, outputs, strict=True))
        return [answer(self.world, values) for answer in self.asked.values()]

    @deep_recursion()
    def exact(self, is_cancelled: Callable[[], bool] = bool, *, is_rough: bool = False) -> Odds:
        """Dice on the sheets are one more roll: the action is explored once for each way that they can fall."""
        counts, limit = _Counts(self.asked or self.outputs), WorkLimit(is_cancelled)
        negligible = ROUGH_CUT if is_rough else NEGLIGIBLE
        throws = [totals(dice, negligible, limit) for dice in self.sheet_dice]
        limit.spend(WORK_PER_SET_UP * (prod(len(one.weights) for one in throws) - 1))
        followed = Fraction(0)
        for way in product(*(one.weights.items() for one in throws)):
            numbers = [number for number, _ in way]
            if numbers:
                self.set_up(partial(_next_number, numbers))
            chance = Fraction(prod(weight for _, weight in way), prod(one.total for one in throws))
            self._explore(counts, chance, limit, negligible, ROUGH_CUT if is_rough else MOST_CUT)
            followed += chance
        counts.add(CUT, 1 - followed)
        return counts.odds(self)

    def _explore(
        self, counts: "_Counts", chance: Fraction, limit: WorkLimit, negligible: Fraction, cut: Fraction
    ) -> None:
        """Open-ended dice and loops are followed until less than `cut` is left."""
        wanted = tuple(self.action.outputs[name].slot for name in self.outputs)
        while True:
            try:
                with self.world.running(self.action.place):
                    slots = None, *self.begin()
                    explorer = Explorer(self.compiler, self.world, limit, negligible)
                    found: Outcomes = explorer.outcomes(self.action, 0, None, slots, wanted)
            except Refusal:
                found = Chances({REFUSED: 1})
            if Fraction(found.weights.get(CUT, 0), found.total) < cut:
                break
            negligible /= 1_000
        own = _Counts(self.asked or self.outputs)
        for outcome, weight in found.weights.items():
            if isinstance(outcome, Lost):
                own.add(outcome, weight)
                continue
            explorer.load(outcome[1])
            own.add(answers := self.answers(outcome[0]), weight)
            if self.asked:
                work = (limits.ACTION_STEPS - self.world.budget) * len(self.asked) // STEPS_PER_STATE
                limit.spend(len(self.asked) + work + footprint(tuple(answers)) // WORDS_PER_STATE)
        counts.add_all(own, chance / found.total)

    def sampled(self, samples: int, seed: int, is_cancelled: Callable[[], bool] = bool) -> Odds:
        counts, code = _Counts(self.asked or self.outputs), self.compiler.routine(self.action)
        for _ in range(samples):
            if is_cancelled():
                raise Cancelled
            if self.sheet_dice:
                self.set_up(self.dice.total)
            try:
                with self.world.running(self.action.place):
                    outputs = dict(
                        zip(
                            self.action.outputs,
                            code.run(self.world, 0, None, None, *self.begin()),
                            strict=True,
                        )
                    )
                counts.add(self.answers([outputs[name] for name in self.outputs]), 1)
            except (Refusal, TooDeep) as error:
                counts.add(REFUSED if isinstance(error, Refusal) else DEEP, 1)
        return counts.odds(self, samples, seed)

    def words(self, name: str) -> tuple[str, ...]:
        return self.types[name].words or ()


def _next_number(numbers: list[int], dice: Dice) -> int:
    return numbers.pop(0)


class _Counts:
    def __init__(self, names: Iterable[str]) -> None:
        self.weights: dict[str, dict[Value, Fraction | int]] = {name: {} for name in names}
        self.lost: dict[str, Fraction | int] = {lost.reason: 0 for lost in (REFUSED, CUT, DEEP)}

    def add(self, answers: Sequence[Value] | Lost, weight: Fraction | int) -> None:
        if isinstance(answers, Lost):
            self.lost[answers.reason] += weight
            return
        for weights, answer in zip(self.weights.values(), answers, strict=True):
            weights[answer] = weights.get(answer, 0) + weight

    def add_all(self, other: "_Counts", scale: Fraction) -> None:
        for ours, theirs in zip(
            (self.lost, *self.weights.values()), (other.lost, *other.weights.values()), strict=True
        ):
            for value, weight in theirs.items():
                ours[value] = ours.get(value, 0) + weight * scale

    def odds(self, inquiry: Inquiry, samples: int | None = None, seed: int | None = None) -> Odds:
        outputs, total = {}, samples or 1
        for name, weights in self.weights.items():
            words = {word: position for position, word in enumerate(inquiry.words(name))}
            ordered = sorted(weights, key=partial(_rank, words=words))
            alike: dict[str, list[Value]] = {}  # values that differ inside may look the same in JSON
            for value in ordered:
                alike.setdefault(repr(plain(value)), []).append(value)
            outputs[name] = [
                Chance(plain(same[0]), Fraction(sum(map(weights.__getitem__, same)), total))
                for same in alike.values()
            ]
        unresolved = Fraction(self.lost[CUT.reason] + self.lost[DEEP.reason], total)
        warnings = unused_plus(one for one in inquiry.plus if one.what not in inquiry.used_plus)
        return Odds(outputs, Fraction(self.lost[REFUSED.reason], total), unresolved, samples, seed, warnings)


def _rank(value: Value, words: dict[str, int]) -> tuple[float | Fraction, str]:
    """Numbers rise; words and rows come as the rules list them."""
    if isinstance(value, int | Fraction) or value is None:
        return -inf if value is None else value, ""
    return value.position if isinstance(value, Row) else words.get(value, len(words)), as_typed(value)
