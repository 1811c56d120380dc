"""The platform port, for Telegram."""

from collections.abc import Sequence
from contextlib import aclosing
from functools import cached_property

import adapters.telegram.deferring  # noqa: F401 (before anything imports aiogram)

# isort: split
from aiogram import Bot

from adapters.telegram import examining, outgoing
from adapters.telegram.errors import platform_errors
from adapters.telegram.intake import Intake
from adapters.telegram.menu import Menu
from adapters.telegram.polling import Poller
from adapters.telegram.sending import FILE_SECONDS, Sender
from adapters.telegram.session import Session
from adapters.telegram.webhook import Webhook, WebhookIntake
from core.delivery.platform import Receiver, Rejected, Unauthorized
from core.events import MAX_FILE_BYTES, Address, Attachment, Conversation, Event
from core.findings import Finding
from core.overview import ChatCommands, Overview
from core.replies import Button, File
from core.richtext import RichText


class Telegram:
    name = "telegram"
    preview_gap = 0.07  # half of the 30 calls a second is left for answers
    writes_first = False

    def __init__(
        self, token: str, api_url: str | None, commands: Menu, webhook: Webhook | None = None
    ) -> None:
        self.listening = False
        self._token, self._commands, self._webhook = token, commands, webhook
        self._session = Session(api_url)
        self._intake: Intake | None = None
        self._chats: ChatCommands | None = None

    @cached_property
    def _bot(self) -> Bot:
        with platform_errors(self._token):
            return Bot(self._token, self._session)

    @cached_property
    def _sender(self) -> Sender:
        return Sender(self._bot, self._note_move)

    def browse(self, overview: Overview) -> None:
        self._chats = overview.commands

    async def listen(self, receive: Receiver) -> None:
        async def hand_over(events: Sequence[Event]) -> None:
            await receive([self._sender.with_reader(event) for event in events])

        if self._webhook:
            self._intake = WebhookIntake(self._bot, self._commands, hand_over, self._webhook)
        else:
            self._intake = Poller(self._bot, self._commands, hand_over)
        if self._chats:
            self._intake.menus.follow(self._chats)
        self._intake.report = self._note_listening
        try:
            await self._intake.run()
        finally:
            self._intake = None

    def fits(self, text: RichText) -> bool:
        return outgoing.fits(text)

    def pause(self, to: Conversation) -> float:
        """A group takes 20 messages a minute. A person takes one a second, and 40 drafts in 30 s."""
        return 3.0 if to.chat.startswith("-") else 1.0

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        return await self._sender.show(to, text, (), message)

    async def typing(self, event: Event) -> None:
        await self._sender.typing(event.address)

    async def stream(self, event: Event, text: RichText, message: str | None) -> str | None:
        return await self._sender.stream(event, text, message)

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        await self._sender.show(to, text, buttons, replacing)

    async def send_file(self, to: Address, file: File) -> None:
        await self._sender.send_files(to, [file])

    async def send_album(self, to: Address, pictures: Sequence[File]) -> None:
        await self._sender.send_files(to, pictures)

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

    async def title(self, of: Address) -> str:
        with platform_errors(self._token):
            return (await self._bot.get_chat(of.channel or of.conversation.chat)).title or ""

    async def examine(self) -> list[Finding]:
        try:
            bot = self._bot
        except Unauthorized as error:
            return [examining.failure(error)]
        return await examining.examine(bot, self._webhook.url if self._webhook else None)

    async def close(self) -> None:
        await self._session.close()

    def _note_listening(self, listening: bool) -> None:
        self.listening = listening

    def _note_move(self, old: str, new: str) -> None:
        if self._intake:
            self._intake.note_move(old, new)
