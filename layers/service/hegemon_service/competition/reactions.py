"""What a game's results do to its players' ratings."""

from collections.abc import Iterator

from hegemon_service.common.happenings import Commit
from hegemon_service.stores import Write, ratings


def score(commit: Commit) -> Iterator[Write]:
    if commit.before is None:
        return
    paid = {player.account: player.points for player in commit.before.players}
    decided, winners = commit.decides_winners, commit.game.winners
    for player in commit.game.players:
        if player.account:
            yield from ratings.add(
                player.account,
                points=player.points - paid.get(player.account, 0),
                wins=int(decided and player.seat in winners),
                losses=int(decided and player.seat not in winners),
                now=commit.now,
            )
