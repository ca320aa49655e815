"""The exact chances of an action, or of dice."""

from collections.abc import Sequence

import click

from ..api.odds import Odds
from ..api.ruleset import Ruleset
from ..errors import InputError, Problem
from ..model.chances import TooManyStates
from ..show.chances import odds_figures, odds_measures, odds_notes
from . import completion
from .comparing import Comparison, Request, comparing_options
from .options import inputs_argument, ruleset_for


@click.command("odds")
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
            action or "roll", inputs, of=of, choices=request.choices, samples=sample, seed=request.seed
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
    comparison: Comparison[Odds] = Comparison(first, request)
    try:
        comparison.ask(question)
    except TooManyStates as error:
        error.problems.append(Problem("For a sampled answer, add: --sample 100000"))
        raise
    asked = " ".join([action or "", *(f"{name}={value}" for name, value in request.inputs.items())])
    title = dice or f"{' against '.join(comparison.rulesets)}: {asked}"
    comparison.present(title, odds_notes(comparison.labelled()), odds_figures, odds_measures)
