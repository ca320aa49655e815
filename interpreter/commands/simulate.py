"""An encounter played many times, solved, or replayed."""

import sys
from pathlib import Path

import click

from ..api.ruleset import Ruleset
from ..api.simulation import Simulation
from ..errors import InputError, Problem
from ..model.chances import TooManyStates
from ..run.encounter import Encounter
from ..show.chances import fight_figures, fight_measures, fight_notes
from .comparing import Comparison, Request, comparing_options
from .options import encounter_ruleset, inputs_argument, ruleset_for, verbose_option
from .play import tell


@click.command("simulate")
@click.argument("encounter", type=click.Path(path_type=Path))
@inputs_argument
@click.option("-n", "--fights", type=click.IntRange(min=1), default=10_000, help="By default 10,000.")
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="How many processes to play them in.")
@click.option("--exact", is_flag=True, help="Solve a small fight, with no sampling.")
@click.option(
    "--replay", type=click.IntRange(min=1), metavar="N", help="Tell the story of the seed's fight N."
)
@verbose_option
@comparing_options
def simulate_command(
    request: Request, encounter: Path, fights: int, jobs: int, exact: bool, replay: int | None, verbose: bool
) -> None:
    """Play an encounter many times, unattended.

    An input is for the fight's start action, or is who.field=value for those of that name or side.
    """
    planned, seed, choices = Encounter.read(encounter), request.seed, request.choices
    first = ruleset_for(encounter_ruleset(request.rules, planned.ruleset))
    if replay:
        if exact or request.vary or request.against or request.html:
            raise InputError("--replay tells one fight. Leave out --exact, --vary, --against and --html.")
        story = first.replay(encounter, replay, seed=seed, inputs=request.inputs, choices=choices)
        tell(story, request.as_json, verbose)
        return
    comparison: Comparison[Simulation] = Comparison(first, request)
    length = fights * len(comparison.rulesets) * len(comparison.values)
    bar = click.progressbar(
        length=length, label="Fighting", file=sys.stderr, hidden=exact or not sys.stderr.isatty()
    )

    def question(ruleset: Ruleset, inputs: dict[str, str]) -> Simulation:
        return ruleset.simulate(
            encounter,
            fights,
            seed=seed,
            jobs=jobs,
            exact=exact,
            inputs=inputs,
            choices=choices,
            progress=bar.update,
        )

    try:
        with bar:
            comparison.ask(question)
    except TooManyStates as error:
        error.problems.append(Problem("For a sampled answer, leave out --exact."))
        raise
    *_, last = comparison.labelled().values()
    title = f"{planned.name}, by {' against '.join(comparison.answers)}"
    comparison.present(title, fight_notes(last), fight_figures, fight_measures)
