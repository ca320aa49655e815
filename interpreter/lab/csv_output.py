"""A CSV file with a line for each fight. It is written as they come, so it takes no memory."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import StringIO
from typing import Any, BinaryIO

from ..documents.outputs import OutputFile
from ..engine.world import World
from ..errors import Cancelled
from ..explain.sheets import shown_fields
from ..language.printing import as_typed
from ..tablefiles.found import guarded
from ..text import printable
from .fight_runner import Batch
from .simulation import as_number
from .totals import EndQuery


class FightsCsv:
    stream: BinaryIO

    def __init__(
        self, output: OutputFile, conditions: list[str], fields: Iterable[World], of: Mapping[str, EndQuery]
    ) -> None:
        """`conditions` head the columns that say how a fight was played."""
        self.output = output
        self.is_number = {
            f"{who.name}.{field.name}": field.type.is_numeric
            for world in fields
            for shown in [shown_fields(world.program)]
            for who in world.everyone
            for field in shown
        }
        self.are_numbers = [query.expr.type.is_numeric for query in of.values()]
        self.headers = ["fight", *conditions, "winner", "rounds", *self.is_number, *of]
        output.check()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A run that is cut short keeps its lines, as it keeps its figures."""
        stop = None
        with self.output.saving() as self.stream:
            self.stream.write("\ufeff".encode())  # without the mark, Excel misreads accents
            self._write([self.headers])
            try:
                yield
            except (GeneratorExit, KeyboardInterrupt, Cancelled) as error:
                stop = error
        if stop:
            raise stop

    def write(self, first: int, conditions: list[str], batch: Batch) -> None:
        self._write(
            [
                number,
                *map(_as_number, conditions),
                winner,
                rounds,
                *(
                    _as_number(fields.get(name)) if is_one else fields.get(name)
                    for name, is_one in self.is_number.items()
                ),
                *(
                    _as_number(one) if is_one else one
                    for one, is_one in zip(answers, self.are_numbers, strict=True)
                ),
            ]
            for number, (winner, (rounds, fields, answers)) in enumerate(
                zip(batch.winners, batch.lines, strict=True), first
            )
        )

    def _write(self, rows: Iterable[Sequence[Any]]) -> None:
        text = StringIO()
        csv.writer(text).writerows(map(_cell, row) for row in rows)
        self.stream.write(text.getvalue().encode())


def _as_number(value: Any) -> Any:
    """A spreadsheet would take 3/4 for a date."""
    if isinstance(value, str) and value.removeprefix("-").isdecimal() and len(value) < 15:
        return int(value)
    return float(number) if isinstance(value, str) and (number := as_number(value)) is not None else value


def _cell(value: Any) -> Any:
    if value is None or type(value) in (int, float):
        return value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return guarded(
        printable(", ".join(map(str, value)) if isinstance(value, list | tuple) else as_typed(value))
    )
