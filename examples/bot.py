"""Plays every game that admits bots: HEGEMON_KEY=hgb_... python examples/bot.py API_URL"""

import json
import os
import sys
import time
from random import Random
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from hegemon import Command, GameView, command_to_json
from hegemon.bots import next_command
from hegemon.maps import Board, load_board


def move(view: GameView, board: Board, rng: Random) -> Command:
    """Put your own ideas here. `view["you"]` lists the legal moves."""
    return next_command("hard", view, board, rng)


def play(api: str, token: str) -> None:
    for game in call(f"{api}/me/games?my_move=true", token)["items"]:
        url, board = f"{api}/games/{game['id']}", load_board(call(f"{api}/maps/{game['map']}"))
        answer = {"game": call(url, token)}
        while (view := answer.get("game")) and (view["next"] or {}).get("waits_for") == "you":
            action, body = command_to_json(move(view, board, Random()))
            answer = call(f"{url}/{action}", token, body)
    for offers in ("me/invitations", "games?joinable=true"):
        for game in call(f"{api}/{offers}", token)["items"]:
            call(f"{api}/games/{game['id']}/join", token, {})


def call(url: str, token: str = "", body: object = None) -> Any:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    content = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(url, content, headers), timeout=30) as answer:
            return json.load(answer)
    except HTTPError as refusal:
        print(refusal.read().decode(), file=sys.stderr)
        if body is None or not token:  # but one game's refusal must not hold up the others
            raise
        return {}


if __name__ == "__main__":
    if len(sys.argv) != 2 or "HEGEMON_KEY" not in os.environ:
        sys.exit(__doc__)
    api, key, token = sys.argv[1], {"key": os.environ["HEGEMON_KEY"]}, ""
    while True:
        try:
            play(api, token := token or call(f"{api}/tokens", body=key)["access_token"])
        except OSError as error:
            print(f"{api}: {error}", file=sys.stderr)
            if not token and getattr(error, "code", 500) < 429:  # the key itself is refused
                sys.exit(1)
            token = ""
        time.sleep(2)
