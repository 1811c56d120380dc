"""Reads updates into events."""

import re
from collections.abc import Container
from typing import Any

from aiogram.types import (
    CallbackQuery,
    Chat,
    ChatMemberRestricted,
    ChatMemberUnion,
    ChatMemberUpdated,
    MaybeInaccessibleMessageUnion,
    Message,
    MessageGenerationStopped,
    User,
)

from adapters.telegram import content
from adapters.telegram.parsing import parse
from adapters.telegram.sending import ELSEWHERE, shown_id
from core.events import Address, Conversation, Event, Medium, Notice, Person

KINDS = ["message", "edited_message", "callback_query", "my_chat_member", "stopped_message_generation"]

_COMMAND = re.compile(r"\s*(/\w+)(?:@(\w+))?(?=\s|$)")
# What a person can send that the bot cannot read. Service messages, such as a pin, are not among them.
_WORDLESS = (
    "animation", "checklist", "contact", "dice", "live_photo", "location", "poll", "rich_message", "sticker",
    "story", "video",
)  # fmt: skip


def read_update(payload: dict[str, Any], me: User, commands: Container[str]) -> Event | None:
    """None for an update that is of no use to the bot."""
    if (update := parse(payload)) is None:
        return None
    # Update ids start again after an idle week, so an event's id says more.
    stem = f"{me.id}:{update.update_id}"
    if message := update.message or update.edited_message:
        if new := message.migrate_to_chat_id:
            return moved(me.id, str(message.chat.id), str(new))
        if old := message.migrate_from_chat_id:
            return moved(me.id, str(old), str(message.chat.id))
        return _read_message(stem, message, me, commands, edited=update.message is None)
    if update.callback_query:
        return _read_press(update.callback_query, me)
    if update.my_chat_member:
        return _read_membership(stem, update.my_chat_member, me)
    if update.stopped_message_generation:
        return _read_stop(stem, update.stopped_message_generation, me)
    return None


def moved(bot: int, old: str, new: str) -> Event:
    """The same event, whichever of the two chats or a refused send tells of the move."""
    group = Person("telegram", old, old)
    return Event(f"{bot}:moved:{old}", _place(bot, old), group, new, private=False, notice=Notice.MOVED)


def _read_message(
    stem: str, message: Message, me: User, commands: Container[str], *, edited: bool
) -> Event | None:
    sender, private = _sender(message), message.chat.type == "private"
    if sender is None or message.is_automatic_forward:
        return None
    text, attachments = content.words(message), content.attachments_of(message)
    wordless = not (text or attachments)
    if wordless and (edited or not private or not any(getattr(message, kind) for kind in _WORDLESS)):
        return None
    parent = content.parent_of(message)
    answers = bool(parent and parent.from_user and parent.from_user.id == me.id)
    text, mentioned = (text, False) if _COMMAND.match(text) else content.without_mention(text, me)
    addressed = private or mentioned or answers
    replied = content.attachments_of(parent or message.external_reply)
    media = tuple(one for one in replied if one.medium)
    quote = content.quote_of(message)
    forwarded = bool(message.forward_origin) and (not attachments or any(one.medium for one in attachments))
    if forwarded and attachments:
        text, quote = "", text or quote  # the caption came with it
    elif message.forward_origin and text.lstrip().startswith("/"):
        text = f"“{text}”"  # someone else's words are content, never a command
    if command := _COMMAND.match(text):
        if command[2] and command[2].lower() != (me.username or "").lower():
            return None
        if not (addressed or command[2] or command[1][1:].lower() in commands):
            return None  # in a group, an unknown command is most likely another bot's
        text, addressed = command[1] + text[command.end() :], True
        # Privacy mode can hide an upload, but not a command that replies to it.
        attachments = attachments or tuple(one for one in replied if not one.medium)
    elif mentioned and not (text or attachments):
        text = "/help" if not media else "/look" if media[0].medium is Medium.PICTURE else "/transcribe"
    if edited and not addressed:
        return None
    return Event(
        id=f"{stem}:{message.chat.id}:{message.message_id}",
        address=_address(message, me),
        sender=sender,
        text=text,
        private=private,
        attachments=attachments,
        message_id=str(message.message_id),
        sent=message.date.timestamp(),
        quote=quote,
        quoted_from=content.words(parent).partition("\n")[0] if message.quote else "",
        quoted_at=parent.date.timestamp() if parent and answers else 0.0,
        quoted_button=content.first_button(parent) if answers else "",
        quoted_media=media,
        forwarded=forwarded,
        cut=content.is_at_limit(message),
        edited=edited,
        album="" if edited else message.media_group_id or "",
        overheard=not addressed,
    )


def _read_press(query: CallbackQuery, me: User) -> Event | None:
    if query.message is None or not query.data:
        return None
    chat, number = query.message.chat, query.message.message_id
    # A client can send any data for any message, and a reply may take that message's place.
    keys = query.message.reply_markup if isinstance(query.message, Message) else None
    is_there = not keys or any(key.callback_data == query.data for row in keys.inline_keyboard for key in row)
    return Event(
        id=f"{me.id}:press:{query.id}",
        address=_address(query.message, me),
        sender=_person(query.from_user),
        text=query.data,
        private=chat.type == "private",
        pressed=shown_id(str(chat.id), number) if is_there else f"{ELSEWHERE}:{number}",
    )


def _read_membership(stem: str, change: ChatMemberUpdated, me: User) -> Event | None:
    inside = _is_inside(change.new_chat_member)
    if inside == _is_inside(change.old_chat_member) or change.chat.type == "channel":
        return None
    return Event(
        id=f"{stem}:{change.chat.id}:member:{change.date.timestamp():.0f}",
        address=_place(me.id, change.chat.id),
        sender=_person(change.from_user),
        text="",
        private=change.chat.type == "private",
        sent=change.date.timestamp(),
        notice=Notice.LET_IN if inside else Notice.SHUT_OUT,
    )


def _read_stop(stem: str, stop: MessageGenerationStopped, me: User) -> Event | None:
    if stop.chat.type != "private":
        return None  # the update names nobody, so only a private chat tells who pressed
    return Event(
        id=f"{stem}:{stop.chat.id}:stop:{stop.draft_id}",
        address=_place(me.id, stop.chat.id, stop.message_thread_id),
        sender=_speaking_as(stop.chat),
        text="/stop",
        private=True,
    )


def _is_inside(member: ChatMemberUnion) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in ("left", "kicked")


def _address(message: MaybeInaccessibleMessageUnion, me: User) -> Address:
    # Plain reply chains have a thread id too, and Telegram refuses to send to those.
    topic = message.message_thread_id if isinstance(message, Message) and message.is_topic_message else None
    return _place(me.id, message.chat.id, topic)


def _place(bot: int, chat: int | str, topic: int | None = None) -> Address:
    return Address(Conversation("telegram", str(bot), str(chat), str(topic or "")))


def _sender(message: Message) -> Person | None:
    # All anonymous admins of all groups share one `from`; admitting it would admit every one of them.
    if chat := message.sender_chat:
        return Person("telegram", str(chat.id), chat.title or str(chat.id))
    user = message.from_user
    return None if user is None or user.is_bot else _person(user)


def _person(user: User) -> Person:
    return Person("telegram", str(user.id), user.full_name, user.language_code or "", user.username or "")


def _speaking_as(chat: Chat) -> Person:
    name = " ".join(filter(None, (chat.first_name, chat.last_name)))
    return Person("telegram", str(chat.id), name or str(chat.id), handle=chat.username or "")
