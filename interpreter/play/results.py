"""What the API gives back for actions and moves in a fight. `as_dict` is what --json prints."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from ..explain.entries import Entry, FieldChange, Term

if TYPE_CHECKING:
    from .status import Status

__all__ = ["Entry", "FieldChange", "Question", "Resolution", "Term"]

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Resolution:
    """What an action or a move came to, and how."""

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
    basis_values: dict[str, Any] = field(default_factory=dict)  # of the constants among those sources
    scene: dict[str, Any] = field(default_factory=dict)
    status: "Status | None" = None  # of a fight, after the move

    def as_dict(self) -> dict[str, Any]:
        """With a status, an action's `combatants` are still by input, and those of any other move by name."""
        names = [name for name in self.__dataclass_fields__ if name != "status"]
        own = {
            name: [entry.as_dict() for entry in self.trace]
            if name == "trace"
            else deepcopy(getattr(self, name))
            for name in names
        }
        status = self.status.as_dict() if self.status else {}
        return status | own if self.action else own | status

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "Resolution":
        parts = {name: document[name] for name in cls.__dataclass_fields__ if name in document}
        parts["trace"] = list(map(Entry.from_dict, document["trace"]))
        return cls(**parts)


@dataclass(frozen=True)
class Question(Generic[Result]):
    """A roll or a choice that a move is waiting for. It may be dropped: nothing changes until the last answer."""

    who: str | None  # None is the referee
    kind: Literal["roll", "choice"]
    name: str
    text: str  # what it is for, as the rules put it, or else its name
    dice: str | None = None
    options: list[str] | None = None  # of a choice, or of a draw
    default: str | None = None
    numbers: list[int] | None = None  # the game's own for the options, if it numbers them
    faces: int = 0  # the fewest that the dice can need
    may_need_more: bool = False  # whether some faces roll again
    help: dict[str, str] = field(
        default_factory=dict
    )  # what each option or modifier does, where the rules say
    modifiers: list[str] = field(
        default_factory=list
    )  # the rows that may be named, as in `14 +higher_ground`
    trace: list[Entry] = field(default_factory=list)  # of the move so far
    _fight: Any = field(default=None, repr=False, compare=False)  # for `Fight.snapshot`
    _go_on: "Callable[[str], Result | Question[Result]] | None" = field(
        default=None, repr=False, compare=False
    )

    def answer(self, text: str | int = "") -> "Result | Question[Result]":
        """Faces, `=total` or an option. An empty answer leaves it to the program."""
        assert self._go_on
        return self._go_on(str(text))

    def as_dict(self) -> dict[str, Any]:
        names = [name for name in self.__dataclass_fields__ if name not in ("trace", "_fight", "_go_on")]
        return {name: getattr(self, name) for name in names} | {
            "trace": [entry.as_dict() for entry in self.trace]
        }
