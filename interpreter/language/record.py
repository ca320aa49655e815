"""The base of the tree's nodes: a named tuple when run, and a frozen dataclass to the type checker.

Dataclasses take too long to define for a command that must start at once. But mypy compares named tuples by
their contents, and never finishes doing so for a tree of them.
"""

from collections import namedtuple
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self, dataclass_transform

if TYPE_CHECKING:

    @dataclass_transform(frozen_default=True)
    class Record:
        def _replace(self, **changes: Any) -> Self: ...

        def __iter__(self) -> Iterator[Any]: ...

else:

    def _equal(one, other):
        """As plain tuples, `Constant(t, "x")` and `SceneField(t, "x")` would be equal."""
        return type(one) is type(other) and tuple.__eq__(one, other)

    def _unequal(one, other):
        return not _equal(one, other)

    class _AsNamedTuple(type):
        def __new__(cls, name, bases, body):
            written = super().__new__(cls, name, (), body)
            if not bases:
                return written
            fields = written.__annotations__
            defaults = [body[field] for field in fields if field in body]
            record = namedtuple(name, fields, defaults=defaults, module=written.__module__)
            record.__eq__, record.__ne__, record.__hash__ = _equal, _unequal, tuple.__hash__
            for key in body.keys() - fields.keys():
                if key == "__doc__" or not key.startswith("__"):
                    setattr(record, key, body[key])
            return record

    class Record(metaclass=_AsNamedTuple):
        """As `typing.NamedTuple`, which spends as long again on the annotations."""
