"""Where a figure's marks go on a page."""

from dataclasses import dataclass
from math import ceil, floor, log10

from .figures import Figure

LEFT, RIGHT, TOP, BOTTOM = 64, 12, 12, 52
LIST_LEFT, LIST_RIGHT, LIST_BAR = 230, 24, 16
CHARACTER_WIDTH = 9


@dataclass(frozen=True, slots=True)
class Chart:
    figure: Figure
    ticks: list[float]

    width: int
    height: int
    left, list_left, list_bar = LEFT, LIST_LEFT, LIST_BAR

    @property
    def right(self) -> int:
        return self.width - RIGHT

    @property
    def bottom(self) -> int:
        return self.height - BOTTOM

    @classmethod
    def of(cls, figure: Figure, width: int = 720, height: int = 320) -> "Chart":
        values = [0.0, *(value for series in figure.series.values() for value in series)]
        values += [end for spans in figure.intervals.values() for span in spans for end in span]
        values += [0.5] * figure.is_of_wins
        low, high = min(values), max(values)
        extent = max(high - low, 1e-6)
        unit = 10 ** floor(log10(extent / 5))
        step = next(unit * size for size in (1, 2, 5, 10) if extent / (unit * size) <= 6)
        first = floor(low / step)
        return cls(
            figure,
            [step * tick for tick in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)],
            width,
            height,
        )

    def tick_text(self, tick: float) -> str:
        return f"{tick * 100:zg}%" if self.figure.is_share else f"{tick:zg}"

    def _share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    # Bars and lines

    @property
    def slot(self) -> float:
        return (self.width - LEFT - RIGHT) / len(self.figure.labels)

    @property
    def bar(self) -> float:
        return min(self.slot * 0.8 / len(self.figure.series), 70)

    def x(self, position: int) -> float:
        return round(LEFT + self.slot * (position + 0.5), 1)

    def bar_x(self, position: int, series: int) -> float:
        return round(self.x(position) + self.bar * (series - len(self.figure.series) / 2), 1)

    def y(self, value: float) -> float:
        return round(self.height - BOTTOM - self._share(value) * (self.height - TOP - BOTTOM), 1)

    def x_labels(self) -> list[tuple[int, str]]:
        """As many as fit side by side."""
        labels = [shortened(label, 16) for label in self.figure.labels]
        typical = sorted(map(len, labels))[len(labels) * 3 // 4]
        stride = ceil(len(labels) * (typical + 2) * CHARACTER_WIDTH / self.width)
        return list(enumerate(labels))[::stride]

    # A list

    def along(self, value: float) -> float:
        return round(LIST_LEFT + self._share(value) * (self.width - LIST_LEFT - LIST_RIGHT), 1)

    def down(self, position: int, series: float = 0) -> float:
        return TOP + position * (len(self.figure.series) * LIST_BAR + 6) + series * LIST_BAR

    # A grid

    def heat(self, value: float) -> int:
        """From 0 to 100. Shares are on one scale in every grid, and means on their own."""
        values = [one for series in self.figure.series.values() for one in series]
        low, high = (0.0, 1.0) if self.figure.is_share else (min(values), max(values))
        return round(100 * (value - low) / (high - low)) if high > low else 50


def shortened(label: str, most: int) -> str:
    return label if len(label) <= most else label[: most - 1] + "…"
