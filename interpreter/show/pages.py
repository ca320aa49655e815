"""Self-contained HTML pages. Whatever comes from a ruleset is escaped by the templates."""

import re
from dataclasses import dataclass
from math import ceil, floor, log10
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ..api.contents import KINDS, Contents
from ..api.differences import change_text
from ..spelling import spaced, titled
from ..text import printable
from .chances import Figure

WIDTH, HEIGHT = 720, 320
LEFT, RIGHT, TOP, BOTTOM = 64, 12, 12, 52
MOST_CHARACTERS_ACROSS = 80


def _render(template: str, **values: Any) -> str:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(spaced=spaced, titled=titled, change_text=change_text, prose=_prose)
    return printable(environment.get_template(template).render(**values))


def _prose(text: str) -> Markup:
    """Text, with its `code` and its *(remarks)* set apart."""
    coded = re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text)))
    return Markup(re.sub(r"\*(\([^*<]+\))\*", r'<i class="faint">\1</i>', coded))


def book_page(contents: Contents) -> str:
    sections = {
        section: [contents.article(section, name) for name in getattr(contents.program, section)]
        for section in KINDS
    }
    sections["actions"].sort(key=lambda article: article.is_internal)
    return _render("book.html.jinja", program=contents.program, contents=contents, **sections)


def chart_page(title: str, figures: list[Figure], notes: list[str]) -> str:
    return _render(
        "charts.html.jinja",
        title=title,
        charts=[Chart.of(figure) for figure in figures if figure.labels],
        notes=notes,
    )


@dataclass(frozen=True, slots=True)
class Chart:
    """Where a figure's marks go. Bars for a distribution, lines for a sweep."""

    figure: Figure
    ticks: list[float]

    width, height, left, right, bottom = WIDTH, HEIGHT, LEFT, WIDTH - RIGHT, HEIGHT - BOTTOM

    @classmethod
    def of(cls, figure: Figure) -> "Chart":
        values = [0.0, *(value for series in figure.series.values() for value in series)]
        low, high = min(values), max(values)
        extent = max(high - low, 1e-6)
        unit = 10 ** floor(log10(extent / 5))
        step = next(unit * size for size in (1, 2, 5, 10) if extent / (unit * size) <= 6)
        return cls(
            figure, [step * tick for tick in range(floor(low / step), max(ceil(high / step - 1e-9), 1) + 1)]
        )

    @property
    def slot(self) -> float:
        return (WIDTH - LEFT - RIGHT) / len(self.figure.labels)

    @property
    def bar(self) -> float:
        return min(self.slot * 0.8 / len(self.figure.series), 70)

    def x(self, position: int) -> float:
        return round(LEFT + self.slot * (position + 0.5), 1)

    def bar_x(self, position: int, series: int) -> float:
        return round(self.x(position) + self.bar * (series - len(self.figure.series) / 2), 1)

    def y(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM), 1)

    def tick_text(self, tick: float) -> str:
        return f"{tick * 100:g}%" if self.figure.is_share else f"{tick:g}"

    def x_labels(self) -> list[tuple[int, str]]:
        """As many as fit side by side."""
        labels = [label if len(label) <= 16 else label[:15] + "…" for label in self.figure.labels]
        typical = sorted(map(len, labels))[len(labels) * 3 // 4]
        stride = ceil(len(labels) * (typical + 2) / MOST_CHARACTERS_ACROSS)
        return list(enumerate(labels))[::stride]
