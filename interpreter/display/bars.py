"""Figures in a terminal."""

from .figures import Figure
from .lines import Line, Piece, columns, faint, strong

BAR_WIDTH = 30
EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, *, blocks: bool) -> str:
    whole, part = divmod(round(share * BAR_WIDTH * 8), 8)
    return "█" * whole + EIGHTHS[part].strip() if blocks else "#" * (whole + (part >= 4))


def figure_lines(figure: Figure, *, blocks: bool) -> list[Line]:
    heading, *body = figure.table()
    rows: list[list[Piece]] = [[faint(name) for name in heading]]
    rows += ([*row] for row in body)
    heights = list(figure.series.values())[-1] if figure.series else []
    most_series = {"bars": 2, "list": 2, "lines": 1}.get(figure.kind, 0)
    if len(figure.series) <= most_series and heights and min(heights) >= 0 and not figure.is_change:
        tallest = max(heights) or 1
        for row, height in zip(rows[1:], heights, strict=True):
            row.append(bar(height / tallest, blocks=blocks))
    title: Line = [strong(figure.title), f"  ({'; '.join(figure.notes)})" if figure.notes else ""]
    right = [position for position, name in enumerate(heading) if position and name not in figure.prose]
    return [title, *columns(rows, right), ""]
