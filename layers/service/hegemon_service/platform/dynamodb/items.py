"""The tables, and their items on the way to and from DynamoDB's typed JSON."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from hegemon_service.platform.settings import settings

Item = dict[str, Any]

FIRST_FORMAT = 1


class Table(Enum):
    GAMES = "games_table"
    LOG = "log_table"
    SITE = "site_table"
    TALK = "talk_table"

    @property
    def aws_name(self) -> str:
        return str(getattr(settings, self.value))


class NewerFormat(Exception):
    """An item was written by a later release. Guessing at it could destroy it."""


class ItemKind(NamedTuple):
    """One kind of item: its table, and the newest of its formats that this release can read.

    Each kind counts its own formats, and an item is written in the lowest that can hold it. So a
    rollback loses only the items that use something new.
    """

    name: str
    table: Table
    newest_format: int = FIRST_FORMAT

    def read(self, typed: Mapping[str, Any]) -> Item:
        item = decode_item(typed)
        if (found := item.get("format", FIRST_FORMAT)) > self.newest_format:
            raise NewerFormat(
                f"This {self.name} has format {found}; "
                f"this release reads up to {self.newest_format}."
            )
        return item


def encode_item(item: Mapping[str, Any]) -> Item:
    """Attributes that are None are left out, which is what keeps an index sparse."""
    return {name: _encode(value) for name, value in item.items() if value is not None}


def decode_item(typed: Mapping[str, Any]) -> Item:
    return {name: _decode(value) for name, value in typed.items()}


def placeholders(expressions: str, values: Mapping[str, Any]) -> Item:
    """What DynamoDB needs to read `#name` and `:value`.

    Attributes are always written as `#name`, so that no reserved word can bite, and data only ever
    goes in as a `:value`, so that users' text is never part of an expression.
    """
    parameters: Item = {}
    if names := _names_in(expressions):
        parameters["ExpressionAttributeNames"] = {f"#{name}": name for name in names}
    if values:
        parameters["ExpressionAttributeValues"] = {
            f":{name}": _encode(value) for name, value in values.items()
        }
    return parameters


@lru_cache(maxsize=256)
def _names_in(expressions: str) -> tuple[str, ...]:
    return tuple(re.findall(r"#(\w+)", expressions))


def _encode(value: Any) -> Item:
    match value:
        case str():
            return {"S": str(value)}
        case bool():
            return {"BOOL": value}
        case int():
            return {"N": str(value)}
        case bytes():
            return {"B": value}
        case None:
            return {"NULL": True}
        case set() | frozenset():
            return {"SS": sorted(value)}
        case list() | tuple():
            return {"L": [_encode(member) for member in value]}
        case dict():
            return {"M": {name: _encode(member) for name, member in value.items()}}
    raise TypeError(f"{type(value).__name__} cannot be stored")


def _decode(typed: Mapping[str, Any]) -> Any:
    [(kind, value)] = typed.items()
    match kind:
        case "N":
            return int(value)
        case "NULL":
            return None
        case "SS":
            return set(value)
        case "L":
            return [_decode(member) for member in value]
        case "M":
            return {name: _decode(member) for name, member in value.items()}
    return value
