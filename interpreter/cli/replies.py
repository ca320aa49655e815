"""What someone types at a question, turned into its answer. One line may hold the answers to several."""

from itertools import takewhile

from ..errors import InputError
from ..inputs.plus import IS_PLUS
from ..play.results import Question, Result
from ..spelling import by_start, counted, find, listing, loose, spaced, starting_so

MOST_UNNUMBERED = 5


def take_answer(question: Question[Result], words: list[str]) -> tuple[str, list[str]]:
    """The answer that the first of the words make, and the words that are left."""
    if not words:
        return "", []
    if question.dice:
        return _faces(question, words)
    for length in range(len(words), 0, -1):
        if option := option_meant(question, " ".join(words[:length])):
            return option, words[length:]
    options = list(question.options or ())
    fitting = starting_so(words[0], options)
    if fitting[1:]:
        raise InputError(f"'{words[0]}' could be {listing(map(spaced, fitting), 'or')}. Type more of it.")
    typed = words[0] if words[0].isdecimal() else " ".join(words)
    raise InputError(f"'{typed}' is not on offer. Choose from: {offered(question)}.")


def _faces(question: Question[Result], words: list[str]) -> tuple[str, list[str]]:
    """The faces or the total, and then any modifiers. With only modifiers, the program rolls."""
    is_fate = "F" in (question.dice or "")
    typed = len(list(takewhile(lambda word: is_fate or not IS_PLUS.fullmatch(word), words)))
    end = 1 if words[0].startswith("=") else typed if question.may_need_more or not typed else question.faces
    if typed < end:
        cure = f"For a total, type ={words[0] if words[0].isdecimal() else 7}. Enter rolls for you."
        raise InputError(f"{question.dice} needs {counted(question.faces, 'face')}. {cure}")
    end += len(list(takewhile(IS_PLUS.fullmatch, words[end:])))
    return " ".join(words[:end]), words[end:]


def option_meant(question: Question[Result], text: str) -> str | None:
    """A number is the game's own for an option, or the one in its name, or else its place in the list."""
    options = question.options or []
    without_commas = {option.replace(",", " "): option for option in options}
    if found := find(text.replace(",", " "), without_commas):
        return without_commas[found]
    if not text.isdecimal():
        return None if text.lstrip("-")[:1].isdecimal() else by_start(text, options)
    numbers = list(map(str, question.numbers or ())) or list(map(_number_in, options))
    if not any(map(str.isdecimal, numbers)):
        numbers = [str(place) for place in range(1, len(options) + 1)]
    return options[numbers.index(text)] if numbers.count(text) == 1 and text != "0" else None


def offered(question: Question[Result]) -> str:
    """Every option. A run of numbers is told as a range, and a long list of words is numbered."""
    options = question.options or []
    first = int(options[0]) if options and options[0].lstrip("-").isdecimal() else None
    if first is not None and options[2:] and options == [str(first + step) for step in range(len(options))]:
        return f"{options[0]} to {options[-1]}"
    if question.numbers or (options[MOST_UNNUMBERED:] and not any(_number_in(name) for name in options)):
        numbers = question.numbers or range(1, len(options) + 1)
        return ", ".join(
            f"{number or ''} {spaced(name)}".strip() for number, name in zip(numbers, options, strict=True)
        )
    texts = list(map(spaced, options))
    stems = ["", *(text.rstrip("0123456789") for text in texts)]
    return ", ".join(  # guard 1, 2, 3
        text.removeprefix(stem) if stem == before != text and stem.endswith(" ") else text
        for text, before, stem in zip(texts, stems, stems[1:], strict=False)
    )


def _number_in(name: str) -> str:
    last = loose(name).rpartition("_")[2]
    return last if last.isdecimal() else ""
