"""Reads updates into events."""

import logging
import re
from collections.abc import Container
from typing import Any

from aiogram.types import CallbackQuery, MaybeInaccessibleMessageUnion, Message, Update, User
from pydantic import ValidationError

from core.events import Address, Attachment, Conversation, Event, Person

log = logging.getLogger(__name__)

_COMMAND = re.compile(r"(/\w+)(?:@(\w+))?(?=\s|$)")
# What a person can send that holds no text. Service messages, such as a pin, are not among them.
_WORDLESS = (
    "animation", "audio", "contact", "dice", "location", "photo", "poll", "rich_message", "sticker", "story",
    "video", "video_note", "voice",
)  # fmt: skip
_ESSENTIAL = {
    "message_id", "date", "chat", "from", "sender_chat", "is_automatic_forward", "message_thread_id",
    "is_topic_message", "text", "caption", "document",
}  # fmt: skip


def read_update(payload: dict[str, Any], me: User, commands: Container[str]) -> Event | None:
    """None for an update that is not meant for the bot."""
    update = _parse(payload)
    if update and update.message:
        return _read_message(update.update_id, update.message, me, commands)
    if update and update.callback_query:
        return _read_press(update.callback_query, me)
    return None


def _parse(payload: dict[str, Any]) -> Update | None:
    try:
        return Update.model_validate(payload)
    except ValidationError:
        log.warning("Telegram update %s is not fully understood", payload["update_id"])
    # A field newer than aiogram should not cost a person their message.
    message = {key: value for key, value in payload.get("message", {}).items() if key in _ESSENTIAL}
    try:
        return Update.model_validate({"update_id": payload["update_id"], "message": message})
    except ValidationError:
        return None


def _read_message(update_id: int, message: Message, me: User, commands: Container[str]) -> Event | None:
    sender, private = _sender(message), message.chat.type == "private"
    if sender is None or message.is_automatic_forward:
        return None
    text, attachments = (message.text or message.caption or "").strip(), _attachments(message)
    if not (text or attachments or any(getattr(message, kind) for kind in _WORDLESS)):
        return None
    mentions = 0
    if message.forward_origin and text.startswith("/"):
        text = f"“{text}”"  # someone else's words are content, never a command
    if not _COMMAND.match(text):
        text, mentions = re.subn(rf"(?<![\w/])@{me.username}\b[,:]? *", "", text, count=1, flags=re.I)
        text = text.strip()
    if command := _COMMAND.match(text):
        if command[2] and command[2].lower() != (me.username or "").lower():
            return None
        if not (private or mentions or command[2] or command[1][1:].lower() in commands):
            return None  # in a group, an unknown command is most likely another bot's
        text = command[1] + text[command.end() :]
    elif mentions and not (text or attachments):
        text = "/help"
    elif not (private or mentions or ((text or attachments) and _replies_to(message, me))):
        return None
    return Event(
        # Update ids start again after an idle week, and ephemeral messages all have the id 0.
        id=f"{me.id}:{update_id}:{message.chat.id}:{message.message_id}",
        address=_address(message, me),
        sender=sender,
        text=text,
        private=private,
        attachments=attachments,
        message_id=str(message.message_id),
    )


def _read_press(query: CallbackQuery, me: User) -> Event | None:
    if query.message is None or not query.data:
        return None
    return Event(
        id=f"{me.id}:press:{query.id}",
        address=_address(query.message, me),
        sender=_person(query.from_user),
        text=query.data,
        private=query.message.chat.type == "private",
    )


def _address(message: MaybeInaccessibleMessageUnion, me: User) -> Address:
    # Plain reply chains have a thread id too, and Telegram refuses to send to those.
    topic = message.message_thread_id if isinstance(message, Message) and message.is_topic_message else None
    return Address(Conversation("telegram", str(me.id), str(message.chat.id), str(topic or "")))


def _sender(message: Message) -> Person | None:
    # All anonymous admins of all groups share one `from`; admitting it would admit every one of them.
    if chat := message.sender_chat:
        return Person("telegram", str(chat.id), chat.title or str(chat.id))
    user = message.from_user
    return None if user is None or user.is_bot else _person(user)


def _person(user: User) -> Person:
    return Person("telegram", str(user.id), user.full_name, user.language_code or "", user.username or "")


def _attachments(message: Message) -> tuple[Attachment, ...]:
    document = message.document
    if document is None or message.animation:
        return ()
    return (Attachment(document.file_name or "document", document.file_id, document.file_size or 0),)


def _replies_to(message: Message, me: User) -> bool:
    # Every message in a topic counts as a reply to the one that opened it.
    parent = message.reply_to_message
    return bool(
        parent and parent.from_user and parent.from_user.id == me.id and not parent.forum_topic_created
    )
