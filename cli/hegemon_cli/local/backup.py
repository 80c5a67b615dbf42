"""Copies of a data folder, each one file."""

import glob
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from hegemon_cli.local.data_folder import DataFolder
from hegemon_cli.local.errors import LocalError
from hegemon_cli.local.integrity import beside, check_whole, connect_read_only


def back_up(data: Path, target: Path) -> None:
    """Write the folder's state at one instant to a new file. A server may be running."""
    with _reading(DataFolder(data).database) as connection:
        if target.exists():
            raise LocalError(f"{target} exists already. Name a new file.")
        _copy(connection, target)


def restore(backup: Path, data: Path) -> Path | None:
    """Make a backup the folder's state. No server may be running.

    Data that was there is moved aside, and the folder that now holds it is returned.
    """
    folder = DataFolder(data)
    incoming = data / "restoring.sqlite3"
    with _reading(backup) as connection, folder.locked():
        incoming.unlink(missing_ok=True)
        _copy(connection, incoming)
        aside = None
        if earlier := folder.database_files():
            aside = data / f"before-restore-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"
            aside.mkdir(mode=0o700)
            for file in earlier:
                file.rename(aside / file.name)
        incoming.replace(folder.database)
    return aside


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to data that has proved whole, also in a folder that cannot be written to."""
    try:
        if not path.is_file():
            raise LocalError(f"there is no Hegemon data at {path}")
        by_effective_ids = os.access in os.supports_effective_ids
        is_writable = os.access(path.parent, os.W_OK, effective_ids=by_effective_ids)
        has_log = beside(path, "wal").exists()
        if has_log and not is_writable and not beside(path, "shm").exists():
            # SQLite reads a log through an index, which it would have to create beside it.
            with tempfile.TemporaryDirectory() as scratch:
                for file in path.parent.glob(f"{glob.escape(path.name)}*"):
                    shutil.copyfile(file, Path(scratch, file.name))
                with _reading(Path(scratch, path.name)) as connection:
                    yield connection
            return
        check_whole(path)
        # Where a server could start meanwhile, an ordinary connection makes it wait its turn.
        could_change = is_writable and not has_log
        with closing(sqlite3.connect(path) if could_change else connect_read_only(path)) as source:
            yield source
    except OSError as error:
        raise LocalError(f"cannot use {error.filename}: {error.strerror}") from error


def _copy(source: sqlite3.Connection, target: Path) -> None:
    try:
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise LocalError(f"cannot create {target}: {error.strerror}") from error
    try:
        with closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(f"the data is damaged: {verdict}")
    except sqlite3.Error as error:
        target.unlink()
        raise LocalError(f"cannot copy the data to {target}: {error}") from error
