"""Players' journeys through the deployed handlers, on moto as it ships."""

import os
import re

from hegemon.verify import verify
from tests.service.moves import DAY, HOUR, allocate, events, refused
from tests.support.players import expect
from tests.support.playing import play_turn
from tests.support.server import wait_for


def pair(aws, name):
    return aws.sign_up(f"{name}-ada"), aws.sign_up(f"{name}-bo")


def stored(aws, game, name):
    """A number in the game's item. A player's read would itself bring the game up to date."""
    key = {"id": {"S": game}}
    item = aws.client("dynamodb").get_item(TableName=os.environ["GAMES_TABLE"], Key=key)["Item"]
    return int(item[name]["N"])


def test_signing_up_in_and_out_of_the_site(aws):
    ada = aws.sign_up("ada")
    assert expect(ada.get("/me"))["name"] == "ada"
    expect(ada.post("/accounts", {"name": "ADA", "password": ada.password}), 409)
    expect(ada.post("/tokens", {"name": "ada", "password": "not her password"}), 401)
    expect(ada.get("/me", token="forged"), 401)

    aws.pass_time(HOUR)
    expect(ada.get("/me"), 401)
    ada.token = expect(ada.post("/tokens", {"refresh_token": ada.refresh_token}))["access_token"]
    assert expect(ada.get("/me"))["name"] == "ada"

    expect(ada.delete("/me"), 204)
    expect(ada.post("/tokens", {"name": "ada", "password": ada.password}), 401)


def test_a_computer_player_answers_by_way_of_the_stream_and_its_queue(aws):
    ada = aws.sign_up("solo-ada")
    game = ada.create_game(map="africa")
    ada.do(game, "add-bot", level="easy")
    play_turn(ada, game)
    aws.settle()
    assert 2 in {event["seat"] for event in events(ada, game, "turn_ended")}


def test_the_lock_keeps_a_second_player_out_until_it_lapses(aws):
    ada, bo = pair(aws, "lock")
    game = aws.start_game(ada, bo)
    ada.do(game, "begin")
    aws.pass_time(300)
    refused(bo.act(game, "begin"), 423, "game_locked")
    aws.pass_time(1)
    assert bo.do(game, "begin")["game"]["lock"]["seat"] == 2
    refused(ada.act(game, "enter"), 423, "game_locked")


def test_the_cron_starts_a_round_and_awards_aanr(aws):
    ada, bo = pair(aws, "cron")
    game = aws.start_game(ada, bo, aanr=True, turns="daily")
    award = ada.view(game)["you"]["bank"]
    aws.pass_time(12 * HOUR - 1)
    aws.run_cron()
    assert stored(aws, game, "round") == 1
    aws.pass_time(1)
    aws.run_cron()
    assert stored(aws, game, "round") == 2
    ada.sign_in()
    assert ada.view(game)["you"]["bank"] == 2 * award > 0


class Opening:
    """The execution of statemachines/masa.asl.json for one game."""

    def __init__(self, aws, game):
        self._workflows = aws.client("stepfunctions")
        listed = self._workflows.list_executions(stateMachineArn=os.environ["MASA_STATE_MACHINE"])
        [self._arn] = [e["executionArn"] for e in listed["executions"] if game in e["name"]]

    def history(self):
        return self._workflows.get_execution_history(executionArn=self._arn)["events"]

    def states(self):
        entered = (event.get("stateEnteredEventDetails") for event in self.history())
        return [details["name"] for details in entered if details]

    def has_had(self, kind):
        return any(event["type"] == kind for event in self.history())

    def outcome(self):
        def status():
            return self._workflows.describe_execution(executionArn=self._arn)["status"]

        wait_for(lambda: status() != "RUNNING", 120)
        return status()


def test_masa_opens_the_board_once_all_have_allocated(aws):
    ada, bo = pair(aws, "masa")
    game = aws.start_game(ada, bo, masa=True)
    aws.settle()
    opening = Opening(aws, game)
    wait_for(lambda: opening.has_had("TaskSubmitted"), 120)
    pool = ada.view(game)["you"]["to_deploy"]
    for player in (ada, bo):
        expect(allocate(player, game))
    assert ada.view(game)["status"] == "allocating"

    aws.settle()
    assert opening.outcome() == "SUCCEEDED"
    tasks = [state for state in opening.states() if state != "What next?"]
    assert tasks == ["Check", "Wait for the players", "Check", "Open the board"]
    view = ada.view(game)
    assert (view["status"], view["round"]) == ("active", 1)
    assert max(land["armies"] for land in view["territories"].values()) == 1 + pool


def test_masa_reminds_and_then_times_out_on_a_player_who_never_comes(aws):
    ada, bo = pair(aws, "late")
    game = aws.start_game(ada, bo, masa=True)
    pool = ada.view(game)["you"]["to_deploy"]
    expect(allocate(ada, game))
    aws.pass_time(DAY - 1)  # moto's time-outs take real seconds, so the workflow starts late
    aws.settle()
    opening = Opening(aws, game)
    wait_for(lambda: opening.has_had("TaskSubmitted"), 120)
    aws.pass_time(1)

    assert opening.outcome() == "SUCCEEDED"
    assert opening.has_had("TaskTimedOut")
    assert opening.states().count("Remind the late ones") == 1
    bo.sign_in()
    view = bo.view(game)
    armies = [land["armies"] for land in view["territories"].values() if land["owner"] == 2]
    assert (view["status"], sum(armies)) == ("active", len(armies) + pool)
    assert max(armies) - min(armies) <= 1


def test_a_confirmed_address_is_mailed_when_it_is_its_owners_move(aws):
    ada, bo = aws.sign_up("mail-ada", email="ada@example.org"), aws.sign_up("mail-bo")
    aws.settle()
    [(_, text)] = aws.mail_to("ada@example.org")
    code = re.search(r"\b\w{4}-\w{4}-\w{4}\b", text)[0]
    expect(ada.post("/me/email/confirmation", {"code": code}))
    expect(ada.patch("/me", {"mail": {"your_move": True}}))

    game = aws.start_game(ada, bo)
    aws.settle()
    [_, (subject, text)] = aws.mail_to("ada@example.org")
    assert "Your move" in subject
    assert game in text


# Last, because moto copies whole tables for each transaction, and this fills them.
def test_a_whole_game_is_rated_and_its_export_verifies(aws):
    ada, bo = pair(aws, "whole")
    game = aws.start_game(ada, bo, map="africa")
    view = ada.view(game)
    commitment = view["dice"]["commitment"]
    while view["status"] == "active":
        view = play_turn(ada, game)
        if view["status"] == "active":  # bo only digs in, which keeps the game short
            you = bo.do(game, "begin")["game"]["you"]
            bo.do(game, "deploy", placements={you["deploy_targets"][0]: you["to_deploy"]})
            view = bo.do(game, "end-turn")["game"]
    aws.settle()

    assert view["status"] == "finished"
    [seat] = view["winners"]
    assert {land["owner"] for land in view["territories"].values()} == {seat}
    winner, loser = (ada, bo) if seat == 1 else (bo, ada)
    ratings = [expect(ada.get(f"/players/{p.name}"))["rating"] for p in (winner, loser)]
    assert ratings == [1227, 1173]

    export = ada.get(f"/games/{game}/export")
    assert expect(export)["events"] == events(bo, game)
    assert verify(export.content, commitment).battles == len(events(bo, game, "battle")) > 0
