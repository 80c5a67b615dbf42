"""The one SQLite file that holds everything that outlives the process."""

import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from hegemon_cli.local.errors import StorageFailure
from hegemon_cli.local.integrity import (
    APPLICATION_ID,
    FORMAT,
    CommitCount,
    beside,
    check_whole,
    explained,
)

# Key columns have no type, so that SQLite keeps numbers and bytes as given and sorts them as
# DynamoDB does.
_SCHEMA = f"""
BEGIN;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE items (
    owner TEXT, hash_key, range_key, body TEXT NOT NULL, expires,
    PRIMARY KEY (owner, hash_key, range_key));
CREATE INDEX items_by_expiry ON items (expires) WHERE expires IS NOT NULL;
CREATE TABLE index_entries (
    owner TEXT, name TEXT, index_hash, index_range, hash_key, range_key,
    PRIMARY KEY (owner, name, index_hash, index_range, hash_key, range_key)) WITHOUT ROWID;
CREATE TABLE stream_records (
    id INTEGER PRIMARY KEY AUTOINCREMENT, reader TEXT NOT NULL, body TEXT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0);
CREATE INDEX stream_records_by_reader ON stream_records (reader);
CREATE TABLE messages (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, queue TEXT NOT NULL, body TEXT NOT NULL,
    attributes TEXT NOT NULL, sent_at INTEGER NOT NULL, due_at INTEGER NOT NULL,
    receives INTEGER NOT NULL, source TEXT);
CREATE INDEX messages_by_queue ON messages (queue, due_at);
CREATE TABLE users (
    username TEXT PRIMARY KEY, subject TEXT NOT NULL, password_hash TEXT,
    sign_outs INTEGER NOT NULL DEFAULT 0);
CREATE TABLE objects (
    bucket TEXT, name TEXT, stored_at INTEGER NOT NULL, headers TEXT NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (bucket, name));
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Database:
    """One connection for all threads. Whoever holds `lock` sees no other thread's writes."""

    def __init__(self, path: Path | None) -> None:
        """Open or create the file; with no path, keep the data in memory."""
        self.lock = threading.RLock()
        self._path = path
        self._commits = CommitCount(path) if path else None
        with explained(path):
            if path and path.exists():
                check_whole(path)
            elif path:
                _create(path)
            self._connection = sqlite3.connect(
                path or ":memory:", check_same_thread=False, isolation_level=None
            )
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA journal_size_limit = 8000000")
            if path is None:
                self._connection.executescript(_SCHEMA)

    def execute(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        with self.lock, explained(self._path):
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, *, synced: bool = True) -> Iterator[None]:
        """Keep all of the block's writes or none. An inner block joins the outer one.

        Either way a commit outlives the process. A `synced` one, and all before it, outlives a
        power cut too; work that would merely be done again can spare that wait.
        """
        with self.lock:
            if self._connection.in_transaction:
                yield
                return
            self.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            self.execute("BEGIN")
            changes = self._connection.total_changes
            try:
                yield
                self._commit(counted=synced and self._connection.total_changes > changes)
            finally:
                if self._connection.in_transaction:
                    self._connection.rollback()

    def _commit(self, *, counted: bool) -> None:
        with explained(self._path):
            if counted and self._commits:
                count = self._commits.raise_in_data(self._connection)
                self._connection.execute("COMMIT")
                self._commits.note(count)
            else:
                self._connection.execute("COMMIT")

    def setting(self, name: str) -> str | None:
        rows = self.execute("SELECT value FROM settings WHERE name = ?", [name])
        return rows[0][0] if rows else None

    def set_setting(self, name: str, value: str) -> None:
        with self.transaction():
            self.execute("REPLACE INTO settings VALUES (?, ?)", [name, value])

    def secret(self, name: str, generate: Callable[[], str] = secrets.token_hex) -> str:
        """A value that is drawn once and is the same after every restart."""
        with self.lock:
            value = self.setting(name)
            if value is None:
                self.set_setting(name, value := generate())
            return value

    def close(self) -> None:
        with self.lock:
            self._connection.close()
            if self._path and self._commits and not beside(self._path, "wal").exists():
                with suppress(OSError):
                    self._commits.file.unlink()


def _create(path: Path) -> None:
    """All at once, so that a file without its tables is always a damaged one."""
    unfinished = path.with_name(f"creating-{path.name}")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)  # SQLite's side files take the same mode
        with closing(sqlite3.connect(unfinished)) as connection:
            connection.executescript(_SCHEMA)
        unfinished.replace(path)
    except OSError as error:
        raise StorageFailure(f"cannot create {path}: {error.strerror}") from error
