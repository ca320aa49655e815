"""The source of one function while it is being written, and the function that it becomes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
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
        self._spare_numbers = count()
        self._callees: dict[str, LazyFunction] = {}
        self._charge: tuple[int, int] | None = (
            None  # the line that pays for what is being written, and how much
        )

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

    @contextmanager
    def paying(self, steps: int, times: str = "") -> Iterator[None]:
        """`Budget.spend` for all that is written inside, as lines of code. A call would slow every action down."""
        outer, self._charge = self._charge, (len(self.lines), steps)
        self.line(f"w.budget -= {times}", "if w.budget < 0: raise exhausted()")
        yield
        line, steps = self._charge
        self.lines[line] += str(steps)
        self._charge = outer

    def owe(self, steps: int) -> bool:
        """Adds to what is being paid. Returns False if there is something to add, but nothing to add it to."""
        if self._charge:
            self._charge = self._charge[0], self._charge[1] + steps
        return bool(self._charge) or not steps

    def spare_name(self) -> str:
        return f"x{next(self._spare_numbers)}"

    def callee(self, function: "LazyFunction") -> str:
        name = self.value(function)
        self._callees[name] = function
        return name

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
        for name, callee in self._callees.items():
            callee.put_in(names, name)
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

    __slots__ = ("callers", "run", "write")

    def __init__(self, write: Callable[[], SourceCode]) -> None:
        self.write = write
        self.run: Callable[..., Value] = self._first_run
        self.callers: list[tuple[dict[str, Any], str]] = []

    def put_in(self, names: dict[str, Any], name: str) -> None:
        """Among a caller's names, where the compiled function will take its place."""
        names[name] = self.run
        if self.run == self._first_run:
            self.callers.append((names, name))

    def _first_run(self, *arguments: Value) -> Value:
        if self.run == self._first_run:
            self.run = self.write().function()
            for names, name in self.callers:
                names[name] = self.run
            self.callers.clear()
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
