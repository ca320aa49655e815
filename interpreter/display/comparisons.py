"""A comparison as figures: bars side by side, a line for each thing that a sweep follows, or heat maps."""

from collections.abc import Callable, Mapping

from ..lab.comparison import Answer, Comparison
from ..lab.simulation import Simulation
from ..lab.sweeps import Point
from ..odds.inquiry import Odds
from .chances import Measures, odds_figures, output_measures
from .fights import difference_figure, fight_figures, fight_measures, fights_played, refusal_notes, verdict
from .figures import Estimate, Figure

MOST_LINES = 12


def compared_odds(comparison: Comparison[Odds]) -> list[Figure]:
    if comparison.varied:
        return _swept(
            comparison, lambda odds: output_measures(odds.outputs, odds.samples), lambda odds: odds.samples
        )
    return odds_figures(comparison.labelled())


def compared_fights(comparison: Comparison[Simulation]) -> list[Figure]:
    varied = comparison.varied
    wins, *rest = (
        _swept(comparison, fight_measures, lambda result: result.fights)
        if varied
        else fight_figures(comparison.labelled())
    )
    differences = []
    for name, by_point in comparison.differences.items():
        if not varied:
            differences.append(difference_figure(f"What {name} changes", "side", by_point[()]))
            continue
        side = next(iter(next(iter(by_point.values()))))
        by_label = {", ".join(point): sides[side] for point, sides in by_point.items()}
        differences.append(difference_figure(f"What {name} changes for {side}", ", ".join(varied), by_label))
    return [wins, *differences, *rest]


def compared_fights_notes(comparison: Comparison[Simulation]) -> list[str]:
    verdicts = [verdict(name, found[()]) for name, found in comparison.differences.items() if () in found]
    return [
        *verdicts,
        *refusal_notes(comparison.labelled()),
        fights_played(list(comparison.labelled().values()), interrupted=comparison.interrupted),
    ]


def _swept(
    comparison: Comparison[Answer],
    measures_of: Callable[[Answer], Measures],
    tries: Callable[[Answer], int | None],
) -> list[Figure]:
    runs = {
        name: {point: measures_of(answer) for point, answer in answers.items()}
        for name, answers in comparison.answers.items()
    }
    figures = []
    for key in dict.fromkeys(
        key for points in runs.values() for measures in points.values() for key in measures
    ):
        lines = {}
        for run, points in runs.items():
            for line in dict.fromkeys(line for measures in points.values() for line in measures.get(key, ())):
                values = {
                    point: measures.get(key, {}).get(line)
                    or Estimate.of_share(0, tries(comparison.answers[run][point]))
                    for point, measures in points.items()
                }
                lines[f"{line}, {run}" if len(runs) > 1 else line] = values
        largest = sorted(lines, key=lambda line: -max(abs(one.value) for one in lines[line].values()))[
            : MOST_LINES * len(runs)
        ]
        notes = (
            [f"the {len(largest)} largest of {len(lines):,}; the JSON has all"]
            if len(largest) < len(lines)
            else []
        )
        lines = {line: values for line, values in lines.items() if line in largest}
        drawn = (
            _grids(comparison.varied, *key, lines)
            if len(comparison.varied) > 1
            else _lines(comparison.varied, *key, lines)
        )
        for figure in drawn:
            figure.notes += notes
            figures.append(figure.with_difference() if len(runs) > 1 and figure.kind == "lines" else figure)
    return figures


def _lines(
    varied: Mapping[str, list[str]], title: str, is_share: bool, lines: dict[str, dict[Point, Estimate]]
) -> list[Figure]:
    labels = [value for (value,) in next(iter(lines.values()), ())]
    figure = Figure(
        title,
        next(iter(varied)),
        "chance" if is_share else "mean",
        labels,
        {},
        kind="lines",
        is_share=is_share,
    )
    for line, values in lines.items():
        figure.add(line, values.values())
    return [figure] if lines else []


def _grids(
    varied: Mapping[str, list[str]], title: str, is_share: bool, lines: dict[str, dict[Point, Estimate]]
) -> list[Figure]:
    """If the run was cut short, the grid shows only its finished rows, or else the part done of the first row."""
    (down, rows), (across, columns) = varied.items()
    figures = []
    for line, values in lines.items():
        columns = [column for column in columns if (rows[0], column) in values]
        rows = [row for row in rows if (row, columns[-1]) in values]
        figure = Figure(f"{title}: {line}", down, across, rows, {}, kind="grid", is_share=is_share)
        for column in columns:
            figure.add(column, (values[row, column] for row in rows))
        if any(one.value for one in values.values()) or len(lines) == 1:
            figures.append(figure)
    return figures
