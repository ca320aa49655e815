"""A question that takes time. It can be watched while it is worked on, and called off."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from time import monotonic
from typing import Generic, TypeVar

from ..errors import Cancelled

Answer = TypeVar("Answer")

SECONDS_BETWEEN_ANSWERS = 0.2


class Run(ABC, Generic[Answer]):
    """Nothing is done until it is iterated, or asked for its result. An answer that is not whole is `interrupted`."""

    def __init__(self, planned: int | None) -> None:
        self.planned = planned  # the most fights, or odds, that it will take, where that is known
        self.done = 0
        self.is_finished = False
        self._is_cancelled = False
        self._has_begun = False

    def __iter__(self) -> Iterator[Answer]:
        """Ever better answers, a few each second. The last is the best that there is."""
        due = 0.0
        with closing(self._steps()) as steps:
            for _ in steps:
                if monotonic() >= due:
                    yield self._answer()
                    due = monotonic() + SECONDS_BETWEEN_ANSWERS
        if self.done:
            yield self._answer()

    def result(self, progress: Callable[[int], None] | None = None) -> Answer:
        """After `cancel` or Ctrl-C, what there is so far. `progress` is told how much more is done."""
        try:
            with closing(self._steps()) as steps:
                for more in steps:
                    if progress:
                        progress(more)
        except KeyboardInterrupt:
            if not self.done:
                raise
        if not self.done:
            raise Cancelled
        return self._answer()

    def cancel(self) -> None:
        """It may be called from any thread."""
        self._is_cancelled = True

    def is_cancelled(self) -> bool:
        return self._is_cancelled

    def _steps(self) -> Generator[int, None, None]:
        if self._has_begun or self._is_cancelled:
            return
        self._has_begun = True
        try:
            with closing(self._work()) as work:
                for more in work:
                    self.done += more
                    yield more
                    if self._is_cancelled:
                        return
            self.is_finished = True
        except Cancelled:
            return

    @abstractmethod
    def _work(self) -> Generator[int, None, None]:
        """Yields how much more it has done, whenever it has an answer to give."""

    @abstractmethod
    def _answer(self) -> Answer: ...
