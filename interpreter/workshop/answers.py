"""Each answer as one plain sentence, with the figures behind it."""

import re
from collections.abc import Mapping
from typing import Any

from ..book.wording import tactic_text
from ..display.chances import mean, odds_figures
from ..display.comparisons import compared_fights, compared_fights_notes
from ..display.fights import matters_figure, matters_notes, ranking_figure, ranking_notes
from ..display.figures import Estimate, Figure
from ..display.verdicts import Verdict, best_verdict, comparison_verdict, fair_verdict
from ..documents.nodes import Node
from ..lab.best_play import Best
from ..lab.comparison import Comparison
from ..lab.fair_fight import Fair
from ..lab.matters import Matters
from ..lab.ranking import Ranking
from ..lab.simulation import Simulation
from ..odds.inquiry import ROUGH_CUT, Odds
from ..spelling import counted, listing, percent, spaced, titled, winning
from ..workbench.phrases import Phrases

MUCH_UNRESOLVED = 0.01
ENDLESS = "Look for a condition or a table that keeps setting itself off, such as one that answers damage with damage."
SAME = "Your change makes no difference here."


def odds_answer(runs: Mapping[str, Odds], phrases: Phrases) -> Verdict:
    """The last of the runs is of the user's rules."""
    *others, ours = runs.values()
    is_same = bool(others) and _are_alike(others[0], ours)
    runs = dict.fromkeys(runs, ours) if is_same else runs
    figures, names = (
        odds_figures(runs),
        dict.fromkeys(name for odds in runs.values() for name in odds.outputs),
    )
    for figure, name in zip(figures, names, strict=True):
        figure.notes = [re.sub(r" in (\w+)$", r" (\1)", note) for note in figure.notes]
        figure.title = _capital(phrases.said(name))
        _show_both_answers(figure)
    if not figures:
        return Verdict("", [], [])
    first = figures[0]
    now, *before = reversed(
        [
            _in_brief(first, odds, next(iter(names)), series)
            for series, odds in zip(first.series, list(runs.values())[-len(first.series) :], strict=True)
        ]
    )
    was = f", against {before[0][1]} before" if before and before[0] != now else ""
    if ours.unresolved > MUCH_UNRESOLVED:
        return Verdict(f"{percent(ours.unresolved)} of tries never finish. {ENDLESS}", [], [])
    return Verdict(f"{first.title} {now[0]}{was}. {SAME * is_same}".strip(), figures, [])


def _are_alike(one: Odds, other: Odds) -> bool:
    """But for the little that the page does not follow."""
    ours, theirs = (
        {
            (name, str(chance.value)): float(chance.p)
            for name, chances in odds.outputs.items()
            for chance in chances
        }
        for odds in (one, other)
    )
    slack = float(min(one.unresolved + other.unresolved, 2 * ROUGH_CUT))
    return all(abs(ours.get(key, 0) - theirs.get(key, 0)) <= slack for key in ours | theirs)


def _show_both_answers(figure: Figure) -> None:
    def in_order(values: list[float]) -> list[float]:
        return [dict(zip(figure.labels, values, strict=True)).get(label, 0) for label in ("yes", "no")]

    if not set(figure.labels) <= {"yes", "no"}:
        return
    figure.series = {name: in_order(shares) for name, shares in figure.series.items()}
    figure.margins = {name: in_order(margins) for name, margins in figure.margins.items()}
    figure.labels, figure.extra = ["yes", "no"], {}


def _in_brief(figure: Figure, odds: Odds, name: str, series: str) -> tuple[str, str]:
    """The rest of a sentence, and its figure alone."""
    if figure.labels == ["yes", "no"]:
        return f"{figure.cell(series, 0)} of the time", figure.cell(series, 0)
    if average := mean(odds.outputs[name], odds.samples):
        return f"averages {average.text(is_share=False)}", average.text(is_share=False)
    shares = list(figure.series.values())[-1]
    at = shares.index(max(shares))
    return f"is most often {spaced(figure.labels[at])}: {figure.cell(series, at)}", figure.cell(series, at)


def wins_sentence(result: Simulation) -> str:
    side = max(result.wins, key=result.wins.__getitem__)
    share = Estimate.of_share(result.wins[side], result.fights).text()
    return (
        f"{titled(winning(side))} {share} of fights, in about {counted(round(result.rounds.mean), 'round')}."
    )


def fight_answer(found: Any, question: str, words: str) -> Verdict:
    """`words` are for what was varied or asked."""
    match found:
        case Best():
            verdict = best_verdict(found)
            tactics = [
                f"For {spaced(choice)}, {tactic_text(Node.of(one))}."
                for choice, one in found.tactics.get(found.side, {}).items()
            ]
            return verdict._replace(sentence=" ".join([verdict.sentence, *tactics]), notes=verdict.notes[-1:])
        case Fair():
            return fair_verdict(found)
        case Ranking():
            first, *notes = ranking_notes(found)
            return Verdict(first, [ranking_figure(found)], notes)
        case Matters():
            real = [spaced(one.name) for one in found.matters if one.verdict == "real"]
            sentence = (
                f"What matters most is {listing(real[:3])}."
                if real
                else "No number that was tried makes a sure difference here."
            )
            return Verdict(sentence, [matters_figure(found)], matters_notes(found))
    return _compared(found, question, words)


def _compared(found: Comparison[Simulation], question: str, words: str) -> Verdict:
    figures, notes = compared_fights(found), compared_fights_notes(found)
    results = list(found.labelled().values())
    if question == "day":
        return comparison_verdict(found)._replace(notes=notes)
    if found.varied:
        return Verdict(
            _swept(found, words), [_first_side_only(figures[0], words, is_list=question == "all")], notes
        )
    if question == "of":
        _show_both_answers(asked := figures[3])
        asked.title = _capital(words)
        share = asked.cell(next(iter(asked.series)), 0)
        return Verdict(
            f"In {share} of fights, {words}."
            if asked.labels == ["yes", "no"]
            else f"These are the values of {words}.",
            [asked],
            notes,
        )
    # Wins, rounds and who falls are shown already.
    return Verdict(wins_sentence(results[0]), figures[3:] if question == "tally" else figures, notes)


def _swept(found: Comparison[Simulation], words: str) -> str:
    answers = next(iter(found.answers.values()))
    side = next(iter(next(iter(answers.values())).wins))
    shares = {
        spaced(value): Estimate.of_share(one.wins[side], one.fights) for (value,), one in answers.items()
    }
    best, worst = (pick(shares, key=lambda value: shares[value].value) for pick in (max, min))
    if shares[best].value == shares[worst].value:
        return f"{_capital(words)} makes no difference here: {winning(side)} {shares[best].text()}."
    most, least = (f"{value} ({shares[value].text()})" for value in (best, worst))
    return f"{titled(winning(side))} most when {words} is {most}, and least when it is {least}."


def _first_side_only(wins: Figure, words: str, *, is_list: bool) -> Figure:
    side = next(iter(wins.series))
    shown = Figure(
        f"Wins for {spaced(side)}",
        words,
        "wins",
        list(map(spaced, wins.labels)),
        {},
        kind="list" if is_list else "lines",
    )
    return shown.add("wins", wins.estimates(side))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
