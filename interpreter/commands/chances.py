"""Odds and simulations, alone, side by side or swept."""

import re
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import click

from ..api.odds import Odds
from ..api.ruleset import Ruleset
from ..api.scene import new_seed
from ..api.simulation import Simulation
from ..errors import InputError, Problem
from ..model.chances import TooManyStates
from ..run.encounter import Encounter
from ..show import chances
from ..show.bars import figure_lines
from ..show.lines import Line, faint, strong
from . import completion
from .options import (
    choices_from,
    choose_option,
    encounter_ruleset,
    inputs_argument,
    json_option,
    pairs,
    rules_option,
    ruleset_for,
    seed_option,
    verbose_option,
)
from .output import report, say
from .play import tell

Answer = TypeVar("Answer", Odds, Simulation)

MOST_VARIED = 200


def comparing_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option(
            "--html", type=click.Path(path_type=Path), metavar="FILE", help="Also write a page with charts."
        ),
        click.option(
            "--against",
            metavar="RULES",
            shell_complete=completion.rulesets,
            help="The same question under these rules too.",
        ),
        click.option(
            "--vary", metavar="NAME=2..9", help="Ask again for each value of a range, or of a list a,b,c."
        ),
    ):
        command = option(command)
    return rules_option(choose_option(seed_option(json_option(command))))


@dataclass
class Comparison(Generic[Answer]):
    """One question, put to each ruleset for each value of what is varied."""

    rulesets: dict[str, Ruleset]
    varied: str
    values: list[str]
    answers: dict[str, list[Answer]]

    @classmethod
    def of(cls, first: Ruleset, against: str | None, vary: str | None) -> "Comparison[Answer]":
        rulesets = {first.name: first}
        if against:
            other = ruleset_for(against)
            rulesets[f"{other.name} (2)" if other.name == first.name else other.name] = other
        varied, written = next(iter(pairs([vary]).items())) if vary else ("", "")
        return cls(rulesets, varied, _values(written) if vary else [""], {})

    def ask(self, inputs: dict[str, str], question: Callable[[Ruleset, dict[str, str]], Answer]) -> None:
        """A simulation that Ctrl-C cut short is the last to be asked."""
        for name, ruleset in self.rulesets.items():
            for value in self.values:
                answer = question(ruleset, inputs | ({self.varied: value} if self.varied else {}))
                self.answers.setdefault(name, []).append(answer)
                if isinstance(answer, Simulation) and answer.interrupted:
                    self.values = self.values[: len(self.answers[name])]
                    self.answers = {name: found[: len(self.values)] for name, found in self.answers.items()}
                    return

    def as_dict(self) -> dict[str, Any]:
        documents = []
        for name, answers in self.answers.items():
            points = [
                {"value": int(v) if re.fullmatch("-?[0-9]+", v) else v} | a.as_dict()
                for v, a in zip(self.values, answers, strict=True)
            ]
            documents.append(
                ({"vary": self.varied, "sweep": points} if self.varied else answers[0].as_dict())
                | {"ruleset": name}
            )
        return documents[0] | ({"against": documents[1]} if documents[1:] else {})

    def figures(
        self,
        single: Callable[[dict[str, Answer]], list[chances.Figure]],
        measures: Callable[[Answer], dict[tuple[str, bool], dict[str, float]]],
    ) -> list[chances.Figure]:
        if not self.varied:
            return single({name: answers[0] for name, answers in self.answers.items()})
        points = {name: list(map(measures, answers)) for name, answers in self.answers.items()}
        return chances.sweep_figures(self.varied, self.values, points)

    def labelled(self) -> dict[str, Answer]:
        return {
            f"{name}, {self.varied}={value}" if self.varied else name: answer
            for name, answers in self.answers.items()
            for value, answer in zip(self.values, answers, strict=True)
        }


def _values(written: str) -> list[str]:
    if found := re.fullmatch(r"([+-]?[0-9]{1,9})\.\.([+-]?[0-9]{1,9})", written.strip()):
        first, last = int(found[1]), int(found[2])
        step = 1 if first <= last else -1
        values = list(map(str, range(first, last + step, step)[: MOST_VARIED + 1]))
    else:
        values = [value.strip() for value in written.split(",")]
    if len(values) > MOST_VARIED or not all(values):
        raise InputError(f"--vary takes 1 to {MOST_VARIED} values, as in name=2..9 or name=a,b,c.")
    return values


