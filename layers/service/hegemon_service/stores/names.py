"""Who has which name. A name stays taken for good, since old games go on showing it."""

from collections.abc import Collection, Sequence
from itertools import islice, product

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores import accounts
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.spelling import DOTTED_I, appearance, plain_spelling, spelling

NAME = ItemKind("name", Table.SITE)

GUEST_PREFIX = "Guest-"
"""A guest's name goes on leading to the account once that has another."""

_MOST_DOTTINGS = 32


def claims(name: str, looks: Collection[str], account_id: str) -> list[Write]:
    """The writes that reserve a name and its looks. Each fails if that is taken."""
    spelled = [_key(each) | {"account": account_id} for each in _spellings(name)]
    claimed = (*spelled, *_look_keys(name, looks))
    return [dynamodb.put(NAME, claim, "attribute_not_exists(#pk)") for claim in claimed]


def is_taken(name: str, looks: Collection[str]) -> bool:
    """Also by a name from 1.0.0, which has claimed only its own dotting of each `i`."""
    choices = [("i", DOTTED_I) if each == "i" else (each,) for each in plain_spelling(name)[::-1]]
    dottings = ("".join(letters[::-1]) for letters in islice(product(*choices), _MOST_DOTTINGS))
    keys = [*map(_key, (spelling(name), *dottings)), *_look_keys(name, looks)]
    return any(dynamodb.get_many([(NAME, key) for key in keys]))


def find(name: str) -> Account | None:
    return find_many([name])[0]


def find_many(wanted: Sequence[str]) -> list[Account | None]:
    """The exact spelling comes first: two accounts from 1.0.0 may share a plain one."""
    spellings = [each for name in wanted for each in _spellings(name)]
    claimed = dynamodb.get_many([(NAME, _key(each)) for each in spellings])
    owners = {each: it["account"] for each, it in zip(spellings, claimed, strict=True) if it}
    found = accounts.by_id(set(owners.values()))
    return [
        next((found.get(owners[each]) for each in _spellings(name) if each in owners), None)
        for name in wanted
    ]


def _spellings(name: str) -> list[str]:
    return list(dict.fromkeys((spelling(name), plain_spelling(name))))


def _key(spelled: str) -> Item:
    # One character can spell out as eighteen, and a key has a limit. No real name comes near it.
    return {"pk": f"name#{spelled[:200]}", "sk": "name"}


def _look_keys(name: str, looks: Collection[str]) -> list[Item]:
    return [{"pk": f"look#{look}", "sk": "look"} for look in sorted({appearance(name), *looks})]
