"""Who fights, as a command is told: by a file, by `--side`, or by both."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from ..inputs.files import Encounter
from .options import inputs_argument, pairs

EXAMPLE = "--side party=mira,tam --side watch=guard:4"
Work = Callable[..., Any]


def encounter_options(*, is_required: bool = True) -> Callable[[Work], Work]:
    """The command is given `encounter` and `inputs`."""

    def decorate(work: Work) -> Work:
        @click.argument("encounter", type=click.Path(), required=False)
        @inputs_argument
        @click.option(
            "--side", multiple=True, metavar="NAME=A,B:4", help="Its members, each with a count if several."
        )
        @click.option("--players", multiple=True, metavar="A,B", help="The names or sides that people play.")
        @wraps(work)
        def with_encounter(
            encounter: str | None,
            inputs: Sequence[str],
            side: Sequence[str],
            players: Sequence[str],
            **rest: Any,
        ) -> Any:
            if encounter and "=" in encounter and not Path(encounter).exists():
                inputs, encounter = [encounter, *inputs], None
            is_given = encounter or side or players or is_required
            return work(
                encounter=_planned(encounter, side, players) if is_given else None, inputs=inputs, **rest
            )

        return with_encounter

    return decorate


def _planned(file: str | None, side: Sequence[str], players: Sequence[str]) -> Encounter:
    sides = {name: list(map(_member, _names(name, members))) for name, members in pairs(side).items()}
    if not file and len(sides) < 2:
        raise InputError(f"Name an encounter's file, or at least two sides: {EXAMPLE}")
    written = Encounter.read(file or {"name": " against ".join(sides), "sides": sides})
    return written.with_sides(sides, [name for names in players for name in _names("--players", names)])


def _names(subject: str, text: str) -> list[str]:
    if names := [name.strip() for name in text.split(",") if name.strip()]:
        return names
    raise InputError(f"{subject} has nobody in it. Name some, as in: {EXAMPLE}")


def _member(text: str) -> str | dict[str, str]:
    name, _, count = text.rpartition(":")
    return {"like": name, "count": count} if name and count[:1] in tuple("0123456789d") else text
