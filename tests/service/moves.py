"""Short ways to get a game to where a test needs it."""

import threading
from concurrent.futures import ThreadPoolExecutor

from examples.play import choose
from tests.support.players import expect

HOUR = 3600
DAY = 24 * HOUR


def sign_up(stack, count):
    return [stack.sign_up(name) for name in ("ada", "bo", "cy", "di", "ed", "flo")[:count]]


def refused(response, status, code):
    problem = expect(response, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert (problem["status"], problem["code"]) == (status, code), problem
    return problem["detail"]


def to_attack_phase(player, game):
    """Begin, and deploy everything on the front. Gives an attack's body."""
    view = player.do(game, "begin")["game"]
    _, body = choose(view, borders(player, view))
    view = player.do(game, "deploy", **body)["game"]
    [source] = body["placements"]
    return {"from": source, "to": view["you"]["attacks"][source][0]}


def pass_turn(player, game):
    to_attack_phase(player, game)
    return player.do(game, "end-turn")["game"]


def play_turn(player, game):
    view, action = player.view(game), ""
    links = borders(player, view)
    while view["status"] == "active" and action != "end-turn":
        action, body = choose(view, links)
        view = player.do(game, action, **body)["game"]
    return view


def borders(player, view):
    territories = expect(player.get(f"/maps/{view['map']}"))["territories"]
    return {land["id"]: land["borders"] for land in territories}


def allocate(player, game):
    you = player.view(game)["you"]
    return player.act(game, "allocate", placements={you["deploy_targets"][0]: you["to_deploy"]})


def every_item(player, path, **params):
    items = []
    while True:
        page = expect(player.get(path, params=params))
        items += page["items"]
        if page["next"] is None:
            return items
        params["cursor"] = page["next"]


def events(player, game, kind=None):
    return [e for e in every_item(player, f"/games/{game}/log") if kind in (None, e["type"])]


def race(stack, *contenders):
    """Run these on threads, each holding its first transaction until all have read the game."""
    line = threading.Barrier(len(contenders), timeout=60)
    arrived = threading.local()

    def hold(call, perform):
        if call.operation == "TransactWriteItems" and not hasattr(arrived, "once"):
            arrived.once = True
            line.wait()
        return perform()

    with stack.hook(hold), ThreadPoolExecutor(len(contenders)) as pool:
        return [future.result() for future in [pool.submit(each) for each in contenders]]


def statuses(responses):
    return sorted(response.status_code for response in responses)


def before_the_first_write(function, interruption):
    """A hook that lets something else happen between a function's read and its transaction."""
    pending = [interruption]

    def hook(call, perform):
        if (call.function, call.operation) == (function, "TransactWriteItems") and pending:
            pending.pop()()
        return perform()

    return hook
