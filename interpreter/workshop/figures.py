"""Figures on the page. A few bars are a table; a long row of them, or a sweep, is the chart that `--html` draws."""

from ..display.charts import Chart
from ..display.figures import Figure
from .pane import View

MOST_ROWS = 9
COLOURS = ["#3f7fc4", "#d9822b", "#2a9d75", "#b560a0", "#6bb5de", "#b39400", "#8a8f98", "#8d6bd6"]
BASE_COLOUR = "#9aa3af"  # legible on light and on dark
CHART_SIZE = 400, 200


class Figures(View):
    def __init__(self) -> None:
        super().__init__()
        self.classes("figures")

    def draw(self, figures: list[Figure], *, has_base: bool = False) -> None:
        def colours(figure: Figure) -> list[str]:
            is_pair = has_base and len(figure.series) == 2 and figure.kind != "grid"
            return [BASE_COLOUR, COLOURS[0]] if is_pair else COLOURS

        charts = [Chart.of(figure, *CHART_SIZE) for figure in figures if figure.labels]
        self.show("figures", charts=charts, colours_of=colours, is_charted=_is_charted)


def _is_charted(figure: Figure) -> bool:
    return figure.kind == "lines" or (figure.kind == "bars" and len(figure.labels) > MOST_ROWS)
