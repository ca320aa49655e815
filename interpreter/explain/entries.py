"""What happened, as data. An entry's `text` is one view of it, for people."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from ..errors import Place

Kind: TypeAlias = Literal[
    "roll",
    "draw",
    "choose",
    "let",
    "test",
    "set",
    "say",
    "call",
    "queue",
    "join",
    "apply",
    "wait",
    "remove",
    "expire",
    "reaction",
    "change",
    "round",
    "turn",
    "refused",
    "round_end",
    "end",
]


class Term(NamedTuple):
    """One part of a sum. A part that is taken away has a negative value."""

    value: Any
    label: str
    place: Place | None


class FieldChange(NamedTuple):
    field: str  # such as `hp`, or `gear.rope.length` for a cell
    before: Any
    after: Any


@dataclass(slots=True)
class Entry:
    """One thing that happened."""

    kind: Kind
    name: str = ""
    text: str = ""
    value: Any = None
    minor: bool = False  # book-keeping
    who: str | None = None  # whose it is
    place: Place | None = None
    terms: list[Term] = field(default_factory=list)  # of a sum
    dice: str | None = None  # of a roll
    faces: list[int | str] = field(default_factory=list)
    table: str | None = None  # of a lookup
    row: str | None = None
    changes: list[FieldChange] = field(default_factory=list)  # of a change or a reaction
    states: list[str] = field(default_factory=list)  # of a change: "now out", "no longer stunned"
    health: str = ""  # of a change: the field that damage lowers in this game
    outputs: dict[str, Any] = field(default_factory=dict)  # of a call
    inside: int = 0  # of a call: how many of the entries that follow are its own

    def as_dict(self) -> dict[str, Any]:
        """What belongs to other kinds of entry is left out."""
        details = {
            "terms": [term._asdict() | {"place": _place_as_dict(term.place)} for term in self.terms],
            "dice": self.dice,
            "faces": list(self.faces),
            "table": self.table,
            "row": self.row,
            "changes": [change._asdict() for change in self.changes],
            "states": list(self.states),
            "health": self.health,
            "outputs": dict(self.outputs),
            "inside": self.inside,
        }
        always = {name: getattr(self, name) for name in ("kind", "name", "text", "value", "minor", "who")}
        return (
            always
            | {"place": _place_as_dict(self.place)}
            | {name: part for name, part in details.items() if part}
        )

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "Entry":
        entry = cls(**{name: part for name, part in document.items() if name in cls.__dataclass_fields__})
        entry.place = _place_from(document.get("place"))
        entry.terms = [
            Term(term["value"], term["label"], _place_from(term["place"]))
            for term in document.get("terms", ())
        ]
        entry.changes = [FieldChange(**change) for change in document.get("changes", ())]
        return entry


def _place_as_dict(place: Place | None) -> dict[str, Any] | None:
    return place and {"file": place.short_file, "line": place.line, "column": place.column}


def _place_from(document: Mapping[str, Any] | None) -> Place | None:
    return Place(**document) if document else None
