"""Whom news about a game concerns, and what each may learn. It names no player, and no territory.

News may come late or twice, so the game as it is now decides.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from hegemon import Game, Player, Status, Turn, standing
from hegemon.rules import votes
from hegemon.time_control.durations import reminder_at
from hegemon.zones import rfc3339
from hegemon_service.notifications.lost_seats import title_of
from hegemon_service.platform import clock
from hegemon_service.stores.notifications import Kind, Notification


class News(NamedTuple):
    kind: Kind
    facts: dict[str, Any]

    @property
    def mark(self) -> str:
        """News with the same mark is the same news."""
        motion = [self.facts["against"] or 0] if "against" in self.facts else []
        return "#".join(map(str, (self.kind, self.facts.get("round", 0), *motion)))


def news_for(player: Player, game: Game, kind: Kind, round_number: int) -> Iterator[News]:
    facts: dict[str, Any] = {"game": game.id, "game_name": title_of(game)}
    if kind == "game_started":
        if not game.over:
            yield News(kind, facts)
        return
    facts["round"] = game.round
    if kind == "game_over":
        if game.over and not game.deleted:
            yield News(kind, facts | {"outcome": _outcome(game, player), "points": player.points})
    elif kind in ("vote_needed", "vote_against"):
        yield from _votes(player, game, facts)
    elif game.deadline and game.round == round_number and _is_awaited(player, game, kind):
        yield News(kind, facts | {"until": rfc3339(game.deadline)})


def still_holds(notification: Notification, game: Game) -> bool:
    """Whether it is worth a mail or a push now, which may be hours after it was written."""
    seat = game.seat_of(notification.account_id)
    if seat is None:
        return False
    kind, facts = notification.kind, notification.facts
    now_true = news_for(game.player(seat), game, kind, facts.get("round", 0))
    return any(
        (news.kind, news.facts.get("against")) == (kind, facts.get("against")) for news in now_true
    )


def _is_awaited(player: Player, game: Game, kind: Kind) -> bool:
    now = clock.now()
    if now >= (game.deadline or 0) or standing(game, player.seat, now) != "can_play":
        return False
    if game.status is Status.ALLOCATING:
        return True
    if kind == "deadline":
        return now >= (reminder_at(game) or 0)  # a late one may find the next mover, with all day
    return player.turn is Turn.PENDING


def _votes(player: Player, game: Game, facts: dict[str, Any]) -> Iterator[News]:
    for against in () if game.over else votes.motions(game):
        motion = facts | {"motion": "boot" if against else "draw", "against": against or None}
        if against == player.seat:
            yield News("vote_against", motion)
        elif player.seat in votes.missing(game, against):
            yield News("vote_needed", motion)


def _outcome(game: Game, player: Player) -> str:
    if game.status is Status.ABANDONED:
        return "abandoned"
    if not game.winners:
        return "draw"
    return "won" if player.seat in game.winners else "lost"
