import os
import re
import select
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.players import expect
from tests.support.playing import may_move, play_turn
from tests.support.server import wait_for

EXAMPLE = Path(__file__).parents[2] / "examples" / "play.py"
BOT = EXAMPLE.with_name("bot.py")


def test_the_example_plays_a_whole_game_over_http(server):
    ran = subprocess.run(
        [sys.executable, EXAMPLE, f"{server.url}/v1"], capture_output=True, text=True, timeout=300
    )
    assert ran.returncode == 0, ran.stderr
    winner = re.match(r"(\S+) won in round \d+", ran.stdout)[1]
    profile = server.sign_up("reader").get(f"/players/{winner}").json()
    assert (profile["rating"], profile["wins"]) == (1227, 1)


def test_the_example_bot_is_under_60_lines():
    assert len(BOT.read_text().splitlines()) < 60


def test_the_example_bot_says_so_when_no_server_answers():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        command = [sys.executable, BOT, f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"]
        environment = os.environ | {"HEGEMON_KEY": "hgb_key"}
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as bot:
            try:
                assert select.select([bot.stderr], [], [], 60)[0]
                assert "refused" in bot.stderr.readline()
            finally:
                bot.kill()


@pytest.mark.slow
def test_the_example_bot_joins_what_admits_it_and_plays_until_its_key_is_revoked(server):
    ada, bo = server.sign_up("ada"), server.sign_up("bo")
    environment = os.environ | {"HEGEMON_KEY": server.make_bot(ada, "robo").password}
    rules = {"admit_bots": True, "turns": "sequential", "round_limit": 1}
    public, closed = bo.create_game(**rules), bo.create_game()
    private = bo.create_game(**rules, private=True)
    bo.do(private, "invite", name="robo")
    command = [sys.executable, BOT, f"{server.url}/v1"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as bot:

        def is_over(game):
            assert bot.poll() is None, bot.stderr.read()
            view = bo.view(game)
            return (play_turn(bo, game) if may_move(view) else view)["status"] == "finished"

        try:
            wait_for(lambda: all([is_over(public), is_over(private)]), 120)
            expect(ada.delete("/me/bots/robo/key"), 204)
            assert "has been revoked" in bot.communicate(timeout=60)[1]
        finally:
            bot.kill()
    assert bo.view(closed)["status"] == "waiting"
