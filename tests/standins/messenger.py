"""What the Telegram and Slack stand-ins share, so that one test can run against both."""

import asyncio
import socket
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web


class Changes:
    """Wakes those who wait for a condition, so that nothing has to poll."""

    def __init__(self):
        self._event = asyncio.Event()

    def announce(self):
        self._event.set()
        self._event = asyncio.Event()

    async def until(self, condition, timeout):
        """The condition's value once it is true, or whatever it is when time runs out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not (value := condition()):
                    await self._event.wait()
                return value
        return condition()


@dataclass(eq=False)
class Message:
    """One of the bot's messages, as it is displayed."""

    id: str
    text: str = ""
    thread: str = ""
    actions: list = field(default_factory=list)  # (label, command) for each button
    styled: list = field(default_factory=list)  # (the platform's name for a style, the text that has it)
    edits: int = 0
    file_name: str | None = None
    content: bytes | None = None
    is_photo: bool = False
    album: str = ""  # shared by files that are shown together
    sent: float = field(default_factory=time.time)
    only_for: str | None = None
    deleted: bool = False

    @property
    def buttons(self):
        return [label for label, _ in self.actions]


@dataclass
class Room:
    messages: dict = field(default_factory=dict)
    threads: set = field(default_factory=set)
    changes: Changes = field(default_factory=Changes)

    def show(self, message):
        self.messages[message.id] = message
        self.changes.announce()

    def find(self, message_id):
        message = self.messages.get(message_id)
        return None if message is None or message.deleted else message


@dataclass
class Call:
    method: str
    params: dict


@dataclass
class Failure:
    status: int | str
    times: int
    retry_after: int | None
    skip: int


class Chat(ABC):
    """One person's view of a private chat, a group, or a thread of a group."""

    def __init__(self, server, room, person):
        self.server, self.room, self.person = server, room, person
        self._last_seen = None

    @abstractmethod
    async def say(self, text, addressed=True):
        """Sends a message or command, and returns the delivery. In a group it addresses the bot."""

    @abstractmethod
    async def upload(self, name, content, caption=""): ...

    @abstractmethod
    async def photos(self, *contents, caption="", addressed=True):
        """One picture, or several sent together."""

    @abstractmethod
    async def speak(self, content, addressed=True):
        """A voice message. In a group it addresses the bot in the way that the platform allows."""

    @abstractmethod
    async def redeliver(self, delivery): ...

    @abstractmethod
    async def _press(self, message, command): ...

    @abstractmethod
    def _shows(self, message): ...

    @property
    def messages(self):
        return [m for m in self.room.messages.values() if not m.deleted and self._shows(m)]

    async def press(self, label):
        for message in reversed(self.messages):
            if label in message.buttons:
                return await self._press(message, dict(message.actions)[label])
        raise AssertionError(f"No button {label!r} in:\n{self.transcript}")

    def delete(self, message):
        message.deleted = True

    async def sees(self, expected, timeout=20):
        """Waits for a message that holds a substring, or meets a predicate, after the last one seen."""
        matches = expected if callable(expected) else lambda message: expected in message.text
        found = await self.room.changes.until(lambda: next(filter(matches, self._unseen()), None), timeout)
        if found is None:
            raise AssertionError(f"{self.person} did not see {expected!r} in:\n{self.transcript}")
        self._last_seen = found
        return found

    async def ask(self, text, expect, timeout=20):
        await self.say(text)
        return await self.sees(expect, timeout)

    @property
    def transcript(self):
        unseen = self._unseen()
        lines = [
            f"{'new ' if m in unseen else 'seen'} {m.text!r} {m.buttons or ''} {m.file_name or ''}".rstrip()
            for m in self.messages
        ]
        return "\n".join(lines) or "(no messages)"

    def _unseen(self):
        unseen = []
        for message in reversed(self.room.messages.values()):
            if message is self._last_seen:
                break
            if not message.deleted and self._shows(message):
                unseen.append(message)
        return unseen[::-1]


class MessengerServer(ABC):
    """A loopback service. Asking twice for the same chat gives the same object."""

    platform: str
    send_method: str
    edit_method: str

    def __init__(self):
        self.calls = []
        self.rooms = {}
        self.changes = Changes()
        self._chats = {}
        self._failures = defaultdict(list)

    async def __aenter__(self):
        app = web.Application(client_max_size=64 * 1024 * 1024)
        app.add_routes(self._routes())
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01)
        await self._runner.setup()
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        await web.SockSite(self._runner, listener, backlog=1024).start()
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    @abstractmethod
    def env(self):
        """The settings that point Chancery at this server."""

    @abstractmethod
    async def connected(self, timeout=60):
        """Waits until a bot is listening."""

    @abstractmethod
    async def settled(self, timeout=20):
        """Waits until the bot has acknowledged everything sent to it."""

    @abstractmethod
    def _routes(self): ...

    @abstractmethod
    def _open_chat(self, group, user, thread): ...

    def private(self, user, language="en"):
        chat = self._chat(None, user, None)
        if language != "en":
            chat.language = language
        return chat

    def group(self, number, user, thread=None):
        return self._chat(number, user, thread)

    def fail(self, method, status, times=1, retry_after=None, skip=0):
        """Fails calls after letting `skip` through. Status 0 drops the connection; text is a refusal."""
        self._failures[self._named(method)].append(Failure(status, times, retry_after, skip))

    def called(self, method):
        """The parameters of each call of this method, failed ones included."""
        return [call.params for call in self.calls if call.method == self._named(method)]

    def _named(self, method):
        return {"send": self.send_method, "edit": self.edit_method}.get(method, method)

    def _chat(self, *key):
        if key not in self._chats:
            self._chats[key] = self._open_chat(*key)
        return self._chats[key]

    def _record(self, method, params):
        """Notes a call, and returns the failure that was arranged for it, if any."""
        self.calls.append(Call(method, params))
        self.changes.announce()
        failure = next((f for f in self._failures[method] if f.times > 0), None)
        if failure is None:
            return None
        if failure.skip:
            failure.skip -= 1
            return None
        failure.times -= 1
        return failure


def hang_up(request):
    request.transport.abort()
    return web.Response()
