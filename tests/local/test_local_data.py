"""The data file: backups, damage, a full disk, and a template that has changed."""

import sqlite3
from contextlib import closing

import pytest
from botocore.exceptions import ClientError

from hegemon_cli.local.backup import back_up, restore
from hegemon_cli.local.data_folder import DataFolder
from hegemon_cli.local.errors import LocalError
from hegemon_service.platform.aws import client


def item(name, **attributes):
    return {"pk": {"S": name}, "sk": {"S": "-"}, **attributes}


def put(name, **attributes):
    client("dynamodb").put_item(TableName="Things", Item=item(name, **attributes))


def names(toy):
    return [found["pk"]["S"] for found in toy.items("Things")]


def test_a_backup_of_a_running_stack_restores_that_instant(make_toy, tmp_path):
    folder, copy = DataFolder(tmp_path / "data"), tmp_path / "copy"
    with folder.locked(), make_toy(database=folder.database):
        put("early")
        back_up(folder.path, copy)
        put("late")
        with pytest.raises(LocalError, match="another server"):
            restore(copy, folder.path)
        with pytest.raises(LocalError, match="exists already"):
            back_up(folder.path, copy)

    aside = restore(copy, folder.path)
    assert restore(copy, tmp_path / "new") is None
    for path, kept in [(folder.path, 1), (tmp_path / "new", 1), (aside, 2)]:
        with make_toy(database=DataFolder(path).database) as toy:
            assert names(toy) == ["early", "late"][:kept]
    assert copy.stat().st_mode & 0o077 == 0


def test_a_bad_backup_replaces_nothing(make_toy, tmp_path):
    folder = DataFolder(tmp_path)
    with make_toy(database=folder.database):
        put("mine")
    good = folder.database.read_bytes()
    (tmp_path / "text").write_text("not a database " * 100)
    (tmp_path / "cut").write_bytes(good[: len(good) // 2])
    with closing(sqlite3.connect(tmp_path / "foreign")) as other:
        other.execute("CREATE TABLE recipes (name)")
    said = {"text": "damaged", "cut": "damaged", "foreign": "not Hegemon's", "absent": "no Hegemon"}
    for name, cause in said.items():
        with pytest.raises(LocalError, match=cause):
            restore(tmp_path / name, folder.path)
    assert folder.database.read_bytes() == good


def test_a_transaction_that_fills_the_disk_leaves_nothing(make_toy, tmp_path, caplog):
    with make_toy(database=tmp_path / "db") as toy:
        put("before")
        toy.database.execute("PRAGMA max_page_count = 1")
        items = [item("small"), item("large", data={"B": bytes(100_000)})]
        writes = [{"Put": {"TableName": "Things", "Item": each}} for each in items]
        with pytest.raises(ClientError, match="InternalServerError"):
            client("dynamodb").transact_write_items(TransactItems=writes)
        assert names(toy) == ["before"]
        assert len(toy.stream_readers[0].pending()) == 1
    assert "the disk is full" in caplog.text


def test_a_new_index_covers_old_items(make_toy, tmp_path):
    with make_toy(database=tmp_path / "db") as toy:
        put("old", shelf={"S": "top"}, weight={"N": "1"})
        template = (toy.template.folder / "template.yaml").read_text()
    code = f"CodeUri: {toy.template.folder / 'functions'}"
    changed = tmp_path / "template.yaml"
    changed.write_text(template.replace("shelves", "racks").replace("CodeUri: functions/", code))
    with make_toy(database=tmp_path / "db", template=changed):
        found = client("dynamodb").query(
            TableName="Things",
            IndexName="racks",
            KeyConditionExpression="shelf = :s",
            ExpressionAttributeValues={":s": {"S": "top"}},
        )
    assert found["Count"] == 1


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LocalError, match="cannot use"), DataFolder(tmp_path / "file").locked():
        pass
