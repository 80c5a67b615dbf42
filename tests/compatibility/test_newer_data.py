"""What a later release wrote is refused with a clear message, and left as it is."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from hegemon_cli.local import database
from hegemon_cli.local.data_folder import DataFolder
from hegemon_cli.local.errors import LocalError
from hegemon_service.stores.accounts import ACCOUNT
from hegemon_service.stores.games import GAME
from hegemon_service.stores.patches import difference, patched
from tests.compatibility.record import releases
from tests.support.players import expect
from tests.support.playing import play_turn
from tests.support.stack import Stack


def test_a_newer_folder(tmp_path):
    folder = DataFolder(shutil.copytree(releases()[-1] / "data", tmp_path / "data"))
    with closing(sqlite3.connect(folder.database)) as connection:
        connection.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = {file: file.read_bytes() for file in folder.path.iterdir()}
    with pytest.raises(LocalError, match=f"data format {database.FORMAT + 1}.*Upgrade.*untouched"):
        Stack(database=folder.database)
    assert {file: file.read_bytes() for file in folder.path.iterdir()} == before


def make_newer(stack, table, kind, is_wanted):
    [item] = filter(is_wanted, stack.items(table))
    newer = item | {"format": {"N": str(kind.newest_format + 1)}}
    stack.dynamodb.put_item({"TableName": stack.template.name(table), "Item": newer})
    return newer


def require_refusal(kind, response):
    problem = expect(response, 503)
    assert problem["code"] == "newer_format"
    newest = kind.newest_format
    assert (
        f"{kind.name} has format {newest + 1}; this release reads up to {newest}"
        in problem["detail"]
    )


def test_a_newer_game_is_touched_by_nobody_and_holds_up_no_other(stack):
    ada, bo = stack.sign_up("ada"), stack.sign_up("bo")
    game, other = stack.start_game(ada, bo), stack.start_game(ada, bo)
    newer = make_newer(stack, "GamesTable", GAME, lambda item: item["id"]["S"] == game)

    require_refusal(GAME, ada.get(f"/games/{game}"))
    require_refusal(GAME, ada.act(game, "begin"))
    stack.advance(24 * 3600)
    assert stack.metric("Rollovers") == [1]
    assert [each["id"] for each in expect(ada.get("/me/games"))["items"]] == [other]
    assert newer in stack.items("GamesTable")


def test_a_game_that_uses_nothing_new_is_stored_in_the_first_format(stack):
    ada, bo = stack.sign_up("ada"), stack.sign_up("bo")
    game = stack.start_game(ada, bo, map="africa", cards="fixed", fog=True)
    for player in (ada, bo):
        play_turn(player, game, "easy")
    bo.do(game, "forfeit")
    items = [*stack.items("GamesTable"), *stack.items("LogTable")]
    assert {item["format"]["N"] for item in items} == {"1"}


def test_a_later_field_can_come_and_go_in_the_log():
    without, with_it = {"round": 1}, {"round": 2, "later": [3]}
    assert patched(without, difference(without, with_it)) == with_it
    assert patched(with_it, difference(with_it, without)) == without


def test_a_newer_account(stack):
    ada = stack.sign_up("ada")
    newer = make_newer(stack, "SiteTable", ACCOUNT, lambda item: item["sk"]["S"] == "account")
    require_refusal(ACCOUNT, ada.patch("/me", {"about": "Changed."}))
    assert newer in stack.items("SiteTable")
