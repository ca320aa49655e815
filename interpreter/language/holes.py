"""The `[[...]]` in the text of an inline table."""

import re
from collections.abc import Iterator

HOLE = re.compile(r"\\(\[\[)|\[\[([^\[\]]+)\]\]")


def holes_in(text: str) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it is the inside of a hole. `\\[[` stands for the brackets themselves."""
    done = 0
    for found in HOLE.finditer(text):
        yield text[done : found.start()] + (found[1] or ""), False
        if found[2]:
            yield found[2].strip(), True
        done = found.end()
    yield text[done:], False


def without_holes(text: str) -> str:
    """So that in an inline table it reads as it is."""
    return text.replace("[[", "\\[[")
