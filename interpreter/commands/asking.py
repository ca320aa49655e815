"""`--ask`: a prompt for each question. It is on standard error, so that --json stays one document."""

from collections.abc import Sequence
from typing import TypeVar

import click

from ..api.results import Question
from ..errors import InputError
from ..spelling import titled
from ..text import printable
from .output import say

Result = TypeVar("Result")


def answered(reply: Result | Question[Result]) -> Result:
    while isinstance(reply, Question):
        text = _read(wording(reply))
        try:
            reply = reply.answer(text)
        except InputError as error:
            if not text:
                raise
            say(str(error), err=True)
    return reply


def wording(question: Question[Result]) -> str:
    offered = question.dice or ", ".join(question.options or ())
    default = f" [{question.default}]" if question.default else ""
    return f"? {titled(question.who or 'referee')}, {question.text} ({offered}){default}"


def _read(prompt: str) -> str:
    try:
        return str(
            click.prompt(printable(prompt), default="", show_default=False, err=True, prompt_suffix=": ")
        ).strip()
    except click.Abort as abort:
        if isinstance(abort.__context__, EOFError):
            return ""
        raise


class Prompts:
    """For dice that belong to no ruleset."""

    def roll(self, name: str, dice: str) -> Sequence[str]:
        return _read(f"Roll {dice} (Enter rolls for you)").replace(",", " ").split()

    def choose(self, question: str, options: Sequence[str], default: str) -> str:
        return ""

    def correct(self, message: str) -> None:
        say(message, err=True)
