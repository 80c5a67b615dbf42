"""Which happenings are told, and by which channel."""

from collections.abc import Iterator

from hegemon_service.common import happenings
from hegemon_service.platform import ses
from hegemon_service.platform.queues import Outgoing, Queue


def tell(happening: happenings.Happening) -> Iterator[Outgoing]:
    match happening:
        case happenings.GameChanged(game_id, version, unseated):
            left = {"left": unseated} if unseated else {}
            yield Queue.PUSH, {"game": game_id, "version": version, **left}
        case happenings.Posted(about):
            yield Queue.PUSH, {"talk": about}
        case happenings.TurnDue(game_id, round_number):
            yield Queue.MAIL, {"game": game_id, "kind": "your_move", "round": round_number}
        case happenings.DeadlineNear(game_id, round_number):
            yield Queue.MAIL, {"game": game_id, "kind": "deadline", "round": round_number}
        case happenings.GameFinished(game_id, round_number):
            yield Queue.MAIL, {"game": game_id, "kind": "game_over", "round": round_number}
        case happenings.CodeWanted(account_id, purpose) if ses.is_on():
            yield Queue.MAIL, {"account": account_id, "code": purpose}
        case happenings.ResetWanted(mailbox) if ses.is_on():
            yield Queue.MAIL, {"mailbox": mailbox}
