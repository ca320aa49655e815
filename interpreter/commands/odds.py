"""The exact chances of an action, or of dice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from ..api.odds import Odds, TooManyStates
from ..api.ruleset import Ruleset
from ..errors import InputError, Problem
from ..show.chances import odds_figures, odds_measures, odds_notes
from . import completion
from .comparing import Request, comparing_options, present
from .loading import ruleset_for
from .options import command, inputs_argument


@command("odds")
@click.argument("action", required=False, shell_complete=completion.actions)
@inputs_argument
@click.option("--dice", metavar="EXPRESSION", help="The chances of dice, with no ruleset.")
@click.option("--of", multiple=True, metavar="EXPRESSION", help="Ask for this, in place of the outputs.")
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Estimate from N tries: not exact.")
@comparing_options
def odds_command(
    request: Request, action: str | None, dice: str | None, of: Sequence[str], sample: int | None
) -> None:
    """The exact chances of an action's results, or of dice."""

    def question(ruleset: Ruleset, inputs: dict[str, str]) -> Odds:
        return ruleset.odds(
            action or "roll",
            inputs,
            of=of,
            choices=request.choices,
            prefer=request.prefer,
            samples=sample,
            seed=request.seed,
        )

    if action and dice is None:
        first = ruleset_for(request.rules)
    elif dice is not None and not (action or request.vary or request.against):
        from ..api.dice import dice_ruleset

        first = dice_ruleset(dice)
    else:
        raise InputError(
            "Ask for an action, as in 'odds -r RULES ACTION', or for dice alone, with --dice 3d6."
        )
    comparison = request.comparison(first)
    with offering_a_sample():
        comparison.ask(question, request.inputs)
    asked = " ".join([action or "", *(f"{name}={value}" for name, value in request.inputs.items())])
    title = dice or f"{' against '.join(comparison.rulesets)}: {asked}"
    present(request, comparison, title, odds_notes(comparison.labelled()), odds_figures, odds_measures)


@contextmanager
def offering_a_sample() -> Iterator[None]:
    try:
        yield
    except TooManyStates as error:
        error.problems.append(Problem("For a sampled answer, add: --sample 100000"))
        raise
