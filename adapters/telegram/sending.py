"""Puts messages, drafts and files where they belong, also when the chat or topic is no longer there."""

import logging
import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import TypeVar

from aiogram import Bot
from aiogram.methods import SendMessage
from aiogram.types import BufferedInputFile, InputMediaDocument, InputMediaPhoto, LinkPreviewOptions
from pydantic import BaseModel

from adapters.telegram import outgoing
from adapters.telegram.errors import Missing, Moved, platform_errors
from core.delivery.platform import Rejected, ShutOut, Unauthorized
from core.events import Address, Event, Person
from core.replies import Button, File
from core.richtext import RichText

log = logging.getLogger(__name__)

FILE_SECONDS = 300
GLANCE_SECONDS = 10  # for what is stale by then
LARGEST_PHOTO = 10 * 2**20
LONGEST_STEM, KEPT_END = 64, 24  # characters of a file's name
DRAFT, ELSEWHERE = "draft", "elsewhere"  # in place of a chat, in the id of what must not be edited

T = TypeVar("T")

_PHOTO_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
_NO_PREVIEWS = LinkPreviewOptions(is_disabled=True)
# Telegram gives all of these the code 400; only the description tells them apart.
_UNCHANGED = "message is not modified"
_VANISHED = (
    "message to edit not found", "message can't be edited", "no text in the message", "MESSAGE_ID_INVALID",
)  # fmt: skip
_NO_TOPIC = ("message thread not found", "TOPIC_CLOSED", "TOPIC_DELETED")


class _Sent(BaseModel):
    message_id: int


class _Send(SendMessage):
    """Reads only the id of the message that Telegram echoes: it is quicker, and no odd field fails it."""

    __returning__ = _Sent  # type: ignore[assignment]


def shown_id(chat: str, number: int) -> str:
    """A group's id is part of it, since a supergroup numbers its messages anew."""
    return f"{chat}:{number}" if chat.startswith("-") else str(number)


