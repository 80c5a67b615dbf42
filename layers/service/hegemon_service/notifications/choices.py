"""Which kinds a player wants on which channel, and their quiet hours."""

from typing import Any, cast

from typing_extensions import TypedDict

from hegemon_service.common import players
from hegemon_service.stores import run
from hegemon_service.stores.accounts import CHANNELS, Account
from hegemon_service.stores.notifications import KINDS


class QuietHours(TypedDict):
    start: int
    end: int
    zone: str
    but_deadlines: bool


_QUIET_FIELDS = tuple(QuietHours.__annotations__)


class NotificationSettings(TypedDict):
    """Each channel says of every kind whether it is wanted."""

    mail: dict[str, bool]
    web: dict[str, bool]
    app: dict[str, bool]
    quiet_hours: QuietHours | None


def of(account: Account) -> NotificationSettings:
    hours = account.quiet_hours and dict(zip(_QUIET_FIELDS, account.quiet_hours, strict=True))
    wanted = {to: {kind: account.wants(to, kind) for kind in KINDS} for to in CHANNELS}
    return cast(NotificationSettings, {**wanted, "quiet_hours": hours})


def change(account: Account, changes: dict[str, Any]) -> NotificationSettings:
    fields = {name: value for name, value in changes.items() if value}
    if "quiet_hours" in changes:
        quiet = changes["quiet_hours"]
        fields["quiet_hours"] = quiet and [quiet.get(name, False) for name in _QUIET_FIELDS]
    changed = run(players.change(account.id, **fields)) if fields else None
    return of(Account.from_item(changed) if changed else account)
