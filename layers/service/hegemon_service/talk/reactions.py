"""What a game posts to its own chatter, and what goes with an account."""

from hegemon import notices
from hegemon_service.common.happenings import Commit
from hegemon_service.stores import Write, chatter


def post_notices(commit: Commit) -> list[Write]:
    game = commit.game
    return chatter.notice_writes(game.id, game.version, notices(game, commit.events), commit.now)


def remove_posts(account_id: str) -> None:
    from hegemon_service.talk.forums import posts  # every action's cold start loads this module

    posts.remove_all(account_id)
