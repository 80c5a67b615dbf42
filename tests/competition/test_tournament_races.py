"""Each game of a tournament is made once, whatever is repeated, lost, raced or cut off."""

from functools import partial

import pytest

from benchmarks import tournament as benchmark
from hegemon_cli.local.errors import AwsError
from tests.competition.events import Event, all_games, field
from tests.service.moves import HOUR, race, statuses
from tests.support.players import expect


def games_in(stack):
    return sorted(item["id"]["S"] for item in stack.items("GamesTable"))


def listed_in(event):
    return sorted(game["id"] for game in all_games(event.view()))


def end_the_round(stack, event):
    """Gives the messages that say so, undelivered."""
    for game in event.open_games():
        event.win(game, min(game["players"]))
    stack.drain_streams()
    return stack.take("SeasonQueue")


def test_a_creation_that_botocore_sends_twice_makes_one_tournament_and_says_so(stack, ada):
    def twice(call, perform):
        if call.operation == "TransactWriteItems":
            perform()
        return perform()

    with stack.hook(twice):
        made = expect(ada.post("/tournaments", {"name": "Cup", "format": "swiss", "size": 4}), 201)
    assert [each["id"] for each in expect(ada.get("/tournaments"))["items"]] == [made["id"]]


def test_the_last_games_of_a_round_end_at_once_and_each_is_heard_of_twice(stack, ada):
    event = Event(stack, ada, field(stack, 8), "swiss")
    *earlier, one, other = end_the_round(stack, event)
    for message in (*earlier, one, other)[:-1]:
        with stack.failing("Query", by="SeasonFunction"):
            stack.deliver(message)
    with stack.failing("Query", by="SeasonFunction"):
        assert stack.deliver(other)  # every result is in, and the next round is not begun
    assert not any(race(stack, *(partial(stack.deliver, each) for each in (one, other, one))))
    assert not stack.deliver(*earlier)
    assert len(games_in(stack)) == 8
    assert listed_in(event) == games_in(stack)


@pytest.mark.parametrize("after", [False, True], ids=["before a call", "after a call"])
def test_a_worker_that_dies_at_any_call_is_resumed(stack, ada, after):
    """Each attempt gets one call further than the last, and the sweep alone brings the next."""
    event = Event(stack, ada, field(stack, 4), "swiss")
    end_the_round(stack, event)
    stack.advance(HOUR, fire=False)
    for deaths in range(40):
        calls = []

        def dying(call, perform, calls=calls, deaths=deaths):
            calls += [call] if call.function == "SeasonFunction" else []
            if call.function != "SeasonFunction" or len(calls) <= deaths:
                return perform()
            if after and len(calls) == deaths + 1:
                perform()
            raise AwsError("InternalServerError", "Injected.", 500)

        stack.invoke("SweepFunction", {})
        if not (messages := stack.take("SeasonQueue")):
            break
        with stack.hook(dying):
            stack.deliver(*messages)
    assert deaths > 8
    assert len(games_in(stack)) == 4
    assert listed_in(event) == games_in(stack)
    assert event.play_out()["winners"] == ["p0"]


def test_a_round_shows_only_when_it_is_whole_and_a_cancellation_stops_its_making(stack, ada):
    event = Event(stack, ada, field(stack, 4), size=5)
    expect(event.send(ada, "start"))
    with stack.failing("TransactWriteItems", after=True, by="SeasonFunction"):
        assert stack.deliver(*stack.take("SeasonQueue"))
    assert (len(games_in(stack)), event.view()["round"], event.view()["rounds"]) == (1, 1, [])
    event.do(ada, "cancel")
    stack.advance(HOUR)
    assert listed_in(event) == games_in(stack)
    assert len(games_in(stack)) == 1


def test_of_three_who_race_for_the_last_two_places_one_is_refused(stack, ada):
    event, players = Event(stack, ada, size=2), field(stack, 3)
    answers = race(stack, *(partial(event.send, each, "join") for each in players.values()))
    assert statuses(answers) == [200, 200, 409]
    stack.settle()
    assert listed_in(event) == games_in(stack) != []


@pytest.mark.slow
def test_the_calls_for_a_finished_game_do_not_grow_with_the_field():
    small, large = (benchmark.play(entrants, benchmark.forfeit) for entrants in (8, 16))
    assert (small.games, large.games) == (12, 32)
    assert large.usual_calls == small.usual_calls
    assert large.calls / large.games <= small.calls / small.games
