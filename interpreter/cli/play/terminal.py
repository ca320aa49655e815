"""Where `play` reads its answers: a terminal with the tracker and completion, or else plain lines."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from ...display.brief import COLUMNS
from ...display.lines import Line, Styled, plain_text, strong, words, wrapped
from ...text import printable
from ..output import say

Completions = Callable[[str], Iterable[tuple[str, str]]]  # for a line so far: each text, and what it replaces
Tracker = Callable[[int, int], list[Line]]  # from the columns, and the most lines that it may take
LINES_OF_STORY = 5  # that stay in sight above the tracker
ROOM_TO_TYPE = 12
STYLES = {"strong": "bold", "faint": "ansibrightblack", "good": "ansigreen", "bad": "ansired"}


class PlainLines:
    """The end of input is an `EOFError`."""

    columns = COLUMNS

    def __init__(self) -> None:
        self.told: list[str] = []

    def read(self, question: str, context: Sequence[Line], tracker: Tracker, completions: Completions) -> str:
        texts = [" ".join(plain_text(line).split()) for line in context]
        say(*(line for line, text in zip(context, texts, strict=True) if text not in self.told))
        self.told = texts
        say(f"{question}: ", ends_line=False)
        line = sys.stdin.readline() if sys.stdin else ""
        say("" if line and sys.stdin.isatty() else line.strip())
        if not line:
            raise EOFError
        return line.strip().removeprefix("\ufeff")


class Terminal:
    """The tracker and the question are wiped once it is answered, so only the story scrolls."""

    def __init__(self) -> None:
        from prompt_toolkit import PromptSession

        self.session: PromptSession[str] = PromptSession(
            erase_when_done=True, complete_while_typing=False, reserve_space_for_menu=0
        )

    @property
    def columns(self) -> int:
        return shutil.get_terminal_size().columns

    def read(self, question: str, context: Sequence[Line], tracker: Tracker, completions: Completions) -> str:
        from prompt_toolkit.completion import Completer, Completion
        from prompt_toolkit.shortcuts import CompleteStyle

        class Offering(Completer):
            def get_completions(self, document: Any, complete_event: Any) -> Iterator[Completion]:
                for text, typed in completions(document.text_before_cursor):
                    yield Completion(printable(text), -len(typed))

        @cache
        def screen(rows: int, columns: int) -> list[Any]:
            columns -= 1  # prompt_toolkit keeps the last one for the cursor
            asked = list(wrapped([strong(f"{question}: ")], columns - ROOM_TO_TYPE))
            working = [part for line in context for part in _fitted(line, columns)]
            above = tracker(columns, max(rows - LINES_OF_STORY - len(asked) - 1, 4))
            spare = max(rows - LINES_OF_STORY - len(asked) - len(above) - 1, 1)
            return _fragments(["", *above, *working[-spare:], *asked])

        return self.session.prompt(
            lambda: screen(
                *self.session.output.get_size()
            ),  # it is drawn again when the window's size changes
            completer=Offering(),
            complete_style=CompleteStyle.READLINE_LIKE,
        ).strip()


def _fitted(line: Line, columns: int) -> list[Line]:
    text = plain_text(line).rstrip()
    return [text] if len(text) <= columns else list(wrapped([" ".join(text.split())], columns, "  ", "    "))


def _fragments(lines: list[Line]) -> list[tuple[str, str]]:
    """As pairs of a style and a text, so that nothing in a ruleset is read as markup."""
    styles = {} if os.environ.get("NO_COLOR") else STYLES
    fragments = []
    for line in lines:
        for piece in line if isinstance(line, list) else [line]:
            style = styles.get(piece.style, "") if isinstance(piece, Styled) else ""
            fragments.append((style, printable(words(piece)).replace("\n", " ")))
        fragments.append(("", "\n"))
    return fragments[:-1]


def keyboard() -> PlainLines | Terminal:
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return Terminal() if is_terminal else PlainLines()
