"""What each account has been told, so that news that comes again is not told again."""

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ItemKind, Table, Write

TOLD = ItemKind("mark of what was told", Table.SITE)

_KEPT_SECONDS = 30 * 86400  # longer than any queue keeps a message


def mark(account_id: str, subject: str, news: str, now: int) -> Write:
    """It fails if the mark is there. The key is that of 1.0.0's mail, which so is not repeated."""
    item = {"pk": f"mailed#{account_id}#{subject}", "sk": news, "expires": now + _KEPT_SECONDS}
    return dynamodb.put(TOLD, item, "attribute_not_exists(#pk)")
