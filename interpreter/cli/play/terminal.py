"""Where `play` reads its answers: a terminal with a bar and completion, or else plain lines."""

import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ...display.brief import COLUMNS
from ...display.lines import Line, plain_text
from ...text import printable
from ..output import say

Completions = Callable[[str], Iterable[tuple[str, str]]]  # for a line so far: each text, and what it replaces


class PlainLines:
    """The end of input is an `EOFError`."""

    has_bar = False
    columns = COLUMNS

    def __init__(self) -> None:
        self.told: list[str] = []

    def read(
        self, question: str, context: Sequence[Line], bar: Sequence[str], completions: Completions
    ) -> str:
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
    """A question, and what led to it, are wiped once it is answered. So only the reports stay on the screen."""

    has_bar = True

    def __init__(self) -> None:
        from prompt_toolkit import PromptSession

        self.session: PromptSession[str] = PromptSession(
            erase_when_done=True, complete_while_typing=False, reserve_space_for_menu=0
        )

    @property
    def columns(self) -> int:
        return shutil.get_terminal_size().columns

    def read(
        self, question: str, context: Sequence[Line], bar: Sequence[str], completions: Completions
    ) -> str:
        from prompt_toolkit.completion import Completer, Completion
        from prompt_toolkit.shortcuts import CompleteStyle

        class Offering(Completer):
            def get_completions(self, document: Any, complete_event: Any) -> Iterator[Completion]:
                for text, typed in completions(document.text_before_cursor):
                    yield Completion(printable(text), -len(typed))

        # As pairs of a style and a text, so that nothing in a ruleset is read as markup.
        before = [("", plain_text(line).rstrip() + "\n") for line in context]
        return self.session.prompt(
            [*before, ("bold", printable(question) + ": ")],
            bottom_toolbar=[("", printable("\n".join(bar)))],
            completer=Offering(),
            complete_style=CompleteStyle.READLINE_LIKE,
        ).strip()


def keyboard() -> PlainLines | Terminal:
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return Terminal() if is_terminal else PlainLines()
