"""An account's mail address. Until it is confirmed, it gets nothing but the code to confirm it."""

from hegemon_service.accounts import codes, passwords
from hegemon_service.common import players
from hegemon_service.common.codes import wrong_code
from hegemon_service.common.problems import Code, Problem
from hegemon_service.platform import ses
from hegemon_service.stores import accounts, run, transact
from hegemon_service.stores.accounts import Account


def set_address(account: Account, address: str, password: str) -> None:
    if not ses.is_on():
        raise Problem(Code.MAIL_OFF, "This site sends no mail, so it cannot confirm an address.")
    passwords.prove(account, password)
    run(players.change(account.id, email=address, email_confirmed=False))
    codes.ask_for(account.id, "confirmation")


def confirm(account: Account, code: str) -> None:
    if account.email_confirmed:
        return
    use_code = codes.check(account, "confirmation", code)
    transact([use_code, accounts.confirm_email(account).or_else(wrong_code())])


def remove_address(account: Account) -> None:
    run(players.change(account.id, email=None, email_confirmed=False))
