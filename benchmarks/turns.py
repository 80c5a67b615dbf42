"""How many requests a turn takes in the real browser, with attacks along paths."""

import re
import statistics
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Request

from tests.browser import tactics
from tests.browser.window import Window, chromium
from tests.support.players import Player, expect
from tests.support.server import Server, wait_for

View = dict[str, Any]

_TURNS = 40
_TURNS_OF_A_GAME = 8


def _raid(view: View, borders: dict[str, list[str]]) -> list[str]:
    """From the best attack on to the weakest neighbours, while the armies should suffice."""
    if not view["you"]["attacks"]:
        return []
    held, seat = view["territories"], view["you"]["seat"]
    source, target = tactics.best_attack(view)
    path, force = [source], held[source]["armies"] - 1
    while target and force > held[target]["armies"]:
        path.append(target)
        force -= held[target]["armies"] + 1
        ahead = [name for name in borders[target] if held[name]["owner"] != seat]
        ahead = [name for name in ahead if name not in path]
        target = min(ahead, key=lambda name: held[name]["armies"], default=None)
    return path if len(path) > 1 else []


def _fight(window: Window, path: list[str]) -> View:
    window.dock.press("Escape")
    window.dock.get_by_label("From", exact=True).select_option(path[0])
    window.dock.get_by_label("To", exact=True).select_option(path[1])
    for name in path[2:]:
        window.badge(name).press("Enter")
    window.see("to conquer")
    view: View = window.order(re.compile("^(Massive attack|Attack all)"))
    if view["you"]["phase"] == "occupy":
        view = window.order(re.compile(r"^Move \d+ arm"))
    return view


def _play_turn(window: Window, borders: dict[str, list[str]]) -> View:
    view: View = window.order("Begin turn")
    while view["status"] == "active":
        if view["you"]["phase"] == "deploy":
            view = tactics.deploy_all(window, view)
        elif not (path := _raid(view, borders)):
            view = window.order("End turn")
            break
        else:
            view = _fight(window, path)
    return view


def _turns_of_a_game(window: Window, player: Player) -> Iterator[int]:
    game_id = player.create_game(3, turns="sequential")
    for _ in range(2):
        player.do(game_id, "add-bot", level="easy")
    lands = expect(player.get("/maps/classic"))["territories"]
    borders = {land["id"]: land["borders"] for land in lands}
    requests: list[Request] = []
    window.open(f"games/{game_id}").page.on("request", lambda request: requests.append(request))

    def settled() -> View | None:
        view: View = player.view(game_id)
        return view if view["status"] != "active" or "begin" in view["you"]["actions"] else None

    for _ in range(_TURNS_OF_A_GAME):
        if wait_for(settled)["status"] != "active":
            return
        window.step("Your move")
        requests.clear()
        _play_turn(window, borders)
        yield sum("/v1/" in request.url for request in requests)


def requests_per_turn(browser: Browser, server: Server) -> list[int]:
    counts: list[int] = []
    while len(counts) < _TURNS:
        player = server.sign_up(f"Player{len(counts)}")
        window = Window(browser, server.url, player)
        counts += islice(_turns_of_a_game(window, player), _TURNS - len(counts))
        window.context.close()
    return counts


def main() -> None:
    with (
        TemporaryDirectory(prefix="hegemon-data-") as folder,
        Server(Path(folder, "data"), "--dev") as server,
        chromium() as browser,
    ):
        counts = requests_per_turn(browser, server)
        print(f"median {statistics.median(counts)}, mean {statistics.mean(counts):.1f}")


if __name__ == "__main__":
    main()
