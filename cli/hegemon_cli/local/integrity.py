"""Whether a data file is Hegemon's, and whole. Nothing here changes the data."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from hegemon_cli.local.errors import Damage, LocalError, StorageFailure

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"HGMN")

# SQLite checks how pages are linked, but not what a long value's last page holds.
_GARBLED = """
SELECT 1 FROM items WHERE NOT json_valid(body) UNION ALL
SELECT 1 FROM stream_records WHERE NOT json_valid(body) UNION ALL
SELECT 1 FROM messages WHERE NOT json_valid(attributes) LIMIT 1
"""


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}-{suffix}")


class CommitCount:
    """The number of synced commits, kept in the data and, while that is open, in a file beside it.

    SQLite takes a write-ahead log that is cut, garbled or gone for a shorter one. The file is
    written after each sync, so if it is ahead of the data, answered writes have been lost.
    """

    def __init__(self, database: Path) -> None:
        self.file = beside(database, "commits")

    @staticmethod
    def in_data(connection: sqlite3.Connection) -> int:
        row = connection.execute("SELECT value FROM settings WHERE name = 'commits'").fetchone()
        return int(row[0]) if row else 0

    def raise_in_data(self, connection: sqlite3.Connection) -> int:
        count = self.in_data(connection) + 1
        connection.execute("REPLACE INTO settings VALUES ('commits', ?)", [count])
        return count

    def noted(self) -> int:
        try:
            return int(self.file.read_bytes())
        except (OSError, ValueError):
            return 0

    def note(self, count: int) -> None:
        with suppress(OSError):  # a count that lags raises no false alarm
            if not self.file.exists():
                self.file.touch(mode=0o600)
            with self.file.open("r+b") as file:
                file.write(b"%020d" % count)


def connect_read_only(path: Path) -> sqlite3.Connection:
    # Without a write-ahead log beside it the file is whole, and `immutable` creates none.
    mode = "mode=ro" if beside(path, "wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)


def check_format(path: Path) -> None:
    """Refuse a file that is empty, another program's, or of a later version."""
    if not path.stat().st_size:  # opening it would delete its log
        raise Damage(path, "it is empty")
    with explained(path), closing(connect_read_only(path)) as connection:
        [(application,)] = connection.execute("PRAGMA application_id")
        [(found,)] = connection.execute("PRAGMA user_version")
        [(tables,)] = connection.execute("SELECT count(*) FROM sqlite_master")
    if not tables:
        raise Damage(path, "it has no tables")
    if application != APPLICATION_ID:
        raise LocalError(f"{path} is not Hegemon's data. It was left untouched.")
    if found > FORMAT:
        raise LocalError(
            f"{path} has data format {found}, and this version of Hegemon reads up to {FORMAT}. "
            "Upgrade Hegemon. The data was left untouched."
        )


def check_whole(path: Path) -> None:
    """Check the format, then read all of the file. Raises `Damage` if any of it is lost."""
    check_format(path)
    commits = CommitCount(path)
    answered = commits.noted()  # first, since a server may be adding to both
    with explained(path), closing(connect_read_only(path)) as connection:
        [(page_size,)] = connection.execute("PRAGMA page_size")
        # A full disk can leave half a page, which the log then still holds.
        if path.stat().st_size % page_size and not beside(path, "wal").exists():
            raise Damage(path, "it is cut short")
        [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise Damage(path, verdict.splitlines()[-1])
        if connection.execute(_GARBLED).fetchone():
            raise Damage(path, "a record cannot be read")
        if (lost := answered - commits.in_data(connection)) > 0:
            raise Damage(
                path,
                f"its log has lost the last {lost} writes; "
                f"to go on without them, delete {commits.file.name}",
            )


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn SQLite's errors into ones that tell the operator what to do."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise StorageFailure(
                f"cannot write to {path}: the disk is full or failing ({error}). "
                "Everything accepted so far is safe; free some space to go on."
            ) from error
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise Damage(path, str(error)) from error
        if str(error).startswith("Could not decode"):  # Python's own error, which has no code
            raise Damage(path, "a record is not text") from error
        if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_BUSY):
            raise StorageFailure(f"cannot use {path}: {error}") from error
        raise
