"""What the clients asked and were told, and what really reached the tables and queues."""

import hashlib
import json
from collections import Counter, defaultdict
from contextvars import ContextVar
from dataclasses import dataclass, field

from hegemon import Command
from hegemon_service.platform.dynamodb import Table
from hegemon_service.platform.dynamodb.items import decode_item
from hegemon_service.platform.queues import Queue
from hegemon_service.stores.listeners import may_include_others

SHUT_OUT = ("suspended", "signed_out")


@dataclass(eq=False)
class Errand:
    """One thing that a player wants done, however often it is sent."""

    name: str
    path: str
    body: dict
    command: Command | None
    """None creates a game."""
    headers: dict
    answers: list = field(default_factory=list)
    """Each as (status, JSON)."""
    overtaken: bool = False
    """A twin request or a late write was under way, so no refusal is the last word."""
    refusals: list = field(default_factory=list)
    """For each answer that the game refused, how many commits had landed at its last AWS call."""

    def __str__(self):
        told = [f"{status} {body.get('code', '')}".strip() for status, body in self.answers]
        return f"{self.name}'s POST {self.path} {self.body} {self.headers}, answered {told}"

    @property
    def accepted(self):
        return [body for status, body in self.answers if status < 300]

    @property
    def refused(self):
        """Whether the player has been given to understand that it had no effect."""
        status, body = self.answers[-1]
        never_judged = len(self.answers) > 1 and body.get("code") in SHUT_OUT
        return not (self.accepted or self.overtaken or never_judged or status >= 500)


@dataclass
class Attempt:
    """One sending of an errand."""

    commits_at_last_call: int = 0


current_errand = ContextVar("errand", default=None)
current_attempt = ContextVar("attempt", default=None)


@dataclass(frozen=True)
class Landing:
    """A log entry's arrival in the table."""

    order: int
    function: str
    errand: Errand | None
    barred: frozenset
    """If it fills a seat, the names of the accounts that were suspended or leaving."""
    listening: frozenset
    """Each open socket's owner and name, and whether that owner was watching the game."""
    is_told: bool
    """Whether the game's item was written so as to be pushed."""


class Ledger:
    def __init__(self):
        self.errands = []
        self.landings = {}
        """By game, version and commit id."""
        self.announced = defaultdict(set)
        """The versions of each game for which a push was queued."""
        self.sockets = {}
        """Those that clients hold, by their owner's name and their own."""
        self.deleting = set()
        """The names of those who have asked to be deleted, whose sockets are owed nothing more."""
        self.watching = {}
        """By game and name, the time until which a watcher is sure to count."""
        self.barred = frozenset
        """Gives the names of the accounts that may take no seat just now."""
        self.now = int
        """Gives the time."""
        self.outages = []
        self.tally = Counter()
        self.violations = defaultdict(list)
        """By the name of the check."""
        self._history = hashlib.sha256()

    def require(self, condition, check, complaint):
        if not condition:
            self.violations[check].append(complaint)
        return condition

    def note(self, *facts):
        self._history.update(repr(facts).encode())

    @property
    def digest(self):
        """Equal for two runs only if they made the same calls and commits in the same order."""
        return self._history.hexdigest()[:16]

    def watch(self, call, perform):
        """The innermost hook around AWS calls: it sees those that take effect."""
        self.note(call.function, call.operation)
        if attempt := current_attempt.get():
            attempt.commits_at_last_call = len(self.landings)
        answer = perform()
        if call.operation == "TransactWriteItems":
            puts = [write["Put"] for write in call.params["TransactItems"] if "Put" in write]
            games = {
                put["Item"]["id"]["S"]: decode_item(put["Item"])
                for put in puts
                if put["TableName"] == Table.GAMES.aws_name
            }
            for put in puts:
                if put["TableName"] == Table.LOG.aws_name:
                    self._landed(put["Item"], games[put["Item"]["game"]["S"]], call.function)
        elif call.operation == "SendMessageBatch" and call.params["QueueUrl"] == Queue.PUSH.url:
            for entry in call.params["Entries"]:
                if "version" in (message := json.loads(entry["MessageBody"])):
                    self.announced[message["game"]].add(message["version"])
        return answer

    def _landed(self, entry, game, function):
        key = entry["game"]["S"], int(entry["version"]["N"]), entry["commit"]["S"]
        barred = self.barred() if function in ("JoinFunction", "AddBotFunction") else frozenset()
        listening = frozenset(
            (name, socket_id, self.watching.get((key[0], name), 0) > self.now())
            for (name, socket_id), socket in self.sockets.items()
            if not socket.closed_by_server and name not in self.deleting
        )
        is_told = game["news"] and may_include_others(game.get("heard"), game.get("by"))
        order, errand = len(self.landings), current_errand.get()
        self.landings[key] = Landing(order, function, errand, barred, listening, is_told)
        self.note(key, entry["body"]["B"])
