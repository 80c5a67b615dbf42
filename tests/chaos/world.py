"""One seeded run: a stack, its players, spells of faults, and then the audit."""

import json
import logging
import traceback
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

from hegemon.maps import builtin_board, load_board
from hegemon_cli.local.services.functions import FunctionError
from hegemon_service.common import players
from hegemon_service.common.addresses import address_hash
from hegemon_service.platform.dynamodb.items import decode_item
from hegemon_service.stores import ratings, transact
from hegemon_service.stores.accounts import Account
from tests.chaos import audit, background, conduct, liveness, season
from tests.chaos.clients import Client
from tests.chaos.faults import Faults
from tests.chaos.ledger import Ledger
from tests.chaos.scheduler import InlineExecutor, Scheduler
from tests.chaos.variety import ring_map
from tests.compatibility.answers import misfits
from tests.support.players import expect
from tests.support.stack import START, Stack

DAY = 24 * 3600
_COMMANDS_IN_A_SPELL = 150
_INJECTED = ("Injected.", "injected", "Contended", "NotSent", "NotPushed", "Others kept moving")


def simulate(seed, commands, impatience=0.004, fault_rates=(0.01, 0.02, 0.03, 0.05, 0.15)):
    """Play until `commands` have been accepted, and return the ledger with what the audit found.

    `impatience` is the chance that a player forfeits instead of moving. Each spell has one of
    `fault_rates` as its share of calls that go wrong.
    """
    world = World(seed, impatience)
    with world.isolated():
        try:
            world.populate()
            while (done := world.ledger.tally["commands"]) < commands:
                world.faults.rate = world.rng.choice(fault_rates)
                world.spell(min(done + _COMMANDS_IN_A_SPELL, commands))
            liveness.check_recovery(world)
            histories = audit.check_logs(world)
            audit.check_seats_and_points(world, histories)
            conduct.check(world, histories)
            season.check(world, histories)
            liveness.check_that_all_games_end(world)
        except Exception:
            world.ledger.require(False, "crash", traceback.format_exc())
    return world.ledger


