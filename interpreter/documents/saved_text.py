"""A file's text with its encoding and line ends, so that it can be saved as it was found."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from ..errors import Place, RulesError
from ..text import encoding_of

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")

Splice: TypeAlias = tuple[int, int, str]  # a start, an end, and the text to put between them


@dataclass(frozen=True, slots=True)
class SavedText:
    file: str
    text: str
    mark: bytes  # the byte order mark, if it has one
    encoding: str

    @classmethod
    def of(cls, data: bytes, file: str) -> "SavedText":
        mark = next((mark for mark in (BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE) if data.startswith(mark)), b"")
        encoding = {BOM_UTF16_LE: "utf_16_le", BOM_UTF16_BE: "utf_16_be"}.get(mark) or encoding_of(data)
        try:
            return cls(file, data[len(mark) :].decode(encoding), mark, encoding)
        except UnicodeDecodeError:
            raise RulesError(
                "This is not text in an encoding that I know. Save it as UTF-8.", Place(file)
            ) from None

    @property
    def line_end(self) -> str:
        return found[0] if (found := re.search(r"\r\n|\r|\n", self.text)) else "\n"

    @property
    def for_editor(self) -> str:
        return re.sub(r"\r\n?", "\n", self.text)

    def spliced(self, splices: Iterable[Splice]) -> str:
        """Those at the same place go in the order given."""
        parts, done = [], 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            parts += [self.text[done:start], text]
            done = max(done, end)
        return "".join([*parts, self.text[done:]])

    def encoded(self, text: str) -> bytes:
        try:
            return self.mark + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            message = (
                f"'{text[error.start]}' can't be saved in this file's encoding. Save the file as UTF-8 first."
            )
            raise RulesError(message, Place(self.file)) from None

    def from_editor(self, text: str) -> bytes:
        """A line that is still there keeps its own end."""
        ends: dict[str, list[str]] = {}
        for line in reversed(LINE.findall(self.text)):
            ends.setdefault(bare := line.rstrip("\r\n"), []).append(line[len(bare) :] or self.line_end)
        *lines, last = text.split("\n")
        return self.encoded(
            "".join(line + (ends.get(line) or [self.line_end]).pop() for line in lines) + last
        )
