"""Whether a message in a thread is for the bot, and what the thread hangs from."""

import logging
import re
from dataclasses import dataclass, replace

from adapters.slack.api import Api, Refused
from adapters.slack.directory import briefly
from adapters.slack.incoming import Payload, Reader, attachment, files_of, first_button, moment, unescape
from adapters.slack.recent import Recent
from core.delivery.platform import PlatformError
from core.events import Attachment, Event
from core.overview import ChatCommands

log = logging.getLogger(__name__)

_CALLS_SOMEONE = re.compile(r"<[@!]")


@dataclass
class _Thread:
    owner: str = ""  # who began it by mentioning the bot, as long as nobody else has written in it
    quote: str = ""  # its first message, if the bot has not read that
    at: float = 0.0  # when the bot wrote that message, if it did
    button: str = ""
    media: tuple[Attachment, ...] = ()  # the pictures and recordings of its first message
    is_read: bool = False  # the bot has answered that message, or written in the thread
    quoted_for: str = ""  # the message that got the quote, which comes twice and must be the same both times


class Threads:
    def __init__(self, api: Api, reader: Reader, chats: ChatCommands | None = None) -> None:
        self._api, self._reader, self._chats = api, reader, chats
        self._known: Recent[tuple[str, str], _Thread] = Recent()

    async def placed(self, event: Event, message: Payload) -> Event:
        """Call it in the order of the chat's messages."""
        ts, sender = event.conversation.thread, event.sender.id
        if not ts:
            return event
        key = (event.address.channel or event.conversation.chat, ts)
        if ts == event.message_id:
            if not event.edited:
                self._known.setdefault(key, _Thread(sender, media=_media(message), is_read=True))
            return event
        thread = self._known.get(key)
        if not thread and (not event.overheard or message.get("parent_user_id") == sender):
            thread = await self._look_up(*key)
        if not thread:
            return event
        self._known[key] = thread
        if sender != thread.owner:
            thread.owner = ""
        if event.overheard:
            return replace(
                event, overheard=not thread.owner or bool(_CALLS_SOMEONE.search(message.get("text") or ""))
            )
        if event.text.startswith("/"):
            event = replace(event, quoted_media=thread.media)
        if event.quote or (event.text.startswith("/") and not self._calls_stored(event)):
            return event
        # Each is told where the thread hangs, since the earlier ones may not have joined the conversation.
        event = replace(event, quoted_at=thread.at, quoted_button=thread.button)
        if thread.quoted_for not in ("", event.message_id):
            return event
        thread.quoted_for = event.message_id
        unread = () if thread.is_read else thread.media
        return replace(event, quote=thread.quote, quoted_media=event.quoted_media or unread)

    def _calls_stored(self, event: Event) -> bool:
        """Such a command works on the message that it replies to."""
        table = self._chats.here(event.conversation) if self._chats else None
        return bool(table and (found := table.match(event.text)) and found[0] in table.added)

    async def _look_up(self, channel: str, ts: str) -> _Thread | None:
        if not self._api.limits.spare("conversations.replies"):
            return None
        try:
            found = await briefly(self._api.web.conversations_replies(channel=channel, ts=ts, limit=1))
        except PlatformError as error:
            log.info("The start of a thread was not read: %s", error)
            return _Thread() if isinstance(error, Refused) else None
        first: Payload = next(iter(found["messages"] or ()), {})
        writers = {user for user in first.get("reply_users", ()) if not user.startswith("B")}
        opening = self._reader.said(first, channel)
        if opening and opening.conversation.thread == ts:
            is_alone = writers <= {opening.sender.id, self._reader.bot_user}
            return _Thread(opening.sender.id if is_alone else "", media=_media(first), is_read=True)
        is_read = self._reader.bot_user in writers
        quote = "" if is_read else unescape(first.get("text") or "")
        thread = _Thread(quote=quote, media=_media(first), is_read=is_read)
        if first.get("user") != self._reader.bot_user:
            return thread
        return replace(thread, at=moment(ts), button=first_button(first))


def _media(message: Payload) -> tuple[Attachment, ...]:
    return tuple(one for one in map(attachment, files_of(message)) if one.medium)
