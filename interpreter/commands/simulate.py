"""An encounter played many times, solved, or replayed."""

import sys

import click

from ..api.files import Encounter
from ..api.odds import TooManyStates
from ..api.ruleset import Ruleset
from ..api.simulation import Simulation
from ..errors import InputError, Problem
from ..show.brief import brief as blow_by_blow
from ..show.chances import fight_figures, fight_measures, fight_notes
from ..spelling import counted
from .comparing import Request, comparing_options, present
from .encounters import encounter_options
from .loading import encounter_ruleset, ruleset_for
from .options import brief_option, command, verbose_option
from .output import say, warn
from .resolve import tell


@command("simulate")
@encounter_options()
@click.option("-n", "--fights", type=click.IntRange(min=1), default=10_000, help="By default 10,000.")
@click.option("--jobs", type=click.IntRange(min=1), default=1, help="How many processes to play them in.")
@click.option("--exact", is_flag=True, help="Solve a small fight, with no sampling.")
@click.option(
    "--replay", type=click.IntRange(min=1), metavar="N", help="Tell the story of the seed's fight N."
)
@brief_option
@verbose_option
@comparing_options
def simulate_command(
    request: Request,
    encounter: Encounter,
    fights: int,
    jobs: int,
    exact: bool,
    replay: int | None,
    brief: bool,
    verbose: bool,
) -> None:
    """Play an encounter many times, unattended.

    An input is for the fight's start action, or is who.field=value for those of that name or side.
    """
    planned, seed, choices = encounter, request.seed, request.choices
    first = ruleset_for(encounter_ruleset(request.rules, planned))
    if replay:
        if exact or request.vary or request.against or request.html:
            raise InputError("--replay tells one fight. Leave out --exact, --vary, --against and --html.")
        story = first.replay(
            planned, replay, seed=seed, inputs=request.inputs, choices=choices, prefer=request.prefer
        )
        if brief and not request.as_json:
            say(*blow_by_blow(story.trace))
            warn(story.warnings)
        else:
            tell(story, request.as_json, verbose)
        return
    if brief:
        raise InputError("--brief shortens the story of one fight. Add --replay 1, or leave it out.")
    warn(
        f"--choose answers only the first {counted(len(answers), 'choice').removeprefix('1 ')} "
        f"of {name} in each fight, on "
        f"either side. For a tactic that holds every time: --prefer WHO.{name}={','.join(answers)}"
        for name, answers in choices.items()
    )
    comparison = request.comparison(first)
    length = fights * len(comparison.rulesets) * len(comparison.values)
    bar = click.progressbar(
        length=length, label="Fighting", file=sys.stderr, hidden=exact or not sys.stderr.isatty()
    )

    def question(ruleset: Ruleset, inputs: dict[str, str]) -> Simulation:
        return ruleset.simulate(
            planned,
            fights,
            seed=seed,
            jobs=jobs,
            exact=exact,
            inputs=inputs,
            choices=choices,
            prefer=request.prefer,
            progress=bar.update,
        )

    try:
        with bar:
            comparison.ask(question, request.inputs)
    except TooManyStates as error:
        error.problems.append(Problem("For a sampled answer, leave out --exact."))
        raise
    *_, last = comparison.labelled().values()
    title = f"{planned.name}, by {' against '.join(comparison.answers)}"
    present(request, comparison, title, fight_notes(last), fight_figures, fight_measures)
