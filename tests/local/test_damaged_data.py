"""Data that is cut, zeroed or gone is called damaged, and is never served or restored."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from hegemon_cli.local.backup import back_up, restore
from hegemon_cli.local.data_folder import DataFolder
from hegemon_cli.local.database import Database
from hegemon_cli.local.errors import Damage
from hegemon_cli.local.integrity import beside
from tests.support.players import expect

PAGE = 4096
ROWS = 10


def filled(path):
    database = Database(path)
    for key in range(ROWS):
        with database.transaction():
            body = '{"text": "%s"}' % ("x" * 3 * PAGE)
            database.execute("INSERT INTO items VALUES ('t', ?, 0, ?, NULL)", [key, body])
    return database


def rows_in(path):
    database = Database(path)
    [(count,)] = database.execute("SELECT count(*) FROM items")
    database.close()
    return count


@pytest.fixture
def stopped(tmp_path):
    folder = DataFolder(tmp_path / "stopped")
    with folder.locked():
        filled(folder.database).close()
    return folder


@pytest.fixture
def killed(tmp_path):
    """As SIGKILL leaves a folder: the latest writes are in the log alone."""
    (tmp_path / "live").mkdir()
    database = filled(DataFolder(tmp_path / "live").database)
    shutil.copytree(tmp_path / "live", tmp_path / "killed")
    database.close()
    return DataFolder(tmp_path / "killed")


def zeroed(data, start, size):
    return data[:start] + bytes(size) + data[start + size :]


HARM = {
    "emptied": lambda data: b"",
    "cut by a little": lambda data: data[:-1000],
    "cut by half": lambda data: data[: len(data) // 2],
    "first page zeroed": lambda data: zeroed(data, 0, PAGE),
    "eight pages zeroed": lambda data: zeroed(data, 20 * PAGE, 8 * PAGE),
    "last page zeroed": lambda data: zeroed(data, len(data) - PAGE, PAGE),
    "end garbled": lambda data: data[:-2000] + b"\xff" * 2000,
}


@pytest.mark.parametrize("harm", HARM)
def test_a_damaged_file_is_not_opened_copied_or_restored(stopped, tmp_path, harm):
    harmed = HARM[harm](stopped.database.read_bytes())
    stopped.database.write_bytes(harmed)
    for attempt in (
        lambda: Database(stopped.database),
        lambda: back_up(stopped.path, tmp_path / "copy"),
        lambda: restore(stopped.database, tmp_path / "new"),
    ):
        with pytest.raises(Damage, match=r"is damaged .* restore"):
            attempt()
    assert stopped.database.read_bytes() == harmed
    assert [path.name for path in tmp_path.iterdir()] == ["stopped"]


@pytest.mark.parametrize("harm", [*HARM, "deleted"])
def test_a_log_that_has_lost_answered_writes_is_noticed(killed, harm):
    log = beside(killed.database, "wal")
    if harm == "deleted":
        log.unlink()
    else:
        log.write_bytes(HARM[harm](log.read_bytes()))
    beside(killed.database, "shm").unlink()
    with pytest.raises(Damage, match="has lost the last"):
        Database(killed.database)
    beside(killed.database, "commits").unlink()
    assert rows_in(killed.database) < ROWS


def test_rubbish_in_the_files_that_hold_no_data_does_no_harm(killed):
    for name in ("server.lock", "server.json", "hegemon.sqlite3-shm", "hegemon.sqlite3-commits"):
        (killed.path / name).write_bytes(b"\xfe rubbish" * 500)
    killed.check()
    with killed.locked():
        assert rows_in(killed.database) == ROWS


def test_a_used_folder_without_its_database_needs_a_restore(stopped, killed, tmp_path):
    back_up(stopped.path, tmp_path / "copy")
    stopped.log.touch()
    for folder in (stopped, killed):
        folder.database.unlink()
        with pytest.raises(Damage, match=r"is missing.*restore"):
            folder.check()
        restore(tmp_path / "copy", folder.path)
        folder.check()
        assert rows_in(folder.database) == ROWS


@contextmanager
def bound_by_permissions():
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(
    ("state", "left_out"), [("stopped", ""), ("killed", ""), ("killed", "*-shm")]
)
def test_a_read_only_folder_can_be_backed_up(request, state, left_out):
    source = request.getfixturevalue(state).path
    with tempfile.TemporaryDirectory() as scratch:
        data, copy = Path(scratch, "data"), Path(scratch, "copy")
        shutil.copytree(source, data, ignore=shutil.ignore_patterns(left_out))
        for path in (*data.iterdir(), data):
            path.chmod(0o555)
        Path(scratch).chmod(0o777)
        with bound_by_permissions():
            back_up(data, copy)
        assert rows_in(copy) == ROWS


def test_damage_that_is_met_later_is_not_called_a_full_disk(stack, caplog):
    ada = stack.sign_up("ada")
    stack.database.execute("UPDATE items SET body = substr(body, 1, 20)")
    assert expect(ada.get("/me"), 500)["code"] == "data_damaged"
    assert "is damaged" in caplog.text


def test_a_clock_that_steps_back_holds_up_no_message_schedule_or_token(toy):
    queue = next(iter(toy.queues.by_id))
    token = toy.signer.issue("access", 60, {})
    toy.queues.add(queue, "now")
    toy.queues.add(queue, "later", delay=30)
    toy.clock.frozen_at -= 3600
    assert [message.body for message in toy.queues.messages(queue, due=True)] == ["now"]
    assert toy.signer.verify("access", token)
    assert not any(schedule.step() for schedule in toy.schedules)
    toy.clock.frozen_at += 30
    assert len(toy.queues.messages(queue, due=True)) == 2
    toy.clock.frozen_at += 1800
    assert any(schedule.step() for schedule in toy.schedules)
