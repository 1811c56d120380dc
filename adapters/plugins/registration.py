"""What one plugin has registered. None of it takes effect unless its `setup` runs to the end."""

import asyncio
import inspect
import json
import logging
import re
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from itertools import islice
from typing import Any

from pydantic.fields import FieldInfo

from adapters.plugins.arguments import Check
from adapters.plugins.calling import call, resolved
from adapters.plugins.ports import Ports
from core.access.records import Standing
from core.commands.table import Command
from core.connectors.toolbox import Item, Plugin, Priority, Request, Source, State, Tool, Toolbox
from core.interruption import unless
from core.markdown import read_markdown
from core.store import StoreUnavailable
from core.texts import Phrase, Refusal
from core.turn import Turn

log = logging.getLogger(__name__)

SECONDS = 60.0  # for a command, a tool, a poll or a request
CLOSING_SECONDS = 5.0
MOST_CHARACTERS = 20_000  # of a reply or a tool's result
MOST_ITEMS, MOST_ITEM_CHARACTERS = 200, 2000

Function = Callable[..., Any]


@dataclass(frozen=True)
class Call:
    """One use of a command."""

    arguments: str  # all that follows its name
    quote: str  # the message that it replies to
    language: str  # `en` or `ru`
    sender: str  # as in CHANCERY_OWNERS: `telegram:123`
    sender_name: str
    is_owner: bool
    chat: str  # an opaque key, the same in all of a chat's threads


