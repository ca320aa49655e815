"""The base of the tree's nodes: a named tuple when run, and a frozen dataclass to the type checker.

Dataclasses take too long to define for a command that must start at once. But mypy compares named tuples by
their contents, and never finishes doing so for a tree of them.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Self, dataclass_transform

if TYPE_CHECKING:

    @dataclass_transform(frozen_default=True)
    class Record:
        def _replace(self, **changes: Any) -> Self: ...

        def __iter__(self) -> Iterator[Any]: ...

else:
    Record = NamedTuple
