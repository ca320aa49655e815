"""The chances of an action's results, or of dice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from .. import limits
from ..documents.nodes import Node
from ..engine.budget import TooDeep
from ..engine.compiler.functions import Compiler
from ..engine.dice import SeededDice
from ..engine.world import Answers, World
from ..errors import Cancelled, Refusal
from ..inputs.combatants import InputReader
from ..inputs.tactics import read_tactics
from ..language.chances import Chances, TooManyStates, WorkLimit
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
        return {"outputs": outputs, **lost, "exact": self.exact, **sampled}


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
        self.world = world = World(self.compiler, SeededDice(seed))
        input_reader = InputReader(world, rules.characters, sheet_files=rules.sheet_files)
        if fight:
            fight(input_reader)
        self.given = input_reader.inputs(action, inputs, copies=not fight)
        world.answers = answers
        world.tactics |= read_tactics(
            rules.program, tactics, [name for who in world.present for name in (who.name, who.side)]
        )
        self.start = world.save()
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
        return values

    def answers(self, outputs: Sequence[Value]) -> Sequence[Value]:
        if not self.asked:
            return outputs
        values = self.inputs | dict(zip(self.outputs, outputs, strict=True))
        return [answer(self.world, values) for answer in self.asked.values()]

    @deep_recursion()
    def exact(self, is_cancelled: Callable[[], bool] = bool, *, is_rough: bool = False) -> Odds:
        """Open-ended dice and loops are followed until less than `cut` is left."""
        negligible, cut = (ROUGH_CUT, ROUGH_CUT) if is_rough else (NEGLIGIBLE, MOST_CUT)
        wanted = tuple(self.action.outputs[name].slot for name in self.outputs)
        while True:
            explorer = Explorer(self.compiler, self.world, WorkLimit(is_cancelled), negligible)
            try:
                with self.world.running(self.action.place):
                    found: Outcomes = explorer.outcomes(self.action, 0, None, (None, *self.begin()), wanted)
            except Refusal:
                found = Chances({REFUSED: 1})
            if Fraction(found.weights.get(CUT, 0), found.total) < cut:
                break
            negligible /= 1_000
        counts = _Counts(self.asked or self.outputs)
        for outcome, weight in found.weights.items():
            if isinstance(outcome, Lost):
                counts.add(outcome, weight)
                continue
            explorer.load(outcome[1])
            counts.add(answers := self.answers(outcome[0]), weight)
            if self.asked:
                work = (limits.ACTION_STEPS - self.world.budget) * len(self.asked) // STEPS_PER_STATE
                explorer.effort.spend(len(self.asked) + work + footprint(tuple(answers)) // WORDS_PER_STATE)
        return counts.odds(found.total, self)

    def sampled(self, samples: int, seed: int, is_cancelled: Callable[[], bool] = bool) -> Odds:
        counts, code = _Counts(self.asked or self.outputs), self.compiler.routine(self.action)
        for _ in range(samples):
            if is_cancelled():
                raise Cancelled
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
        return counts.odds(samples, self, samples, seed)

    def words(self, name: str) -> tuple[str, ...]:
        return self.types[name].words or ()


class _Counts:
    def __init__(self, names: Iterable[str]) -> None:
        self.weights: dict[str, dict[Value, int]] = {name: {} for name in names}
        self.lost = {lost.reason: 0 for lost in (REFUSED, CUT, DEEP)}

    def add(self, answers: Sequence[Value] | Lost, weight: int) -> None:
        if isinstance(answers, Lost):
            self.lost[answers.reason] += weight
            return
        for weights, answer in zip(self.weights.values(), answers, strict=True):
            weights[answer] = weights.get(answer, 0) + weight

    def odds(self, total: int, inquiry: Inquiry, samples: int | None = None, seed: int | None = None) -> Odds:
        outputs = {}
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
        return Odds(outputs, Fraction(self.lost[REFUSED.reason], total), unresolved, samples, seed)


def _rank(value: Value, words: dict[str, int]) -> tuple[float | Fraction, str]:
    """Numbers rise; words and rows come as the rules list them."""
    if isinstance(value, int | Fraction) or value is None:
        return -inf if value is None else value, ""
    return value.position if isinstance(value, Row) else words.get(value, len(words)), as_typed(value)