class World:
    def __init__(self, seed, impatience):
        self.rng = Random(seed)
        self.impatience = impatience
        self.ledger = Ledger()
        self.scheduler = Scheduler()
        self.faults = Faults(self.rng, self.scheduler, self.ledger.tally)
        self.players = {}
        """By name, until they have deleted their accounts."""
        self.leavers = {}
        """The account ids of those who will, by name."""
        self.first_ratings = defaultdict(lambda: ratings.FIRST_RATING)
        self.boards = {name: builtin_board(name) for name in ("classic", "africa")}
        self.invitations = {}
        """The invite code, or None, of each game that is thought to be waiting."""
        self.tournaments = {}
        """The same of each tournament that is thought not to be over."""
        self.entered = defaultdict(set)
        """The tournaments that each player was told they had entered."""
        self.games_of = defaultdict(dict)
        self.clients_at_work = 0

    @contextmanager
    def isolated(self):
        """Open the stack, with the seed in the place of every other source of chance."""
        scheduler = self.scheduler
        replacements = {
            "secrets.token_bytes": Random(self.rng.random()).randbytes,
            "time.monotonic": lambda: scheduler.now,
            "hegemon_service.platform.backoff.random": Random(self.rng.random()),
            "hegemon_service.platform.backoff.pause": scheduler.sleep,
            "hegemon_service.games.sweep.ThreadPoolExecutor": InlineExecutor,
            "hegemon_service.notifications.sockets.delivery.ThreadPoolExecutor": InlineExecutor,
            "hegemon_service.notifications.sockets.delivery._HANDSHAKE_SECONDS": -1,  # time stands
            "hegemon_service.notifications.sockets.listening.ThreadPoolExecutor": InlineExecutor,
        }
        start = START + self.rng.randrange(365 * DAY)
        with Stack(now=start, log=self._read_log) as self.stack, ExitStack() as patches:
            functions = self.stack.functions
            functions.load("SweepFunction")
            for target, replacement in replacements.items():
                patches.enter_context(patch(target, replacement))
            functions.run = self.faults.mortal(functions.run)
            self.stack.queues.add = background.thinned(self.stack.queues.add, self.rng)
            logging.disable(logging.INFO)
            patches.callback(logging.disable, logging.NOTSET)
            yield

    def populate(self):
        """Half of the accounts are free, and so held to five games."""
        for number in range(self.rng.choice([6, 8, 12])):
            player = self.players[f"player{number}"] = self.stack.sign_up(f"player{number}")
            if number % 2:
                self.order("tier", name=player.name, tier="free")
        for name in ("leaver0", "leaver1", "leaver2"):
            self.players[name] = self.stack.sign_up(name)
            self.leavers[name] = players.named(name).id
        for name in ("player1", "player2"):  # a loss or two from the floor
            self.first_ratings[name] = 104
            transact(ratings.add(players.named(name).id, points=-1096, wins=0, losses=0, now=0))
        self.ledger.barred = self._barred
        self.ledger.now = self.stack.clock.now
        uploaded = expect(player.post("/maps?name=Ring", content=ring_map()), 201)
        self.boards[uploaded["id"]] = load_board(uploaded)
        # All functions share one fetch of the secret, so it is made before the faults begin.
        address_hash("192.0.2.1")
        self.stack.cloud.hooks += [self.faults.hook, self.ledger.watch]

    def spell(self, until):
        """Everyone at once, on two devices each; and then, now and again, a lull or an outage."""
        for player in [*self.players.values()] * 2:
            self.clients_at_work += 1
            self.scheduler.spawn(Client(self, player).work, until)
        background.start(self)
        self.scheduler.run()
        self.faults.rate = 0
        # A suspension that its operator gave up on can land after the order that lifts it.
        for name in sorted(self._barred() - self.leavers.keys()):
            self.order("suspension", name=name, suspended=False)
            season.excuse(self, name)
        pause = self.rng.choices([0, DAY, 4 * DAY, 31 * DAY], [24, 10, 3, 1])[0]
        if pause and self.rng.random() < 0.5:
            self._be_down(pause)
        else:
            self.stack.clock.advance(pause)

    def _be_down(self, seconds):
        self.stack.invoke("SweepFunction", {})
        self.ledger.outages.append((self.stack.now, self.stack.now + seconds))
        self.ledger.tally["outages"] += 1
        self.stack.pass_real_time(seconds)
        for player in self.players.values():
            player.sign_in()

    def order(self, task, **arguments):
        """Whether an operator's task is known to have been done."""
        event = {"task": task, "by": "-", "arguments": arguments}
        try:
            return "result" in self.stack.functions.run("AdminFunction", event)
        except FunctionError:
            return False

    def _barred(self):
        found = (item for item in self.stack.items("SiteTable") if item["sk"]["S"] == "account")
        accounts = (Account.from_item(decode_item(item)) for item in found)
        welcome = {each.name for each in accounts if not (each.suspended or each.leaving)}
        return frozenset({*self.players, *self.leavers} - welcome)

    def received(self, response):
        """The JSON of an answer, which is checked against the OpenAPI document."""
        body, ledger = response.json(), self.ledger
        asked = f"{response.request.method} {response.request.url.path}"
        ledger.tally["requests"] += 1
        ledger.tally[f"answer: {response.status_code} {body.get('code', '')}".strip()] += 1
        ledger.require(body.get("code") != "internal_error", "errors", f"{asked}: {body}")
        for misfit in misfits(response):
            ledger.require(False, "schemas", f"{asked}: {misfit}")
        return body

    def _read_log(self, function, line):
        """A function may fail of an injected fault, and of nothing else."""
        if '"ERROR"' in line:
            entry = json.loads(line)
            trace = entry.get("exception", entry["message"])
            cause = trace.strip().rpartition("\n")[2]
            is_injected = any(mark in cause for mark in _INJECTED)
            self.ledger.require(is_injected, "errors", f"{function}: {trace}")
