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


class NotificationSettings(TypedDict):
    """Each channel says of every kind whether it is wanted."""

    mail: dict[str, bool]
    web: dict[str, bool]
    app: dict[str, bool]
    quiet_hours: QuietHours | None


def of(account: Account) -> NotificationSettings:
    quiet = account.quiet_hours
    hours = quiet and {"start": quiet[0], "end": quiet[1], "zone": quiet[2]}
    wanted = {to: {kind: account.wants(to, kind) for kind in KINDS} for to in CHANNELS}
    return cast(NotificationSettings, {**wanted, "quiet_hours": hours})


def change(account: Account, changes: dict[str, Any]) -> NotificationSettings:
    fields = {name: value for name, value in changes.items() if value}
    if "quiet_hours" in changes:
        quiet = changes["quiet_hours"]
        fields["quiet_hours"] = quiet and [quiet["start"], quiet["end"], quiet["zone"]]
    changed = run(players.change(account.id, **fields)) if fields else None
    return of(Account.from_item(changed) if changed else account)
