"""Every command with its result and the whole state after it, and which of them is current.

Nothing is ever replayed, so a command costs the same after 10 others or 10,000, and undo only moves a mark.
"""

import json
from abc import ABC, abstractmethod
from typing import NamedTuple

from ...errors import RulesError
from .migrations import upgraded_state
from .state import Document, StoredState


class Logged(NamedTuple):
    """One command. Number 0 is the state before any."""

    fight: int | None  # the number of the fight that it belongs to
    entry: str  # for the log, as JSON
    state: str


class History(ABC):
    head: int  # the number of the current command

    @abstractmethod
    def row(self, number: int) -> Logged | None: ...

    @abstractmethod
    def append(self, row: Logged) -> None:
        """Adds a row after the current one, in place of any that were undone."""

    @abstractmethod
    def entries(self, fight: int | None = None) -> list[Document]:
        """The log up to the current command, of one fight or of everything."""

    @abstractmethod
    def current(self) -> Logged: ...

    def move_to(self, number: int) -> None:
        self.head = number

    def state(self) -> StoredState:
        """A fresh copy, which the caller may change."""
        return upgraded_state(json.loads(self.current().state))

    def record(self, entry: Document, state: StoredState, fight: int | None = None) -> None:
        self.append(Logged(fight, *(json.dumps(part, separators=(",", ":")) for part in (entry, state))))
        self.move_to(self.head + 1)

    def undo(self) -> Document:
        if self.head < 1:
            raise RulesError("There is nothing to undo.")
        entry: Document = json.loads(self.current().entry)
        self.move_to(self.head - 1)
        self.current()  # never go back to a damaged row
        return entry

    def redo(self) -> Document:
        if not (row := self.row(self.head + 1)):
            raise RulesError("There is nothing to redo. Only what was just undone can be.")
        self.move_to(self.head + 1)
        entry: Document = json.loads(row.entry)
        return entry


class MemoryHistory(History):
    def __init__(self, state: StoredState) -> None:
        self.rows: list[Logged] = []
        self.head = -1
        self.record({}, state)

    def row(self, number: int) -> Logged | None:
        return self.rows[number] if number < len(self.rows) else None

    def current(self) -> Logged:
        return self.rows[self.head]

    def append(self, row: Logged) -> None:
        self.rows[self.head + 1 :] = [row]

    def entries(self, fight: int | None = None) -> list[Document]:
        return [json.loads(row.entry) for row in self.rows[1 : self.head + 1] if fight in (None, row.fight)]
