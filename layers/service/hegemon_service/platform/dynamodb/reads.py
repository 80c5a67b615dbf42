"""Reading items. Reads of a table are strongly consistent; reads of an index cannot be."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hegemon_service.platform import aws, backoff
from hegemon_service.platform.dynamodb.items import (
    Item,
    ItemKind,
    decode_item,
    encode_item,
    placeholders,
)
from hegemon_service.platform.dynamodb.writes import Contended

_MOST_IN_A_BATCH = 100


class Found(NamedTuple):
    items: list[Item]
    last_key: Item | None
    """Where to go on from. A page also ends at 1 MB, so only None means that there is no more."""


def get(kind: ItemKind, key: Item) -> Item | None:
    answer = aws.client("dynamodb").get_item(
        TableName=kind.table.aws_name, Key=encode_item(key), ConsistentRead=True
    )
    return kind.read(answer["Item"]) if "Item" in answer else None


def get_many(wanted: Sequence[tuple[ItemKind, Item]]) -> list[Item | None]:
    """The items under these keys, in their order, in one round trip for each hundred."""
    places = [_place(kind.table.aws_name, key) for kind, key in wanted]
    distinct = list(dict(zip(places, wanted, strict=True)).values())  # a repeated key is an error
    found: dict[tuple[Any, ...], Item] = {}
    for start in range(0, len(distinct), _MOST_IN_A_BATCH):
        found |= _get_batch(distinct[start : start + _MOST_IN_A_BATCH])
    return [
        kind.read(found[place]) if place in found else None
        for (kind, _), place in zip(wanted, places, strict=True)
    ]


def _get_batch(wanted: Sequence[tuple[ItemKind, Item]]) -> dict[tuple[Any, ...], Item]:
    key_names = {kind.table.aws_name: key for kind, key in wanted}
    asked: Item = {name: {"Keys": [], "ConsistentRead": True} for name in key_names}
    for kind, key in wanted:
        asked[kind.table.aws_name]["Keys"].append(encode_item(key))
    found = {}
    for _ in backoff.attempts(6):
        answer = aws.client("dynamodb").batch_get_item(RequestItems=asked)
        for name, items in answer["Responses"].items():
            for item in items:
                key = decode_item({part: item[part] for part in key_names[name]})
                found[_place(name, key)] = item
        # Under load the call succeeds without some keys. They are not missing items.
        asked = answer.get("UnprocessedKeys")
        if not asked:
            return found
    raise Contended


def _place(table_name: str, key: Item) -> tuple[Any, ...]:
    return (table_name, *(key[name] for name in sorted(key)))


def query(
    kind: ItemKind,
    condition: str,
    values: Mapping[str, Any],
    *,
    index: str | None = None,
    limit: int | None = None,
    after: Item | None = None,
    descending: bool = False,
) -> Found:
    """One page. `after` has to be a whole key that itself meets `condition`."""
    parameters = placeholders(condition, values)
    parameters |= {"IndexName": index} if index else {"ConsistentRead": True}
    if limit:
        parameters["Limit"] = limit
    if after:
        parameters["ExclusiveStartKey"] = encode_item(after)
    answer = aws.client("dynamodb").query(
        TableName=kind.table.aws_name,
        KeyConditionExpression=condition,
        ScanIndexForward=not descending,
        **parameters,
    )
    last_key = answer.get("LastEvaluatedKey")
    return Found([kind.read(item) for item in answer["Items"]], last_key and decode_item(last_key))


def pages(
    kind: ItemKind, condition: str, values: Mapping[str, Any], **options: Any
) -> Iterator[list[Item]]:
    """Every page of a `query`, each read when it is wanted."""
    after = None
    while True:
        items, after = query(kind, condition, values, after=after, **options)
        yield items
        if after is None:
            return
