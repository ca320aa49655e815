"""One question put to several rulesets, or for each value of what is varied."""

import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, TypeVar

from ..loaded_rules import LoadedRules
from ..odds.inquiry import Inquiry, Odds
from .progress import Run
from .simulation import Simulation
from .statistics import Difference
from .sweeps import Point, Vary, points, read_vary, varied_rules

Answer = TypeVar("Answer", Odds, Simulation)
Rules = TypeVar("Rules", bound=LoadedRules)


@dataclass(frozen=True)
class Comparison(Generic[Answer]):
    """Its mappings are by a ruleset's name, ours first, and then by a point. With nothing varied, that is `()`."""

    varied: dict[str, list[str]]
    answers: dict[str, dict[Point, Answer]]
    differences: dict[str, dict[Point, dict[str, Difference]]] = field(default_factory=dict)  # and by side
    interrupted: bool = False
    is_sorted: bool = False  # by the first side's wins, the most first

    def labelled(self) -> dict[str, Answer]:
        return {
            self.label(name, point): answer
            for name, answers in self.answers.items()
            for point, answer in answers.items()
        }

    def label(self, name: str, point: Point) -> str:
        return ", ".join([name, *(f"{what}={value}" for what, value in zip(self.varied, point, strict=True))])

    def as_dict(self) -> dict[str, Any]:
        ours, *others = self.answers
        if not others:
            return self._document(ours, "")
        against, *rest = (
            self._document(name, name if position else "") | {"ruleset": name}
            for position, name in enumerate(others)
        )
        return (
            self._document(ours, others[0])
            | {"ruleset": ours, "against": against}
            | ({"others": rest} if rest else {})
        )

    def _document(self, name: str, differing: str, point: Point = ()) -> dict[str, Any]:
        if len(point) == len(self.varied):
            sides = self.differences.get(differing, {}).get(point)
            difference = {"difference": {side: asdict(one) for side, one in sides.items()}} if sides else {}
            return self.answers[name][point].as_dict() | difference
        varied, begun = (
            list(self.varied)[len(point)],
            {known[: len(point) + 1] for known in self.answers[name]},
        )
        return {
            "vary": varied,
            "sweep": [
                {"value": int(value) if re.fullmatch("-?[0-9]{1,30}", value) else value}
                | self._document(name, differing, (*point, value))
                for value in self.varied[varied]
                if (*point, value) in begun
            ],
        }


def by_name(rulesets: Sequence[Rules]) -> dict[str, Rules]:
    named: dict[str, Rules] = {}
    for number, rules in enumerate(rulesets, 1):
        named[f"{rules.name} ({number})" if rules.name in named else rules.name] = rules
    return named


class OddsComparisonRun(Run[Comparison[Odds]]):
    def __init__(
        self,
        rulesets: Sequence[LoadedRules],
        vary: Vary | None,
        action: str,
        inquiry: Callable[[LoadedRules, Mapping[str, str]], Inquiry],
        samples: int | None,
        seed: int,
        *,
        is_rough: bool,
    ) -> None:
        self.varied = read_vary(vary, rulesets[0], rulesets[0].action(action).name)
        self.samples, self.seed, self.is_rough = samples, seed, is_rough
        named = by_name(rulesets)
        self.inquiries = {
            point: {
                name: inquiry(
                    *varied_rules(
                        rules, dict(zip(self.varied, point, strict=True)), rules.action(action).inputs.by_name
                    )
                )
                for name, rules in named.items()
            }
            for point in points(self.varied)
        }
        self.answers: dict[str, dict[Point, Odds]] = {name: {} for name in named}
        super().__init__(len(self.inquiries) * len(named))

    def _work(self) -> Generator[int, None, None]:
        for point in list(self.inquiries):
            found = {
                name: inquiry.exact(self.is_cancelled, is_rough=self.is_rough)
                if self.samples is None
                else inquiry.sampled(self.samples, self.seed, self.is_cancelled)
                for name, inquiry in self.inquiries.pop(point).items()
            }
            for name, odds in found.items():
                self.answers[name][point] = odds
            yield len(found)

    def _answer(self) -> Comparison[Odds]:
        answers = {name: dict(found) for name, found in self.answers.items()}
        return Comparison(self.varied, answers, interrupted=self.done != self.planned)
