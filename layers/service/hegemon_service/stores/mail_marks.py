"""Which mails about games have been sent."""

from typing import NamedTuple

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ConditionFailed, Item, ItemKind, Table

MAIL_MARK = ItemKind("mail mark", Table.SITE)

_KEPT_SECONDS = 30 * 86400  # longer than any queue keeps a message


class Mark(NamedTuple):
    account_id: str
    game_id: str
    kind: str
    round: int


def claim(mark: Mark, now: int) -> bool:
    """False if the mark was there already."""
    item = _key(mark) | {"expires": now + _KEPT_SECONDS}
    try:
        dynamodb.run(dynamodb.put(MAIL_MARK, item, "attribute_not_exists(#pk)"))
    except ConditionFailed:
        return False
    return True


def release(mark: Mark) -> None:
    dynamodb.run(dynamodb.delete(MAIL_MARK, _key(mark)))


def _key(mark: Mark) -> Item:
    return {"pk": f"mailed#{mark.account_id}#{mark.game_id}", "sk": f"{mark.kind}#{mark.round}"}
