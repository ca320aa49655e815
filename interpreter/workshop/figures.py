"""Figures on the page. A few bars are plain HTML; a long row of them, or a sweep, is a chart."""

from typing import Any

from nicegui import ui

from ..display.charts import Chart
from ..display.figures import Figure
from ..text import printable
from .pane import View

MOST_ROWS = 9
COLOURS = ["#3f7fc4", "#d9822b", "#2a9d75", "#b560a0", "#6bb5de", "#b39400", "#8a8f98", "#8d6bd6"]
BASE_COLOUR, INK = "#9aa3af", "#858c97"  # both are legible on light and on dark


class Figures(ui.element):
    """Each figure keeps its elements from one answer to the next, so that a chart moves and does not flicker."""

    def __init__(self) -> None:
        super().__init__("div")
        self.classes("figures")
        self.shapes: list[bool] = []
        self.parts: list[tuple[View, ui.echart | None]] = []

    def show(self, figures: list[Figure], *, has_base: bool = False) -> None:
        figures = [figure for figure in figures if figure.labels]
        shapes = [_is_charted(figure) for figure in figures]
        if shapes != self.shapes:
            self.clear()
            self.shapes, self.parts = shapes, []
            for figure, is_charted in zip(figures, shapes, strict=True):
                with (
                    self,
                    ui.element("figure").classes("wide" if figure.kind in ("table", "grid", "list") else ""),
                ):
                    self.parts.append((View(), ui.echart({}).classes("chart") if is_charted else None))
        for figure, (view, chart) in zip(figures, self.parts, strict=True):
            is_pair = has_base and len(figure.series) == 2 and figure.kind != "grid"
            colours = [BASE_COLOUR, COLOURS[0]] if is_pair else COLOURS
            view.show(
                "figure", figure=figure, scale=Chart.of(figure), colours=colours, is_charted=bool(chart)
            )
            if chart:
                chart.options.clear()
                chart.options.update(_options(figure, colours))


def _is_charted(figure: Figure) -> bool:
    return figure.kind == "lines" or (figure.kind == "bars" and len(figure.labels) > MOST_ROWS)


def _options(figure: Figure, colours: list[str]) -> dict[str, Any]:
    scale, unit = (100, "%") if figure.is_share else (1, "")
    highest = max((value for values in figure.series.values() for value in values), default=0)
    words = {"color": INK, "fontSize": 11}
    return {
        "color": colours,
        "animationDuration": 0,
        "animationDurationUpdate": 250,
        "grid": {"left": 38, "right": 8, "top": 8, "bottom": 38 if figure.kind == "lines" else 22},
        "tooltip": {"trigger": "axis", "renderMode": "richText", "confine": True},  # never HTML
        "xAxis": {
            "type": "category",
            "data": list(map(printable, figure.labels)),
            "axisLabel": words,
            "name": printable(figure.x_title) if figure.kind == "lines" else "",
            "nameLocation": "middle",
            "nameGap": 22,
            "nameTextStyle": words,
        },
        "yAxis": {
            "type": "value",
            "splitNumber": 3,
            "max": 100 if figure.is_share and highest > 0.9 else None,
            "axisLabel": words | {"formatter": "{value}" + unit},
            "splitLine": {"lineStyle": {"color": "#8884"}},
        },
        "series": [
            {
                "name": printable(name),
                "type": "line" if figure.kind == "lines" else "bar",
                "barGap": 0,
                "data": [round(value * scale, 2) for value in values],
            }
            for name, values in figure.series.items()
        ],
    }
