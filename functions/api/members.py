"""The site's members, for its operators."""

from pydantic import Field

from api.operators import NewUpgradeCodes
from hegemon_service.accounts import given_codes, roster
from hegemon_service.admin import audit, members, vouchers
from hegemon_service.admin.moderation import require_operator
from hegemon_service.common.fields import Name
from hegemon_service.common.problems import Code, Problem
from hegemon_service.http import Api, Body, Caller, Page, PageQuery, Query, Request
from hegemon_service.stores.accounts import Account

handler = Api()


class MemberQuery(PageQuery):
    name: Name | None = Field(None, description="The start of a name.")


class ImportQuery(Query):
    check: bool = Field(False, description="Only say what an import would do.")


class NewAnnouncement(Body):
    text: members.AnnouncementText


@handler.route("GET", "/admin/players")
def list_members(account: Account, query: MemberQuery) -> Page[members.Member]:
    """Every member, from the best rating; or one page of those whose names start with `name`."""
    by = require_operator(account)
    found = members.find(query.name, query)
    if not query.cursor:
        audit.note(by, "members", name=query.name)
    return found


@handler.route("POST", "/admin/players/{name}/reset-code", status=201)
def give_reset_code(account: Account, name: str) -> given_codes.GivenCode:
    """A code with which a member sets a new password. It takes the place of the one before."""
    return given_codes.give(require_operator(account), name, even_to_an_operator=False)


@handler.route("POST", "/admin/invitations", status=201, headers=("Idempotency-Key",))
def issue_invitations(
    caller: Caller, account: Account, body: NewUpgradeCodes
) -> vouchers.UpgradeCodes:
    """Issue codes that each let one newcomer in. They cannot be listed later."""
    by = require_operator(account)
    return vouchers.issue_once(caller, by, body.count, body.days, "invitation")


@handler.route("POST", "/admin/imports", takes_file=True)
def import_members(request: Request, account: Account, query: ImportQuery) -> roster.Import:
    """Make an account for each row of a CSV file of names and ratings, of up to 250 rows.

    A repeat makes only what is missing, and gives the codes of the unclaimed accounts again.
    """
    by = require_operator(account)
    if request.is_garbled:
        detail = "The file is not in UTF-8, so send it as application/octet-stream, not as text."
        raise Problem(Code.INVALID_ROSTER, detail)
    return roster.take_in(by, request.content, request.charset, only_check=query.check)


@handler.route("POST", "/admin/announcements", status=202, headers=("Idempotency-Key",))
def announce(caller: Caller, account: Account, body: NewAnnouncement) -> members.Announced:
    """Put a message from the site into every member's inbox. Guests get none."""
    return members.announce_once(caller, require_operator(account), body.text)
