"""The local DynamoDB refuses what the real one does, so that every other test would notice it."""

import pytest
from botocore.exceptions import ClientError

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ItemKind, Table

KIND = ItemKind("sample", Table.SITE)
KEY = {"pk": "a", "sk": "b"}


def put(item, condition="", **values):
    return lambda: dynamodb.run(dynamodb.put(KIND, KEY | item, condition, **values))


def update(change, **values):
    return lambda: dynamodb.run(dynamodb.update(KIND, KEY, change, **values))


def in_a_transaction(change, condition="", **values):
    return lambda: dynamodb.transact([dynamodb.update(KIND, KEY, change, condition, **values)])


def query(condition, after, **values):
    start = {"pk": "a", "sk": after}
    return lambda: dynamodb.query(KIND, condition, {"pk": "a", **values}, after=start)


def deletions(*names):
    return lambda: dynamodb.transact([dynamodb.delete(KIND, KEY | {"sk": n}) for n in names])


REFUSED = {
    "redundant parentheses": put({}, "((attribute_not_exists(#pk)))"),
    "redundant parentheses in a transaction": in_a_transaction(
        "SET #x = :x", "((attribute_not_exists(#pk)))", x=1
    ),
    "overlapping paths": update("SET #x = :x REMOVE #x", x=1),
    "overlapping paths in a transaction": in_a_transaction("SET #x = :x ADD #x :x", x=1),
    "a clause twice": update("SET #x = :x SET #y = :x", x=1),
    "a key updated": update("SET #sk = :x", x="c"),
    "a reserved word": update("SET status = :x", x=1),
    "an empty set in an item": put({"x": set()}),
    "an empty set added": update("ADD #x :x", x=set()),
    "an empty set deleted in a transaction": in_a_transaction("DELETE #x :x", x=set()),
    "an empty key": put({"sk": ""}),
    "an empty index key": put({"ranking": "", "points": 1}),
    "a null index key": update("SET #ranking = :x, #points = :y", x=None, y=1),
    "a null in half an index key": update("SET #ranking = :x", x=None),
    "a key over 1,024 bytes": put({"sk": "é" * 513}),
    "an item over 400 KB": put({"x": "x" * 410_000}),
    "a binary item over 400 KB": put({"x": bytes(410_000)}),
    "a start outside a prefix": query("#pk = :pk AND begins_with(#sk, :sk)", "a", sk="b"),
    "a start outside a range": query("#pk = :pk AND #sk < :sk", "b", sk="b"),
    "101 writes at once": deletions(*map(str, range(101))),
    "two writes to one item": deletions("b", "b"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_it_refuses(stack, case):
    with pytest.raises(ClientError, match="Validation"):
        REFUSED[case]()
    assert stack.items("SiteTable") == []
