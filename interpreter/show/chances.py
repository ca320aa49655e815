"""Odds and simulations laid out as figures, which the terminal and the page both draw."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeAlias

from ..api.odds import Chance, Odds
from ..api.simulation import Simulation
from ..spelling import UNSEEN, percent, spaced, titled
from .lines import shown

Measures: TypeAlias = dict[tuple[str, bool], dict[str, float]]  # each line, by title and `is_share`

MOST_BARS = 100  # so that each face of a d100 has its own
BANDS = 16


@dataclass(slots=True)
class Figure:
    """`series` are shares of 1 by label, unless `is_share` is false."""

    title: str
    x_title: str
    y_title: str
    labels: list[str]
    series: dict[str, list[float]]
    extra: dict[str, list[str]] = field(default_factory=dict)  # more columns for the table
    notes: list[str] = field(default_factory=list)
    is_share: bool = True
    is_sweep: bool = False
    is_drawn: bool = True

    def cell(self, value: float) -> str:
        return percent(value) if self.is_share else f"{value:,.2f}"

    def table(self) -> list[list[str]]:
        body = {name: list(map(self.cell, values)) for name, values in self.series.items()} | self.extra
        return [[self.x_title, *body], *map(list, zip(self.labels, *body.values(), strict=True))]


def number(value: Any) -> Fraction | None:
    if type(value) is int:
        return Fraction(value)
    top, slash, bottom = value.partition("/") if isinstance(value, str) else ("", "", "")
    return (
        Fraction(value)
        if slash and top.lstrip("-").isdecimal() and bottom.isdecimal() and int(bottom)
        else None
    )


def mean(chances: list[Chance]) -> float | None:
    """Among the results that there are: refusals have no value."""
    values = [number(chance.value) for chance in chances]
    whole = sum(float(chance.p) for chance in chances)
    if not whole or None in values:
        return None
    return (
        sum(float(value or 0) * float(chance.p) for value, chance in zip(values, chances, strict=True))
        / whole
    )


def _with_difference(figure: Figure) -> Figure:
    if len(figure.series) == 2:
        changes = [after - before for before, after in zip(*figure.series.values(), strict=True)]
        pattern = "{:+.2%}" if figure.is_share else "{:+,.2f}"
        figure.extra["difference"] = [
            pattern.format(change) if abs(change) > 1e-12 else "" for change in changes
        ]
    return figure


def odds_figures(runs: dict[str, Odds]) -> list[Figure]:
    """One figure for each output, with one series for each ruleset."""
    figures = []
    for name in dict.fromkeys(name for odds in runs.values() for name in odds.outputs):
        having = {run: odds.outputs[name] for run, odds in runs.items() if name in odds.outputs}
        values = {
            shown(chance.value): number(chance.value) for chances in having.values() for chance in chances
        }
        is_numeric = None not in values.values()
        labels = sorted(values, key=lambda label: values[label] or 0) if is_numeric else list(values)
        figure = Figure(spaced(name) if name.isidentifier() else name, "value", "chance", labels, {})
        for run, chances in having.items():
            by_label = {shown(chance.value): chance.p for chance in chances}
            figure.series[run if len(runs) > 1 else "chance"] = [
                _visible(by_label.get(label, 0)) for label in labels
            ]
            if (average := mean(chances)) is not None:
                figure.notes.append(f"mean {average:,.2f}" + (f" in {run}" if len(runs) > 1 else ""))
        if is_numeric:
            _condense(figure)
            for run, shares in figure.series.items():
                heading = "at least" if len(runs) == 1 else f"at least, {run}"
                figure.extra[heading] = [percent(min(sum(shares[at:]), 1)) for at in range(len(shares))]
        figures.append(_with_difference(figure))
    return figures


def _visible(chance: Fraction | int) -> float:
    return max(float(chance), 1e-300) if chance else 0.0


def _condense(figure: Figure) -> None:
    """Joins the faint tails of a long distribution, and then its neighbours, until it fits on a page."""
    count = len(figure.labels)
    if count <= 30:
        return
    tallest = [max(shares) for shares in zip(*figure.series.values(), strict=True)]
    faint = min(UNSEEN, max(tallest) / 100)
    seen = [at for at, share in enumerate(tallest) if share >= faint]
    span = seen[-1] - seen[0] + 1
    stride = 1 if span <= MOST_BARS else -(-span // BANDS)
    edges = sorted({0, *range(seen[0], seen[-1] + 1, stride), seen[-1] + 1, count})
    groups = [slice(*pair) for pair in pairwise(edges)]
    figure.series = {name: [sum(shares[group]) for group in groups] for name, shares in figure.series.items()}
    ends = [(figure.labels[group.start], figure.labels[group.stop - 1]) for group in groups]
    figure.labels = [first if first == last else f"{first} to {last}" for first, last in ends]


def odds_notes(runs: dict[str, Odds]) -> list[str]:
    notes = []
    for run, odds in runs.items():
        where = f" ({run})" if len(runs) > 1 else ""
        if odds.refused:
            notes.append(f"Refused{where}: {percent(odds.refused)}")
        if odds.unresolved:
            size = "under 1e-12" if odds.unresolved < Fraction(1, 10**12) else f"{float(odds.unresolved):.3g}"
            notes.append(f"Unresolved{where}: {size}")
    first = next(iter(runs.values()))
    if not first.outputs:
        notes.append("This action has no outputs. Say what you want the chances of: --of EXPRESSION")
    if first.samples:
        notes.append(f"Sampled, not exact: {first.samples:,} tries, seed {first.seed}.")
    return notes


def odds_measures(odds: Odds) -> Measures:
    measures = {}
    for name, chances in odds.outputs.items():
        if (average := mean(chances)) is not None:
            measures[name, False] = {"mean": average}
        elif all(isinstance(chance.value, bool) for chance in chances):
            measures[name, True] = {"yes": float(sum(chance.p for chance in chances if chance.value))}
        else:
            measures[name, True] = {shown(chance.value): float(chance.p) for chance in chances}
    return measures


def fight_measures(result: Simulation) -> Measures:
    return {
        ("Wins", True): result.wins | {"(draw)": result.draws},
        ("Rounds", False): {"mean": result.rounds.mean},
    }


def sweep_figures(varied: str, labels: list[str], runs: dict[str, list[Measures]]) -> list[Figure]:
    figures = []
    for key in dict.fromkeys(key for points in runs.values() for point in points for key in point):
        series = {}
        for run, points in runs.items():
            for line in dict.fromkeys(line for point in points for line in point.get(key, ())):
                series[f"{line}, {run}" if len(runs) > 1 else line] = [
                    point.get(key, {}).get(line, 0.0) for point in points
                ]
        figure = Figure(
            key[0], varied, "chance" if key[1] else "mean", labels, series, is_share=key[1], is_sweep=True
        )
        figures.append(_with_difference(figure) if len(runs) > 1 else figure)
    return figures


def fight_figures(runs: dict[str, Simulation]) -> list[Figure]:
    first = next(iter(runs.values()))
    wins = Figure("Wins", "side", "share of fights", [*first.wins, "(draw)"], {})
    lengths = sorted({int(length) for result in runs.values() for length in result.rounds.spread})
    rounds = Figure("Rounds", "rounds", "share of fights", list(map(str, lengths)), {})
    falls = Figure("Combatants", "who", "falls", list(map(titled, first.combatants)), {}, is_drawn=False)
    for run, result in runs.items():
        whose = f", {run}" if len(runs) > 1 else ""
        wins.series[run if whose else "wins"] = [*result.wins.values(), result.draws]
        if result.intervals:
            spans = [*result.intervals["wins"].values(), result.intervals["draws"]]
            wins.extra[f"95% interval{whose}"] = [f"{low:.1%} to {high:.1%}" for low, high in spans]
        rounds.series[run if whose else "share"] = [result.rounds.spread.get(str(n), 0.0) for n in lengths]
        rounds.notes.append(f"mean {result.rounds.mean:.2f}, median {result.rounds.median}{whose}")
        endings = list(result.combatants.values())
        falls.series[f"falls{whose}"] = [ending.falls for ending in endings]
        for name in endings[0].means:
            falls.extra[f"mean {spaced(name)}{whose}"] = [f"{ending.means[name]:.1f}" for ending in endings]
    if len(runs) == 1:
        falls.extra["ends up"] = [_commonest(ending.conditions) for ending in first.combatants.values()]
    _condense(rounds)
    return list(map(_with_difference, (wins, rounds, falls)))


def _commonest(conditions: dict[str, float]) -> str:
    ranked = sorted(conditions.items(), key=lambda entry: -entry[1])[:3]
    return ", ".join(f"{spaced(name)} {share:.0%}" for name, share in ranked if share >= 0.005)


def fight_notes(result: Simulation) -> list[str]:
    if result.fights is None:
        return ["Solved exactly, to 1e-9."]
    stopped = "Stopped early, after " if result.interrupted else ""
    return [f"{stopped}{result.fights:,} fights. For one's story, add: --seed {result.seed} --replay 1"]
