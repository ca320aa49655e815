"""The options that commands share, and what they turn into."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..api.ruleset import Ruleset, load
from ..errors import InputError
from ..paths import campaign_file, locate
from ..read.nodes import Node
from ..text import printable
from . import completion
from .output import say

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document, errors too.")
verbose_option = click.option("-v", "--verbose", is_flag=True, help="Show the book-keeping steps too.")
seed_option = click.option("--seed", type=int, metavar="N", help="The same dice on every machine.")
choose_option = click.option(
    "--choose", multiple=True, metavar="NAME=A,B", help="Answers for the choices of that name, in order."
)
rules_option = click.option(
    "-r",
    "--ruleset",
    "--rules",
    "rules",
    metavar="RULES",
    shell_complete=completion.rulesets,
    help="A built-in name or a path. By default RULEWRIGHT_RULESET, or else the campaign's.",
)
action_argument = click.argument("action", shell_complete=completion.actions)
inputs_argument = click.argument(
    "inputs", nargs=-1, metavar="[NAME=VALUE]...", shell_complete=completion.inputs
)


def pairs(written: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in written:
        name, equals, value = pair.partition("=")
        if not (name and equals):
            raise InputError(
                f"'{pair}' should be name=value, with no spaces around the '='. Quote a value that has spaces."
            )
        if name in found:
            raise InputError(f"'{name}' is given twice. Keep one.")
        found[name] = value
    return found


def choices_from(written: Sequence[str]) -> dict[str, list[str]]:
    choices: dict[str, list[str]] = {}
    for pair in written:
        for name, answers in pairs([pair]).items():
            choices.setdefault(name, []).extend(answer.strip() for answer in answers.split(","))
    return choices


def named_ruleset(rules: str | None) -> str:
    """-r, then the environment, then the campaign."""
    if rules := rules or os.environ.get("RULEWRIGHT_RULESET"):
        return rules
    if not campaign_file(Path.cwd()):
        raise InputError(
            "Say which rules to use: add -r RULES, or work in a campaign. 'rulewright list' shows some."
        )
    from ..tools.campaigns.folder import Folder

    return str(Folder.here().ruleset_path)


def ruleset_for(rules: str | None) -> Ruleset:
    """With the campaign's characters, where there is a campaign."""
    ruleset = load(named_ruleset(rules))
    if campaign_file(Path.cwd()):
        from .history import here

        ruleset.characters = here().characters(ruleset.program)
    return ruleset


def encounter_ruleset(rules: str | None, named_by_encounter: Node) -> str | None:
    """-r wins over the encounter's own, and that over the rest."""
    if rules or not named_by_encounter.place or named_by_encounter.is_null:
        return rules
    return str(
        locate(named_by_encounter.text, Path(named_by_encounter.place.file).parent, named_by_encounter.place)
    )


class Prompts:
    """Asks on standard error, so that --json stays one document."""

    def _ask(self, question: str) -> str:
        try:
            return str(
                click.prompt(
                    printable(question), default="", show_default=False, err=True, prompt_suffix=": "
                )
            ).strip()
        except click.Abort as abort:
            if isinstance(abort.__context__, EOFError):
                return ""
            raise

    def roll(self, name: str, dice: str) -> Sequence[str]:
        return self._ask(f"Roll {dice} for {name} (Enter rolls for you)").replace(",", " ").split()

    def choose(self, question: str, options: Sequence[str], default: str) -> str:
        return self._ask(f"{question} ({', '.join(options)}) [{default}]")

    def correct(self, message: str) -> None:
        say(message, err=True)


@dataclass(frozen=True)
class Table:
    """What the people at the table supply."""

    rolls: list[str]
    choices: dict[str, list[str]]
    seed: int | None
    asker: Prompts | None

    def as_arguments(self) -> dict[str, Any]:
        return vars(self)


def table_options(command: Callable[..., Any]) -> Callable[..., Any]:
    @click.option(
        "--rolls", multiple=True, metavar="6,3,4", help="The faces thrown, in order; =28 is a whole roll."
    )
    @choose_option
    @click.option("--ask", is_flag=True, help="Prompt for each roll and choice.")
    @seed_option
    @verbose_option
    @json_option
    @wraps(command)
    def with_table(
        rolls: Sequence[str], choose: Sequence[str], ask: bool, seed: int | None, **rest: Any
    ) -> Any:
        faces = [face for group in rolls for face in group.replace(",", " ").split()]
        return command(table=Table(faces, choices_from(choose), seed, Prompts() if ask else None), **rest)

    return with_table
