"""A fight at the speed of the table."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import click

from ...campaign.campaign import Campaign
from ...display.lines import faint, wrapped
from ...errors import InputError
from ...inputs.files import Encounter
from ...paths import campaign_file
from ...spelling import listing, titled
from ..encounters import EXAMPLE, encounter_options
from ..loading import encounter_ruleset, loaded
from ..options import command, pairs, prefer_option, rules_option, seed_option
from ..output import say
from .session import Session
from .slashes import completions, obey
from .terminal import keyboard

NOTHING_TO_PLAY = f"There is no fight under way. Name an encounter, or two sides: {EXAMPLE}"


@command("play")
@encounter_options(is_required=False)
@rules_option
@prefer_option
@seed_option
def play_command(
    encounter: Encounter | None,
    inputs: Sequence[str],
    rules: str | None,
    prefer: Sequence[str],
    seed: int | None,
) -> None:
    """Run a fight, asking only the players. With no encounter, take up the one under way."""
    if encounter:
        ruleset, file = loaded(encounter_ruleset(rules, encounter)), campaign_file(Path.cwd())
        with (
            nullcontext(Campaign(sheet_files=True))
            if file
            else Campaign.on_trial(Path.cwd(), ruleset) as campaign
        ):
            campaign.set_up(encounter, pairs(inputs), rules=ruleset, seed=seed)
        campaign.fight.keep_unfinished([])
        if not file:
            say("There was no campaign here, so this folder is one now: see campaign.yaml.")
    elif not (campaign_file(Path.cwd()) and (campaign := Campaign(sheet_files=True)).fight.is_under_way):
        raise InputError(NOTHING_TO_PLAY)
    elif inputs or rules:
        raise InputError(
            "A fight that is under way has its rules and inputs already. Type only: rulewright play"
        )
    players = listing(titled(who.name) for who in campaign.fight.live().asked_players())
    session = Session(campaign, keyboard(), pairs(prefer), None if encounter else seed, obey, completions)
    greeting = f"Asking {players or 'nobody'}. Enter rolls for you, and /help tells the rest."
    say(*wrapped([faint(greeting)], session.keyboard.columns))
    if not encounter:
        session.story.retell(campaign.fight.log(), session.keyboard.columns)
    try:
        session.run()
    except (EOFError, KeyboardInterrupt) as stop:
        say(faint("All that you typed is kept. To go on: rulewright play"))
        if isinstance(stop, KeyboardInterrupt):
            raise click.Abort from None
