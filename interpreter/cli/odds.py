"""The exact chances of an action, or of dice."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from ..display.chances import odds_notes
from ..display.comparisons import compared_odds
from ..errors import InputError, Problem
from ..odds.inquiry import TooManyStates
from . import completion
from .comparing import Request, awaited, comparing_options, present
from .loading import ruleset_for
from .options import command, inputs_argument, plus_option
from .output import warn


@command("odds")
@click.argument("action", required=False, shell_complete=completion.actions)
@inputs_argument
@click.option("--dice", metavar="EXPRESSION", help="The chances of dice, with no ruleset.")
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Estimate from N tries: not exact.")
@plus_option
@comparing_options
def odds_command(
    request: Request, action: str | None, dice: str | None, sample: int | None, plus: tuple[str, ...]
) -> None:
    """The exact chances of an action's results, or of dice."""
    if action and dice is None:
        first = ruleset_for(request.rules)
    elif dice is not None and not (action or request.vary or request.against):
        from ..dice_roller import prepared

        first, _, times, remarks = prepared(dice)
        warn([*remarks, *([f"These are the chances for each of the {times} rolls."] if times > 1 else [])])
    else:
        raise InputError(
            "Ask for an action, as in 'odds -r RULES ACTION', or for dice alone, with --dice 3d6."
        )
    run = first.compare_odds(
        action or "roll",
        request.inputs,
        against=list(map(ruleset_for, request.against)),
        vary=request.vary,
        of=request.of,
        choices=request.choices,
        prefer=request.prefer,
        plus=plus,
        samples=sample,
        seed=request.seed,
    )
    with offering_a_sample():
        comparison = awaited(run, "answers")
    asked = " ".join([action or "", *(f"{name}={value}" for name, value in request.inputs.items())])
    title = dice or f"{' against '.join(comparison.answers)}: {asked}"
    notes = odds_notes(comparison.labelled()) + ["Stopped early."] * comparison.interrupted
    present(request, comparison.as_dict, title, lambda: compared_odds(comparison), notes)
    warn(dict.fromkeys(text for odds in comparison.labelled().values() for text in odds.warnings))


@contextmanager
def offering_a_sample() -> Iterator[None]:
    try:
        yield
    except TooManyStates as error:
        error.problems.append(Problem("For a sampled answer, add: --sample 100000"))
        raise
