"""Opening the files that users name."""

from pathlib import Path

from .. import limits
from ..errors import Place, RulesError, mistake, past_limit
from ..text import decode


def read_bytes(path: Path, named_at: Place | None = None) -> bytes:
    try:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "does not exist"
            raise mistake(f"'{Place(str(path))}' {cause}. Check the name and the folder.", named_at)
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
