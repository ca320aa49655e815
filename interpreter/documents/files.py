"""Opening the files that users name."""

import re
from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..errors import Place, RulesError, mistake, past_limit
from ..spelling import listing
from ..text import decode

# The command line sets this for each command, so that no output can replace one of its inputs.
FILES_READ: ContextVar[set[Path]] = ContextVar("FILES_READ")


def read_bytes(path: Path, named_at: Place | None = None) -> bytes:
    try:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "does not exist"
            raise mistake(f"'{Place(str(path))}' {cause}. Check the name and the folder.", named_at)
        FILES_READ.get(set()).add(path.absolute())
        with path.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "its name is not allowed"
        raise RulesError(
            f"'{path}' can't be read ({cause}). Check its name and permissions.", named_at
        ) from error
    if len(data) > limits.FILE_BYTES:
        raise past_limit("for a file", "16 MB", "Split it into smaller files.", Place(str(path), 1, 1))
    return data


def as_text(data: bytes, path: Path) -> str:
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        place = Place(str(path), data.count(b"\n", 0, error.start) + 1, 1)
        raise RulesError("This is not text in an encoding that I know. Save it as UTF-8.", place) from error


class FileKind(NamedTuple):
    """Errors quote a file's lines. So a file must look like what was asked for, or a stranger could have any quoted."""

    name: str
    keys: Sequence[str]  # it has at least one of these
    cure: str = ""

    def require(self, text: str, path: Path, named_at: Place | None) -> None:
        keys = "|".join(key.replace("_", "[ _-]") for key in self.keys)
        if not re.search(rf"""(^|[{{,])[ \t"']*({keys})["' ]*:""", text, re.MULTILINE | re.IGNORECASE):
            cure = self.cure or f"Check the name, or give it {listing(self.keys[:3], 'or')}."
            message = f"'{Place(str(path))}' is no {self.name}. {cure}"
            raise RulesError(message, named_at or Place(str(path)))
