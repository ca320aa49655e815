"""The chances of some values, as figures."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from ..lab.simulation import Share, as_number
from ..lab.statistics import mean_margin
from ..language.printing import for_people
from ..odds.inquiry import Chance, Odds
from ..spelling import spaced
from .figures import Estimate, Figure

Chances: TypeAlias = Sequence[Chance] | Sequence[Share]
Measures: TypeAlias = dict[tuple[str, bool], dict[str, Estimate]]  # each line, by title and `is_share`


def mean(chances: Chances, tries: int | None) -> Estimate | None:
    """Among the results that there are: refusals have no value."""
    weighed = [(as_number(chance.value), float(chance.p)) for chance in chances]
    whole = sum(p for _, p in weighed)
    if not whole or any(value is None for value, _ in weighed):
        return None
    average, square = (
        sum(float(value or 0) ** power * p for value, p in weighed) / whole for power in (1, 2)
    )
    return Estimate(average, mean_margin(average, square, round(tries * whole)) if tries else None)


def odds_figures(runs: Mapping[str, Odds]) -> list[Figure]:
    return output_figures(
        {run: odds.outputs for run, odds in runs.items()}, {run: odds.samples for run, odds in runs.items()}
    )


def output_figures(
    runs: Mapping[str, Mapping[str, Chances]], tries: Mapping[str, int | None]
) -> list[Figure]:
    """One figure for each output, with one series for each ruleset."""
    figures = []
    for name in dict.fromkeys(name for outputs in runs.values() for name in outputs):
        having = {run: outputs[name] for run, outputs in runs.items() if name in outputs}
        values = {
            for_people(chance.value): as_number(chance.value)
            for chances in having.values()
            for chance in chances
        }
        is_numeric = None not in values.values()
        labels = sorted(values, key=lambda label: values[label] or 0) if is_numeric else list(values)
        figure = Figure(spaced(name) if name.isidentifier() else name, "value", "chance", labels, {})
        for run, chances in having.items():
            shares = dict.fromkeys(labels, 0.0)
            for chance in chances:
                shares[for_people(chance.value)] += max(
                    float(chance.p), 1e-300
                )  # the possible never shows as 0
            figure.series[run if len(runs) > 1 else "chance"] = list(shares.values())
            if average := mean(chances, tries[run]):
                figure.notes.append(
                    f"mean {average.text(is_share=False)}" + (f" in {run}" if len(runs) > 1 else "")
                )
        if is_numeric:
            figure.condense()
            for run, heights in zip(having, figure.series.values(), strict=True):
                shares_from = (min(sum(heights[at:]), 1) for at in range(len(heights)))
                heading = "at least" if len(runs) == 1 else f"at least, {run}"
                figure.extra[heading] = [Estimate.of_share(share, tries[run]).text() for share in shares_from]
        figure.sampled(tries[run] for run in having)
        figures.append(figure.with_difference())
    return figures


def odds_notes(runs: Mapping[str, Odds]) -> list[str]:
    notes = []
    for run, odds in runs.items():
        where = f" ({run})" if len(runs) > 1 else ""
        if odds.refused:
            notes.append(f"Refused{where}: {Estimate.of_share(float(odds.refused), odds.samples).text()}")
        if odds.unresolved:
            size = "under 1e-12" if odds.unresolved < Fraction(1, 10**12) else f"{float(odds.unresolved):.3g}"
            notes.append(f"Unresolved{where}: {size}")
    first = next(iter(runs.values()))
    if not first.outputs:
        notes.append("This action has no outputs. Say what you want the chances of: --of EXPRESSION")
    if first.samples:
        notes.append(f"Sampled, not exact: {first.samples:,} tries, seed {first.seed}.")
    return notes


def output_measures(outputs: Mapping[str, Chances], tries: int | None) -> Measures:
    """What a sweep follows of each output."""
    measures = {}
    for name, chances in outputs.items():
        if average := mean(chances, tries):
            measures[name, False] = {"mean": average}
        elif all(isinstance(chance.value, bool) for chance in chances):
            share = float(sum(chance.p for chance in chances if chance.value))
            measures[name, True] = {"yes": Estimate.of_share(share, tries)}
        else:
            measures[name, True] = {
                for_people(one.value): Estimate.of_share(float(one.p), tries) for one in chances
            }
    return measures
