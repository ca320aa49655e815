"""`other` on the turn's menu: asking which action, and then for what it needs."""

from collections.abc import Callable
from typing import Any

from ...errors import InputError
from ...language.program import Field
from ...play.fight import Fight
from ...play.results import Question
from ...spelling import spaced
from ..replies import take_answer

BACK = "back"
Read = Callable[[Question[Any]], list[str]]


def ask_for_action(
    fight: Fight, who: str, words: list[str], read: Read, complain: Callable[[str], None]
) -> tuple[str, dict[str, str], list[str]]:
    """The action, its inputs and the words that are left. There is no action if the player goes back."""

    def answer(question: Question[Any]) -> str:
        nonlocal words
        while words := words or read(question):
            if not question.options:
                return words.pop(0)
            try:
                text, words = take_answer(question, words)
                return text
            except InputError as error:
                complain(str(error))
                words = []
        return BACK

    live = fight.live()
    rules = live.resolver.rules
    abouts = {name: rules.program.actions[name].about for name in fight.actions(who)}
    name = answer(_question(who, "which action", [*abouts, BACK], abouts))
    if name not in abouts:
        return "", {}, []
    fields = list(rules.program.actions[name].inputs)
    inputs = {next(one.name for one in fields if one.type.kind == "combatant"): who}
    for field in fields:
        inputs |= dict(word.split("=", 1) for word in words if "=" in word[1:])
        words = [word for word in words if "=" not in word[1:]]
        if field.required and field.name not in inputs:
            is_someone = field.type.kind == "combatant"
            options = (
                [one.name for one in live.world.everyone]
                if is_someone
                else _options(field, rules.usual_values(field))
            )
            inputs[field.name] = answer(_question(who, spaced(field.name), options, {}))
            if inputs[field.name] == BACK and BACK not in options:
                return "", {}, []
    return name, inputs, words


def _options(field: Field, usual: Any) -> list[str]:
    return [] if field.type.kind == "list" else list(usual)


def _question(who: str, text: str, options: list[str], abouts: dict[str, str]) -> Question[Any]:
    return Question(who=who, kind="choice", name=text, text=text, options=options, default=BACK, help=abouts)
