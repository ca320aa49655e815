"""Finding the option that someone has named."""

from collections.abc import Sequence

from ..errors import InputError
from ..language.printing import as_typed, by_label
from ..language.scalars import read_truth, read_whole
from ..language.values import Row, Value
from ..spelling import find, offer


def find_option(answer: str, options: Sequence[Value]) -> list[Value]:
    """A list of the one that fits, or an empty one. A row with a name of its own answers to its key too."""
    if answer in options:
        return [answer]
    labelled = by_label(options)
    readings = (
        answer,
        *(as_typed(value) for value in (read_whole(answer), read_truth(answer)) if value is not None),
    )
    for reading in readings:
        if (found := find(reading, labelled)) is not None:
            return [labelled[found]]
    return [option for option in options if isinstance(option, Row) and find(answer, [str(option.key)])][:1]


def option_named(answer: str, options: Sequence[Value], name: str, numbers: Sequence[int] = ()) -> Value:
    for option in find_option(answer, options):
        return option
    if (number := read_whole(answer)) and number in numbers:
        return options[numbers.index(number)]
    raise InputError(f"{name} can't be '{answer}' here. {offer(answer, by_label(options))}")
