"""The only place that prints."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from typing import Any

import click

from ..display.lines import Line, Styled
from ..errors import Problem, describe
from ..text import printable

STYLES: dict[str, dict[str, Any]] = {
    "strong": {"bold": True},
    "faint": {"dim": True},
    "good": {"fg": "green", "bold": True},
    "bad": {"fg": "red", "bold": True},
}


def say(*lines: Line, err: bool = False, ends_line: bool = True) -> None:
    """click leaves the colour out where the output is not a terminal."""
    texts = []
    for line in lines:
        pieces = list(line) if isinstance(line, list) else [line]
        while pieces and not (pieces[-1].text if isinstance(pieces[-1], Styled) else pieces[-1]).strip():
            pieces.pop()
        texts.append("".join(map(_rendered, pieces)))
    if texts:
        click.echo("\n".join(texts), err=err, nl=ends_line)


def _rendered(piece: str | Styled) -> str:
    if not isinstance(piece, Styled):
        return printable(piece)
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not piece.text
    return printable(piece.text) if is_plain else click.style(printable(piece.text), **STYLES[piece.style])


def emit_file(text: str) -> None:
    """What is meant for a file is UTF-8, whatever the terminal speaks."""
    click.echo(text.encode(), nl=False)


def emit_json(document: Any) -> None:
    click.echo(json.dumps(document, indent=2))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say([Styled("warning: ", "bad"), warning], err=True)


_warned: set[Problem] = set()


def warn_of_rules(warnings: Iterable[Problem]) -> None:
    """Each is told once, however often its file is loaded."""
    if fresh := [warning for warning in warnings if warning not in _warned]:
        _warned.update(fresh)
        say(describe(fresh, "warning: "), err=True)


def forget_warnings() -> None:
    _warned.clear()


def report(as_json: bool, document: Callable[[], Any], lines: Callable[[], Iterable[Line]]) -> None:
    if as_json:
        emit_json(document())
    else:
        say(*lines())


def speaks_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def screen_width() -> int:
    """Output that goes to a file or a pipe has room to spare."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 160
