"""Rulewright runs tabletop role-playing combat from YAML. What is named here is its public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import Cancelled, InputError, LimitError, MovedOn, Refusal, RulesError
from .version import VERSION as __version__

if TYPE_CHECKING:
    from .api.arguments import PLAYERS
    from .api.campaign import Campaign
    from .api.comparing import Comparison
    from .api.dice import Throw, dice_odds, roll
    from .api.fight import Fight
    from .api.lab import Lab
    from .api.matters import Matters
    from .api.odds import Odds
    from .api.packing import pack
    from .api.ranking import Ranking
    from .api.results import Question, Resolution
    from .api.ruleset import Ruleset, load
    from .api.running import Run
    from .api.simulation import Simulation
    from .api.status import Status
    from .api.table_rolls import roll_rows, roll_table
    from .api.tables import export_table, import_tables
    from .api.workbench import Workbench

__all__ = [
    "PLAYERS",
    "Campaign",
    "Cancelled",
    "Comparison",
    "Edit",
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
    "arguments": ("PLAYERS",),
    "campaign": ("Campaign",),
    "comparing": ("Comparison",),
    "lab": ("Lab",),
    "matters": ("Matters",),
    "ranking": ("Ranking",),
    "running": ("Run",),
    "fight": ("Fight",),
    "dice": ("Throw", "dice_odds", "roll"),
    "odds": ("Odds",),
    "results": ("Question", "Resolution"),
    "status": ("Status",),
    "ruleset": ("Ruleset", "load"),
    "simulation": ("Simulation",),
    "tables": ("export_table", "import_tables"),
    "table_rolls": ("roll_rows", "roll_table"),
    "packing": ("pack",),
    "workbench": ("Edit", "Workbench"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".api.{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
