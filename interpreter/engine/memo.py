"""A dictionary that fills itself."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Found = TypeVar("Found")

MOST_KEPT = 10_000


class Memo(dict[Key, Found]):
    """`memo[key]` is `work(key)`, which is done once."""

    __slots__ = ("work",)

    def __init__(self, work: Callable[[Key], Found]) -> None:
        self.work = work

    def __missing__(self, key: Key) -> Found:
        found = self.work(key)
        if len(self) < MOST_KEPT:
            self[key] = found
        return found
