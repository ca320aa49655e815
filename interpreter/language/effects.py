"""Durations and effects in the words that a ruleset writes them in."""

from ..spelling import spaced
from .program import LOSING_TURNS, Duration, Effect


def duration_text(duration: Duration) -> str:
    if duration.rounds is not None:
        return f"for {duration.rounds} round{'s' * (duration.rounds != 1)}"
    times = f" {duration.times} times" * (duration.times != 1)
    return f"until {spaced(duration.until)}{times}" if duration.until else ""


def effect_text(effect: Effect) -> str:
    """As one would write it under `inflicts`."""
    if effect.damage is not None:
        return f"heals {effect.damage}" if effect.heals else f"{effect.damage} damage"
    if effect.condition == LOSING_TURNS:
        return f"loses {effect.duration.times} turn{'s' * (effect.duration.times != 1)}"
    return f"{spaced(effect.condition)} {duration_text(effect.duration)}".strip()
