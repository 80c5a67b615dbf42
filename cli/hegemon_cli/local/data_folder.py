"""The folder given as `--data`: who may use it, and how to find the server that does."""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from hegemon_cli.local.errors import Damage, LocalError
from hegemon_cli.local.integrity import check_format

DEFAULT_FOLDER = Path(".hegemon")


@dataclass(frozen=True)
class RunningServer:
    url: str
    admin_key: str
    pid: int


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "hegemon.sqlite3"
        self.outbox = path / "outbox"
        self.spool = path / "spool"
        self.log = path / "functions.log"
        self._server_file = path / "server.json"
        self._lock_file = path / "server.lock"

    def database_files(self) -> list[Path]:
        """The database and its side files, as far as they exist."""
        return sorted(self.path.glob(f"{self.database.name}*"))

    def check(self) -> None:
        """Refuse a folder whose data is gone or is not for this version, and change nothing."""
        try:
            if self.database.is_file():
                check_format(self.database)
            elif self.database_files() or self.log.exists() or self.outbox.exists():
                cause = f"it has been used, but {self.database.name} is missing"
                raise Damage(self.path, f"{cause}; a new site needs an empty folder")
        except OSError as error:
            raise LocalError(f"cannot use {self.path} as the data folder: {error}") from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Create the folder if need be, and keep every other server out of it."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock_file.touch(mode=0o600)
            lock = self._try_lock()
        except (OSError, sqlite3.Error) as error:
            raise LocalError(f"cannot use {self.path} as the data folder: {error}") from error
        if lock is None:
            other = self._announced()
            raise LocalError(
                f"another server is using {self.path}"
                + (f" (process {other.pid}, at {other.url})" if other else "")
                + ". Stop it, or give this one another --data."
            )
        with closing(lock):
            yield

    @contextmanager
    def announcing(self, url: str) -> Iterator[RunningServer]:
        """Leave the server's address and a new admin key for the folder's owner to read."""
        server = RunningServer(url, secrets.token_urlsafe(32), os.getpid())
        try:
            self._server_file.unlink(missing_ok=True)
            self._server_file.touch(mode=0o600)
            self._server_file.write_text(json.dumps(vars(server)))
        except OSError as error:
            raise LocalError(f"cannot write {self._server_file}: {error.strerror}") from error
        try:
            yield server
        finally:
            self._server_file.unlink(missing_ok=True)

    def running_server(self) -> RunningServer:
        """The server that is using this folder now. Raises `LocalError` if there is none."""
        server = self._announced()
        if server and (lock := self._try_lock()):
            lock.close()
            server = None  # a killed server's file: its port may be anyone's by now
        if server is None:
            raise LocalError(
                f"no server is running on {self.path}. Start one with `hegemon serve`, "
                "or name its folder with --data."
            )
        return server

    def _announced(self) -> RunningServer | None:
        try:
            return RunningServer(**json.loads(self._server_file.read_text()))
        except (OSError, ValueError, TypeError):
            return None

    def _try_lock(self) -> sqlite3.Connection | None:
        # SQLite's file lock works on every system, and goes when its process dies.
        lock = sqlite3.connect(self._lock_file, timeout=0.2, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            lock.close()
            if self._lock_file.stat().st_size and error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                os.truncate(self._lock_file, 0)  # it holds nothing, so whatever is there is rubbish
                return self._try_lock()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return None
        return lock