def _present(
    title: str,
    figures: list[chances.Figure],
    notes: list[str],
    document: Callable[[], Any],
    html: Path | None,
    as_json: bool,
) -> None:
    def lines() -> list[Line]:
        blocks = (getattr(sys.stdout, "encoding", "") or "").lower().startswith("utf")
        drawn = [line for figure in figures for line in figure_lines(figure, blocks=blocks)]
        return [strong(title), "", *drawn, *map(faint, notes)]

    if html:
        from ..show.pages import chart_page
        from ..tools.saving import save_page

        save_page(html, chart_page(title, figures, notes))
    report(as_json, document, lines)
    if html and not as_json:
        say(f"Wrote {html}.")


@click.command("odds")
@click.argument("action", required=False, shell_complete=completion.actions)
@inputs_argument
@click.option("--dice", metavar="EXPRESSION", help="The chances of dice, with no ruleset.")
@click.option(
    "--of", multiple=True, metavar="EXPRESSION", help="The chances of this, in place of the outputs."
)
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Estimate from N tries: not exact.")
@comparing_options
def odds_command(
    action: str | None,
    inputs: Sequence[str],
    dice: str | None,
    of: Sequence[str],
    sample: int | None,
    rules: str | None,
    choose: Sequence[str],
    seed: int | None,
    vary: str | None,
    against: str | None,
    html: Path | None,
    as_json: bool,
) -> None:
    """The exact chances of an action's results, or of dice."""
    if (dice is None) == (action is None) or (dice is not None and (vary or against)):
        raise InputError(
            "Ask for an action, as in 'odds -r RULES ACTION', or for dice alone, as in 'odds --dice 3d6'."
        )
    from ..api.dice import dice_ruleset

    seed = new_seed(seed)
    comparison: Comparison[Odds] = Comparison.of(
        ruleset_for(rules) if dice is None else dice_ruleset(dice), against, vary
    )
    try:
        comparison.ask(
            pairs(inputs),
            lambda ruleset, given: ruleset.odds(
                action or "roll", given, of=of, choices=choices_from(choose), samples=sample, seed=seed
            ),
        )
    except TooManyStates as error:
        error.problems.append(Problem("For a sampled answer, add: --sample 100000"))
        raise
    title = dice or f"{' against '.join(comparison.rulesets)}: {' '.join([action or '', *inputs])}"
    figures = [] if as_json and not html else comparison.figures(chances.odds_figures, chances.odds_measures)
    _present(title, figures, chances.odds_notes(comparison.labelled()), comparison.as_dict, html, as_json)


@click.command("simulate")
@click.argument("encounter", type=click.Path(path_type=Path))
@click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...")
@click.option(
    "-n", "--fights", type=click.IntRange(min=1), default=10_000, show_default=True, help="How many."
)
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="How many processes to play them in.")
@click.option("--exact", is_flag=True, help="Solve a small fight, with no sampling.")
@click.option(
    "--replay", type=click.IntRange(min=1), metavar="N", help="Tell the whole story of fight N of the seed."
)
@verbose_option
@comparing_options
def simulate_command(
    encounter: Path,
    inputs: Sequence[str],
    fights: int,
    jobs: int,
    exact: bool,
    replay: int | None,
    rules: str | None,
    choose: Sequence[str],
    seed: int | None,
    vary: str | None,
    against: str | None,
    html: Path | None,
    verbose: bool,
    as_json: bool,
) -> None:
    """Play an encounter many times, unattended.

    An input is for the fight's start action, or is who.field=value for those of that name or side.
    """
    planned, choices, seed = Encounter.read(encounter), choices_from(choose), new_seed(seed)
    first = ruleset_for(encounter_ruleset(rules, planned.ruleset))
    if replay:
        if exact or vary or against or html:
            raise InputError("--replay tells one fight. Leave out --exact, --vary, --against and --html.")
        tell(
            first.replay(encounter, replay, seed=seed, inputs=pairs(inputs), choices=choices),
            as_json,
            verbose,
        )
        return
    comparison: Comparison[Simulation] = Comparison.of(first, against, vary)
    with ExitStack() as stack:
        progress = None
        if sys.stderr.isatty() and not exact:
            length = fights * len(comparison.rulesets) * len(comparison.values)
            progress = stack.enter_context(
                click.progressbar(length=length, label="Fighting", file=sys.stderr)
            ).update
        try:
            comparison.ask(
                pairs(inputs),
                lambda ruleset, given: ruleset.simulate(
                    encounter,
                    fights,
                    seed=seed,
                    jobs=jobs,
                    exact=exact,
                    inputs=given,
                    choices=choices,
                    progress=progress,
                ),
            )
        except TooManyStates as error:
            error.problems.append(Problem("For a sampled answer, leave out --exact."))
            raise
    title = f"{planned.name}, by {' against '.join(comparison.answers)}"
    figures = comparison.figures(chances.fight_figures, chances.fight_measures)
    notes = chances.fight_notes(list(comparison.labelled().values())[-1])
    _present(title, figures, notes, comparison.as_dict, html, as_json)
