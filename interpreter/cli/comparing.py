"""What `odds` and `simulate` share: their options, waiting for an answer, and showing it."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..display.bars import figure_lines
from ..display.figures import Figure
from ..display.lines import Line, faint, strong, wrapped
from ..documents.outputs import OutputFile
from ..inputs.arguments import new_seed
from ..lab.progress import Answer, Run
from . import completion
from .options import (
    choices_from,
    choose_option,
    force_option,
    json_option,
    pairs,
    prefer_option,
    rules_option,
    seed_option,
)
from .output import emit_json, say, screen_width, speaks_unicode

PATIENCE = 0.3  # seconds before progress is shown


@dataclass(frozen=True, slots=True)
class Request:
    rules: str | None
    against: Sequence[str]
    of: Sequence[str]
    html: OutputFile | None
    force: bool
    as_json: bool
    vary: dict[str, str]
    inputs: dict[str, str]
    choices: dict[str, list[str]]
    prefer: dict[str, str]
    seed: int


def comparing_options(command: Callable[..., Any]) -> Callable[..., Any]:
    @rules_option
    @choose_option
    @prefer_option
    @seed_option
    @click.option("--of", multiple=True, metavar="EXPRESSION", help="The chances of this, at the end.")
    @click.option(
        "--vary",
        multiple=True,
        metavar="NAME=2..9",
        help="An input, a constant or a cell, over a range or a list a,b,c. Twice makes a grid.",
    )
    @click.option(
        "--against", multiple=True, metavar="RULES", shell_complete=completion.rulesets, help="Ask these too."
    )
    @click.option("--html", type=click.Path(path_type=Path), help="Also write a page with charts.")
    @force_option
    @json_option
    @wraps(command)
    def with_request(
        inputs: Sequence[str],
        choose: Sequence[str],
        prefer: Sequence[str],
        vary: Sequence[str],
        seed: int | None,
        **rest: Any,
    ) -> Any:
        shared = {name: rest.pop(name) for name in ("rules", "against", "of", "force", "as_json")}
        if html := (path := rest.pop("html")) and OutputFile(path, "a page of charts", shared["force"]):
            html.check()
        request = Request(
            **shared,
            html=html,
            vary=pairs(vary),
            inputs=pairs(inputs),
            choices=choices_from(choose),
            prefer=pairs(prefer),
            seed=new_seed(seed),
        )
        return command(request=request, **rest)

    return with_request


def awaited(run: Run[Answer], unit: str) -> Answer:
    """A terminal is shown a progress bar."""
    if not sys.stderr.isatty():
        return run.result()
    from tqdm import tqdm

    layout = "{percentage:3.0f}% {bar:30} " * bool(run.planned) + "{n:,} {unit}. Ctrl-C stops here."
    with tqdm(
        total=run.planned or None,
        unit=unit,
        bar_format=layout,
        delay=PATIENCE,
        leave=False,
        ncols=80,
        nrows=24,
    ) as bar:

        def advance(more: int) -> None:
            bar.update(run.done - bar.n)

        return run.result(advance)


def present(
    request: Request,
    document: Callable[[], Any],
    title: str,
    figures: Callable[[], list[Figure]],
    notes: list[str],
    sentence: str = "",
) -> None:
    html = request.html
    drawing = figures() if html or not request.as_json else []
    if html:
        from ..display.pages import chart_page

        html.save(chart_page(title, drawing, notes, sentence).encode())
    if request.as_json:
        emit_json(document())
    else:
        say(*wrapped([strong(sentence)], screen_width(), "", "") if sentence else ())
        say(
            faint(title) if sentence else strong(title),
            "",
            *drawn(drawing, notes),
            *([f"Wrote {html.path}."] if html else []),
        )


def drawn(figures: list[Figure], notes: list[str]) -> list[Line]:
    lines = [
        line for figure in figures if figure.labels for line in figure_lines(figure, blocks=speaks_unicode())
    ]
    return [*lines, *notes[:-1], *map(faint, notes[-1:])]
