"""The lab's answers as a sentence, and the figures behind it: how to play, a fair fight, a day, and the best of all."""

from collections.abc import Mapping
from typing import NamedTuple

from ..documents.nodes import Node
from ..documents.writer import entry_lines
from ..lab.best_play import Best
from ..lab.comparison import Comparison
from ..lab.fair_fight import Fair
from ..lab.simulation import Simulation
from ..spelling import counted, spaced, titled, winning
from .fights import STOPPED
from .figures import Estimate, Figure


class Verdict(NamedTuple):
    sentence: str
    figures: list[Figure]
    notes: list[str]


def best_verdict(found: Best) -> Verdict:
    side = titled(found.side)
    lines = list(entry_lines("tactics", Node.of(found.tactics)))
    paste = ["To play so, add this to the encounter:", *lines] if found.tactics else []
    if found.wins is None or found.default_wins is None:
        return Verdict("Stopped during the search.", [], [*paste, f"Seed {found.seed}."])
    best, usual = (Estimate.of_share(share, found.fights) for share in (found.wins, found.default_wins))
    sentence = (
        f"{side} can win {best.text()} with other tactics, against {usual.text()} now."
        if found.tactics
        else f"No tactic that was tried does better for {spaced(found.side)}, who win {usual.text()}."
    )
    figure = Figure(
        f"Wins for {spaced(found.side)}", "tactics", "wins", ["as now", "the best"], {}, kind="list"
    )
    played = f"{counted(found.fights, 'fight')} each that the search never saw, seed {found.seed}."
    figures = [figure.add("wins", [usual, best])] if found.tactics else []
    return Verdict(sentence, figures, [*paste, STOPPED * found.interrupted + played])


def fair_verdict(found: Fair) -> Verdict:
    who, _, field = found.name.rpartition(".")
    name = f"number of {spaced(who)}" if field == "count" else f"{spaced(who)}’s " * bool(who) + spaced(field)
    what = f"{found.value} × {spaced(who)}" if field == "count" else f"{found.value} for {name}"
    wins = f"{winning(found.side)} {Estimate.within(found.wins, found.interval).text()}"
    aim = "an even fight" if found.aim == 0.5 else f"a fight that is won {found.aim:.0%} of the time"
    low, high = found.range
    tried = f"{'value for ' * (field != 'count')}{name} from {low} to {high}"
    sentence = (
        f"About {what} is {aim}: {wins}."
        if found.is_near
        else f"No {tried} comes near {aim}. The nearest is {found.value}: {wins}."
    )
    labels = [str(one.value) for one in found.neighbours]
    figure = Figure(f"Wins for {spaced(found.side)}", name, "wins", labels, {}, kind="list")
    figure.add("wins", (Estimate.within(one.wins, one.interval) for one in found.neighbours))
    played = f"{counted(max(one.fights for one in found.neighbours), 'fight')} for each, seed {found.seed}."
    return Verdict(sentence, [figure], [STOPPED * found.interrupted + played])


def under_each(verdicts: Mapping[str, Verdict]) -> Verdict:
    """One verdict from those of several rulesets."""
    if len(verdicts) == 1:
        return next(iter(verdicts.values()))
    for name, verdict in verdicts.items():
        for figure in verdict.figures:
            figure.title += f", under {name}"
    return Verdict(
        " ".join(f"Under {name}: {one.sentence}" for name, one in verdicts.items()),
        [figure for one in verdicts.values() for figure in one.figures],
        [note for name, one in verdicts.items() for note in (f"Under {name}:", *one.notes)],
    )


def day_verdict(result: Simulation) -> Verdict:
    side, share = next(iter(result.wins.items()))
    days, every = result.fights or 0, "both" if len(result.day) == 2 else f"all {len(result.day)}"
    names = [f"{number}. {one.name}" for number, one in enumerate(result.day, 1)]
    figure = Figure("The day", "fight", "share", names, {}, kind="table")
    figure.add("reached", (Estimate.of_share(one.reached, days) for one in result.day))
    figure.add(
        "won, if reached", (Estimate.of_share(one.wins, round(one.reached * days)) for one in result.day)
    )
    figure.extra["out at its end"] = [
        f"{sum(one.falls.values()):.1f} of {len(one.falls)}" for one in result.day
    ]
    return Verdict(
        f"{titled(winning(side))} {every} fights on {Estimate.of_share(share, days).text()} of days.",
        [figure],
        [],
    )


def comparison_verdict(comparison: Comparison[Simulation]) -> Verdict:
    """It has no sentence unless the question was about a day, or about every value of something."""
    answers = next(iter(comparison.answers.values()))
    if not comparison.is_sorted:
        days = {
            name: found[()] for name, found in comparison.answers.items() if () in found and found[()].day
        }
        return under_each({name: day_verdict(result) for name, result in days.items()})
    (first, best), (last, worst) = next(iter(answers.items())), next(reversed(answers.items()))
    side = next(iter(best.wins))
    most, least = (Estimate.of_share(one.wins[side], one.fights).text() for one in (best, worst))
    if best.wins == worst.wins:
        return Verdict(
            f"{next(iter(comparison.varied))} makes no difference here: {winning(side)} {most}.", [], []
        )
    return Verdict(
        f"{titled(winning(side))} most with {spaced(first[0])}, {most}, and least with {spaced(last[0])}, {least}.",
        [],
        [],
    )
