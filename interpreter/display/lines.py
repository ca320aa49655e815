"""Lines of text with styles kept apart from the words, so that a ruleset's text can never be a style."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ..text import printable, width


class Styled(NamedTuple):
    text: str
    style: str  # strong, faint, good or bad


Piece: TypeAlias = str | Styled
Line: TypeAlias = Piece | list[Piece]

WIDEST_COLUMN = 64


def strong(text: str) -> Styled:
    return Styled(text, "strong")


def faint(text: str) -> Styled:
    return Styled(text, "faint")


def words(piece: Piece) -> str:
    return piece.text if isinstance(piece, Styled) else piece


def columns(rows: Sequence[Sequence[Piece]], right: Sequence[int] = (), indent: str = "  ") -> list[Line]:
    """A very long cell pushes its own row along, and leaves the others alone."""
    rows = [[_on_one_line(cell) for cell in row] for row in rows]
    widths: dict[int, int] = {}
    for row in rows:
        for position, cell in enumerate(row):
            if (size := width(words(cell))) <= WIDEST_COLUMN:
                widths[position] = max(widths.get(position, 0), size)
    lines: list[Line] = []
    for row in rows:
        line: list[Piece] = [indent]
        for position, cell in enumerate(row):
            padding = " " * (widths.get(position, 0) - width(words(cell)))
            line += [padding, cell, "  "] if position in right else [cell, padding + "  "]
        lines.append(line)
    return lines


def wrapped(pieces: Sequence[Piece], room: int, first: str = "", later: str = "  ") -> Iterator[list[Piece]]:
    """It breaks only between words. Each line's first piece is its indent."""
    line: list[Piece] = [first]
    used = len(first)
    for piece in pieces:
        for word in re.findall(r"\S+ *", words(piece)):
            if used > len(later) and used + width(word.rstrip()) > room:
                yield _without_last_space(line)
                line, used = [later], len(later)
            line.append(Styled(word, piece.style) if isinstance(piece, Styled) else word)
            used += width(word)
    yield line


def _without_last_space(line: list[Piece]) -> list[Piece]:
    last = line[-1]
    return [*line[:-1], last._replace(text=last.text.rstrip()) if isinstance(last, Styled) else last.rstrip()]


def _on_one_line(cell: Piece) -> Piece:
    text = words(cell).strip("\n").replace("\n", " ")
    return Styled(text, cell.style) if isinstance(cell, Styled) else text


def plain_text(line: Line) -> str:
    return printable("".join(map(words, line if isinstance(line, list) else [line])))
