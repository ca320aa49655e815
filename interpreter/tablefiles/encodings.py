"""A table's bytes as text. What is not Unicode is read as Windows-1252, with a warning if that looks wrong."""

import re
from pathlib import Path

from ..documents.files import as_text
from ..errors import InputError, Place, Report, RulesError
from ..text import encoding_of, tidy

CURE = "Save it as UTF-8, or import it with its encoding, as in --encoding cp1251 or --encoding mac-roman."
GARBLED = re.compile(
    r"""[À-ÿ]{3}                             # a word in another alphabet
    | [^\W\d][€‚ƒ„†‡ˆ‰Š‹ŒŽ˜›Ÿšž§][a-z]       # a Mac's accented letters, inside a word
    | [a-z][Ž†‡ˆ‰ƒ‹›ŠŸ] | [ƒ‡ˆ‰Ž€][a-z]{2}
    | [a-z0-9][ÐÑÒÓÔÕÉ]                      # and its dashes and quotes
    """,
    re.VERBOSE,
)


def table_text(path: Path, data: bytes, encoding: str | None, report: Report) -> str:
    if encoding:
        return _in_encoding(path, data, encoding)
    try:
        text = as_text(data, path)
    except RulesError as error:
        raise RulesError(
            f"This is not text in an encoding that I know. {CURE}", error.problems[0].place
        ) from None
    if encoding_of(data) == "cp1252" and (odd := GARBLED.search(text)):
        place = Place(str(path), text.count("\n", 0, odd.start()) + 1, 1)
        report.warn(f"This is read as Windows-1252, and '{odd[0]}' looks wrong. {CURE}", place)
    return text


def _in_encoding(path: Path, data: bytes, encoding: str) -> str:
    try:
        return tidy(data.decode(encoding))
    except UnicodeDecodeError as error:
        place = Place(str(path), data.count(b"\n", 0, error.start) + 1, 1)
        raise RulesError(f"This is not text in {encoding}. Name another encoding, or none.", place) from None
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding called '{encoding}'. Try utf-8, cp1251 or mac-roman."
        ) from None