class Registration:
    def __init__(self, name: str, ports: Ports) -> None:
        self.name, self.ports = name, ports
        self.settings: dict[str, FieldInfo] = {}  # by variable
        self.toolbox = Toolbox()  # a draft, until `accept` puts the real one in its place
        self.closers: list[Function] = []
        self._commands: dict[str, Command] = {}
        self._waiting: list[Function] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._has_started = False

    def qualified(self, name: str) -> str:
        if not re.fullmatch(r"\w[\w./-]*", name):
            raise Refusal("plugin-bad-name", name=name)
        return f"{self.name}.{name}"

    def add_command(self, function: Function, command: Callable[..., Command]) -> None:
        """`command` makes the table's row from what runs it."""

        async def run(turn: Turn, arguments: str) -> None:
            sender, chat = turn.event.sender, turn.conversation.whole_chat.key
            is_owner = turn.standing >= Standing.OWNER
            use = Call(arguments, turn.event.quote, turn.language, sender.key, sender.name, is_owner, chat)
            reply = await unless(turn.stop, self._call(f"/{row.name}", partial(function, use)))
            text = read_markdown("" if reply is None else self._text(str(reply)))
            turn.say(text if text.plain.strip() else Phrase("plugin-done"))

        row = command(run)
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,31}", row.name):  # Telegram refuses a whole menu for one
            raise Refusal("plugin-bad-command", name=row.name)
        self._check_new(f"/{row.name}", row.name in (*self.ports.commands.reserved, *self._commands))
        self._commands[row.name] = row

    def add_tool(
        self, function: Function, check: Check, seconds: float, name: str, tool: Callable[..., Tool]
    ) -> None:
        async def use(arguments: Mapping[str, Any]) -> str:
            return self._text(_written(await resolved(partial(function, **check(arguments)))))

        if self._is_draft and name in self.toolbox.tools:
            raise Refusal("plugin-clash", name=name)
        self.toolbox.tools[name] = tool(lambda arguments: self._call(name, partial(use, arguments), seconds))

    def add_source(self, function: Function | None, source: Source) -> None:
        async def items(poll: Function) -> Sequence[Item]:
            return [self.tidied(item) for item in await _first(await resolved(poll))]

        if self._is_draft and source.name in self.toolbox.sources:
            raise Refusal("plugin-clash", name=source.name)
        if function:
            source = replace(source, poll=partial(self._call, source.name, partial(items, function)))
        self.toolbox.sources[source.name] = source

    def add_route(self, function: Function, method: str, path: str) -> None:
        async def answer(request: Request) -> tuple[int, str]:
            try:
                result = await resolved(partial(function, request))
            except StoreUnavailable as error:
                log.warning("A request to %s was not recorded: %s", path, error)
                return 503, "Not recorded. Send it again."
            if isinstance(result, int):  # as a text, a refusal such as 401 would go out with 200
                result = result, None
            status, body = result if isinstance(result, tuple) else (200, result)
            return int(HTTPStatus(status)), "" if body is None else _written(body)

        self._check_new(path, (method, path) in self.toolbox.routes)
        self.toolbox.routes[method, path] = lambda request: self._call(path, partial(answer, request))

    def add_work(self, work: Function) -> None:
        if self._has_started:
            task = asyncio.create_task(self._attempt(work, None))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        else:
            self._waiting.append(work)

    def tidied(self, item: Item) -> Item:
        text, ru = (self._text(str(one), MOST_ITEM_CHARACTERS) for one in (item.text, item.ru))
        return Item(_storable(str(item.id)), text, Priority(item.priority), ru)

    def report(self, key: str, problem: Phrase | None) -> None:
        before = self.toolbox.problems.pop(key, None)
        if problem:
            self.toolbox.problems[key] = problem
            if not self._is_draft and not (before and before.plain() == problem.plain()):
                self.ports.say(Phrase("plugin-problem", name=key, problem=problem))

    def accept(self) -> None:
        draft, self.toolbox = self.toolbox, self.ports.toolbox
        self.toolbox.tools |= draft.tools
        self.toolbox.sources |= draft.sources
        self.toolbox.routes |= draft.routes
        self.ports.commands.extend(list(self._commands.values()))
        is_on = any((draft.tools, draft.sources, draft.routes, self._commands, self._waiting, self.closers))
        self.record(State.ON if is_on else State.OFF, tuple(self._commands))
        for key, problem in draft.problems.items():
            self.report(key, problem)

    def record(self, state: State, commands: tuple[str, ...] = ()) -> None:
        variables = sorted(self.settings, key=lambda variable: not self.settings[variable].is_required())
        self.ports.toolbox.plugins[self.name] = Plugin(state, commands, tuple(variables))

    def start(self) -> None:
        self._has_started = not self._is_draft
        while self._has_started and self._waiting:
            self.add_work(self._waiting.pop(0))

    async def close(self) -> None:
        self._has_started = False
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSING_SECONDS)
        while self.closers:
            await self._attempt(self.closers.pop(), CLOSING_SECONDS)

    @property
    def _is_draft(self) -> bool:
        return self.toolbox is not self.ports.toolbox

    def _check_new(self, name: str, is_taken: bool) -> None:
        if not self._is_draft:
            raise RuntimeError(f"{name} must be registered in setup()")
        if is_taken:
            raise Refusal("plugin-clash", name=name)

    def _call(self, name: str, function: Function, seconds: float | None = None) -> Coroutine[Any, Any, Any]:
        return call(name, function, seconds or SECONDS, self.ports.hide)

    async def _attempt(self, work: Function, seconds: float | None) -> None:
        try:
            await call(self.name, work, seconds, self.ports.hide)
        except Refusal as refusal:
            self.report(self.name, refusal.phrase)

    def _text(self, text: str, longest: int = MOST_CHARACTERS) -> str:
        text = self.ports.hide(text)  # first, or half of a secret might stay
        return _storable(text if len(text) <= longest else text[:longest] + " […]")


async def _first(items: Iterable[Item]) -> list[Item]:
    """A generator does its work only now, so it too is kept off the event loop."""
    if not inspect.isasyncgen(items):
        return list(await resolved(lambda: list(islice(items, MOST_ITEMS))))
    found = []
    async with aclosing(items):
        async for item in items:
            found.append(item)
            if len(found) == MOST_ITEMS:
                break
    return found


def _written(result: object) -> str:
    return result if isinstance(result, str) else json.dumps(result, ensure_ascii=False, default=str)


def _storable(text: str) -> str:
    """PostgreSQL takes no NUL, and neither database half of a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()
