"""Which rules a folder plays by, and its characters between fights."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ..campaign.campaign import Campaign
from ..display.lines import Styled, wrapped
from ..display.status import campaign_table, sheet_table
from ..errors import Place
from ..inputs.arguments import Supplied
from ..ruleset import Ruleset, check
from ..spelling import by_start, find, offer, spaced, titled
from . import completion
from .asking import read_line
from .campaign_common import (
    health_commands,
    here,
    log_command,
    redo,
    ruling_options,
    sheet_pairs,
    tell_played,
    undo,
)
from .loading import named_ruleset
from .options import (
    Group,
    action_argument,
    inputs_argument,
    json_option,
    pairs,
    rules_option,
    table_options,
    words_and_pairs,
)
from .output import report, say, screen_width, warn_of_rules


@click.group(
    "campaign", cls=Group, commands=[log_command(whole=True), undo, redo, *health_commands(in_fight=False)]
)
def campaign_command() -> None:
    """A folder with its own rules and characters."""


@campaign_command.command()
@click.argument("directory", type=click.Path(path_type=Path), default=".", metavar="[DIR]")
@rules_option
@json_option
def init(directory: Path, rules: str | None, as_json: bool) -> None:
    """Make a folder a campaign. Inside it, no command needs -r."""
    ruleset = check(named_ruleset(rules))
    warn_of_rules(ruleset.warnings)
    file = Place(str(Campaign.create(directory, ruleset).file)).short_file
    report(
        as_json,
        lambda: {"file": file, "ruleset": ruleset.name},
        lambda: [f"Wrote {file}. This campaign plays {ruleset.name}."],
    )


@campaign_command.command()
@click.argument("rules", shell_complete=completion.rulesets)
@click.argument("party", nargs=-1, metavar="[NAME=ROSTER_ENTRY]...")
@json_option
def use(rules: str, party: Sequence[str], as_json: bool) -> None:
    """Swap the rules. Each character named gets a sheet like that roster entry, with their level and wounds.

    Characters keep their sheets for every game that they have played.
    """
    campaign, ruleset, like = here(), check(rules), pairs(party)
    if sys.stdin.isatty() and sys.stdout.isatty() and not (as_json or campaign.fight.is_under_way):
        unnamed = [name for name in campaign.in_need_of_sheets(ruleset) if not find(name, like)]
        like |= _ask_for_entries(ruleset, unnamed)
    carried = campaign.use(ruleset, like)
    found = campaign.status() | {"carried": carried}
    report(as_json, lambda: found, lambda: [*carried, *campaign_table(found)])


def _ask_for_entries(ruleset: Ruleset, names: list[str]) -> dict[str, str]:
    roster, like = list(ruleset.program.roster), {}
    if not (names and roster and ruleset.program.health):
        return {}
    say(*wrapped([f"The roster of {ruleset.name}: {', '.join(map(spaced, roster))}."], screen_width()))
    for name in names:
        while typed := read_line(f"? Whom is {titled(name)} most like (Enter to leave it for now)"):
            if entry := by_start(typed, roster):
                like[name] = entry
                break
            say(Styled(f"There is no '{typed}' in the roster. {offer(typed, roster)}", "bad"))
    return like


@campaign_command.command()
@json_option
def status(as_json: bool) -> None:
    """The rules, the characters, and who still needs a sheet."""
    found = here().status()
    report(as_json, lambda: found, lambda: campaign_table(found))


@campaign_command.command()
@click.argument("name")
@inputs_argument
@json_option
def add(name: str, inputs: Sequence[str], as_json: bool) -> None:
    """Give a character a sheet for this game: like=ROSTER_ENTRY, and any fields."""
    tell_played(here().add(name, sheet_pairs(inputs)), as_json)


@campaign_command.command("set")
@ruling_options
def set_character(name: str, fields: dict[str, str], details: dict[str, Any], as_json: bool) -> None:
    """Change a character's fields or conditions."""
    tell_played(here().set(name, fields, **details), as_json)


@campaign_command.command()
@action_argument
@inputs_argument
@table_options
def do(action: str, inputs: Sequence[str], supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """Resolve an action between fights, and keep what it does to the characters. who=all is each in turn."""
    words, given = words_and_pairs(inputs)
    tell_played(here().do(action, given, words=words, **supplied), as_json, verbose)


@campaign_command.command()
@click.argument("name")
@json_option
def show(name: str, as_json: bool) -> None:
    """One character's sheet, with where each number comes from."""
    fields = here().sheet(name)
    report(as_json, lambda: {"fields": fields}, lambda: sheet_table(fields))


@campaign_command.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Take a character out of the party."""
    tell_played(here().remove(name), as_json)


@campaign_command.command()
@click.argument("game", metavar="OLD_NAME")
@json_option
def carry(game: str, as_json: bool) -> None:
    """After a change to the rules' name, move the characters' sheets to the new one."""
    tell_played(here().carry(game), as_json)