class Sender:
    def __init__(self, bot: Bot, note_move: Callable[[str, str], None]) -> None:
        self._bot, self._note_move = bot, note_move
        self._moves: dict[str, str] = {}
        self._has_drafts = True
        self._without_drafts: set[str] = set()
        self._readers: dict[str, Person] = {}

    def with_reader(self, event: Event) -> Event:
        """A draft's stop button tells no language, but the draft was shown to someone known."""
        reader = None if event.sender.language else self._readers.get(event.sender.id)
        return replace(event, sender=reader) if reader and event.text == "/stop" else event

    async def show(self, to: Address, text: RichText, buttons: Sequence[Button], message: str | None) -> str:
        plain, entities = outgoing.render(text)
        keyboard = outgoing.keyboard(buttons)
        home, _, number = (message or "").rpartition(":")
        home = home or self._chat(to)

        async def edit(chat: str) -> bool:
            """False if the message is gone. A keyboard that is not given again is removed."""
            try:
                with platform_errors(self._bot.token):
                    await self._bot.edit_message_text(
                        text=plain,
                        chat_id=chat,
                        message_id=int(number),
                        entities=entities or None,
                        link_preview_options=_NO_PREVIEWS,
                        reply_markup=keyboard,
                    )
            except Rejected as error:
                if _says(error, *_VANISHED, *_NO_TOPIC):
                    return False
                if not _says(error, _UNCHANGED):
                    raise
            return True

        async def put(chat: str, topic: int | None) -> str:
            if message and chat == home and await edit(chat):
                return message
            send = _Send(
                chat_id=chat,
                text=plain,
                message_thread_id=topic,
                entities=entities or None,
                link_preview_options=_NO_PREVIEWS,
                reply_markup=keyboard,
            )
            return shown_id(chat, (await self._bot(send)).message_id)

        return await self._at(to, put)

    async def stream(self, event: Event, text: RichText, message: str | None) -> str:
        drafts = event.private and self._has_drafts and event.conversation.chat not in self._without_drafts
        if drafts and (message is None or message.startswith(DRAFT)):
            try:
                return await self._draft(event, text)
            except (ShutOut, Unauthorized):
                raise
            except Rejected as error:
                log.info("Answers are streamed by edits from now on: %s", error)
                self._has_drafts = not isinstance(error, Missing)
                self._without_drafts.add(event.conversation.chat)
        return await self.show(event.address, text, (), message)

    async def typing(self, to: Address) -> None:
        await self._at(
            to,
            lambda chat, topic: self._bot.send_chat_action(
                chat, "typing", message_thread_id=topic, request_timeout=GLANCE_SECONDS
            ),
        )

    async def send_files(self, to: Address, files: Sequence[File]) -> None:
        """As photos, or else all as documents: a photo has tighter limits, and a right of its own."""
        if all(len(f.content) <= LARGEST_PHOTO and f.content.startswith(_PHOTO_SIGNATURES) for f in files):
            try:
                await self._at(to, partial(self._upload, files, True))
                return
            except (ShutOut, Unauthorized):
                raise
            except Rejected as error:
                log.info("A picture goes as a document: %s", error)
        await self._at(to, partial(self._upload, files, False))

    async def _upload(self, files: Sequence[File], as_photos: bool, chat: str, topic: int | None) -> None:
        uploads = [BufferedInputFile(file.content, _shortened(file.name)) for file in files]
        if uploads[1:]:  # an album must have two
            kind = InputMediaPhoto if as_photos else InputMediaDocument
            await self._bot.send_media_group(
                chat,
                [kind(media=one) for one in uploads],
                message_thread_id=topic,
                request_timeout=FILE_SECONDS,
            )
        else:
            send = self._bot.send_photo if as_photos else self._bot.send_document
            await send(chat, uploads[0], message_thread_id=topic, request_timeout=FILE_SECONDS)

    async def _draft(self, event: Event, text: RichText) -> str:
        number = zlib.crc32(event.id.encode()) >> 1 or 1  # the same after a restart
        self._readers[event.sender.id] = event.sender
        plain, entities = outgoing.render(text)
        await self._at(
            event.address,
            lambda chat, topic: self._bot.send_message_draft(
                int(chat),
                number,
                message_thread_id=topic,
                text=plain,
                entities=entities or None,
                can_stop=True,
                keep_on_stop=True,
                request_timeout=GLANCE_SECONDS,
            ),
        )
        return f"{DRAFT}:{number}"

    async def _at(self, to: Address, call: Callable[[str, int | None], Awaitable[T]]) -> T:
        """Calls again, elsewhere, if Telegram says that the chat has moved or the topic is gone."""
        chat, topic = self._chat(to), int(to.conversation.thread) if to.conversation.thread else None
        while True:
            try:
                with platform_errors(self._bot.token):
                    return await call(chat, topic)
            except Moved as moved:
                if moved.chat == chat or chat in self._moves.values():
                    raise  # only a basic group moves, and only once
                self._moves[chat] = moved.chat
                self._note_move(chat, moved.chat)
                chat = moved.chat
            except Rejected as error:
                if topic is None or not _says(error, *_NO_TOPIC):
                    raise
                log.info("The topic %s is closed or deleted; using General", to.conversation.key)
                topic = None

    def _chat(self, to: Address) -> str:
        chat = to.channel or to.conversation.chat
        return self._moves.get(chat, chat)


def _shortened(name: str) -> str:
    """Telegram would cut the end off a long name, and that is where the version stands."""
    stem, suffix = PurePath(name).stem, PurePath(name).suffix
    if len(stem) <= LONGEST_STEM:
        return name
    return f"{stem[: LONGEST_STEM - KEPT_END - 3]}...{stem[-KEPT_END:]}{suffix}"


def _says(error: Rejected, *reasons: str) -> bool:
    return any(reason.lower() in str(error).lower() for reason in reasons)
