"""What the shell offers on Tab. A ruleset that doesn't load offers nothing."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeAlias

import click

from ..errors import RulesError
from ..paths import SUFFIXES, built_in
from ..ruleset import Ruleset, load
from ..text import printable
from .loading import named_ruleset, with_characters

Completer: TypeAlias = Callable[[click.Context, click.Parameter, str], list[str]]


def _completer(candidates: Callable[[click.Context, str], Iterable[str]]) -> Completer:
    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        try:
            found = list(candidates(context, typed))
        except (RulesError, OSError, ValueError):
            return []
        return [
            text for text in found if text.startswith(typed) and text == printable(text) and "\n" not in text
        ]

    return complete


def _ruleset(context: click.Context) -> Ruleset:
    return with_characters(load(named_ruleset(context.params.get("rules"))))


@_completer
def rulesets(context: click.Context, typed: str) -> Iterable[str]:
    folder = typed[: typed.rfind("/") + 1]
    nearby = (path for path in sorted(Path(folder).iterdir()) if path.suffix in SUFFIXES or path.is_dir())
    return [*built_in(), *(folder + path.name for path in nearby if not path.name.startswith("."))]


@_completer
def actions(context: click.Context, typed: str) -> Iterable[str]:
    return [name for name, action in _ruleset(context).program.actions.items() if not action.internal]


@_completer
def tables(context: click.Context, typed: str) -> Iterable[str]:
    return _ruleset(context).program.tables


@_completer
def inputs(context: click.Context, typed: str) -> Iterable[str]:
    ruleset = _ruleset(context)
    action = ruleset.program.actions.get(context.params.get("action") or "")
    for field in action.inputs if action else ():
        if typed.startswith(f"{field.name}."):
            yield from (f"{field.name}.{own.name}=" for own in ruleset.program.sheet if not own.is_formula)
        elif typed.startswith(f"{field.name}="):
            yield from (f"{field.name}={value}" for value in ruleset.usual_values(field))
        else:
            yield f"{field.name}="
