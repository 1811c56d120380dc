"""The evaluation's side of the conversation."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import typer

from adapters.terminal.platform import Terminal
from adapters.terminal.screen import Screen, printable
from bots.logs import hide
from core.delivery.desk import Desk
from core.events import Address
from core.replies import Button, File, Reply
from core.richtext import RichText
from core.texts import Phrase


class Notices(Screen):
    """On standard error, and each once: the product is started anew for every task."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._said: set[str] = set()

    def say(self, phrase: Phrase) -> None:
        if (text := hide(phrase.plain(self.language))) not in self._said:
            self._said.add(text)
            typer.echo(printable(RichText.of(text)).plain, err=True)


class Chat(Terminal):
    """The terminal, with its replies kept rather than shown."""

    desk: Desk  # set once the product runs

    def __init__(self, screen: Screen, exports: Path) -> None:
        super().__init__(screen, exports, screen.language, lambda: self.desk.until_idle())
        self.replies: list[Reply] = []

    async def say(self, text: str, patience: float | None = None) -> list[Reply]:
        """Waits for all the work that it starts, and stops that after `patience` seconds."""
        before = len(self.replies)
        await self.desk.receive([self._event(text)])
        try:
            await asyncio.wait_for(self.desk.until_idle(), patience)
        except TimeoutError:
            await self.say("/stop")
        return self.replies[before:]

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        self.replies.append(Reply(text, tuple(buttons)))

    async def send_file(self, to: Address, file: File) -> None:
        pass
