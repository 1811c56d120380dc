"""What a message holds: its words, its files and what it replies to."""

import re
from contextlib import suppress

from aiogram.types import Document, ExternalReplyInfo, Message, User
from pydantic import ValidationError

from adapters.telegram.outgoing import MAX_UNITS
from core.events import Attachment


def words(message: Message | None) -> str:
    """Not trimmed: it may be a piece of a longer text."""
    text = (message.text or message.caption or "") if message else ""
    return text if text.strip() else ""


def without_mention(text: str, me: User) -> tuple[str, bool]:
    mention = re.search(rf"(?<![\w/])@{me.username}\b[,:]? *", text, re.IGNORECASE)
    if mention is None:
        return text, False
    before, after = text[: mention.start()], text[mention.end() :]
    if not before.strip():
        return after.lstrip(), True
    return before + after if after.strip() else before.rstrip(), True


def parent_of(message: Message) -> Message | None:
    # Every message in a topic counts as a reply to the one that opened it.
    parent = message.reply_to_message
    return None if parent is None or parent.forum_topic_created else parent


def quote_of(message: Message) -> str:
    """A reply to another chat's message has no words but the excerpt that Telegram adds."""
    quote = message.quote
    if quote and quote.is_manual:
        return quote.text
    return words(parent_of(message)) or (quote.text if quote else "")


def first_button(message: Message | None) -> str:
    rows = message.reply_markup.inline_keyboard if message and message.reply_markup else []
    return next((key.callback_data or "" for row in rows for key in row), "")


def is_at_limit(message: Message) -> bool:
    """Some clients count characters, and others UTF-16 units."""
    text = message.text or ""
    return MAX_UNITS in (len(text), len(text.encode("utf-16-le", errors="replace")) // 2)


def attachments_of(message: Message | ExternalReplyInfo | None) -> tuple[Attachment, ...]:
    if message is None or message.animation:
        return ()
    documents = [message.document] if message.document else []
    for fields in getattr(message, "documents", ()):
        with suppress(ValidationError):
            documents.append(Document.model_validate(fields))
    return tuple(Attachment(d.file_name or "document", d.file_id, d.file_size or 0) for d in documents)
