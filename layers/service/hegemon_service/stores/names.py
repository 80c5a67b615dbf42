"""Who has which name. A name stays taken for good, since old games go on showing it."""

from collections.abc import Sequence

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores import accounts
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.spelling import appearance, spelling

NAME = ItemKind("name", Table.SITE)


def claims(name: str, account_id: str) -> list[Write]:
    """The writes that reserve a name and its look. Each fails if that is taken."""
    spelled = {**_key(name), "account": account_id}
    seen = {"pk": f"look#{appearance(name)}", "sk": "look"}
    return [dynamodb.put(NAME, claim, "attribute_not_exists(#pk)") for claim in (spelled, seen)]


def find(name: str) -> Account | None:
    return find_many([name])[0]


def find_many(wanted: Sequence[str]) -> list[Account | None]:
    claimed = dynamodb.get_many([(NAME, _key(name)) for name in wanted])
    found = accounts.by_id(claim["account"] for claim in claimed if claim)
    return [found.get(claim["account"]) if claim else None for claim in claimed]


def _key(name: str) -> Item:
    # One character can spell out as eighteen, and a key has a limit. No real name comes near it.
    return {"pk": f"name#{spelling(name)[:200]}", "sk": "name"}
