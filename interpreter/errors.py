"""Every error of ours: what is wrong, and where."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, Self

from . import limits
from .text import decode, printable

MOST_PROBLEMS = 200
SHOWN_WIDTH = 100


class UnsavedFile(str):
    """The name of a file whose text was handed over in memory. It keeps the text, so that errors can quote it."""

    text = ""


class Place(NamedTuple):
    file: str
    line: int = 0
    column: int = 0

    @property
    def short_file(self) -> str:
        with suppress(OSError):
            return self.file.removeprefix(os.path.join(os.getcwd(), ""))
        return self.file

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.short_file, self.line, self.column) if part)


class Problem(NamedTuple):
    message: str
    place: Place | None = None

    def as_dict(self) -> dict[str, Any]:
        place = self.place or Place("")
        file = place.short_file if place.file else None
        return {
            "message": self.message,
            "file": file,
            "line": place.line or None,
            "column": place.column or None,
        }


class RefusedInPlay(Problem):
    """A warning of a value that loads, but that the rules will refuse when they come to it."""


class RulesError(Exception):
    """One or more problems. With none, it stands for a problem that is already reported."""

    stops_checking = False
    fight: tuple[int, int] | None = None  # in a simulation: the seed, and the number of the fight that met it

    def __init__(self, message: str = "", place: Place | None = None) -> None:
        super().__init__(message, place)
        self.problems = [Problem(message, place)] if message else []

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> Self:
        error = cls()
        error.problems = list(problems)
        return error

    def stopping(self) -> Self:
        """After this one, looking for more mistakes would only meet it again."""
        self.stops_checking = True
        return self

    def locate(self, place: Place | None) -> Self:
        self.problems = [Problem(message, own or place) for message, own in self.problems]
        return self

    def as_dict(self) -> dict[str, Any]:
        return {"errors": [problem.as_dict() for problem in self.problems]}

    def __str__(self) -> str:
        return describe(self.problems)


class InputError(RulesError):
    """The mistake is in what was typed or passed in, not in a file."""


class MovedOn(InputError):
    """A question is answered, but the fight has changed since it was asked."""


class Refusal(RulesError):
    """The rules don't allow the action."""


class FightOver(RulesError):
    """There is no turn left to take."""


class LimitError(RulesError):
    """Something is past one of the limits."""


class Cancelled(RulesError):
    """The work was called off before it had any answer."""

    def __init__(
        self, message: str = "This was cancelled before it had an answer.", place: Place | None = None
    ) -> None:
        super().__init__(message, place)


def mistake(message: str, place: Place | None) -> RulesError:
    return RulesError(message, place) if place else InputError(message)


def past_limit(what: str, limit: int | str, cure: str, place: Place | None = None) -> LimitError:
    shown = f"{limit:,}" if isinstance(limit, int) else limit
    return LimitError(f"This passes the limit of {shown} {what}. {cure}", place)


class Report:
    """Collects problems, so that they can all be told at once."""

    def __init__(self) -> None:
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.has_passed_limit = False

    def error(self, message: str, place: Place | None) -> None:
        self.errors.append(Problem(message, place))
        self._stop_if_swamped()

    def warn(self, message: str, place: Place | None) -> None:
        self.warnings.append(Problem(message, place))

    @contextmanager
    def attempt(self, place: Place | None = None) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            if error.stops_checking:
                raise
            self._stop_if_swamped()
            self.has_passed_limit |= isinstance(error, LimitError)
            self.errors += error.locate(place).problems

    def _stop_if_swamped(self) -> None:
        if len(self.errors) >= MOST_PROBLEMS:
            more = Problem(f"Checking stopped after {MOST_PROBLEMS} mistakes. Mend these and check again.")
            raise RulesError.of([*in_order(self.errors[:MOST_PROBLEMS]), more]).stopping()

    def finish(self) -> None:
        if self.errors:
            raise RulesError.of(in_order(self.errors))


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.place or Place(""))


def describe(problems: Iterable[Problem], label: str = "", *, quote: bool = True) -> str:
    files: dict[str, list[str]] = {}
    parts = []
    for message, place in problems:
        parts.append(f"{place}: {label}{message}" if place else label + message)
        if quote and place and place.line:
            if place.file not in files:
                files[place.file] = _lines_of(place.file)
            parts += _quote(files[place.file], place)
    return printable("\n".join(parts))


def source_line(place: Place) -> str:
    return "".join(_lines_of(place.file)[place.line - 1 : place.line])


def _lines_of(file: str) -> list[str]:
    if isinstance(file, UnsavedFile):
        return file.text.split("\n")
    with suppress(OSError, UnicodeError), open(file, "rb") as stream:
        data = stream.read(limits.FILE_BYTES)
        return [] if data.startswith(b"PK\x03\x04") else decode(data).split("\n")
    return []


def _quote(lines: list[str], place: Place) -> list[str]:
    if place.line > len(lines):
        return []
    column = max(place.column, 1) - 1
    start = 0 if column < SHOWN_WIDTH else column - SHOWN_WIDTH // 2
    gutter = f"  {place.line} | "
    shown = lines[place.line - 1][start : start + SHOWN_WIDTH + 20]
    return [gutter + shown, " " * (len(gutter) + column - start) + "^"]
