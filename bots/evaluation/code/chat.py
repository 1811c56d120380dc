"""The evaluation's side of the conversation."""

from collections.abc import Sequence
from pathlib import Path

from adapters.terminal.platform import Terminal
from adapters.terminal.screen import Screen
from core.delivery.desk import Desk
from core.events import Address
from core.replies import Button, File, Reply
from core.richtext import RichText


class Chat(Terminal):
    """The terminal, with its replies kept rather than shown."""

    desk: Desk  # set once the product runs

    def __init__(self, screen: Screen, exports: Path) -> None:
        super().__init__(screen, exports, screen.language, lambda: self.desk.until_idle())
        self.replies: list[Reply] = []

    async def say(self, text: str) -> list[Reply]:
        """Waits for all the work that it starts."""
        before = len(self.replies)
        await self.desk.receive([self._event(text)])
        await self.desk.until_idle()
        return self.replies[before:]

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        self.replies.append(Reply(text, tuple(buttons)))

    async def send_file(self, to: Address, file: File) -> None:
        pass
