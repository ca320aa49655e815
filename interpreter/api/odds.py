"""The chances of an action's results, or of dice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf
from typing import Any

from ..errors import Refusal
from ..model.chances import Chances
from ..model.program import Routine, Sheet
from ..model.values import Row, Value
from ..odds.explore import NEGLIGIBLE, Explorer, Lost
from ..read.nodes import Node
from ..run.luck import Luck
from ..run.machine import Machine
from ..run.muster import Muster
from ..run.plain import plain, typed
from ..run.world import Frame, TooDeep, World
from ..text import tidy

MOST_CUT = Fraction(1, 10**12)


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

    def as_dict(self) -> dict[str, Any]:
        outputs = {
            name: [{"value": chance.value, "p": _in_full(chance.p)} for chance in chances]
            for name, chances in self.outputs.items()
        }
        lost = {"refused": _in_full(self.refused), "unresolved": _in_full(self.unresolved)}
        sampled = {"samples": self.samples, "seed": self.seed} if self.samples else {}
        return {"outputs": outputs, **lost, "exact": not self.samples, **sampled}


def _in_full(chance: Fraction) -> str:
    # str() refuses a whole number of more than 4,300 digits.
    parts = (chance.numerator, chance.denominator) if chance.denominator > 1 else (chance.numerator,)
    return "/".join(format(Decimal(part), "f") for part in parts)


class Inquiry:
    """One action on its inputs, and what is asked of each way that it can end."""

    def __init__(
        self,
        machine: Machine,
        action: Routine,
        inputs: Node,
        of: Iterable[str],
        luck: Luck,
        characters: Mapping[str, Sheet],
    ) -> None:
        self.world = World(machine, luck)
        self.action = action
        self.code = machine.code(action)
        self.given = Muster(self.world, characters).inputs(action, inputs, copies=True)
        self.start = self.world.save()
        self.inputs: dict[str, Value] = {}
        self.asked: dict[str, Callable[[World, dict[str, Value]], Value]] = {}
        self.outputs = tuple(action.outputs)
        if of := list(of):
            from .questions import Question

            questions = {text: Question(machine.program, Node(tidy(text)), action) for text in of}
            self.asked = {text: question.answer for text, question in questions.items()}
            self.outputs = tuple(
                name for name in self.outputs if any(name in q.reads for q in questions.values())
            )

    def frame(self) -> Frame:
        self.world.restore(self.start)
        frame = self.code.frame(self.world, self.given)
        self.inputs = {field.name: frame[field.slot] for field in self.action.inputs}
        return frame

    def answers(self, outputs: tuple[Value, ...]) -> Sequence[Value]:
        if not self.asked:
            return outputs
        values = self.inputs | dict(zip(self.outputs, outputs, strict=True))
        return [answer(self.world, values) for answer in self.asked.values()]

    def exact(self) -> Odds:
        negligible = NEGLIGIBLE
        while True:
            explorer = Explorer(self.world, negligible)
            try:
                with self.world.fresh_start(self.action.place):
                    found = explorer.outcomes(self.code, self.frame(), self.outputs)
            except Refusal:
                found = Chances({Lost.REFUSED: 1})
            if Fraction(found.weights.get(Lost.CUT, 0), found.total) < MOST_CUT:
                break
            negligible /= 1_000
        counts = _Counts(self.asked or self.outputs)
        for outcome, weight in found.weights.items():
            if not isinstance(outcome, Lost):
                explorer.load(outcome[1])
            counts.add(outcome if isinstance(outcome, Lost) else self.answers(outcome[0]), weight)
        return counts.odds(found.total, self)

    def sampled(self, samples: int, seed: int) -> Odds:
        counts = _Counts(self.asked or self.outputs)
        for _ in range(samples):
            try:
                with self.world.fresh_start(self.action.place):
                    self.code.run(frame := self.frame())
                counts.add(self.answers(self.code.outputs(frame, self.outputs)), 1)
            except (Refusal, TooDeep) as error:
                counts.add(Lost.REFUSED if isinstance(error, Refusal) else Lost.DEEP, 1)
        return counts.odds(samples, self, samples, seed)

    def words(self, name: str) -> tuple[str, ...]:
        output = self.action.outputs.get(name)
        return (output.type.words or ()) if output else ()


class _Counts:
    def __init__(self, names: Iterable[str]) -> None:
        self.weights: dict[str, dict[Value, int]] = {name: {} for name in names}
        self.lost = dict.fromkeys(Lost, 0)

    def add(self, answers: Sequence[Value] | Lost, weight: int) -> None:
        if isinstance(answers, Lost):
            self.lost[answers] += weight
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
        unresolved = Fraction(self.lost[Lost.CUT] + self.lost[Lost.DEEP], total)
        return Odds(outputs, Fraction(self.lost[Lost.REFUSED], total), unresolved, samples, seed)


def _rank(value: Value, words: dict[str, int]) -> tuple[float | Fraction, str]:
    """Numbers rise; words and rows come as the rules list them."""
    if isinstance(value, int | Fraction) or value is None:
        return -inf if value is None else value, ""
    return value.position if isinstance(value, Row) else words.get(value, len(words)), typed(value)
