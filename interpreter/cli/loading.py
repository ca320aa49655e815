"""Finding the rules that a command is to use, and telling their warnings."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..paths import campaign_file
from ..ruleset import Ruleset, load
from .output import warn_of_rules

if TYPE_CHECKING:
    from ..inputs.files import Encounter


def named_ruleset(rules: str | None) -> str:
    """-r, then the environment, then the campaign."""
    if rules := rules or os.environ.get("RULEWRIGHT_RULESET"):
        return rules
    if not campaign_file(Path.cwd()):
        raise InputError(
            "Say which rules to use: add -r RULES, or work in a campaign. 'rulewright list' shows some."
        )
    from ..campaign.campaign import rules_of_campaign

    return str(rules_of_campaign(Path.cwd()))


def loaded(rules: str | None) -> Ruleset:
    ruleset = load(named_ruleset(rules), sheet_files=True)
    warn_of_rules(ruleset.warnings)
    return ruleset


def with_characters(ruleset: Ruleset) -> Ruleset:
    """The campaign's, where there is a campaign."""
    if not campaign_file(Path.cwd()):
        return ruleset
    from ..campaign.campaign import Campaign

    return Campaign().with_characters(ruleset)


def ruleset_for(rules: str | None) -> Ruleset:
    return with_characters(loaded(rules))


def encounter_ruleset(rules: str | None, encounter: "Encounter") -> str | None:
    """-r wins over the encounter's own, and that over the rest."""
    from ..inputs.files import rules_named_by

    return rules or str(rules_named_by(encounter) or "") or None
