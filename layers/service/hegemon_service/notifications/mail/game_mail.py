"""Mail about a game: at most one of a kind for each account, game and round."""

from hegemon import Game, Player
from hegemon_service.notifications import concern
from hegemon_service.notifications.mail import sending, unsubscribing, wording
from hegemon_service.platform import clock
from hegemon_service.platform.ses import NotMailed
from hegemon_service.stores import mail_marks
from hegemon_service.stores.accounts import Account


def mail_players(game_id: str, kind: str, round_number: int) -> None:
    failure = None
    for account, player, game in concern.to_be_told(game_id, kind, round_number):
        if kind in account.mail and account.email_confirmed:
            try:
                _mail_once(account, player, game, kind)
            except NotMailed as error:
                failure = error
    if failure:
        raise failure


def _mail_once(account: Account, player: Player, game: Game, kind: str) -> None:
    """The mark goes first: after a crash, a mail too few is better than one too many."""
    subject, text = wording.compose(kind, game, player)
    headers = unsubscribing.headers(account.id)
    mark = mail_marks.Mark(account.id, game.id, kind, game.round)
    if not mail_marks.claim(mark, clock.now()):
        return
    try:
        sending.send(account, subject, text, headers)
    except NotMailed:
        mail_marks.release(mark)
        raise
