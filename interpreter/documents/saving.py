"""Writing a user's file, whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import Place, RulesError
from ..paths import data_folder


class FileExists(RulesError):
    """A new file was to be made, and its name is taken."""


def save(path: Path, data: bytes, *, replace: bool = False) -> None:
    with saving(path, replace=replace) as stream:
        stream.write(data)


@contextmanager
def saving(path: Path, *, replace: bool = False) -> Iterator[BinaryIO]:
    """What is written becomes the file only if the block ends without an error."""
    try:
        if replace and (path.is_char_device() or path.is_fifo()):  # such as /dev/stdout
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        if replace and target.exists() and is_read_only(target):
            raise PermissionError(0, "it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            with draft.open("wb") as stream:
                yield stream
            if not replace:
                target.open("x").close()
            with suppress(OSError):  # it may be new, and some drives keep no modes
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError as error:
        message = "This exists already, and is left as it is. Choose another name, or move it."
        raise FileExists(message, Place(str(path))) from error
    except (OSError, ValueError, RuntimeError) as error:
        raise unwritable(path, error) from error


def unwritable(path: Path, error: Exception) -> RulesError:
    is_on_windows = os.name == "nt" or getattr(error, "winerror", None)
    if isinstance(error, PermissionError) and error.errno and is_on_windows and os.path.exists(path):
        message = "Another program, such as Excel, has this file open. Close it there, and try again."
    else:
        cause = getattr(error, "strerror", None) or "its name is not allowed"
        message = f"This can't be written ({cause}). Check the folder and its permissions."
    return RulesError(message, Place(str(path)))


def is_read_only(path: Path) -> bool:
    """The mark is honoured even for an administrator, whom the system would let write."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def schema_line(kind: str) -> str:
    return f"# yaml-language-server: $schema={(data_folder('schemas') / f'{kind}.schema.json').as_uri()}"
