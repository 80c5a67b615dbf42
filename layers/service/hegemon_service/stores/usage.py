"""How often each caller has done each limited thing, in the present window of time."""

from hegemon_service.platform import dynamodb
from hegemon_service.platform.dynamodb import ItemKind, Table, Write

USAGE = ItemKind("usage count", Table.SITE)


def count(limit: str, subject: str, window_ends: int, most: int) -> Write:
    """It fails if there have been `most` uses in the window."""
    return dynamodb.update(
        USAGE,
        {"pk": f"limit#{limit}#{subject}", "sk": str(window_ends)},
        "SET #expires = :ends ADD #used :one",
        "attribute_not_exists(#used) OR #used < :most",
        ends=window_ends,
        one=1,
        most=most,
    )
