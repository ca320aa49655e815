"""`--ask`: a prompt for each question. It is on standard error, so that --json stays one document."""

from collections.abc import Sequence
from typing import TypeVar

import click

from ..api.results import Question
from ..errors import InputError
from ..spelling import spaced, titled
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
    offered = question.dice or offered_text(question.options or ())
    if question.options and question.numbers:
        pairs = zip(question.numbers, question.options, strict=True)
        offered = ", ".join(f"{number or ''} {spaced(name)}".strip() for number, name in pairs)
    default = f" [{spaced(question.default)}]" if question.default else ""
    return f"? {titled(question.who or 'referee')}, {question.text} ({offered}){default}"


def offered_text(options: Sequence[str]) -> str:
    """A run of numbers is told as a range."""
    first = int(options[0]) if options and options[0].lstrip("-").isdecimal() else None
    if (
        first is not None
        and options[2:]
        and list(options) == [str(first + step) for step in range(len(options))]
    ):
        return f"{options[0]} to {options[-1]}"
    return ", ".join(map(spaced, options))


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
