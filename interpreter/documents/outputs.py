"""The one rule for every command that writes a file.

A file that exists is replaced only if the same command made it and nobody has changed it since, or with `force`.
A campaign's own files, and whatever the command has read, are never replaced.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path
from typing import BinaryIO

from ..errors import Place, RulesError
from ..paths import cache_file
from .files import FILES_READ
from .saving import saving, unwritable

CAMPAIGN_FILES = ("campaign.sqlite", "campaign.sqlite-journal", "campaign.yaml", "campaign.yml")
SQLITE = b"SQLite format 3\x00"


@dataclass(frozen=True, slots=True)
class OutputFile:
    path: Path
    subject: str  # such as "the book". What we made of another subject is not replaced
    force: bool = False

    def check(self) -> None:
        """A command that takes a while calls this before it starts."""
        try:
            problem = self._problem(self.path.resolve())
        except (OSError, ValueError, RuntimeError) as error:
            raise unwritable(self.path, error) from error
        if problem:
            raise RulesError(problem, Place(str(self.path)))

    def save(self, data: bytes) -> None:
        with self.saving() as stream:
            stream.write(data)

    @contextmanager
    def saving(self) -> Iterator[BinaryIO]:
        self.check()
        with saving(self.path, replace=True) as stream:
            yield stream
        with suppress(OSError):
            if (target := self.path.resolve()).is_file():
                (receipt := cache_file("made", target)).parent.mkdir(parents=True, exist_ok=True)
                receipt.write_text(self._receipt(target), encoding="utf-8")

    def _problem(self, target: Path) -> str:
        if target.name.lower() in CAMPAIGN_FILES or (target.is_file() and _is_database(target)):
            return "A campaign's own files are never written over. Choose another name."
        if not target.is_file():
            return ""
        if any(file.exists() and target.samefile(file) for file in FILES_READ.get(())):
            return "This command reads this file, so it is never written over. Choose another name."
        with suppress(OSError):
            is_ours = cache_file("made", target).read_text(encoding="utf-8") == self._receipt(target)
            if is_ours and not self.path.is_symlink():
                return ""
        if self.force or not target.stat().st_size:
            return ""
        return (
            f"This exists already, and is not {self.subject} as Rulewright last wrote it, so it is left as it is. "
            "Choose another name, or add --force."
        )

    def _receipt(self, target: Path) -> str:
        with target.open("rb") as stream:
            return json.dumps([self.subject, file_digest(stream, "sha256").hexdigest()])


def _is_database(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(len(SQLITE)) == SQLITE
