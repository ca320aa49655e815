"""What the API gives back for dice, actions and moves in a fight. `as_dict` is what --json prints."""

from dataclasses import asdict, dataclass
from typing import Any

from ..run.trace import Entry


@dataclass(frozen=True, slots=True)
class Throw:
    dice: str
    total: int
    rolls: list[int | str]
    seed: int
    warnings: list[str]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class SheetChange:
    """A field of a combatant, or its `conditions` that come and go by themselves."""

    who: str
    field: str
    before: Any
    after: Any


@dataclass(frozen=True, slots=True)
class Resolution:
    action: str
    outputs: dict[str, Any]
    combatants: dict[str, Any]
    rolls: list[int | str]
    choices: dict[str, list[Any]]
    seed: int
    trace: list[Entry]
    changes: list[SheetChange]
    basis: dict[str, str]  # each inferred or invented source that the result rests on
    drawn: int  # how many of the rolls were the program's
    warnings: list[str]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)
