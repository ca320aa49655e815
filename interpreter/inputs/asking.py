"""Asking people at the table, without waiting for them.

A move is run with the answers given so far. At the first question that has none it stops, and whoever ran it
restores the world. Once there is an answer, the move is run again from its start.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from ..language.values import Someone
from ..spelling import find

PLAYERS = "(players)"  # among the names to ask, it stands for whoever the fight's players are


class Prompt(NamedTuple):
    who: Someone | None  # None is the referee
    kind: Literal["roll", "choice"]
    name: str
    text: str  # from `ask`
    dice: str | None = None
    options: tuple[str, ...] | None = None
    default: str | None = None
    numbers: tuple[int, ...] | None = None  # the game's own for the options
    faces: int = 0  # the fewest that the dice can need
    may_need_more: bool = False
    help: tuple[tuple[str, str], ...] = ()  # what an option or a modifier does
    modifiers: tuple[str, ...] = ()  # the rows that may be named at this roll


class Unanswered(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt
        self.trace: list[Any] = []  # of the move so far
        self.fight: Any = None  # the fight's rules, characters and record as it stands, if there is one


class Asking:
    """Those with one of these names or on one of these sides are asked. `everyone` takes in the referee too."""

    def __init__(
        self, names: Sequence[str] = (), answers: Iterable[str] = (), *, everyone: bool = False
    ) -> None:
        self.names = names
        self.everyone = everyone
        self.given = list(answers)
        self.answers = deque(self.given)

    def is_asked(self, who: Someone | None) -> bool:
        if self.everyone or who is None:
            return self.everyone
        is_named = any(find(name, [who.name]) or find(name, [who.side]) for name in self.names)
        return is_named or (who.is_player and PLAYERS in self.names)

    def answer(self, prompt: Prompt) -> str:
        """An empty answer leaves it to the program."""
        if not self.is_asked(prompt.who):
            return ""
        if not self.answers:
            raise Unanswered(prompt)
        return self.answers.popleft().strip()


NOBODY = Asking()
