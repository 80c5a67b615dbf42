"""Two accounts play a game through the client that openapi-python-client generates."""

import sys
from datetime import datetime

from hegemon_client import AuthenticatedClient, Client, models
from hegemon_client.api.accounts import sign_in, sign_up
from hegemon_client.api.actions import attack, begin, deploy, end_turn, join
from hegemon_client.api.games import read_game, read_log
from hegemon_client.api.lobby import create_game, list_own_games
from hegemon_client.api.maps import read_map

API = sys.argv[1]


def account(name):
    guest, password = Client(API), "correct horse battery"
    sign_up.sync(client=guest, body=models.SignUp(name=name, password=password))
    tokens = sign_in.sync(client=guest, body=models.SignIn(name=name, password=password))
    return AuthenticatedClient(API, tokens.access_token)


def choose(view):
    you, board = view.you, view.territories
    if "begin" in you.actions:
        return begin, models.TurnBody()
    if "deploy" in you.actions:
        front = [
            own
            for own in you.deploy_targets
            if any(board[b].owner != you.seat for b in borders[own])
        ]
        placements = models.DeployBodyPlacements()
        placements[max(front, key=lambda own: board[own].armies)] = you.to_deploy
        return deploy, models.DeployBody(placements=placements)
    for source in you.attacks.additional_keys:
        for target in you.attacks[source]:
            if board[source].armies > board[target].armies + 1:
                return attack, models.AttackBody(source, target, massive=True, move_all=True)
    return end_turn, models.TurnBody()


ada, bo = account("ada-py"), account("bo-py")
borders = {land.id: land.borders for land in read_map.sync("classic", client=ada).territories}

refused = create_game.sync(client=ada, body=models.NewGame(seats=7))
assert refused.code is models.ErrorCode.INVALID_REQUEST
assert [(f.field, f.kind, f.limits.maximum) for f in refused.fields] == [("seats", "range", 6)]
assert list_own_games.sync(client=AuthenticatedClient(API, "expired")).message == "Unauthorized"

new = models.NewGame(seats=2, options=models.Options(same_ip=True))
game = create_game.sync(client=ada, body=new).id
view = join.sync(game, client=bo, body=models.JoinBody()).game
while view.status == "active":
    for client in (ada, bo):
        view, action = read_game.sync(game, client=client), None
        while view.status == "active" and action is not end_turn:
            action, body = choose(view)
            view = action.sync(game, client=client, body=body).game

events, cursor = [], ""
while cursor is not None:
    page = read_log.sync(game, client=ada, cursor=cursor)
    events, cursor = events + page.items, page.next_
assert all(isinstance(event.at, datetime) for event in events)
assert any(isinstance(event, models.BattleEvent) and event.conquered for event in events)
[over] = [event for event in events if isinstance(event, models.GameOverEvent)]
assert [each.winners for each in list_own_games.sync(client=bo).items] == [over.winners]
print(f"Seat {over.winners[0]} won in round {view.round_}.")
