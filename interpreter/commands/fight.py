"""A fight that is remembered from one command to the next."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import click

from ..api.ruleset import load
from ..errors import InputError
from ..paths import campaign_file
from ..run.encounter import Encounter
from ..show.standing import fight_table
from ..tools.campaigns.campaign import Campaign, trial_campaign
from ..tools.campaigns.folder import Folder
from ..tools.campaigns.referee import Ruling
from .history import here, log_command, next_up, redo, ruling_options, sheet_pairs, tell_played, undo
from .options import (
    Table,
    action_argument,
    encounter_ruleset,
    inputs_argument,
    json_option,
    named_ruleset,
    pairs,
    rules_option,
    table_options,
)
from .output import report, say


@click.group("fight", commands=[log_command(whole=False), undo, redo])
def fight_command() -> None:
    """Run a fight, a command at a time."""


@fight_command.command()
@click.argument("encounter", type=click.Path(path_type=Path))
@inputs_argument
@rules_option
@table_options
def start(
    encounter: Path, inputs: Sequence[str], rules: str | None, table: Table, as_json: bool, verbose: bool
) -> None:
    """Start an encounter, and go as far as the first turn."""
    planned = Encounter.read(encounter)
    ruleset = load(named_ruleset(encounter_ruleset(rules, planned.ruleset)))
    file = campaign_file(Path.cwd())
    with nullcontext(Folder(file)) if file else trial_campaign(ruleset) as folder:
        played = Campaign(folder, table.as_arguments()).start(planned, ruleset, pairs(inputs))
    if not file:
        say("There was no campaign here, so this folder is one now: see campaign.yaml.", err=as_json)
    tell_played(played, as_json, verbose, ["", *fight_table(played.status or {})])


@fight_command.command()
@json_option
def status(as_json: bool) -> None:
    """The order, whose turn it is, and how everyone stands."""
    found = here().fight_status()
    report(as_json, lambda: found, lambda: fight_table(found))


@fight_command.command()
@action_argument
@inputs_argument
@table_options
def do(action: str, inputs: Sequence[str], table: Table, as_json: bool, verbose: bool) -> None:
    """Resolve any action on the fight's combatants. The turn stays."""
    tell_played(here(table).do(action, pairs(inputs)), as_json, verbose)


@fight_command.command("next")
@table_options
def next_turn(table: Table, as_json: bool, verbose: bool) -> None:
    """End this turn and begin the next. Initiative is rolled when it is due."""
    played = here(table).next()
    tell_played(played, as_json, verbose, next_up(played))


@fight_command.command()
@click.option("--round", "whole_round", is_flag=True, help="Play the rest of the round.")
@click.option("--to-end", is_flag=True, help="Play the rest of the fight.")
@table_options
def auto(whole_round: bool, to_end: bool, table: Table, as_json: bool, verbose: bool) -> None:
    """Play this turn by the ruleset's own tactics, and begin the next."""
    if whole_round and to_end:
        raise InputError("Give --round or --to-end, not both.")
    played = here(table).auto("end" if to_end else "round" if whole_round else "turn")
    tell_played(played, as_json, verbose, next_up(played))


@fight_command.command("set")
@ruling_options
def set_combatant(name: str, ruling: Ruling, as_json: bool) -> None:
    """Change a combatant's fields or conditions."""
    tell_played(here().set_combatant(name, ruling), as_json)


@fight_command.command()
@click.argument("side")
@inputs_argument
@table_options
def join(side: str, inputs: Sequence[str], table: Table, as_json: bool, verbose: bool) -> None:
    """Bring in newcomers: like=ROSTER_ENTRY, with count, name or fields. They act from the next round."""
    tell_played(here(table).join(side, sheet_pairs(inputs)), as_json, verbose)


@fight_command.command()
@table_options
def end(table: Table, as_json: bool, verbose: bool) -> None:
    """Close the fight, and write the characters back to the campaign."""
    tell_played(here(table).end(), as_json, verbose)
