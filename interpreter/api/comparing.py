"""One question put to two rulesets, or for each value of an input."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from ..errors import InputError
from .odds import Odds
from .ruleset import Ruleset
from .simulation import Simulation

Answer = TypeVar("Answer", Odds, Simulation)

MOST_VARIED = 200


class Comparison(Generic[Answer]):
    def __init__(self, rulesets: Sequence[Ruleset], varied: str = "", values: Sequence[str] = ("",)) -> None:
        self.rulesets: dict[str, Ruleset] = {}
        for number, rules in enumerate(rulesets, 1):
            self.rulesets[f"{rules.name} ({number})" if rules.name in self.rulesets else rules.name] = rules
        self.varied = varied
        self.values = list(values)
        self.answers: dict[str, list[Answer]] = {}

    def ask(self, question: Callable[[Ruleset, dict[str, Any]], Answer], inputs: Mapping[str, Any]) -> None:
        """A simulation that Ctrl-C cut short is the last to be asked."""
        for name, ruleset in self.rulesets.items():
            for value in self.values:
                answer = question(ruleset, {**inputs, self.varied: value} if self.varied else dict(inputs))
                self.answers.setdefault(name, []).append(answer)
                if isinstance(answer, Simulation) and answer.interrupted:
                    self.values = self.values[: len(self.answers[name])]
                    self.answers = {name: found[: len(self.values)] for name, found in self.answers.items()}
                    return

    def labelled(self) -> dict[str, Answer]:
        return {
            f"{name}, {self.varied}={value}" if self.varied else name: answer
            for name, answers in self.answers.items()
            for value, answer in zip(self.values, answers, strict=True)
        }

    def as_dict(self) -> dict[str, Any]:
        first, *others = map(self._document, self.answers.values())
        names = list(self.answers)
        return first | ({"ruleset": names[0], "against": others[0] | {"ruleset": names[1]}} if others else {})

    def _document(self, answers: list[Answer]) -> dict[str, Any]:
        if not self.varied:
            return answers[0].as_dict()
        values = (int(value) if re.fullmatch("-?[0-9]{1,30}", value) else value for value in self.values)
        return {
            "vary": self.varied,
            "sweep": [
                {"value": value} | answer.as_dict() for value, answer in zip(values, answers, strict=True)
            ],
        }


def swept_values(written: str) -> list[str]:
    """From a range such as `2..9`, or a list such as `a,b,c`."""
    if found := re.fullmatch(r"([+-]?[0-9]{1,9})\.\.([+-]?[0-9]{1,9})", written.strip()):
        first, last = int(found[1]), int(found[2])
        step = 1 if first <= last else -1
        values = list(map(str, range(first, last + step, step)[: MOST_VARIED + 1]))
    else:
        values = [value.strip() for value in written.split(",")]
    if len(values) > MOST_VARIED or not all(values):
        raise InputError(f"A sweep takes 1 to {MOST_VARIED} values, as in name=2..9 or name=a,b,c.")
    return values
