"""The options that commands share, and what they turn into."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from ..errors import InputError
from ..inputs.arguments import Supplied
from . import completion
from .output import warn


class Command(click.Command):
    """click would keep the last value of an option that is given twice, and drop the first without a word."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = Counter(self.make_parser(ctx).parse_args(list(args))[2])
        for option, times in given.items():
            if (
                times > 1
                and isinstance(option, click.Option)
                and not (option.multiple or option.is_flag or ctx.resilient_parsing)
            ):
                warn([f"{max(option.opts, key=len)} is given twice, and only the last counts."])
        return super().parse_args(ctx, args)


class Group(click.Group):
    command_class = Command


def command(name: str, **settings: Any) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, **settings)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document, errors too.")
verbose_option = click.option("-v", "--verbose", is_flag=True, help="Show the book-keeping steps too.")
force_option = click.option("--force", is_flag=True, help="Write over a file of your own.")
brief_option = click.option("--brief", is_flag=True, help="A line for each action.")
seed_option = click.option("--seed", type=int, metavar="N", help="The same dice on every machine.")
choose_option = click.option(
    "--choose", multiple=True, metavar="NAME=A,B", help="Answers for the choices of that name, in order."
)
prefer_option = click.option(
    "--prefer",
    multiple=True,
    metavar="WHO.NAME=A,B",
    help="A tactic for all of someone's choices of that name.",
)
rolls_option = click.option(
    "--rolls", multiple=True, metavar="6,3,4", help="The faces thrown, in order; =28 is a whole roll."
)
plus_option = click.option(
    "--plus", multiple=True, metavar="MODIFIER", help="A row of a table of modifiers, or a ruling such as -2."
)
rules_option = click.option(
    "-r",
    "--ruleset",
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


def words_and_pairs(written: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Bare words fill an action's inputs in order."""
    return [word for word in written if "=" not in word], pairs([word for word in written if "=" in word])


def choices_from(written: Sequence[str]) -> dict[str, list[str]]:
    choices: dict[str, list[str]] = {}
    for pair in written:
        for name, answers in pairs([pair]).items():
            choices.setdefault(name, []).extend(answer.strip() for answer in answers.split(","))
    return choices


def table_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """What the people at the table supply."""

    @rolls_option
    @choose_option
    @prefer_option
    @plus_option
    @click.option("--ask", is_flag=True, help="Prompt for each roll and choice.")
    @seed_option
    @verbose_option
    @json_option
    @wraps(command)
    def with_supplied(
        rolls: Sequence[str],
        choose: Sequence[str],
        prefer: Sequence[str],
        plus: Sequence[str],
        ask: bool,
        seed: int | None,
        **rest: Any,
    ) -> Any:
        faces = [face for group in rolls for face in group.replace(",", " ").split()]
        supplied = Supplied(
            rolls=faces, choices=choices_from(choose), prefer=pairs(prefer), plus=plus, ask=ask, seed=seed
        )
        return command(supplied=supplied, **rest)

    return with_supplied
