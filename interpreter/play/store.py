"""Where a fight's commands are kept: in memory, or in a campaign's file. Each command is one transaction."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any, TypeAlias

from ..errors import MovedOn
from ..explain.entries import Entry
from ..inputs.arguments import Supplied, frozen_copy
from ..inputs.asking import Asking
from ..language.program import Sheet
from ..loaded_rules import LoadedRules
from .resolver import asked
from .results import Question, Resolution
from .saved.history import History, MemoryHistory
from .saved.state import FightRecord, StoredState, blank_state

LogEntry: TypeAlias = dict[str, Any]
Reply: TypeAlias = Resolution | Question[Resolution]
# A command changes the state in place, and returns its result and what to add to that in the log.
Command: TypeAlias = Callable[[StoredState, Supplied, Asking], tuple[Resolution, LogEntry]]


class Store(ABC):
    @abstractmethod
    def open(self, *, writes: bool) -> AbstractContextManager[History]: ...

    @abstractmethod
    def rules_of(self, state: StoredState) -> tuple[LoadedRules, Mapping[str, Sheet]]:
        """The rules of the fight that is under way, and the characters who could join it."""

    def state(self) -> StoredState:
        with self.open(writes=False) as history:
            return history.state()

    def run(self, command: Command, supplied: Supplied, *, in_fight: bool) -> Reply:
        """Any error leaves the store as it was. It is not locked while a question waits for its answer."""

        first_seen, supplied = "", frozen_copy(supplied)

        def attempt(asking: Asking) -> Resolution:
            nonlocal first_seen
            with self.open(writes=True) as history:
                now = history.current().state
                if (first_seen := first_seen or now) != now:
                    raise MovedOn("Things have moved on since this was asked. Make the move again.")
                state = history.state()
                result, entry = command(state, supplied, asking)
                entry = entry | ({"answers": asking.given} if asking.given else {})
                history.record(
                    replace(result, status=None).as_dict() | entry,
                    state,
                    state["fights"] if in_fight else None,
                )
            return result

        return asked(attempt, supplied.get("ask"))


class MemoryStore(Store):
    def __init__(self, rules: LoadedRules, characters: Mapping[str, Sheet], fight: FightRecord) -> None:
        self.rules, self.characters = rules, characters
        self.history = MemoryHistory({**blank_state(), "fights": 1, "fight": fight})

    def open(self, *, writes: bool) -> AbstractContextManager[History]:
        return nullcontext(self.history)

    def rules_of(self, state: StoredState) -> tuple[LoadedRules, Mapping[str, Sheet]]:
        return self.rules, self.characters


def only_notes(state: StoredState, *texts: str) -> Resolution:
    """The result of a command that changes the store without running the rules."""
    return Resolution(
        "", {}, {}, [], {}, state["seed"], [Entry("say", text=text) for text in texts], {}, 0, []
    )
