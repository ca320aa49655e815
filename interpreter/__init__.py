"""Rulewright runs tabletop role-playing combat from YAML. What is named here is its public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import Cancelled, InputError, LimitError, MovedOn, Refusal, RulesError
from .version import VERSION as __version__

if TYPE_CHECKING:
    from .authoring.packing import pack
    from .campaign.campaign import Campaign
    from .dice_roller import Throw, dice_odds, roll
    from .inputs.arguments import PLAYERS
    from .lab.best_play import Best
    from .lab.comparison import Comparison
    from .lab.fair_fight import Fair
    from .lab.matters import Matters
    from .lab.progress import Run
    from .lab.questions import Lab
    from .lab.ranking import Ranking
    from .lab.simulation import Simulation
    from .odds.inquiry import Odds
    from .play.fight import Fight
    from .play.results import Question, Resolution
    from .play.status import Status
    from .ruleset import Ruleset, load
    from .tables.files import export_table, import_tables
    from .tables.rolling import roll_rows, roll_table
    from .workbench.workbench import Workbench

__all__ = [
    "PLAYERS",
    "Best",
    "Campaign",
    "Cancelled",
    "Comparison",
    "Edit",
    "Fair",
    "Fight",
    "InputError",
    "Lab",
    "LimitError",
    "Matters",
    "MovedOn",
    "Odds",
    "Question",
    "Ranking",
    "Refusal",
    "Resolution",
    "RulesError",
    "Ruleset",
    "Run",
    "Simulation",
    "Status",
    "Throw",
    "Workbench",
    "__version__",
    "dice_odds",
    "export_table",
    "import_tables",
    "load",
    "pack",
    "roll",
    "roll_rows",
    "roll_table",
]

# Imported on first use, so that a command loads only what it needs.
_HOMES = {
    "authoring.packing": ("pack",),
    "campaign.campaign": ("Campaign",),
    "dice_roller": ("Throw", "dice_odds", "roll"),
    "inputs.arguments": ("PLAYERS",),
    "lab.best_play": ("Best",),
    "lab.fair_fight": ("Fair",),
    "lab.comparison": ("Comparison",),
    "lab.matters": ("Matters",),
    "lab.progress": ("Run",),
    "lab.questions": ("Lab",),
    "lab.ranking": ("Ranking",),
    "lab.simulation": ("Simulation",),
    "odds.inquiry": ("Odds",),
    "play.fight": ("Fight",),
    "play.results": ("Question", "Resolution"),
    "play.status": ("Status",),
    "ruleset": ("Ruleset", "load"),
    "tables.files": ("export_table", "import_tables"),
    "tables.rolling": ("roll_rows", "roll_table"),
    "workbench.edits": ("Edit",),
    "workbench.workbench": ("Workbench",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
