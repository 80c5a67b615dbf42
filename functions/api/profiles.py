"""Profiles, settings, upgrades and rankings."""

from dataclasses import replace

from pydantic import Field

from hegemon_service.accounts import profiles, upgrades
from hegemon_service.accounts.fields import About, Location, TypedCode
from hegemon_service.accounts.profiles import OwnProfile, Profile
from hegemon_service.common import players
from hegemon_service.competition import rankings
from hegemon_service.competition.rankings import Ranked
from hegemon_service.http import Api, Body, Caller, Page, PageQuery
from hegemon_service.stores.accounts import Account

handler = Api()


class MailChoices(Body):
    your_move: bool | None = None
    deadline: bool | None = None
    game_over: bool | None = None


class ProfileChanges(Body):
    about: About | None = None
    location: Location | None = None
    chat: bool | None = None
    mail: MailChoices | None = None


class Upgrade(Body):
    code: TypedCode


class RankingQuery(PageQuery):
    month: str | None = Field(
        None, pattern="^[0-9]{4}-(0[1-9]|1[0-2])$", description="A UTC month, such as 2027-01."
    )


@handler.route("GET", "/me")
def read_own_profile(account: Account) -> OwnProfile:
    """Your profile, your settings, and how many of your messages are unread."""
    return profiles.own_profile(account)


@handler.route("PATCH", "/me")
def edit_own_profile(account: Account, body: ProfileChanges) -> OwnProfile:
    """Change your profile or your settings. What you leave out, or send as null, stays as it is."""
    return profiles.own_profile(profiles.edit(account, body.model_dump(exclude_none=True)))


@handler.route("POST", "/me/upgrade", headers=("Idempotency-Key",))
def redeem_upgrade_code(caller: Caller, account: Account, body: Upgrade) -> OwnProfile:
    """Make your account premium with a code from an operator. A code works once."""
    upgrades.redeem(caller, body.code)
    return profiles.own_profile(replace(account, tier="premium"))


@handler.route("GET", "/players/{name}")
def read_profile(account: Account, name: str) -> Profile:
    """A player's profile, by their name in any letter case."""
    return profiles.profile(players.named(name))


@handler.route("GET", "/rankings", public=True)
def list_rankings(query: RankingQuery) -> Page[Ranked]:
    """Players by their overall rating, or by what they scored in one `month`."""
    return rankings.ranking(query.month, query)
