"""A figure: a small table of numbers, which the terminal, a page and the workshop can each draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, repeat
from math import hypot, inf
from typing import Literal, NamedTuple

from ..lab.statistics import share_margin
from ..spelling import UNSEEN, percent

MOST_BARS = 100  # so that each face of a d100 has its own
BANDS = 16


class Estimate(NamedTuple):
    """A number, and how far from the truth it may be at 95%. One that is exact has no margin."""

    value: float
    margin: float | None = None

    @classmethod
    def of_share(cls, share: float, tries: int | None) -> "Estimate":
        return cls(share, share_margin(min(share, 1), tries) if tries else None)

    @classmethod
    def within(cls, value: float, interval: Sequence[float] | None) -> "Estimate":
        return cls(value, max(value - interval[0], interval[1] - value) if interval else None)

    def text(self, *, is_share: bool = True, is_change: bool = False) -> str:
        """It has no digits that its margin would swamp: 51% ±7, or 51.2% ±0.9."""
        sign, scale, unit = "+" * is_change, 100 if is_share else 1, "%" * is_share
        if self.margin is None:
            return (
                percent(self.value)
                if is_share and not is_change
                else f"{self.value * scale:{sign}z,.2f}{unit}"
            )
        margin = self.margin * scale
        digits = next((digits for digits in range(3) if margin * 10**digits >= 0.95), 2 if not margin else 3)
        return f"{self.value * scale:{sign}z,.{digits}f}{unit} ±{margin:,.{digits}f}"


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
    # Bars stand side by side, lines follow a sweep, a list has a bar across for each label, and a grid is a heat map.
    kind: Literal["bars", "lines", "list", "grid", "table"] = "bars"
    is_share: bool = True
    is_change: bool = False
    margins: dict[str, list[float]] = field(default_factory=dict)  # of the series that are sampled
    prose: tuple[str, ...] = ()  # the extra columns that hold words

    def add(self, series: str, estimates: Iterable[Estimate]) -> "Figure":
        estimates = list(estimates)
        self.series[series] = [one.value for one in estimates]
        if any(one.margin is not None for one in estimates):
            self.margins[series] = [one.margin or 0 for one in estimates]
        return self

    @property
    def is_of_wins(self) -> bool:
        """Such a chart has a line at half."""
        return self.title.startswith("Wins") and self.is_share and not self.is_change

    def estimates(self, series: str) -> list[Estimate]:
        return list(map(Estimate, self.series[series], self.margins.get(series) or repeat(None)))

    def cell(self, series: str, position: int) -> str:
        margin = self.margins[series][position] if series in self.margins else None
        return Estimate(self.series[series][position], margin).text(
            is_share=self.is_share, is_change=self.is_change
        )

    def has_moved(self, series: str, position: int) -> bool:
        """From the first series, by more than its margin."""
        first = next(iter(self.series))
        change = abs(self.series[series][position] - self.series[first][position])
        margin = self.margins[series][position] if series in self.margins else 0
        return change > margin and self.cell(series, position) != self.cell(first, position)

    @property
    def intervals(self) -> dict[str, list[list[float]]]:
        """For drawing, where the bars are few enough."""
        low, high = (0, 1) if self.is_share and not self.is_change else (-inf, inf)
        return {
            series: [
                [max(value - margin, low), min(value + margin, high)]
                for value, margin in zip(self.series[series], margins, strict=True)
            ]
            for series, margins in self.margins.items()
            if self.kind == "list" or (self.kind == "bars" and len(self.labels) <= BANDS)
        }

    def table(self) -> list[list[str]]:
        body = {name: [self.cell(name, at) for at in range(len(self.labels))] for name in self.series}
        if self.kind == "grid":
            body = {f"{self.y_title}={name}": cells for name, cells in body.items()}
        body |= self.extra
        return [[self.x_title, *body], *map(list, zip(self.labels, *body.values(), strict=True))]

    def with_difference(self) -> "Figure":
        if len(self.series) == 2:
            changes = [
                Estimate(
                    after.value - before.value,
                    hypot(before.margin or 0, after.margin or 0) if self.margins else None,
                )
                for before, after in zip(*map(self.estimates, self.series), strict=True)
            ]
            self.extra["difference"] = [
                one.text(is_share=self.is_share, is_change=True) if abs(one.value) > 1e-12 else ""
                for one in changes
            ]
        return self

    def sampled(self, tries: Iterable[int | None]) -> None:
        """Gives each series of shares its margins, from the number of tries behind it."""
        for (name, shares), count in zip(list(self.series.items()), tries, strict=True):
            self.add(name, (Estimate.of_share(share, count) for share in shares))

    def condense(self) -> None:
        """Joins the faint tails of a long distribution, and then its neighbours, until it fits on a page."""
        count = len(self.labels)
        if count <= 30:
            return
        tallest = [max(shares) for shares in zip(*self.series.values(), strict=True)]
        faint = min(UNSEEN, max(tallest) / 100)
        seen = [at for at, share in enumerate(tallest) if share >= faint]
        span = seen[-1] - seen[0] + 1
        stride = 1 if span <= MOST_BARS else -(-span // BANDS)
        edges = sorted({0, *range(seen[0], seen[-1] + 1, stride), seen[-1] + 1, count})
        groups = [slice(*pair) for pair in pairwise(edges)]
        self.series = {name: [sum(shares[group]) for group in groups] for name, shares in self.series.items()}
        ends = [(self.labels[group.start], self.labels[group.stop - 1]) for group in groups]
        self.labels = [first if first == last else f"{first} to {last}" for first, last in ends]
