"""What `odds` and `simulate` share: one question put to two rulesets, or for each value of an input."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, Generic, TypeVar

import click

from ..api.odds import Odds
from ..api.ruleset import Ruleset
from ..api.scene import new_seed
from ..api.simulation import Simulation
from ..errors import InputError
from ..show.bars import figure_lines
from ..show.chances import Figure, Measures, sweep_figures
from ..show.lines import faint, strong
from . import completion
from .options import choices_from, choose_option, json_option, pairs, rules_option, ruleset_for, seed_option
from .output import emit_json, say

Answer = TypeVar("Answer", Odds, Simulation)

MOST_VARIED = 200


@dataclass(frozen=True, slots=True)
class Request:
    rules: str | None
    against: str | None
    vary: str | None
    html: Path | None
    as_json: bool
    inputs: dict[str, str]
    choices: dict[str, list[str]]
    seed: int


def comparing_options(command: Callable[..., Any]) -> Callable[..., Any]:
    @rules_option
    @choose_option
    @seed_option
    @click.option("--vary", metavar="NAME=2..9", help="Ask for each value of a range, or of a list a,b,c.")
    @click.option("--against", metavar="RULES", shell_complete=completion.rulesets, help="Ask these too.")
    @click.option("--html", type=click.Path(path_type=Path), help="Also write a page with charts.")
    @json_option
    @wraps(command)
    def with_request(inputs: Sequence[str], choose: Sequence[str], seed: int | None, **rest: Any) -> Any:
        shared = {name: rest.pop(name) for name in ("rules", "against", "vary", "html", "as_json")}
        request = Request(**shared, inputs=pairs(inputs), choices=choices_from(choose), seed=new_seed(seed))
        return command(request, **rest)

    return with_request


class Comparison(Generic[Answer]):
    def __init__(self, first: Ruleset, request: Request) -> None:
        self.request = request
        self.rulesets = {first.name: first}
        if request.against:
            other = ruleset_for(request.against)
            self.rulesets[f"{other.name} (2)" if other.name == first.name else other.name] = other
        self.varied, self.values = _sweep(request.vary) if request.vary else ("", [""])
        self.answers: dict[str, list[Answer]] = {}

    def ask(self, question: Callable[[Ruleset, dict[str, str]], Answer]) -> None:
        """A simulation that Ctrl-C cut short is the last to be asked."""
        for name, ruleset in self.rulesets.items():
            for value in self.values:
                answer = question(
                    ruleset, self.request.inputs | ({self.varied: value} if self.varied else {})
                )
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
        sweep = [{"value": value} | answer.as_dict() for value, answer in zip(values, answers, strict=True)]
        return {"vary": self.varied, "sweep": sweep}

    def present(
        self,
        title: str,
        notes: list[str],
        figures_of: Callable[[dict[str, Answer]], list[Figure]],
        measures_of: Callable[[Answer], Measures],
    ) -> None:
        html, as_json = self.request.html, self.request.as_json
        if as_json and not html:
            figures = []
        elif self.varied:
            points = {name: list(map(measures_of, answers)) for name, answers in self.answers.items()}
            figures = sweep_figures(self.varied, self.values, points)
        else:
            figures = figures_of(self.labelled())
        if html:
            from ..show.pages import chart_page
            from ..tools.saving import save_page

            save_page(html, chart_page(title, figures, notes))
        if as_json:
            emit_json(self.as_dict())
            return
        blocks = (sys.stdout.encoding or "").lower().startswith("utf")
        drawn = [line for figure in figures for line in figure_lines(figure, blocks=blocks)]
        say(strong(title), "", *drawn, *map(faint, notes), *([f"Wrote {html}."] if html else []))


def _sweep(written: str) -> tuple[str, list[str]]:
    ((name, listed),) = pairs([written]).items()
    if found := re.fullmatch(r"([+-]?[0-9]{1,9})\.\.([+-]?[0-9]{1,9})", listed.strip()):
        first, last = int(found[1]), int(found[2])
        step = 1 if first <= last else -1
        values = list(map(str, range(first, last + step, step)[: MOST_VARIED + 1]))
    else:
        values = [value.strip() for value in listed.split(",")]
    if len(values) > MOST_VARIED or not all(values):
        raise InputError(f"--vary takes 1 to {MOST_VARIED} values, as in name=2..9 or name=a,b,c.")
    return name, values
