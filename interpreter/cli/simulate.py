"""An encounter played many times, solved, or replayed."""

import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar, Unpack

import click

from ..display.brief import brief as blow_by_blow
from ..display.comparisons import compared_fights, compared_fights_notes
from ..display.fights import matters_figure, matters_notes, ranking_figure, ranking_notes
from ..display.verdicts import Verdict, best_verdict, comparison_verdict, fair_verdict, under_each
from ..errors import InputError, Problem
from ..inputs.files import Encounter, rules_named_by
from ..lab.best_play import Best
from ..lab.comparison import by_name
from ..lab.fair_fight import Fair
from ..lab.progress import Run
from ..lab.questions import Asked, Lab
from ..odds.inquiry import TooManyStates
from ..ruleset import Ruleset, load
from ..spelling import counted, listing
from .comparing import Request, awaited, comparing_options, present
from .encounters import encounter_options
from .loading import encounter_ruleset, ruleset_for
from .options import brief_option, command, verbose_option
from .output import say, warn
from .resolve import tell

Found = TypeVar("Found", Best, Fair)


@command("simulate")
@encounter_options()
@click.option(
    "-n",
    "--fights",
    type=click.IntRange(min=1),
    help="By default 10,000, or 2,000 with --matters, --best or --fair.",
)
@click.option("--within", metavar="1%", help="Play until each interval is within this of its middle.")
@click.option(
    "--jobs", type=click.IntRange(min=1), help="How many processes. By default a long run uses every core."
)
@click.option("--exact", is_flag=True, help="Solve a small fight, with no sampling.")
@click.option("--tally", is_flag=True, help="Count rows, choices, conditions and changes made to others.")
@click.option(
    "--each", type=click.Path(path_type=Path), metavar="FILE.csv", help="Write a line for each fight."
)
@click.option("--best", metavar="SIDE", help="Search for the tactics that win most for this side.")
@click.option("--fair", metavar="NAME[=2..30]", help="Find the number that makes the fight even.")
@click.option("--wins", metavar="80%", help="With --fair, the first side's share of wins to aim at.")
@click.option(
    "--then", multiple=True, type=click.Path(), metavar="ENCOUNTER", help="The first side's next fight."
)
@click.option(
    "--between", metavar='"rest days=1"', help="With --then, what each of them does between fights."
)
@click.option("--rank", metavar="WHO.CHOICE", help="Try each option as a tactic, and order them by wins.")
@click.option("--matters", is_flag=True, help="Move each constant a little, and order them by their effect.")
@click.option(
    "--replay", type=click.IntRange(min=1), metavar="N", help="Tell the story of the seed's fight N."
)
@brief_option
@verbose_option
@comparing_options
def simulate_command(
    request: Request,
    encounter: Encounter,
    fights: int | None,
    within: str | None,
    jobs: int | None,
    exact: bool,
    tally: bool,
    each: Path | None,
    best: str | None,
    fair: str | None,
    wins: str | None,
    then: Sequence[str],
    between: str | None,
    rank: str | None,
    matters: bool,
    replay: int | None,
    brief: bool,
    verbose: bool,
) -> None:
    """Play an encounter many times, unattended.

    An input is for the fight's start action, or is who.field=value for those of that name or side.
    """
    rules = ruleset_for(encounter_ruleset(request.rules, encounter))
    others = {"exact": exact, "tally": tally, "each": each, "of": request.of, "vary": request.vary}
    others |= {"against": request.against, "rank": rank, "matters": matters, "best": best, "fair": fair}
    if replay:
        _refuse_beside(
            "--replay tells one fight", others | {"html": request.html, "within": within, "then": then}
        )
        _replay(request, rules, encounter, replay, brief=brief, verbose=verbose)
        return
    if wins and not fair:
        raise InputError("--wins is the aim of --fair. Add that, as in --fair goblin.count, or leave it out.")
    if brief:
        raise InputError("--brief shortens the story of one fight. Add --replay 1, or leave it out.")
    warn(
        f"--choose answers only the first {counted(len(answers), 'choice').removeprefix('1 ')} "
        f"of {name} in each fight, on either side. "
        f"For a tactic that holds every time: --prefer WHO.{name}={','.join(answers)}"
        for name, answers in request.choices.items()
    )
    if each:  # so that being stopped leaves no half-written file
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    later = [_of_the_same_game(Encounter.read(file), rules) for file in then]

    def lab_of(ruleset: Ruleset) -> Lab:
        lab = ruleset.lab(
            encounter,
            seed=request.seed,
            jobs=jobs,
            inputs=request.inputs,
            choices=request.choices,
            prefer=request.prefer,
        )
        return lab.then(*later, between=between) if later or between else lab

    lab, title = lab_of(rules), f"{encounter.name}, by {rules.name}"
    if best is not None:
        _refuse_beside(
            "--best is a question of its own", others | {"best": None, "against": None, "within": within}
        )
        _ask_each(request, rules, encounter, lambda one: lab_of(one).best(best, fights), best_verdict)
    elif fair is not None:
        _refuse_beside(
            "--fair is a question of its own", others | {"fair": None, "against": None, "within": within}
        )
        name, _, values = fair.partition("=")
        _ask_each(
            request,
            rules,
            encounter,
            lambda one: lab_of(one).fair(name, values, fights, wins=wins or 0.5),
            fair_verdict,
        )
    elif rank is not None:
        _refuse_beside("--rank is a question of its own", others | {"rank": None})
        ranking = awaited(lab.rank(rank, fights, within=within), "fights")
        present(request, ranking.as_dict, title, lambda: [ranking_figure(ranking)], ranking_notes(ranking))
    elif matters:
        _refuse_beside("--matters is a question of its own", others | {"matters": None})
        found = awaited(lab.matters(fights, within=within), "fights for each value")
        present(request, found.as_dict, title, lambda: [matters_figure(found)], matters_notes(found))
    else:
        _compare(request, lab, encounter.name, fights, within=within, exact=exact, tally=tally, each=each)


