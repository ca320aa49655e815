"""The source of one function while it is being written, and the function that it becomes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType
from typing import Any

from ...errors import Place
from ...language.values import Value
from ..runtime import NAMES

FILE_NAME = "<rules>"
LONGEST_KEPT = 100_000  # characters


class SourceCode:
    def __init__(self, *parameters: str) -> None:
        self.lines = [f"def run({', '.join(parameters)}):"]
        self.places: list[Place | None] = [None]  # of the step that each line is for
        self.place: Place | None = None
        self.values: dict[str, Value] = {}
        self._names: dict[int, str] = {}
        self._indent = 1

    def line(self, *texts: str) -> None:
        for text in texts:
            self.lines.append("    " * self._indent + text)
            self.places.append(self.place)

    @contextmanager
    def block(self, heading: str) -> Iterator[None]:
        self.line(f"{heading}:")
        self._indent += 1
        length = len(self.lines)
        yield
        if len(self.lines) == length:
            self.line("pass")
        self._indent -= 1

    def value(self, value: Value) -> str:
        """Code that gives a value. Only numbers, truths and null are ever written into the source."""
        if value is None or type(value) in (int, bool):
            return f"({value})" if value and value < 0 else str(value)
        name = self._names.setdefault(id(value), f"k{len(self._names)}")
        self.values[name] = value
        return name

    def function(self) -> Callable[..., Value]:
        text = "\n".join(self.lines)
        names: dict[str, Any] = {"__builtins__": NAMES, "places": self.places, **self.values}
        exec((_compiled_and_kept if len(text) <= LONGEST_KEPT else _compiled)(text), names)
        function: Callable[..., Value] = names["run"]
        return function

    def listing(self) -> str:
        """For reading: each line with its place in the rules, and then what each value is."""
        lines = [
            f"{line}  # {place}" if place else line
            for line, place in zip(self.lines, self.places, strict=True)
        ]
        return "\n".join([*lines, *(f"# {name} = {value!r:.100}" for name, value in self.values.items())])


def _compiled(text: str) -> CodeType:
    return compile(text, FILE_NAME, "exec")


# After an edit to a table, nearly every function of a ruleset has the source that it had before.
_compiled_and_kept = lru_cache(maxsize=2_000)(_compiled)


class LazyFunction:
    """It is written and compiled when it is first run, since one roll at the table needs few."""

    __slots__ = ("run", "write")

    def __init__(self, write: Callable[[], SourceCode]) -> None:
        self.write = write
        self.run: Callable[..., Value] = self._first_run

    def _first_run(self, *arguments: Value) -> Value:
        if self.run == self._first_run:
            self.run = self.write().function()
        return self.run(*arguments)


def place_of(error: BaseException) -> Place | None:
    """The place of the innermost step that was under way."""
    place, trace = None, error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE_NAME:
            place = trace.tb_frame.f_globals["places"][trace.tb_lineno - 1] or place
        trace = trace.tb_next
    return place


def local(slot: int) -> str:
    return f"v{slot}"


def a_tuple(items: Iterable[str]) -> str:
    items = list(items)
    return f"({', '.join(items)}{',' if len(items) == 1 else ''})"
