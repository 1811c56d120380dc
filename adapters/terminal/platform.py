"""The terminal as a chat platform."""

import asyncio
import getpass
import sys
import threading
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from itertools import count
from pathlib import Path

from adapters.terminal.paths import files_in
from adapters.terminal.screen import Screen, printable
from core.access.rules import LOCAL_PLATFORM
from core.delivery.platform import Receiver, Rejected
from core.events import MAX_FILE_BYTES, Address, Attachment, Conversation, Event, Person
from core.findings import Finding
from core.overview import Overview
from core.replies import Button, File
from core.richtext import RichText, Style
from core.texts import Phrase, language_of

_HERE = Address(Conversation(LOCAL_PLATFORM, "", "local"))


class Terminal:
    listening = True
    name = LOCAL_PLATFORM
    preview_gap = 0.0
    writes_first = True

    def __init__(
        self, screen: Screen, exports: Path, language: str, until_idle: Callable[[], Awaitable[None]]
    ) -> None:
        self._screen = screen
        self._exports = exports
        self._user = Person(self.name, "local", _login_name(), language)
        self._until_idle = until_idle
        self._language = screen.language  # of the latest reply
        self._overview: Overview | None = None

    def browse(self, overview: Overview) -> None:
        self._overview = overview
        if keyboard := self._screen.keyboard:
            keyboard.commands = lambda: overview.commands.here(_HERE.conversation).commands

    async def listen(self, receive: Receiver) -> None:
        """Returns at the end of input."""
        if keyboard := self._screen.keyboard:
            self._screen.say(Phrase("welcome"))
            self._screen.say(Phrase("console-hint"))
            async for typed in keyboard.lines():
                if typed is None:
                    await receive([self._event("/stop")])
                elif not self._screen.take_answer(typed) and typed.strip():
                    await receive([self._event(typed)])
            return
        async for line in _piped_lines():
            if line.lower() != "/stop":  # a script's replies come in the order of its lines
                await self._until_idle()
            await receive([self._event(line)])
        await self._until_idle()

    def fits(self, text: RichText) -> bool:
        return True

    def pause(self, to: Conversation) -> float:
        return 0.0

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        if not self._screen.keyboard:
            return None
        self._screen.keyboard.show_preview(printable(text).plain)
        return "preview"

    async def typing(self, event: Event) -> None:
        pass

    async def stream(self, event: Event, text: RichText, message: str | None) -> str | None:
        return await self.preview(event.address, text, message)

    async def examine(self) -> list[Finding]:
        return []

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        if replacing and self._screen.keyboard:
            self._screen.keyboard.show_preview("")
        self._language = language_of(text.plain)
        commands = [RichText.of(b.command, Style.COMMAND) for b in buttons if b.command not in text.plain]
        self._screen.reply(RichText.join("\n\n", [text, RichText.join("  ·  ", commands)]))

    async def send_file(self, to: Address, file: File) -> None:
        try:
            news = Phrase("console-file", path=str(await asyncio.to_thread(self._write, file)))
        except OSError as error:
            news = Phrase("console-file-failed", name=file.name, cause=str(error))
        self._screen.reply(news.rich(self._language))

    async def fetch(self, attachment: Attachment) -> bytes:
        try:
            return await asyncio.to_thread(_read, Path(attachment.handle))
        except OSError as error:
            raise Rejected(error.strerror or str(error)) from error

    async def close(self) -> None:
        sys.stdout.flush()

    def _event(self, text: str) -> Event:
        text, attachments = files_in(text, self._is_stored)
        return Event(uuid.uuid4().hex, _HERE, self._user, text, private=True, attachments=attachments)

    def _is_stored(self, command: str) -> bool:
        added = self._overview.commands.here(_HERE.conversation).added if self._overview else ()
        return any(command == f"/{one.name}" for one in added)

    def _write(self, file: File) -> Path:
        """Never over a file with other content: it may have been edited since."""
        self._exports.mkdir(exist_ok=True)
        first = self._exports / Path(file.name).name
        paths = (first.with_stem(f"{first.stem}-{copy}") if copy > 1 else first for copy in count(1))
        path = next(path for path in paths if not path.exists() or path.read_bytes() == file.content)
        path.write_bytes(file.content)
        return path


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "terminal"


async def _piped_lines() -> AsyncIterator[str]:
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        # A reader of its own: a thread left waiting in sys.stdin would abort the interpreter's exit.
        with open(sys.stdin.fileno(), "rb", closefd=False) as source:
            for line in source:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    while line := await lines.get():
        if text := line.decode("utf-8-sig", errors="replace").strip():
            yield text
