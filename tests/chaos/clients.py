"""A player's device. It knows only what the API tells it, and its friends' invitations."""

from contextlib import contextmanager

from hegemon import TURN_COMMANDS, command_to_json, commands
from hegemon.bots import next_command
from hegemon_cli.local.gateway.sockets import Refused
from tests.chaos import season
from tests.chaos.ledger import SHUT_OUT, Attempt, Errand, current_attempt, current_errand
from tests.chaos.variety import new_game_body
from tests.support.playing import may_move

_MOST_TRIES = 6
_LONGEST_VISIT = 40
_WATCH_SECONDS = 3 * 3600


class Client:
    def __init__(self, world, player):
        self.world = world
        self.player = player
        self.rng = world.rng
        self.socket_id = None

    def work(self, until):
        """Do things until the run has seen this many commands accepted."""
        choices = {self.play: 12, self.join: 3, self.create: 1, self.browse: 0.5, self.compete: 10}
        choices |= {self.play_with_a_socket: 3, self.watch: 0.1}
        if self.player.name in self.world.leavers:
            choices |= {self.join: 12, self.leave_the_site: 0.3}
        while (
            self.world.ledger.tally["commands"] < until and self.player.name in self.world.players
        ):
            self.world.scheduler.sleep(self.rng.uniform(0, 0.2))
            self.rng.choices(list(choices), choices.values())[0]()
        self.world.clients_at_work -= 1

    def create(self):
        if len(self.world.invitations) < 3 or self.rng.random() < 0.1:
            body = new_game_body(self.rng, list(self.world.boards))
            if view := self.send("/games", body, None, {}):
                self.learn(view)

    def join(self):
        if self.world.invitations:
            game_id, invite = self.rng.choice(list(self.world.invitations.items()))
            seat = self.rng.choice([None, None, None, 2])
            if game_id not in self.games:
                self.act(game_id, commands.Join(None, seat, invite))

    def compete(self):
        season.take_part(self)

    def resign(self, game_id):
        self.act(
            game_id,
            commands.Forfeit(),
            self.get(f"/games/{game_id}") or {"status": "active", "version": 1},
        )

    def leave_the_site(self):
        """The other device goes on meanwhile, and is likely to be joining a game."""
        current_errand.set(Errand(self.player.name, "/me", {}, commands.Forfeit(), {}))
        self.world.ledger.deleting.add(self.player.name)
        while (status := self.player.delete("/me").status_code) not in (204, 401):
            self.world.ledger.require(
                status in (409, 502, 503, 500), "accounts", f"DELETE /me {status}"
            )
            self.world.scheduler.sleep(0.2)
        current_errand.set(None)
        self.world.ledger.tally["accounts deleted"] += bool(
            self.world.players.pop(self.player.name, None)
        )

    def browse(self):
        paths = ["/games?limit=5", "/me/games?limit=8"]
        for game_id in self.games:
            paths += [f"/games/{game_id}/log?limit=30", f"/games/{game_id}?version=2"]
        self.get(self.rng.choice(paths))

    def play(self):
        if not self.games:
            return
        game_id = self.rng.choice(list(self.games))
        view = self.get(f"/games/{game_id}")
        self.learn(view or {"id": game_id, "status": "unknown"})
        level = self.rng.choice(["easy", "easy", "easy", "random"])
        for _ in range(self.rng.randint(1, _LONGEST_VISIT)):
            command = view and view["you"] and self.choose(view, level)
            view = command and self.act(game_id, command, view)

    def play_with_a_socket(self):
        with self.connected():
            self.play()

    def watch(self):
        known = sorted({game_id for games in self.world.games_of.values() for game_id in games})
        if not known:
            return
        game_id, until = self.rng.choice(known), self.world.stack.now + _WATCH_SECONDS
        with self.connected():
            if self.player.put(f"/games/{game_id}/watch").is_success:
                self.world.ledger.watching[game_id, self.player.name] = until
                self.world.scheduler.sleep(self.rng.uniform(0, 3))

    @contextmanager
    def connected(self):
        """With a socket, if one can be had. Some die without a word."""
        ticket, sockets = self.player.post("/push-tickets"), self.world.ledger.sockets
        try:
            socket = ticket.is_success and self.world.stack.connect(ticket.json()["url"])
        except Refused:
            socket = None
        if not socket:
            yield
            return
        self.socket_id = ticket.json()["socket_id"]
        known_as = self.player.name, self.socket_id
        sockets[known_as] = socket
        yield
        del sockets[known_as]
        self.socket_id = None
        if not socket.closed_by_server:
            socket.vanish() if self.rng.random() < 0.1 else socket.close()

    def choose(self, view, level):
        rng, actions = self.rng, view["you"]["actions"]
        whims = [
            (commands.Forfeit(), self.world.impatience),
            (commands.Vote("draw"), 0.02),
            (
                commands.Vote("pause", agree=False),
                0.5 if view["next"] and view["next"]["waits_for"] == "pause" else 0,
            ),
            (commands.Vote("pause"), 0.1 if view["votes"] else 0.005),
            *((commands.Vote("boot", seat), 0.3) for seat in view["you"]["bootable"]),
            (commands.AddBot(rng.choice(["easy", "easy", "hard"])), 0.15),
            (commands.Forfeit(), 0.03 if view["status"] == "waiting" else 0),
            (commands.Kick(2), 0.1),
            (commands.Enter(), 0.1),
            (commands.Leave(), 0.02),
        ]
        for command, chance in whims:
            if command.action in actions and rng.random() < chance:
                return command
        if view["you"]["phase"] == "allocate" and rng.random() < 0.5:
            return None  # some are late, and some too late
        if may_move(view):
            return next_command(level, view, self.world.boards[view["map"]], rng)
        return commands.Begin() if view["lock"] and rng.random() < 0.2 else None

    def act(self, game_id, command, seen=None):
        """Send a command, and return the view that follows if it is accepted."""
        body, headers = command_to_json(command)[1], {}
        if seen and self.rng.random() < 0.15:
            headers["If-Match"] = f'"{seen["version"]}"'
        if isinstance(command, commands.Forfeit):
            body["started"] = seen["status"] != "waiting"
        if isinstance(command, (commands.Orders, *TURN_COMMANDS)) and self.rng.random() < 0.3:
            body["round"] = seen["round"]
        played = self.send(f"/games/{game_id}/{command.action}", body, command, headers)
        if played:
            self.learn(played["game"])
        return played and played["game"]

    def send(self, path, body, command, headers):
        """Only a request with a key is ever sent twice."""
        ledger, scheduler = self.world.ledger, self.world.scheduler
        errand = Errand(self.player.name, path, body, command, headers)
        ledger.errands.append(errand)
        has_key = self.rng.random() < 0.9
        if has_key:
            headers["Idempotency-Key"] = f"errand-{len(ledger.errands)}"
            headers |= {"Socket-Id": self.socket_id} if self.socket_id else {}
            if self.world.faults.strikes("twin request", 0.5):
                errand.overtaken = True
                scheduler.spawn(self.post, errand, after=self.rng.choice([0, 0.03, 2]))
        for _ in range(_MOST_TRIES if has_key else 1):
            status, answer = self.post(errand)
            if status < 500 and answer.get("code") != "contended":
                break
            scheduler.sleep(self.rng.choice([0.01, 0.2, 1]))
        return answer if status < 300 else None

    def post(self, errand):
        current_errand.set(errand)
        current_attempt.set(attempt := Attempt())
        response = self.player.post(errand.path, errand.body, headers=errand.headers)
        current_errand.set(None)
        answer = response.status_code, self.world.received(response)
        if response.is_client_error and answer[1]["code"] not in (*SHUT_OUT, "contended"):
            errand.refusals.append(attempt.commits_at_last_call)
        self.world.ledger.tally["commands"] += response.is_success and not errand.accepted
        errand.answers.append(answer)
        if answer[1].get("code") in ("not_found", "already_started", "game_over"):
            self.world.invitations.pop(errand.path.split("/")[2], None)
        return answer

    def get(self, path):
        response = self.player.get(path)
        answer = self.world.received(response)
        return answer if response.is_success else None

    @property
    def games(self):
        """Those that the player believes they are in, as the keys of a dict, for its order."""
        return self.world.games_of[self.player.name]

    def learn(self, view):
        if view.get("you") and view["you"]["actions"]:
            self.games[view["id"]] = True
        elif view["status"] != "unknown" or self.rng.random() < 0.2:
            self.games.pop(view["id"], None)
        if view["status"] == "waiting":
            self.world.invitations.setdefault(view["id"], view.get("invite"))
        elif view["status"] != "unknown":
            self.world.invitations.pop(view["id"], None)
