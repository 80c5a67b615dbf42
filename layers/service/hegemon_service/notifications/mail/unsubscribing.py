"""A mail program's own unsubscribe button (RFC 8058), which works without signing in."""

import hmac

from hegemon_service.common import players
from hegemon_service.common.problems import Code, Problem
from hegemon_service.platform.keyed import keyed_hash
from hegemon_service.platform.settings import settings
from hegemon_service.stores import run
from hegemon_service.stores.notifications import KINDS


def headers(account_id: str) -> dict[str, str]:
    return {
        "List-Unsubscribe": f"<{settings.api_url}/unsubscribe?key={_key(account_id)}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def unsubscribe(key: str) -> None:
    account_id = key.partition(".")[0]
    if not hmac.compare_digest(key, _key(account_id)):
        raise Problem(Code.WRONG_CODE, "This is not a key from one of this site's mails.")
    run(players.change(account_id, mail=dict.fromkeys(KINDS, False)))


def _key(account_id: str) -> str:
    return f"{account_id}.{keyed_hash('unsubscribe', account_id)[:16].hex()}"
