"""What a message holds: its words, its files and what it replies to."""

import re
from collections.abc import Iterator
from contextlib import suppress

from aiogram.types import Document, ExternalReplyInfo, Message, User
from pydantic import ValidationError

from adapters.telegram.outgoing import MAX_UNITS
from core.events import Attachment, Medium, medium_of

_ENDINGS = {"audio/ogg": ".ogg", "audio/mpeg": ".mp3", "audio/mp4": ".m4a", "audio/x-m4a": ".m4a"}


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
    return (*map(_document, documents), *_media(message))


def _document(document: Document) -> Attachment:
    name = document.file_name or "document"
    return Attachment(name, document.file_id, document.file_size or 0, medium_of(name, document.mime_type))


def _media(message: Message | ExternalReplyInfo) -> Iterator[Attachment]:
    """A recogniser may go by a name's ending, so each has the one for its container."""
    # Another chat's live photo comes without the `photo` that one in this chat has beside it.
    if sizes := message.photo or (message.live_photo and message.live_photo.photo):
        photo = max(sizes, key=lambda size: size.width * size.height)
        yield Attachment("photo.jpg", photo.file_id, photo.file_size or 0, Medium.PICTURE)
    if voice := message.voice:
        name = "voice" + _ENDINGS.get(voice.mime_type or "", ".ogg")
        yield Attachment(name, voice.file_id, voice.file_size or 0, Medium.SOUND)
    if audio := message.audio:
        name = audio.file_name or "audio" + _ENDINGS.get(audio.mime_type or "", ".mp3")
        yield Attachment(name, audio.file_id, audio.file_size or 0, Medium.SOUND)
    if note := message.video_note:
        yield Attachment("video.mp4", note.file_id, note.file_size or 0, Medium.SOUND)
