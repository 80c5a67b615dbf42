"""Who may get an account. Every way of making one for oneself passes through here."""

from typing import Literal, cast

from hegemon_service.common.codes import digest
from hegemon_service.common.problems import Code, Problem
from hegemon_service.platform import clock
from hegemon_service.platform.settings import settings
from hegemon_service.stores import Write, vouchers

Signup = Literal["open", "invite", "closed"]


def policy() -> Signup:
    return cast(Signup, settings.signup)


def refuse_if_closed() -> None:
    if policy() == "closed":
        raise Problem(Code.SIGNUP_CLOSED, "This site takes no new accounts. Ask whoever runs it.")


def entry_writes(invitation: str | None) -> list[Write]:
    """Refuse a newcomer, or give the writes that use their invitation up with the new account."""
    if policy() == "open":
        return []
    refuse_if_closed()
    if not invitation:
        detail = "This site is by invitation. Ask whoever runs it for a code."
        raise Problem(Code.INVITATION_NEEDED, detail)
    code, now = digest(invitation), clock.now()
    wrong = Problem(Code.WRONG_CODE, "The invitation is wrong, used or expired.")
    if not vouchers.is_good("invitation", code, now):
        raise wrong
    return [vouchers.use_up("invitation", code, now).or_else(wrong)]
