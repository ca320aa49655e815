"""`--ask`: a prompt for each question. It is on standard error, so that --json stays one document."""

from typing import TypeVar

import click

from ..display.lines import Line, strong, wrapped
from ..display.story import story_lines
from ..errors import InputError
from ..play.results import Question
from ..spelling import counted, spaced, titled
from ..text import printable
from .output import say, screen_width
from .replies import offered, option_meant

LINES_OF_CONTEXT = 4

Result = TypeVar("Result")


def answered(reply: Result | Question[Result]) -> Result:
    seen = 0
    while isinstance(reply, Question):
        say(
            *story_lines([entry for entry in reply.trace[seen:] if not entry.minor])[-LINES_OF_CONTEXT:],
            err=True,
        )
        seen, text = len(reply.trace), read_line(wording(reply))
        if text == "?":
            say(*help_lines(reply, screen_width()), err=True)
            continue
        try:
            reply = reply.answer(option_meant(reply, text) or text)
        except InputError as error:
            if not text:
                raise
            say(str(error), err=True)
    return reply


def wording(question: Question[Result]) -> str:
    default = f" [{spaced(question.default)}]" if question.default else ""
    what = f" ({text})" if (text := question.dice or offered(question)) else ""
    return f"? {titled(question.who or 'referee')}, {question.text}{what}{default}"


def help_lines(question: Question[Result], room: int) -> list[Line]:
    """What `?` shows."""
    if question.dice:
        how = f"Type the {counted(question.faces, 'face')} that you threw, or a total as =7. Enter rolls for you."
        how += " After it, add a ruling such as +2 or -1, or + and the start of a modifier." * bool(
            question.modifiers
        )
    else:
        how = "Type the start of an option, or its number. Enter takes the one in [brackets]."
    lines: list[Line] = list(wrapped([how], room))
    for name in question.options or question.modifiers:
        about = question.help.get(name, "")
        lines += wrapped([strong(spaced(name) + ": " * bool(about)), about], room, "  ", "      ")
    return lines


def read_line(prompt: str) -> str:
    try:
        return str(
            click.prompt(printable(prompt), default="", show_default=False, err=True, prompt_suffix=": ")
        ).strip()
    except click.Abort as abort:
        if isinstance(abort.__context__, EOFError):
            return ""
        raise
