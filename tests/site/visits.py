"""Short ways to do what the site's tests keep doing."""

import json
import re
import threading
from contextlib import contextmanager

from tests.service.moves import every_item
from tests.support.players import PASSWORD, expect

WRITES = ("TransactWriteItems", "PutItem", "UpdateItem")
ALL_MAIL = {"your_move": True, "deadline": True, "game_over": True}


def admin(stack, task, **arguments):
    answer = stack.invoke("AdminFunction", {"task": task, "by": "root", "arguments": arguments})
    assert "result" in answer, answer
    return answer["result"]


def operator(stack, name="olga"):
    player = stack.sign_up(name)
    admin(stack, "operator", name=name, operator=True)
    return player


def me(player):
    return expect(player.get("/me"))


def say(player, path, text, **fields):
    return expect(player.post(path, {"text": text, **fields}), 201)


def write(player, to, text="hello", **options):
    return expect(player.post("/messages", {"to": to, "text": text}, **options))


def texts(player, path, **params):
    return [item["text"] for item in every_item(player, path, **params)]


def key(text):
    return {"Idempotency-Key": text}


def listen(stack, player):
    return stack.connect(expect(player.post("/push-tickets"))["url"])


def new_mail(stack):
    """What has been mailed since the last look."""
    stack.settle()
    sent = list(stack.mail)
    stack.mail.clear()
    return sent


def code_in(mail):
    return re.search(r"\b\w{4}-\w{4}-\w{4}\b", mail.get_content())[0]


def mailed_code(stack):
    [mail] = new_mail(stack)
    return code_in(mail)


def with_address(stack, name, mail=None):
    """A new player with a confirmed address, who asks for these kinds of mail."""
    player = stack.sign_up(name, email=f"{name}@example.org")
    expect(player.post("/me/email/confirmation", {"code": mailed_code(stack)}))
    expect(player.patch("/me", {"mail": mail}))
    return player


def stored(stack):
    """The four tables, as something to compare."""
    tables = ("GamesTable", "LogTable", "SiteTable", "TalkTable")
    return sorted(json.dumps(item, default=repr) for t in tables for item in stack.items(t))


def id_of(stack, player):
    return admin(stack, "account", name=player.name)["id"]


@contextmanager
def just_before_a_write_to(stack, account_id, interloper):
    """Run `interloper` once a request has read all it needs, and is about to write."""
    waiting = [threading.Thread(target=interloper)]

    def slip_in(call, perform):
        if waiting and call.operation in WRITES and f"account#{account_id}" in str(call.params):
            thread = waiting.pop()
            thread.start()
            thread.join()
        return perform()

    with stack.hook(slip_in):
        yield
    assert not waiting


def try_name(stack, name):
    return stack.request("POST", "/accounts", json={"name": name, "password": PASSWORD})
