"""The platform port, for Telegram."""

from collections.abc import Sequence
from contextlib import aclosing
from functools import cached_property

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.types import BufferedInputFile, LinkPreviewOptions

from adapters.telegram import outgoing
from adapters.telegram.errors import platform_errors
from adapters.telegram.polling import Menu, Poller
from adapters.telegram.webhook import Webhook
from core.delivery.platform import Receiver, Rejected
from core.events import MAX_FILE_BYTES, Address, Attachment, Conversation, Event
from core.findings import Finding
from core.replies import Button, File
from core.richtext import RichText

FILE_SECONDS = 300

_NO_PREVIEWS = LinkPreviewOptions(is_disabled=True)
# Telegram gives all of these the code 400; only the description tells them apart.
_UNCHANGED = "message is not modified"
_VANISHED = ("message to edit not found", "message can't be edited", "MESSAGE_ID_INVALID")


class Telegram:
    listening = True
    name = "telegram"
    preview_gap = 0.07  # half of the 30 calls a second is left for answers

    def __init__(
        self, token: str, api_url: str | None, commands: Menu, webhook: Webhook | None = None
    ) -> None:
        self._token, self._commands = token, commands
        self._session = AiohttpSession(api=TelegramAPIServer.from_base(api_url) if api_url else PRODUCTION)

    @cached_property
    def _bot(self) -> Bot:
        with platform_errors(self._token):
            return Bot(self._token, self._session)

    async def listen(self, receive: Receiver) -> None:
        await Poller(self._bot, self._commands, receive).run()

    def fits(self, text: RichText) -> bool:
        return outgoing.fits(text)

    def pause(self, to: Conversation) -> float:
        return 3.0 if to.chat.startswith("-") else 1.0

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        return await self._show(to.conversation, text, (), message)

    async def typing(self, event: Event) -> None:
        pass

    async def stream(self, event: Event, text: RichText, message: str | None) -> str | None:
        return await self.preview(event.address, text, message)

    async def examine(self) -> list[Finding]:
        return []

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        await self._show(to.conversation, text, buttons, replacing)

    async def send_file(self, to: Address, file: File) -> None:
        with platform_errors(self._token):
            await self._bot.send_document(
                to.conversation.chat,
                BufferedInputFile(file.content, file.name),
                message_thread_id=_topic(to.conversation),
                request_timeout=FILE_SECONDS,
            )

    async def fetch(self, attachment: Attachment) -> bytes:
        content = bytearray()
        with platform_errors(self._token):
            file = await self._bot.get_file(attachment.handle)
            if not file.file_path:
                raise Rejected("Telegram: the file is no longer available")
            url = self._session.api.file_url(self._token, file.file_path)
            async with aclosing(self._session.stream_content(url, timeout=FILE_SECONDS)) as chunks:
                async for chunk in chunks:
                    content += chunk
                    if len(content) > MAX_FILE_BYTES:
                        break
        return bytes(content[: MAX_FILE_BYTES + 1])

    async def close(self) -> None:
        await self._session.close()

    async def _show(
        self, to: Conversation, text: RichText, buttons: Sequence[Button], message: str | None
    ) -> str:
        if message and await self._edit(to, text, buttons, message):
            return message
        plain, entities = outgoing.render(text)
        with platform_errors(self._token):
            sent = await self._bot.send_message(
                to.chat,
                plain,
                message_thread_id=_topic(to),
                entities=entities or None,
                link_preview_options=_NO_PREVIEWS,
                reply_markup=outgoing.keyboard(buttons),
            )
        return str(sent.message_id)

    async def _edit(self, to: Conversation, text: RichText, buttons: Sequence[Button], message: str) -> bool:
        """False if the message is gone."""
        plain, entities = outgoing.render(text)
        try:
            with platform_errors(self._token):
                await self._bot.edit_message_text(
                    text=plain,
                    chat_id=to.chat,
                    message_id=int(message),
                    entities=entities or None,
                    link_preview_options=_NO_PREVIEWS,
                    reply_markup=outgoing.keyboard(buttons),
                )
        except Rejected as error:
            if any(reason in str(error) for reason in _VANISHED):
                return False
            if _UNCHANGED not in str(error):
                raise
        return True


def _topic(conversation: Conversation) -> int | None:
    return int(conversation.thread) if conversation.thread else None
