"""Mailing a notification."""

from hegemon import Game
from hegemon.time_control.durations import is_live
from hegemon_service.notifications import recipients
from hegemon_service.notifications.mail import sending, unsubscribing, wording
from hegemon_service.platform.queues import Message
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.notifications import BY_MAIL, Notification


def mail(order: Message) -> None:
    headers = unsubscribing.headers(order["account"])  # before the claim, since it can fail

    def send(account: Account, notification: Notification, game: Game | None) -> None:
        comes_too_late = game and is_live(game) and "until" in notification.facts
        is_wanted = account.email_confirmed and account.wants("mail", notification.kind)
        if is_wanted and not comes_too_late:
            sending.send(account, *wording.compose(notification, game), headers)

    recipients.hand_over(order, BY_MAIL, send)
