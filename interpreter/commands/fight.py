"""A fight that is remembered from one command to the next."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from ..api.arguments import Supplied
from ..api.campaign import Campaign
from ..api.files import Encounter
from ..api.results import Resolution
from ..errors import InputError
from ..paths import campaign_file
from ..show.lines import Line
from ..show.standing import fight_table
from .asking import answered
from .history import here, log_command, next_up, redo, ruling_options, sheet_pairs, tell_played, undo
from .loading import encounter_ruleset, loaded
from .options import Group, action_argument, inputs_argument, json_option, pairs, rules_option, table_options
from .output import report, say


@click.group("fight", cls=Group, commands=[log_command(whole=False), undo, redo])
def fight_command() -> None:
    """Run a fight, a command at a time."""


@fight_command.command()
@click.argument("encounter", type=click.Path(path_type=Path))
@inputs_argument
@rules_option
@table_options
def start(
    encounter: Path,
    inputs: Sequence[str],
    rules: str | None,
    supplied: Supplied,
    as_json: bool,
    verbose: bool,
) -> None:
    """Start an encounter, and go as far as the first turn."""
    planned = Encounter.read(encounter)
    ruleset, file = loaded(encounter_ruleset(rules, planned)), campaign_file(Path.cwd())
    with nullcontext(here()) if file else Campaign.on_trial(Path.cwd(), ruleset) as campaign:
        result = answered(campaign.start(planned, pairs(inputs), rules=ruleset, **supplied))
    if not file:
        say("There was no campaign here, so this folder is one now: see campaign.yaml.", err=as_json)
    tell_played(result, as_json, verbose, _standing)


def _standing(result: Resolution) -> list[Line]:
    return ["", *fight_table(result.status.as_dict())] if result.status else []


@fight_command.command()
@json_option
def status(as_json: bool) -> None:
    """The order, whose turn it is, and how everyone stands."""
    found = here().fight.status().as_dict()
    report(as_json, lambda: found, lambda: fight_table(found))


@fight_command.command()
@action_argument
@inputs_argument
@table_options
def do(action: str, inputs: Sequence[str], supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """Resolve any action on the fight's combatants. The turn stays."""
    tell_played(here().fight.do(action, pairs(inputs), **supplied), as_json, verbose)


@fight_command.command("next")
@table_options
def next_turn(supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """End this turn and begin the next. Initiative is rolled when it is due."""
    played = here().fight.next(**supplied)
    tell_played(played, as_json, verbose, next_up)


@fight_command.command()
@click.option("--round", "whole_round", is_flag=True, help="Play the rest of the round.")
@click.option("--to-end", is_flag=True, help="Play the rest of the fight.")
@table_options
def auto(whole_round: bool, to_end: bool, supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """Play this turn by the ruleset's own tactics, and begin the next."""
    if whole_round and to_end:
        raise InputError("Give --round or --to-end, not both.")
    played = here().fight.auto("end" if to_end else "round" if whole_round else "turn", **supplied)
    tell_played(played, as_json, verbose, next_up)


@fight_command.command("set")
@ruling_options
def set_combatant(name: str, fields: dict[str, str], details: dict[str, Any], as_json: bool) -> None:
    """Change a combatant's fields or conditions, or the scene's fields."""
    tell_played(here().fight.set(name, fields, **details), as_json)


@fight_command.command()
@click.argument("side")
@inputs_argument
@table_options
def join(side: str, inputs: Sequence[str], supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """Bring in newcomers: like=ROSTER_ENTRY, with count, name or fields. They act from the next round."""
    tell_played(here().fight.join(side, sheet_pairs(inputs), **supplied), as_json, verbose)


@fight_command.command()
@table_options
def end(supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """Close the fight, and write the characters back to the campaign."""
    tell_played(here().fight.end(**supplied), as_json, verbose)
