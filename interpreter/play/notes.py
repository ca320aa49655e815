"""Conditions that the referee makes up. The rules can't read them, so they are kept beside the sheets."""

from collections.abc import Iterable
from typing import Any

from ..explain.durations import rounds_left
from .saved.state import Notes


def current(notes: Notes, name: str, this_round: int) -> dict[str, int | None]:
    """Each text, with the rounds that it has left after this one."""
    return {
        text: None if last is None else last - this_round
        for text, last in notes.get(name, {}).items()
        if last is None or last >= this_round
    }


def carried(notes: Notes, names: Iterable[str], this_round: int) -> Notes:
    """Into a fight or out of one. Between fights it is round 0."""
    return {name: current(notes, name, this_round) for name in names}


def as_durations(notes: Notes, name: str, this_round: int) -> list[dict[str, Any]]:
    untimed = {"until": None, "times": None, "of": None, "waits": False}
    return [
        {
            "name": text,
            "rounds": left,
            **untimed,
            "text": rounds_left(left),
            "reads": text + f" ({rounds_left(left)})" * (left is not None),
        }
        for text, left in current(notes, name, this_round).items()
    ]
