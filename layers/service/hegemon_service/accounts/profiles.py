"""What an account shows to others, and to its owner."""

from typing import Any

from typing_extensions import TypedDict

from hegemon.sight.shapes import Time
from hegemon.zones import rfc3339
from hegemon_service.accounts.mail_addresses import readable
from hegemon_service.common import players
from hegemon_service.platform import clock
from hegemon_service.stores import messages, ratings, run
from hegemon_service.stores.accounts import Account, Tier


class Profile(TypedDict):
    """It lists no games: that would give away who sits in an anonymous or a private one."""

    name: str
    tier: Tier
    rating: int
    monthly: int
    wins: int
    losses: int
    about: str
    location: str
    joined: Time


class MailSettings(TypedDict):
    your_move: bool
    deadline: bool
    game_over: bool


class OwnProfile(Profile):
    unread: int
    operator: bool
    chat: bool
    email: str | None
    email_confirmed: bool
    mail: MailSettings


def profile(account: Account) -> Profile:
    record = ratings.record_of(account.id, clock.month_of(clock.now()))
    return {
        "name": account.name,
        "tier": account.tier,
        "rating": record.rating,
        "monthly": record.monthly,
        "wins": record.wins,
        "losses": record.losses,
        "about": account.about,
        "location": account.location,
        "joined": rfc3339(account.created_at),
    }


def own_profile(account: Account) -> OwnProfile:
    return {
        **profile(account),
        "unread": len(messages.unread_by(account.id)),
        "operator": account.operator,
        "chat": account.chat,
        "email": account.email and readable(account.email),
        "email_confirmed": account.email_confirmed,
        "mail": {
            "your_move": "your_move" in account.mail,
            "deadline": "deadline" in account.mail,
            "game_over": "game_over" in account.mail,
        },
    }


def edit(account: Account, changes: dict[str, Any]) -> Account:
    fields = {name: value for name, value in changes.items() if value != {}}
    changed = run(players.change(account.id, **fields)) if fields else None
    return Account.from_item(changed) if changed else account
