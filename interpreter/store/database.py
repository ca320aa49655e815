"""The campaign's SQLite file: every command with its result and the whole state after it, and which is current.

Nothing is ever replayed, so a command costs the same after 10 others or 10,000, and undo only moves a mark.
"""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from ..errors import Place, RulesError
from ..write.files import is_read_only, publish
from .records import Document

FILE = "campaign.sqlite"
VERSION = 1
APPLICATION = int.from_bytes(b"Rule")
PATIENCE = 60
CHECKED_WHOLE_UP_TO = 2_000_000  # bytes; in a larger store, only what is read is checked
TABLES = f"""
    PRAGMA application_id = {APPLICATION};
    PRAGMA user_version = {VERSION};
    CREATE TABLE commands (
        number INTEGER PRIMARY KEY, fight INTEGER, entry TEXT NOT NULL, state TEXT NOT NULL, checksum INTEGER NOT NULL
    );
    CREATE TABLE head (number INTEGER NOT NULL);
    INSERT INTO head VALUES (-1);
"""
DAMAGED = (
    "This store is damaged, or is not Rulewright's. "
    "It is left as it is: put back a copy, or move it away to start afresh."
)
READ_ONLY = (
    "This store or its folder is read-only, so nothing was changed. Make it writable, or work in a copy."
)


class Spoilt(sqlite3.DatabaseError):
    """What the file holds is not what we wrote."""


def blank_state() -> Document:
    return {"seed": int.from_bytes(os.urandom(4)) % 10**6, "characters": {}, "fights": 0, "fight": None}


class Store:
    """One transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        heads = connection.execute("SELECT number FROM head").fetchall()
        if len(heads) != 1 or type(heads[0][0]) is not int:
            raise Spoilt
        self.head: int = heads[0][0]

    def _read(self, condition: str, *values: int) -> Iterator[tuple[Document, str]]:
        query = f"SELECT entry, state, checksum FROM commands WHERE {condition} ORDER BY number"
        for entry, state, checksum in self.connection.execute(query, values):
            if crc32(f"{entry}{state}".encode()) != checksum:
                raise Spoilt
            yield json.loads(entry), state

    def state(self) -> Document:
        for _, state in self._read("number = ?", self.head):
            found: Document = json.loads(state)
            return found
        raise Spoilt

    def entries(self, fight: int | None = None) -> list[Document]:
        wanted = (
            ("number BETWEEN 1 AND ?", self.head)
            if fight is None
            else ("number <= ? AND fight = ?", self.head, fight)
        )
        return [entry for entry, _ in self._read(*wanted)]

    def record(self, entry: Document, state: Document, fight: int | None = None) -> None:
        texts = [json.dumps(part, separators=(",", ":")) for part in (entry, state)]
        self.connection.execute("DELETE FROM commands WHERE number > ?", (self.head,))
        row = (self.head + 1, fight, *texts, crc32("".join(texts).encode()))
        self.connection.execute("INSERT INTO commands VALUES (?, ?, ?, ?, ?)", row)
        self._move(1)

    def undo(self) -> Document:
        if self.head < 1:
            raise RulesError("There is nothing to undo.")
        self.state()
        entry, _ = next(self._read("number = ?", self.head))
        self._move(-1)
        self.state()
        return entry

    def redo(self) -> Document:
        for entry, _ in list(self._read("number = ?", self.head + 1)):
            self._move(1)
            return entry
        raise RulesError("There is nothing to redo. Only what was just undone can be.")

    def _move(self, steps: int) -> None:
        self.head += steps
        self.connection.execute("UPDATE head SET number = ?", (self.head,))


@contextmanager
def transaction(folder: Path, *, writes: bool) -> Iterator[Store]:
    path = folder / FILE
    place = Place(str(path))
    try:
        if writes and (is_read_only(folder) or (path.exists() and is_read_only(path))):
            raise RulesError(READ_ONLY, place)
        with closing(_connect(path, writes=writes)) as connection:
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            _check(connection, path)
            yield Store(connection)
            connection.execute("COMMIT")
    except (sqlite3.Error, UnicodeDecodeError, OSError) as error:
        raise RulesError(_cause(error), place) from error


def _connect(path: Path, *, writes: bool) -> sqlite3.Connection:
    if not path.exists() and not writes:
        return _laid_out(":memory:")
    if not path.exists():
        # Made whole and then put in place, so that an empty or half-made store can only be a damaged one.
        draft = path.with_name(f".{FILE}.{os.getpid()}")
        draft.unlink(missing_ok=True)
        try:
            _laid_out(str(draft)).close()
            with suppress(FileExistsError):
                publish(draft, path, replace=False)
        finally:
            draft.unlink(missing_ok=True)
    # By its path, since SQLite takes no URI that names a host, as that of a file on a share does.
    return sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)


def _laid_out(file: str) -> sqlite3.Connection:
    connection = sqlite3.connect(file, isolation_level=None)
    connection.executescript(f"BEGIN; {TABLES}")
    Store(connection).record({}, blank_state())
    connection.execute("COMMIT")
    return connection


def _check(connection: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> Any:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]

    if (version := pragma("user_version")) > VERSION:
        message = (
            f"This store has version {version}, from a newer Rulewright; this one reads version {VERSION}."
        )
        raise RulesError(f"{message} It is left as it is. Upgrade Rulewright.", Place(str(path)))
    is_small = pragma("page_count") * pragma("page_size") <= CHECKED_WHOLE_UP_TO
    if (version, pragma("application_id")) != (VERSION, APPLICATION) or (
        is_small and pragma("quick_check") != "ok"
    ):
        raise Spoilt


def _cause(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return (
            f"Another command has held this store for {PATIENCE} seconds. Finish or stop it, and try again."
        )
    if name.startswith(("SQLITE_READONLY", "SQLITE_PERM")):
        return READ_ONLY
    is_misshapen = str(error).startswith(("no such ", "unsupported file format", "Could not decode"))
    if (
        isinstance(error, Spoilt | UnicodeDecodeError)
        or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        or is_misshapen
    ):
        return DAMAGED
    cause = getattr(error, "strerror", None) or error
    return f"This store can't be used ({cause}), and nothing was changed. Check the disk and the permissions."