def _of_the_same_game(encounter: Encounter, rules: Ruleset) -> Encounter:
    named = rules_named_by(encounter)
    if named and (game := load(named).program.game) != rules.program.game:
        raise InputError(
            f"{encounter.name} is for {game}, and the day is played by {rules.program.game}. Name another."
        )
    return encounter


def _ask_each(
    request: Request,
    rules: Ruleset,
    encounter: Encounter,
    ask: Callable[[Ruleset], Run[Found]],
    verdict_of: Callable[[Found], Verdict],
) -> None:
    """Under our rules, and then under each of --against."""
    runs = {name: ask(one) for name, one in by_name([rules, *map(ruleset_for, request.against)]).items()}
    answers: dict[str, Found] = {}
    for name, run in runs.items():
        answers[name] = awaited(run, "fights")
        if answers[name].interrupted:
            break
    ours, *theirs = (found.as_dict() | {"ruleset": name} for name, found in answers.items())
    document = (
        ours | ({"against": theirs[0]} if theirs else {}) | ({"others": theirs[1:]} if theirs[1:] else {})
    )
    sentence, figures, notes = under_each({name: verdict_of(found) for name, found in answers.items()})
    title = f"{encounter.name}, by {' against '.join(answers)}"
    present(request, lambda: document, title, lambda: figures, notes, sentence)


def _refuse_beside(reason: str, options: dict[str, object]) -> None:
    if given := [f"--{name}" for name, value in options.items() if value]:
        raise InputError(f"{reason}. Leave out {listing(given)}.")


def _replay(
    request: Request, rules: Ruleset, encounter: Encounter, number: int, *, brief: bool, verbose: bool
) -> None:
    story = rules.replay(
        encounter,
        number,
        seed=request.seed,
        inputs=request.inputs,
        choices=request.choices,
        prefer=request.prefer,
    )
    if brief and not request.as_json:
        say(*blow_by_blow(story.trace))
        warn(story.warnings)
    else:
        tell(story, request.as_json, verbose)


def _compare(request: Request, lab: Lab, name: str, fights: int | None, **asked: Unpack[Asked]) -> None:
    against = list(map(ruleset_for, request.against))
    run = lab.compare(
        fights, against=against, vary=request.vary, **asked | {"of": request.of, "force": request.force}
    )
    try:
        comparison = awaited(run, "solved" if asked["exact"] else "fights")
    except TooManyStates as error:
        error.problems.append(Problem("For a sampled answer, leave out --exact."))
        raise
    *notes, played = compared_fights_notes(comparison)
    if asked["within"] and any(one.fights == fights for one in comparison.labelled().values()):
        notes.append(f"It stopped at -n {fights}, so the intervals may not be within {asked['within']}.")
    notes += [f"Wrote {asked['each']}."] if asked["each"] else []
    sentence, figures, _ = comparison_verdict(comparison)
    is_day = any(one.day for one in comparison.labelled().values())
    notes.append(
        played.replace("fight", "day")
        if is_day
        else played
        if asked["exact"]
        else f"{played} For one's story, add: --seed {request.seed} --replay 1"
    )
    title = f"{name}, by {' against '.join(comparison.answers)}"
    present(
        request, comparison.as_dict, title, lambda: figures + compared_fights(comparison), notes, sentence
    )
