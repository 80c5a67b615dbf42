"""The forums."""

from pydantic import Field

from hegemon_service.common.fields import Id
from hegemon_service.http import Api, Body, Caller, Page, PageQuery
from hegemon_service.stores.accounts import Account
from hegemon_service.talk.fields import ForumText, ThreadTitle
from hegemon_service.talk.forums import browsing, posts
from hegemon_service.talk.forums.browsing import ForumBoard, ForumThread
from hegemon_service.talk.forums.posts import ForumPost, Moment

handler = Api()


class NewMoment(Body):
    game: Id
    version: int = Field(ge=1)


class NewReply(Body):
    text: ForumText
    moment: NewMoment | None = Field(None, description="In a public game that is over.")

    def link(self) -> Moment | None:
        return {"game": self.moment.game, "version": self.moment.version} if self.moment else None


class NewThread(NewReply):
    title: ThreadTitle


class PostsQuery(PageQuery):
    limit: int = Field(50, ge=1, le=50, description="At most this many; a page may hold fewer.")


@handler.route("GET", "/boards")
def list_boards(account: Account) -> Page[ForumBoard]:
    """The boards of the forums. It has one page only."""
    return {"items": browsing.list_boards(account), "next": None}


@handler.route("GET", "/boards/{board_id}/threads")
def list_threads(account: Account, board_id: str, query: PageQuery) -> Page[ForumThread]:
    """A board's threads: the pinned ones, then the others from the latest post."""
    return browsing.list_threads(account, board_id, query)


@handler.route("POST", "/boards/{board_id}/threads", status=201, headers=("Idempotency-Key",))
def start_thread(caller: Caller, account: Account, board_id: str, body: NewThread) -> ForumPost:
    """Start a thread. The answer is its first post."""
    return posts.start_thread(caller, account, board_id, body.title, body.text, body.link())


@handler.route("GET", "/threads/{thread_id}")
def read_thread(account: Account, thread_id: str) -> ForumThread:
    """A thread, without its posts."""
    return browsing.read_thread(account, thread_id)


@handler.route("GET", "/threads/{thread_id}/posts")
def list_posts(account: Account, thread_id: str, query: PostsQuery) -> Page[ForumPost]:
    """A thread's posts, oldest first."""
    return posts.read(account, thread_id, query)


@handler.route("POST", "/threads/{thread_id}/posts", status=201, headers=("Idempotency-Key",))
def reply_to_thread(caller: Caller, account: Account, thread_id: str, body: NewReply) -> ForumPost:
    """Reply to a thread, which marks it as read."""
    return posts.reply(caller, account, thread_id, body.text, body.link())


@handler.route("PUT", "/me/read-posts/{post_id}", status=204)
def mark_thread_read(account: Account, post_id: str) -> None:
    """Mark a thread as read up to one of its posts."""
    posts.mark_read(account, post_id)


@handler.route("DELETE", "/posts/{post_id}", status=204)
def remove_own_post(account: Account, post_id: str) -> None:
    """Remove the text of a post of yours. A first post takes the thread's title along."""
    posts.remove_own(account, post_id)
