"""Room for the explorer to recurse: each call and each block in the rules takes several of Python's frames."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

DEPTH = 20_000
_lock = Lock()
_earlier_limits: list[int] = []  # one for each question under way, in any thread


@contextmanager
def deep_recursion() -> Iterator[None]:
    """The last question to finish puts back the limit that the first one found."""
    with _lock:
        _earlier_limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(sys.getrecursionlimit(), DEPTH))
    try:
        yield
    finally:
        with _lock:
            sys.setrecursionlimit(_earlier_limits.pop())
