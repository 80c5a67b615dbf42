"""What a game posts to its own chatter."""

from hegemon import notices
from hegemon_service.common.happenings import Commit
from hegemon_service.stores import Write, chatter


def post_notices(commit: Commit) -> list[Write]:
    game = commit.game
    return chatter.notice_writes(game.id, game.version, notices(game, commit.events), commit.now)
