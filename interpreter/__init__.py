"""Rulewright runs tabletop role-playing combat from YAML. What is named here is its public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError, LimitError, Refusal, RulesError
from .version import VERSION as __version__

if TYPE_CHECKING:
    from .api.dice import dice_odds, roll
    from .api.odds import Odds
    from .api.results import Resolution, Throw
    from .api.ruleset import Ruleset, load
    from .api.simulation import Simulation

__all__ = [
    "InputError",
    "LimitError",
    "Odds",
    "Refusal",
    "Resolution",
    "RulesError",
    "Ruleset",
    "Simulation",
    "Throw",
    "__version__",
    "dice_odds",
    "load",
    "roll",
]

# Imported on first use, so that a command loads only what it needs.
_HOMES = {
    "dice": ("dice_odds", "roll"),
    "odds": ("Odds",),
    "results": ("Resolution", "Throw"),
    "ruleset": ("Ruleset", "load"),
    "simulation": ("Simulation",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".api.{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
