"""`--ask`: a prompt for each question. It is on standard error, so that --json stays one document."""

from typing import TypeVar

import click

from ..display.story import story_lines
from ..errors import InputError
from ..play.results import Question
from ..spelling import spaced, titled
from ..text import printable
from .output import say
from .replies import offered, option_meant

LINES_OF_CONTEXT = 4
ROOM_TO_TYPE = 24

Result = TypeVar("Result")


def answered(reply: Result | Question[Result]) -> Result:
    seen = 0
    while isinstance(reply, Question):
        say(
            *story_lines([entry for entry in reply.trace[seen:] if not entry.minor])[-LINES_OF_CONTEXT:],
            err=True,
        )
        seen, text = len(reply.trace), _read(wording(reply))
        try:
            reply = reply.answer(option_meant(reply, text) or text)
        except InputError as error:
            if not text:
                raise
            say(str(error), err=True)
    return reply


def wording(question: Question[Result], columns: int | None = None) -> str:
    """With `columns`, a long list of options is cut short."""
    start = f"? {titled(question.who or 'referee')}, {question.text}"
    default = f" [{spaced(question.default)}]" if question.default else ""
    room = 2 * (columns or 0) - len(start + default) - ROOM_TO_TYPE
    return f"{start} ({question.dice or offered(question, whole=not columns, room=room)}){default}"


def _read(prompt: str) -> str:
    try:
        return str(
            click.prompt(printable(prompt), default="", show_default=False, err=True, prompt_suffix=": ")
        ).strip()
    except click.Abort as abort:
        if isinstance(abort.__context__, EOFError):
            return ""
        raise
