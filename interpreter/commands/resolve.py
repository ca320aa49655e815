"""Resolving one action, and rolling dice."""

import re
from collections.abc import Sequence
from functools import partial

import click

from ..api.arguments import Supplied, new_seed
from ..api.results import Resolution
from ..api.stage import asked
from ..show.lines import Line, faint, shown, strong
from ..show.story import story
from .asking import answered
from .loading import ruleset_for
from .options import Command, action_argument, command, inputs_argument, pairs, rules_option, table_options
from .output import report, say, warn


def tell(result: Resolution, as_json: bool, verbose: bool) -> None:
    report(as_json, result.as_dict, lambda: story(result, verbose=verbose))
    warn(result.warnings)


@command("resolve")
@rules_option
@action_argument
@inputs_argument
@table_options
@click.option(
    "--as-example", is_flag=True, help="Print what happened as an example to paste into the ruleset."
)
def resolve_command(
    rules: str | None,
    action: str,
    inputs: Sequence[str],
    supplied: Supplied,
    as_json: bool,
    verbose: bool,
    as_example: bool,
) -> None:
    """Resolve one action and explain it. Nothing is stored.

    An input is name=value. A combatant is a roster entry, a campaign's character or a file with one
    sheet, and name.field=value changes one of its fields.
    """
    ruleset, given = ruleset_for(rules), pairs(inputs)
    result = answered(ruleset.resolve(action, given, **supplied))
    if as_example:
        from ..api.examples import example_text

        text = example_text(ruleset, result, given)
        report(as_json, lambda: result.as_dict() | {"example": text}, lambda: [text])
    else:
        tell(result, as_json, verbose)


class RollCommand(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With a space before it, -1d8+4 is no option."""
        return super().parse_args(ctx, [f" {arg}" if re.match(r"-[0-9d({.]", arg) else arg for arg in args])


@click.command("roll", cls=RollCommand)
@click.argument("expression", nargs=-1, required=True)
@table_options
def roll_command(expression: Sequence[str], supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """Roll dice, such as 4d6kh3, '1d20+5 adv' or '6#4d6k3', with no ruleset."""
    from ..api.dice import throw_dice

    throwing = partial(throw_dice, " ".join(expression), supplied["rolls"], new_seed(supplied["seed"]))
    thrown = answered(asked(throwing, supplied["ask"]))
    each = zip(thrown.each, thrown.total, strict=True) if thrown.each else [(thrown.rolls, thrown.total)]
    lines: list[Line] = [
        [f"{thrown.dice} [{', '.join(map(str, faces))}] = ", strong(shown(total))] for faces, total in each
    ]
    report(as_json, thrown.as_dict, lambda: lines)
    if not as_json and len(thrown.rolls) > len(list(supplied["rolls"] or ())):
        say(faint(f"Seed {thrown.seed}"))
    warn(thrown.warnings)
