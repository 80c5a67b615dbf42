"""Chat, private messages, blocks and the message of the day."""

from pydantic import Field

from hegemon_service.common.fields import Id, Name
from hegemon_service.http import Api, Body, Caller, Page, PageQuery
from hegemon_service.stores import motd
from hegemon_service.stores.accounts import Account
from hegemon_service.talk import blocks, chat, messages
from hegemon_service.talk.fields import MessageText, PostText

handler = Api()


class NewChatPost(Body):
    text: PostText


class NewMessage(Body):
    to: list[Name] = Field(min_length=1, max_length=messages.MOST_RECIPIENTS)
    text: MessageText


class ReadMessages(Body):
    ids: list[Id] = Field(min_length=1, max_length=100)


class InboxQuery(PageQuery):
    mark_read: bool = Field(True, description="Whether to mark the messages of the page as read.")


@handler.route("GET", "/chat")
def read_chat(account: Account, query: PageQuery) -> Page[chat.ChatPost]:
    """The site's chat, newest first. It is empty while you have it switched off."""
    return chat.read(account, query)


@handler.route("POST", "/chat", status=201, headers=("Idempotency-Key",))
def post_to_chat(caller: Caller, account: Account, body: NewChatPost) -> chat.ChatPost:
    """Post to the site's chat."""
    return chat.post(caller, account, body.text)


@handler.route("GET", "/messages")
def read_messages(account: Account, query: InboxQuery) -> Page[messages.PrivateMessage]:
    """Your inbox, newest first."""
    return messages.read(account, query, marks=query.mark_read)


@handler.route("GET", "/me/sent-messages")
def read_sent_messages(account: Account, query: PageQuery) -> Page[messages.PrivateMessage]:
    """The messages that you have sent in the last 90 days, newest first."""
    return messages.sent(account, query)


@handler.route("POST", "/me/read-messages", status=204)
def mark_messages_read(account: Account, body: ReadMessages) -> None:
    """Mark messages of your inbox as read."""
    messages.mark_read(account, body.ids)


@handler.route("POST", "/messages", headers=("Idempotency-Key",))
def send_message(caller: Caller, account: Account, body: NewMessage) -> messages.Delivery:
    """Send a private message. The answer says who got it, and why the others did not."""
    return messages.send(caller, account, body.to, body.text)


@handler.route("DELETE", "/messages/{message_id}", status=204)
def delete_message(account: Account, message_id: str) -> None:
    """Delete a message from your inbox."""
    messages.delete(account, message_id)


@handler.route("GET", "/me/blocks")
def list_blocks(account: Account, query: PageQuery) -> Page[blocks.BlockedPlayer]:
    """The players whom you have blocked."""
    return blocks.listed(account, query)


@handler.route("PUT", "/me/blocks/{name}", status=204)
def block_player(account: Account, name: str) -> None:
    """Block a player: their messages and posts no longer reach you."""
    blocks.block(account, name)


@handler.route("DELETE", "/me/blocks/{name}", status=204)
def unblock_player(account: Account, name: str) -> None:
    """Lift a block, if there is one."""
    blocks.unblock(account, name)


@handler.route("GET", "/motd")
def read_motd(account: Account) -> motd.MessageOfTheDay:
    """The message of the day, to show after signing in."""
    return motd.read()
