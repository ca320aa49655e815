"""What the lab found, as figures."""

from collections.abc import Mapping

from ..errors import Place
from ..lab.matters import Matters
from ..lab.ranking import Ranking
from ..lab.simulation import Ending, Simulation
from ..lab.statistics import Difference
from ..spelling import counted, listing, spaced, titled, winning
from .chances import Measures, output_figures, output_measures
from .figures import Estimate, Figure

MOST_DEEDS = 20
DEEDS = {
    "rows": ("Rows that come up", "row"),
    "last_blows": ("Rows of the blow that puts someone out", "row"),
    "choices": ("Options chosen", "choice"),
    "conditions": ("Conditions gained", "condition"),
    "changes": ("Changes made to others", "who and what"),
}
STOPPED = "Stopped early. "
TOGETHER = "The margins all hold together 95 times in 100."
VERDICTS = {"real": "real", "unclear": "could be luck", "none": "none"}


def fight_figures(runs: Mapping[str, Simulation]) -> list[Figure]:
    sides = list(dict.fromkeys(side for result in runs.values() for side in result.wins))
    wins = Figure("Wins", "side", "share of fights", [*sides, "(draw)"], {})
    lengths = sorted({int(length) for result in runs.values() for length in result.rounds.spread})
    rounds = Figure("Rounds", "rounds", "share of fights", list(map(str, lengths)), {})
    for run, result in runs.items():
        whose = f", {run}" if len(runs) > 1 else ""
        wins.series[run if whose else "wins"] = [*(result.wins.get(side, 0) for side in sides), result.draws]
        rounds.series[run if whose else "share"] = [result.rounds.spread.get(str(n), 0.0) for n in lengths]
        rounds.notes.append(
            f"mean {_rounds(result).text(is_share=False)}, median {result.rounds.median}{whose}"
        )
    rounds.condense()
    tries = {run: result.fights for run, result in runs.items()}
    wins.sampled(tries.values())
    rounds.sampled(tries.values())
    outputs = output_figures({run: result.outputs for run, result in runs.items()}, tries)
    return [wins, rounds.with_difference(), _combatants(runs), *outputs, *_deeds(runs)]


def _rounds(result: Simulation) -> Estimate:
    return Estimate(result.rounds.mean, result.rounds.margin if result.fights else None)


def refusal_notes(runs: Mapping[str, Simulation]) -> list[str]:
    """The note is about the ruleset, or the point of a sweep, in which most turns were refused."""
    run, result = max(runs.items(), key=lambda entry: entry[1].refused_turns.share)
    refused, under = result.refused_turns, f"Under {run}, " * (len(runs) > 1)
    share = Estimate(refused.share, refused.margin if result.fights else None).text()
    place = f" ({Place(**refused.place)})" if refused.place else ""
    note = (
        f"{under}{share} of turns were refused, and so taken back whole. Most often: {refused.message}{place}"
    )
    return [note] if refused.share else []


def _combatants(runs: Mapping[str, Simulation]) -> Figure:
    first = next(iter(runs.values()))
    falls = Figure("Combatants", "who", "falls", list(map(titled, first.combatants)), {}, kind="table")
    for run, result in runs.items():
        whose, endings = (
            f", {run}" if len(runs) > 1 else "",
            [result.combatants[who] for who in first.combatants],
        )
        falls.add(f"falls{whose}", (Estimate.of_share(ending.falls, ending.fights) for ending in endings))
        for name in dict.fromkeys(name for ending in endings for name in ending.means):
            falls.extra[f"mean {spaced(name)}{whose}"] = [_mean(ending, name) for ending in endings]
    if any(
        ending.means.keys() & ending.unset
        for result in runs.values()
        for ending in result.combatants.values()
    ):
        falls.notes.append("* over the fights that end with it set")
    if len(runs) == 1:
        falls.extra["ends up"] = [_commonest(ending) for ending in first.combatants.values()]
        falls.prose = ("ends up",)
    return falls.with_difference()


def _mean(ending: Ending, name: str) -> str:
    if name not in ending.means:
        return ""
    return "*" * (name in ending.unset) + Estimate(ending.means[name], ending.margins.get(name)).text(
        is_share=False
    )


def _commonest(ending: Ending) -> str:
    ranked = sorted(ending.conditions.items(), key=lambda entry: -entry[1])[:3]
    shares = ((name, Estimate.of_share(share, ending.fights)) for name, share in ranked if share >= 0.005)
    return ", ".join(f"{spaced(name)} {share.text()}" for name, share in shares)


def deed_means(result: Simulation, kind: str) -> dict[str, Estimate]:
    means: dict[str, Estimate] = {}
    for name, found in result.tally.get(kind, {}).items():
        margin = result.tally_margins[kind][name]
        if isinstance(found, dict):
            means |= {f"{spaced(name)}: {spaced(key)}": Estimate(found[key], margin[key]) for key in found}
        else:
            means[spaced(name)] = Estimate(found, margin)
    return means


