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
class Resolution:
    action: str
    outputs: dict[str, Any]
    combatants: dict[str, Any]
    rolls: list[int | str]
    choices: dict[str, list[Any]]
    seed: int
    trace: list[Entry]
    basis: dict[str, str]  # each inferred or invented source that the result rests on
    drawn: int  # how many of the rolls were the program's
    warnings: list[str]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, document: dict[str, Any]) -> "Resolution":
        parts = {name: document[name] for name in cls.__dataclass_fields__}
        parts["trace"] = [Entry(**entry) for entry in document["trace"]]
        return cls(**parts)
