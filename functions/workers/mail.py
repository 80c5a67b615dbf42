"""Sends the mail about games, and the codes that players have asked for."""

from hegemon_service.accounts import codes
from hegemon_service.notifications.mail import code_mail, game_mail
from hegemon_service.platform import queues, ses


@queues.consumer
def handler(message: queues.Message) -> None:
    if not ses.is_on():
        return
    if "code" in message:
        if issued := codes.issue(message["account"], message["code"]):
            code_mail.mail_code(message["code"], *issued)
    else:
        game_mail.mail_players(message["game"], message["kind"], message["round"])
