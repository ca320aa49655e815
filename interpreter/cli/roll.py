"""`roll`: dice, with no ruleset."""

import re
from collections.abc import Sequence
from functools import partial

import click

from ..display.lines import Line, faint, strong
from ..inputs.arguments import Supplied, new_seed
from ..language.printing import for_people
from ..play.resolver import asked
from .asking import answered
from .options import Command, table_options
from .output import report, say, warn


class RollCommand(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With a space before it, -1d8+4 is no option."""
        return super().parse_args(ctx, [f" {arg}" if re.match(r"-[0-9d({.]", arg) else arg for arg in args])


@click.command("roll", cls=RollCommand)
@click.argument("expression", nargs=-1, required=True)
@table_options
def roll_command(expression: Sequence[str], supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """Roll dice, such as 4d6kh3, '1d20+5 adv' or '6#4d6k3', with no ruleset."""
    from ..dice_roller import throw_dice

    throwing = partial(throw_dice, " ".join(expression), supplied["rolls"], new_seed(supplied["seed"]))
    thrown = answered(asked(throwing, supplied["ask"]))
    each = zip(thrown.each, thrown.total, strict=True) if thrown.each else [(thrown.rolls, thrown.total)]
    lines: list[Line] = [
        [f"{thrown.dice} [{', '.join(map(str, faces))}] = ", strong(for_people(total))]
        for faces, total in each
    ]
    report(as_json, thrown.as_dict, lambda: lines)
    if not as_json and len(thrown.rolls) > len(list(supplied["rolls"] or ())):
        say(faint(f"Seed {thrown.seed}"))
    warn(thrown.warnings)
