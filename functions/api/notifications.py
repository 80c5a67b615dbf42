"""A player's notifications, and which of them go where."""

from typing import Self

from pydantic import Field, model_validator

from hegemon.zones import is_zone
from hegemon_service.common.fields import Id
from hegemon_service.http import Api, Body, Page, PageQuery
from hegemon_service.notifications import choices, listing
from hegemon_service.notifications.choices import NotificationSettings
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.notifications import Kind

handler = Api()


class ReadNotifications(Body):
    ids: list[Id] = Field(min_length=1, max_length=100)


class NewQuietHours(Body):
    start: int = Field(ge=0, le=23, description="The hour at which they begin.")
    end: int = Field(ge=0, le=23, description="The hour at which they are over.")
    zone: str = Field(max_length=60, description="An IANA name, such as Europe/Oslo.")
    but_deadlines: bool = Field(False, description="Whether the warning of a deadline passes.")

    @model_validator(mode="after")
    def _can_be_kept(self) -> Self:
        if not is_zone(self.zone):
            raise ValueError("zone is not the IANA name of a time zone, such as Europe/Oslo")
        if self.start == self.end:
            raise ValueError("Quiet hours cannot end at the hour at which they start")
        return self


class NotificationChanges(Body):
    mail: dict[Kind, bool] | None = None
    web: dict[Kind, bool] | None = None
    app: dict[Kind, bool] | None = None
    quiet_hours: NewQuietHours | None = Field(None, description="Null switches them off.")


@handler.route("GET", "/me/notifications")
def list_notifications(account: Account, query: PageQuery) -> Page[listing.Notification]:
    """Your notifications of the last 30 days, newest first, whichever channels you have chosen."""
    return listing.read(account, query)


@handler.route("POST", "/me/read-notifications", status=204)
def mark_notifications_read(account: Account, body: ReadNotifications) -> None:
    """Mark notifications as read."""
    listing.mark_read(account, body.ids)


@handler.route("GET", "/me/notification-settings")
def read_notification_settings(account: Account) -> NotificationSettings:
    """Which kinds go to your mail, your browsers and your apps, and your quiet hours."""
    return choices.of(account)


@handler.route("PATCH", "/me/notification-settings")
def edit_notification_settings(account: Account, body: NotificationChanges) -> NotificationSettings:
    """Change them. What you leave out stays as it is."""
    return choices.change(account, body.model_dump(exclude_unset=True))
