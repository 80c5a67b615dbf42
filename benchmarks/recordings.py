"""An event for each action's function, with what AWS answered it, taken from the local stack."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from benchmarks import games, players, stored
from benchmarks.meter import Call, Invocation, MeteredStack
from benchmarks.players import Person
from benchmarks.rows import CannotMeasure
from hegemon.maps.reading.limits import MAX_BORDERS, MAX_TERRITORIES
from hegemon.options import KINDS
from hegemon_cli.local.services.items import encode

_ATTACK = "AttackFunction"
_LEAST_MOVES, _MOST_MOVES = 200, 2000


@dataclass(frozen=True)
class Recording:
    handler: str
    invocation: Invocation
    cached: Iterable[Call] = ()
    """What only a new process has to ask for."""

    def as_json(self) -> str:
        calls = [*self.cached, *self.invocation.calls]
        answers = [[call.operation, encode(call.answer)] for call in calls]
        event = json.dumps(self.invocation.event)
        return json.dumps({"now": games.NOW, "event": event, "answers": answers})

    def calls_as_json(self) -> str:
        return f"[{','.join(encode(call.params) for call in self.invocation.calls)}]"


@dataclass(frozen=True)
class Recordings:
    attack: Recording
    """One roll, in a classic game of six with cards that is well under way."""
    browser_attack: Recording
    """The like, with an Idempotency-Key and a compressed answer."""
    largest_attack: Recording
    """99,999 against 99,999, on the largest map that can be uploaded."""
    actions: dict[str, Recording]
    environment: dict[str, str]


def record() -> Recordings:
    with MeteredStack() as stack:
        people = players.sign_up_at(stack, 6)
        handlers = {
            name: function.handler
            for name, function in stack.functions.by_id.items()
            if function.handler.startswith("actions.")
        }
        with stack.metering() as seen:
            _use_the_lobby(people)
            _play_until_seen(people, seen, set(handlers))
        with stack.metering() as on_the_largest_map:
            _fight_the_largest_battle(stack, people)
    secret = [Call("secretsmanager", "GetSecretValue", {}, {"SecretString": "benchmark"})]
    map_read = [
        call
        for each in on_the_largest_map
        for call in each.calls
        if call.operation == "GetItem" and "document" in call.answer.get("Item", {})
    ]
    last_roll = {
        "idempotency-key" in each.event["headers"]: each
        for each in seen
        if each.function == _ATTACK and not json.loads(each.event["body"])["massive"]
    }
    return Recordings(
        attack=Recording(handlers[_ATTACK], last_roll[False]),
        browser_attack=Recording(handlers[_ATTACK], last_roll[True]),
        largest_attack=Recording(handlers[_ATTACK], on_the_largest_map[-1], map_read),
        actions={
            each.function: Recording(handlers[each.function], each, secret)
            for each in seen
            if each.function in handlers
        },
        environment=stack.functions.environment,
    )


def _use_the_lobby(people: list[Person]) -> None:
    """Every action that a game of standard turns does not come to by itself."""
    first, second = people[:2]
    waiting = players.create_game(first, 3)
    first.act(waiting, "add-bot", {"level": "easy"})
    first.act(waiting, "kick", {"seat": 2})
    blind = players.start_game([first, second], masa=True)
    you = first.view(blind)["you"]
    assert you
    first.act(blind, "allocate", {"placements": {you["deploy_targets"][0]: you["to_deploy"]}})
    running = players.start_game([first, second])
    first.act(running, "enter")
    first.act(running, "leave")
    first.act(running, "vote", {"motion": "draw"})
    first.act(running, "forfeit")
    together = players.start_game([first, second], turns="simultaneous")
    for person in (first, second):  # the second's orders resolve the round
        person.act(together, "orders")


def _play_until_seen(people: list[Person], seen: list[Invocation], wanted: set[str]) -> None:
    game_id = players.start_game(people, cards="progressive", characters=KINDS)
    moves = games.random_moves(stored.load(game_id), Random(0), merciful=True)
    for number, move in enumerate(islice(moves, _MOST_MOVES)):
        replace(people[move.seat - 1], as_browser=number % 2 == 1).command(game_id, move.command)
        missing = wanted - {each.function for each in seen}
        if number >= _LEAST_MOVES and not missing:
            return
    raise CannotMeasure(f"no event was recorded for {', '.join(sorted(missing))}")


def _fight_the_largest_battle(stack: MeteredStack, people: list[Person]) -> None:
    reach = MAX_BORDERS // MAX_TERRITORIES // 2
    territories = [
        {
            "name": f"Land {place}",
            "continent": "all",
            "borders": [
                f"Land {(place + step) % MAX_TERRITORIES}"
                for step in range(-reach, reach + 1)
                if step
            ],
        }
        for place in range(MAX_TERRITORIES)
    ]
    document = {"territories": territories, "continents": [{"name": "All", "bonus": 1}]}
    map_id = people[0].call("POST", "/maps?name=Largest", document)["id"]
    game_id = players.start_game(people, map_id, fog=True, cards="progressive")
    game, seat, attack = games.largest_battle(stored.load(game_id))
    stored.save(stack, [game])
    people[seat - 1].command(game_id, attack)
