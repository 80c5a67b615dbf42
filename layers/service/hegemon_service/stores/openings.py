"""How far the workflow of a game's blind opening has come."""

from contextlib import suppress
from typing import NamedTuple

from hegemon_service.platform import clock, dynamodb
from hegemon_service.platform.dynamodb import ConditionFailed, Item, ItemKind, Table, Write

OPENING = ItemKind("opening", Table.SITE)

_KEPT_SECONDS = 30 * 24 * 3600
_NO_LATER_ATTEMPT = "attribute_not_exists(#attempt) OR #attempt <= :attempt"


class Progress(NamedTuple):
    attempt: int = 0
    """The number of the latest execution."""
    started_at: int = 0
    token: str | None = None
    """The task token that it waits on."""
    reminded: bool = False


def get(game_id: str) -> Progress:
    item = dynamodb.get(OPENING, _key(game_id)) or {}
    return Progress(**{name: item[name] for name in Progress._fields if name in item})


def note(game_id: str, attempt: int, **fields: str | int) -> None:
    """Set fields of the progress, unless a later attempt has begun."""
    with suppress(ConditionFailed):
        dynamodb.run(_set(game_id, _NO_LATER_ATTEMPT, attempt=attempt, **fields))


def mark_reminded(game_id: str) -> Write:
    """It fails the second time."""
    return _set(game_id, "attribute_not_exists(#reminded)", reminded=True)


def _set(game_id: str, condition: str, **fields: str | int) -> Write:
    fields["expires"] = clock.now() + _KEPT_SECONDS
    change = "SET " + ", ".join(f"#{name} = :{name}" for name in fields)
    return dynamodb.update(OPENING, _key(game_id), change, condition, **fields)


def _key(game_id: str) -> Item:
    return {"pk": f"masa#{game_id}", "sk": "masa"}
