"""A campaign's history, in its SQLite file."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from ..documents.saving import is_read_only
from ..errors import Place, RulesError
from ..play.saved.history import History, Logged
from ..play.saved.state import Document, blank_state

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


class Damaged(sqlite3.DatabaseError):
    """What the file holds is not what we wrote."""


class SqliteHistory(History):
    """One transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        heads = connection.execute("SELECT number FROM head").fetchall()
        if len(heads) != 1 or type(heads[0][0]) is not int:
            raise Damaged
        self.head = heads[0][0]

    def _read(self, condition: str, *values: int) -> Iterator[Logged]:
        query = f"SELECT fight, entry, state, checksum FROM commands WHERE {condition} ORDER BY number"
        for fight, entry, state, checksum in self.connection.execute(query, values):
            if crc32(f"{entry}{state}".encode()) != checksum:
                raise Damaged
            yield Logged(fight, entry, state)

    def row(self, number: int) -> Logged | None:
        return next(self._read("number = ?", number), None)

    def current(self) -> Logged:
        if not (row := self.row(self.head)):
            raise Damaged
        return row

    def entries(self, fight: int | None = None) -> list[Document]:
        if fight is None:
            rows = self._read("number BETWEEN 1 AND ?", self.head)
        else:
            rows = self._read("number <= ? AND fight = ?", self.head, fight)
        return [json.loads(row.entry) for row in rows]

    def append(self, row: Logged) -> None:
        checksum = crc32(f"{row.entry}{row.state}".encode())
        self.connection.execute("DELETE FROM commands WHERE number > ?", (self.head,))
        self.connection.execute(
            "INSERT INTO commands VALUES (?, ?, ?, ?, ?)", (self.head + 1, *row, checksum)
        )

    def move_to(self, number: int) -> None:
        super().move_to(number)
        self.connection.execute("UPDATE head SET number = ?", (number,))


@contextmanager
def transaction(folder: Path, *, writes: bool) -> Iterator[History]:
    path = folder / FILE
    place = Place(str(path))
    try:
        if writes and (is_read_only(folder) or (path.exists() and is_read_only(path))):
            raise RulesError(READ_ONLY, place)
        with closing(_connect(path, writes=writes)) as connection:
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            _check(connection, path)
            yield SqliteHistory(connection)
            connection.execute("COMMIT")
    except (sqlite3.Error, UnicodeDecodeError, OSError) as error:
        raise RulesError(_cause(error), place) from error


def _connect(path: Path, *, writes: bool) -> sqlite3.Connection:
    if not path.exists() and not writes:
        return _laid_out(":memory:")
    if not path.exists():
        # Made whole and then linked into place, so that an empty or half-made store can only be a damaged one.
        draft = path.with_name(f".{FILE}.{os.getpid()}")
        draft.unlink(missing_ok=True)
        try:
            _laid_out(str(draft)).close()
            os.link(
                draft, path
            )  # unlike a rename, it can't replace a store that another command has just made
        except (OSError, AttributeError):
            if not path.exists():  # the drive has no links
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    # By its path, since SQLite takes no URI that names a host, as that of a file on a share does.
    return sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)


def _laid_out(file: str) -> sqlite3.Connection:
    connection = sqlite3.connect(file, isolation_level=None)
    connection.executescript(f"BEGIN; {TABLES}")
    SqliteHistory(connection).record({}, blank_state())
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
        raise Damaged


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
        isinstance(error, Damaged | UnicodeDecodeError)
        or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        or is_misshapen
    ):
        return DAMAGED
    cause = getattr(error, "strerror", None) or error
    return f"This store can't be used ({cause}), and nothing was changed. Check the disk and the permissions."
