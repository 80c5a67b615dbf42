"""DynamoDB, spoken in plain Python values. What each item means is its store's business."""

from hegemon_service.platform.dynamodb.items import Item, ItemKind, NewerFormat, Table
from hegemon_service.platform.dynamodb.reads import Found, get, get_many, pages, query
from hegemon_service.platform.dynamodb.writes import (
    ConditionFailed,
    Contended,
    Write,
    check,
    delete,
    put,
    run,
    run_unless_down,
    transact,
    update,
)

__all__ = [
    "ConditionFailed",
    "Contended",
    "Found",
    "Item",
    "ItemKind",
    "NewerFormat",
    "Table",
    "Write",
    "check",
    "delete",
    "get",
    "get_many",
    "pages",
    "put",
    "query",
    "run",
    "run_unless_down",
    "transact",
    "update",
]
