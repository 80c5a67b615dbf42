"""Finding accounts by the start of a name, or by a mail address. The account itself decides."""

import hashlib

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import Item, ItemKind, Table, Write
from hegemon_service.stores.spelling import plain_spelling

LISTED_NAME = ItemKind("listed name", Table.SITE)
MAILBOX = ItemKind("mailbox", Table.SITE)


def list_name(name: str, account_id: str) -> Write:
    key = _name_key(name)
    entry = key | {"sk": f"{key['sk']} {account_id}", "account": account_id}
    return dynamodb.put(LISTED_NAME, entry)


def starting_with(start: str, limit: int) -> list[str]:
    """The ids of accounts, in the order of their names."""
    condition = "#pk = :pk AND begins_with(#sk, :sk)"
    items, _ = dynamodb.query(LISTED_NAME, condition, _name_key(start), limit=limit)
    return [item["account"] for item in items]


def mailbox_of(address: str) -> str:
    """What stands for an address in keys and queues."""
    return hashlib.sha256(address.lower().encode()).hexdigest()[:32]


def list_address(address: str, account_id: str) -> Write:
    return dynamodb.put(MAILBOX, _address_key(mailbox_of(address), account_id))


def unlist_address(address: str, account_id: str) -> Write:
    return dynamodb.delete(MAILBOX, _address_key(mailbox_of(address), account_id))


def at_mailbox(mailbox: str, limit: int) -> list[str]:
    partition = {"pk": _address_key(mailbox, "")["pk"]}
    return [item["sk"] for item in dynamodb.query(MAILBOX, "#pk = :pk", partition, limit=limit)[0]]


def _name_key(name: str) -> Item:
    spelled = plain_spelling(name)[:200]
    return {"pk": f"directory#{spelled[0]}", "sk": spelled}


def _address_key(mailbox: str, account_id: str) -> Item:
    return {"pk": f"mailbox#{mailbox}", "sk": account_id}
