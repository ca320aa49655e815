"""What `odds` and `simulate` share: one question put to two rulesets, or for each value of an input."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..api.arguments import new_seed
from ..api.comparing import Answer, Comparison, swept_values
from ..api.ruleset import Ruleset
from ..show.bars import figure_lines
from ..show.chances import Figure, Measures, sweep_figures
from ..show.lines import Line, faint, strong
from . import completion
from .loading import ruleset_for
from .options import choices_from, choose_option, json_option, pairs, prefer_option, rules_option, seed_option
from .output import emit_json, say


@dataclass(frozen=True, slots=True)
class Request:
    rules: str | None
    against: str | None
    vary: str | None
    html: Path | None
    as_json: bool
    inputs: dict[str, str]
    choices: dict[str, list[str]]
    prefer: dict[str, str]
    seed: int

    def comparison(self, first: Ruleset) -> Comparison[Any]:
        rulesets = [first, *([ruleset_for(self.against)] if self.against else [])]
        if not self.vary:
            return Comparison(rulesets)
        ((name, values),) = pairs([self.vary]).items()
        return Comparison(rulesets, name, swept_values(values))


def comparing_options(command: Callable[..., Any]) -> Callable[..., Any]:
    @rules_option
    @choose_option
    @prefer_option
    @seed_option
    @click.option("--vary", metavar="NAME=2..9", help="Ask for each value of a range, or of a list a,b,c.")
    @click.option("--against", metavar="RULES", shell_complete=completion.rulesets, help="Ask these too.")
    @click.option("--html", type=click.Path(path_type=Path), help="Also write a page with charts.")
    @json_option
    @wraps(command)
    def with_request(
        inputs: Sequence[str], choose: Sequence[str], prefer: Sequence[str], seed: int | None, **rest: Any
    ) -> Any:
        shared = {name: rest.pop(name) for name in ("rules", "against", "vary", "html", "as_json")}
        request = Request(
            **shared,
            inputs=pairs(inputs),
            choices=choices_from(choose),
            prefer=pairs(prefer),
            seed=new_seed(seed),
        )
        return command(request=request, **rest)

    return with_request


def present(
    request: Request,
    comparison: Comparison[Answer],
    title: str,
    notes: list[str],
    figures_of: Callable[[dict[str, Answer]], list[Figure]],
    measures_of: Callable[[Answer], Measures],
) -> None:
    html, as_json = request.html, request.as_json
    if as_json and not html:
        figures = []
    elif comparison.varied:
        points = {name: list(map(measures_of, answers)) for name, answers in comparison.answers.items()}
        figures = sweep_figures(comparison.varied, comparison.values, points)
    else:
        figures = figures_of(comparison.labelled())
    if html:
        from ..api.files import save_page
        from ..show.pages import chart_page

        save_page(html, chart_page(title, figures, notes))
    if as_json:
        emit_json(comparison.as_dict())
        return
    say(strong(title), "", *drawn(figures, notes), *([f"Wrote {html}."] if html else []))


def drawn(figures: list[Figure], notes: list[str]) -> list[Line]:
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    return [*(line for figure in figures for line in figure_lines(figure, blocks=blocks)), *map(faint, notes)]
