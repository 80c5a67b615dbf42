"""What a client has to know of a site before anyone signs in."""

from typing_extensions import TypedDict

from hegemon_service.accounts import admission
from hegemon_service.http import Api

handler = Api()


class Site(TypedDict):
    signup: admission.Signup
    """Whether anyone can sign up or play as a guest, only with an invitation, or nobody."""


@handler.route("GET", "/site", public=True)
def read_site() -> Site:
    """Who can get an account here."""
    return {"signup": admission.policy()}
