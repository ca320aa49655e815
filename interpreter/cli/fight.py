"""A fight that is remembered from one command to the next."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from ..campaign.campaign import Campaign
from ..display.lines import Line
from ..display.tracker import tracker
from ..errors import InputError
from ..inputs.arguments import Supplied
from ..inputs.files import Encounter
from ..paths import campaign_file
from ..play.fight import Fight
from ..play.results import Resolution
from ..spelling import titled
from .asking import answered
from .campaign_common import (
    health_commands,
    here,
    log_command,
    next_up,
    redo,
    ruling_options,
    sheet_pairs,
    tell_played,
    undo,
)
from .encounters import encounter_options
from .loading import encounter_ruleset, loaded
from .options import (
    Group,
    action_argument,
    inputs_argument,
    json_option,
    pairs,
    plus_option,
    rules_option,
    table_options,
    words_and_pairs,
)
from .output import report, say, screen_width, speaks_unicode, warn


@click.group(
    "fight", cls=Group, commands=[log_command(whole=False), undo, redo, *health_commands(in_fight=True)]
)
def fight_command() -> None:
    """Run a fight, a command at a time."""


@fight_command.command()
@encounter_options()
@rules_option
@table_options
def start(
    encounter: Encounter,
    inputs: Sequence[str],
    rules: str | None,
    supplied: Supplied,
    as_json: bool,
    verbose: bool,
) -> None:
    """Start an encounter, and go as far as the first turn."""
    ruleset, file = loaded(encounter_ruleset(rules, encounter)), campaign_file(Path.cwd())
    with nullcontext(here()) if file else Campaign.on_trial(Path.cwd(), ruleset) as campaign:
        result = answered(campaign.start(encounter, pairs(inputs), rules=ruleset, **supplied))
    if not file:
        say("There was no campaign here, so this folder is one now: see campaign.yaml.", err=as_json)
    tell_played(result, as_json, verbose, _standing)


def _tracker(status: dict[str, Any]) -> list[Line]:
    return tracker(status, screen_width(), blocks=speaks_unicode())


def _standing(result: Resolution) -> list[Line]:
    return ["", *_tracker(result.status.as_dict())] if result.status else []


@fight_command.command()
@json_option
def status(as_json: bool) -> None:
    """The order, whose turn it is, and how everyone stands."""
    found = here().fight.status().as_dict()
    report(as_json, lambda: found, lambda: _tracker(found))


@fight_command.command()
@action_argument
@inputs_argument
@click.option("--end-turn", is_flag=True, help="It counts as the turn, and the next one begins.")
@table_options
def do(
    action: str, inputs: Sequence[str], end_turn: bool, supplied: Supplied, as_json: bool, verbose: bool
) -> None:
    """Resolve any action on the fight's combatants. The turn stays.

    Bare words fill the inputs in order, and the one whose turn it is need not be named.
    """
    words, given = words_and_pairs(inputs)
    tell_played(here().fight.do(action, given, words=words, ends_turn=end_turn, **supplied), as_json, verbose)


@fight_command.command()
@action_argument
@inputs_argument
@click.option("--of", multiple=True, metavar="EXPRESSION", help="Ask for this, in place of the outputs.")
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Estimate from N tries: not exact.")
@plus_option
@json_option
def odds(**options: Any) -> None:
    """The chances of an action as things stand."""
    tell_odds(here().fight, **options)


def tell_odds(
    fight: Fight,
    action: str,
    inputs: Sequence[str],
    of: Sequence[str],
    sample: int | None,
    plus: Sequence[str],
    as_json: bool,
) -> None:
    from ..display.chances import odds_figures, odds_notes
    from .comparing import drawn
    from .odds import offering_a_sample

    words, given = words_and_pairs(inputs)
    with offering_a_sample():
        found = fight.odds(action, given, words=words, of=of, plus=plus, samples=sample)
    report(as_json, found.as_dict, lambda: drawn(odds_figures({"": found}), odds_notes({"": found})))
    warn(found.warnings)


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
    fight = here().fight
    if (before := fight.status()).has_acted and before.turn:
        cure = "To only end the turn: fight undo, and then fight next."
        warn([f"{titled(before.turn[0])} has acted in this turn already, and now acts again. {cure}"])
    played = fight.auto("end" if to_end else "round" if whole_round else "turn", **supplied)
    tell_played(played, as_json, verbose, next_up)


@fight_command.command("set")
@click.option("--at", metavar="N", help="Another place in this round's order, such as 12 or 3.5.")
@click.option("--skip", metavar="N", help="They lose their next N turns.")
@ruling_options
def set_combatant(name: str, fields: dict[str, str], details: dict[str, Any], as_json: bool) -> None:
    """Change fields or conditions. NAME is one combatant, a,b, a side, all, or scene.

    FIELD-=2d6 and FIELD+=5 work too, and name=boss renames an extra.
    """
    tell_played(here().fight.set(name, fields, **details), as_json)


@fight_command.command()
@click.argument("name")
@table_options
def remove(name: str, supplied: Supplied, as_json: bool, verbose: bool) -> None:
    """Take combatants out of this fight, with their sheets as they are. 'join SIDE NAME' brings one back."""
    tell_played(here().fight.remove(name, **supplied), as_json, verbose)


@fight_command.command()
@click.argument("name", required=False)
@json_option
def actions(name: str | None, as_json: bool) -> None:
    """The actions that a combatant can take now; by default, the one whose turn it is."""
    found = here().fight.actions(name)
    report(as_json, lambda: {"actions": found}, lambda: found or ["None."])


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