def _deeds(runs: Mapping[str, Simulation]) -> list[Figure]:
    figures = []
    for kind, (title, heading) in DEEDS.items():
        means = {run: deed_means(result, kind) for run, result in runs.items()}
        labels = list(dict.fromkeys(label for found in means.values() for label in found))
        by_size = sorted(
            labels,
            key=lambda label: -max(abs(found[label].value) for found in means.values() if label in found),
        )
        largest = set(by_size[:MOST_DEEDS])
        kept = [label for label in labels if label in largest]
        notes = (
            [f"the {MOST_DEEDS} largest of {len(labels):,}; the JSON has all"] if labels[MOST_DEEDS:] else []
        )
        figure = Figure(title, heading, "mean in a fight", kept, {}, notes=notes, kind="list", is_share=False)
        for run, found in means.items():
            never = Estimate.of_share(0, runs[run].fights)
            figure.add(run if len(runs) > 1 else "in a fight", (found.get(label, never) for label in kept))
        figures += [figure.with_difference()] if kept else []
    return figures


def difference_figure(title: str, x_title: str, differences: Mapping[str, Difference]) -> Figure:
    figure = Figure(title, x_title, "change in wins", list(differences), {}, kind="list", is_change=True)
    figure.add("change", (Estimate.within(one.mean, one.interval) for one in differences.values()))
    figure.extra["verdict"], figure.prose = (
        [VERDICTS[one.verdict] for one in differences.values()],
        ("verdict",),
    )
    return figure


def verdict(rules: str, differences: Mapping[str, Difference]) -> str:
    """It speaks of the first side, unless only another side's wins have surely changed."""
    side, one = min(differences.items(), key=lambda entry: entry[1].verdict != "real")
    if one.verdict == "none":
        return f"Under {rules}, each side wins exactly as often."
    low, high = one.interval or (one.mean, one.mean)
    if one.verdict == "unclear":
        return (
            f"Under {rules}, any difference could be luck: {winning(side)} from {-low * 100:z.1f} points less "
            f"to {high * 100:z.1f} points more. More fights would narrow that."
        )
    size = Estimate.within(one.mean, one.interval)._replace(value=abs(one.mean)).text().replace("%", "")
    more, sure = "more" if one.mean > 0 else "less", "real, not luck" if one.interval else "exact"
    return f"Under {rules}, {winning(side)} {size} points {more}. That is {sure}."


def fight_measures(result: Simulation) -> Measures:
    return {
        ("Wins", True): {
            side: Estimate.of_share(share, result.fights)
            for side, share in (result.wins | {"(draw)": result.draws}).items()
        },
        ("Rounds", False): {"mean": _rounds(result)},
        **output_measures(result.outputs, result.fights),
        **{(title, False): deed_means(result, kind) for kind, (title, _) in DEEDS.items() if result.tally},
    }


def fights_played(results: list[Simulation], *, interrupted: bool) -> str:
    counts = sorted({result.fights for result in results if result.fights})
    stopped = STOPPED * interrupted
    if not counts:
        return f"{stopped}Solved exactly, to 1e-9."
    fewest = f"{counts[0]:,} to " if counts[1:] else ""
    played = f"{stopped}{fewest}{counted(counts[-1], 'fight')}{' each' if results[1:] else ''}"
    return f"{played}. Each ± holds 95 times in 100."


def ranking_figure(found: Ranking) -> Figure:
    ranked = found.ranking
    figure = Figure(
        f"{titled(found.who)}'s {spaced(found.choice)}",
        "option",
        f"wins for {spaced(found.side)}",
        [spaced(one.option) for one in ranked],
        {},
        kind="list",
    ).add("wins", (Estimate.within(one.wins, one.interval) for one in ranked))
    figure.extra["fights"] = [f"{one.fights:,}" for one in ranked]
    return figure


def ranking_notes(found: Ranking) -> list[str]:
    best = [spaced(one.option) for one in found.ranking if not one.dropped]
    return [
        f"{titled(best[0])} is best."
        if len(best) == 1
        else f"These fights can't tell apart {listing(best)}.",
        "An option that was clearly behind played no more.",
        f"{STOPPED * found.interrupted}{counted(found.fights, 'fight')} in all, seed {found.seed}. {TOGETHER}",
    ]


def matters_figure(found: Matters) -> Figure:
    effects = found.matters
    figure = Figure(
        f"What moves the wins of {spaced(found.side)}",
        "constant",
        "change in wins",
        [one.name for one in effects],
        {},
        notes=[f"{Estimate.of_share(found.wins, found.fights).text()} as things are"],
        kind="list",
        is_change=True,
        prose=("verdict", "basis"),
    ).add("change", (Estimate.within(one.effect, one.interval) for one in effects))
    figure.extra["moved"] = [f"{one.low} to {one.high}" for one in effects]
    figure.extra["verdict"] = [VERDICTS[one.verdict] for one in effects]
    figure.extra["basis"] = [one.basis for one in effects]
    return figure


def matters_notes(found: Matters) -> list[str]:
    leaned_on = [one.name for one in found.matters if one.verdict == "real" and one.basis == "invented"]
    notes = [f"Invented constants that it leans on: {listing(leaned_on)}." if leaned_on else ""]
    notes += ["" if found.matters else "These fights read no constant that is a number and can be moved."]
    notes += [f"{name} can't be moved either way. {mistake}" for name, mistake in found.fixed.items()]
    notes += [f"Not read in these fights: {listing(found.unread)}." if found.unread else ""]
    played = f"{counted(found.fights, 'fight')} for each value, seed {found.seed}. {TOGETHER}"
    return [*filter(None, notes), STOPPED * found.interrupted + played]
