"""The object that a plugin's `setup(api)` is given. It is public: add to it, but change nothing.

Any function that a plugin registers may be `async`; one that is not is run in a thread.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from adapters.fetching import Fetched
from adapters.plugins.arguments import from_schema, from_signature
from adapters.plugins.ports import FOLDERS
from adapters.plugins.registration import SECONDS, Registration
from adapters.plugins.registration import Call as Call
from adapters.plugins.settings import Model, read_settings, secrets_in, variables_of
from adapters.sandbox.terms import Result
from core.access.records import Standing
from core.commands.table import Command, Pace
from core.connectors.toolbox import Effect, Item, Priority, Source, Tool, route_path
from core.connectors.toolbox import Request as Request
from core.delegation.records import Role
from core.texts import Phrase, Refusal

F = TypeVar("F", bound=Callable[..., Any])


class Api:
    Refused = Refusal  # for `except`: what `fetch`, `read_file` and `sandboxed` raise

    def __init__(self, registration: Registration) -> None:
        self._own, self._ports = registration, registration.ports
        self.name = registration.name

    def settings(self, model: type[Model]) -> Model:
        """Each field is `CHANCERY_<PLUGIN>_<FIELD>`, or its alias. Every `SecretStr` is concealed.

        If the model needs some and none is set, `setup` ends here and the plugin is off.
        If only some are set, or one is wrong, it ends too and that is reported.
        """
        self._own.settings |= variables_of(self.name, model)
        settings = read_settings(self.name, model, self._ports.variables)
        self.conceal(*secrets_in(settings))
        return settings

    def command(
        self, name: str, about: str, *, ru: str = "", arguments: str = "", owners_only: bool = False
    ) -> Callable[[F], F]:
        """`/name`: the function is given a `Call` and returns Markdown. `arguments` is for the help."""
        if not about.strip():
            raise ValueError(f"/{name} needs a description")
        least = Standing.OWNER if owners_only else Standing.MEMBER
        row = partial(Command, name, pace=Pace.CHANGES, arguments=arguments, least=least)
        return _decorator(self._own.add_command, partial(row, about=_words(about, ru)))

    def tool(
        self,
        name: str,
        about: str | Phrase,
        *,
        ru: str = "",
        effect: str = Effect.WRITES,
        private: bool = True,
        roles: Iterable[str] = (),
        schema: Mapping[str, Any] | None = None,
        seconds: float = SECONDS,
    ) -> Callable[[F], F]:
        """`plugin.name`, for sub-agents. The function is given checked arguments by name, and returns text
        or anything for JSON. Without `schema`, that follows from its signature.

        After `setup` it takes effect at once, in place of any tool of that name.
        """
        name = self._own.qualified(name)
        given = frozenset([roles] if isinstance(roles, str) else roles)
        if unknown := given - set(Role):
            raise Refusal("plugin-bad-role", name=min(unknown), roles=", ".join(Role))
        en, ru = _both(about, ru)

        def add(function: F) -> None:
            shape, check = from_signature(name, function) if schema is None else from_schema(name, schema)
            tool = partial(Tool, name, en, shape, effect=Effect(effect), private=private, roles=given, ru=ru)
            self._own.add_tool(function, check, seconds, name, tool)

        return _decorator(add)

    def remove_tool(self, name: str) -> None:
        self._own.toolbox.tools.pop(self._own.qualified(name), None)

    def source(
        self, name: str, about: str | Phrase, *, ru: str = "", seconds: float = 600, private: bool = True
    ) -> Callable[[F], F]:
        """`plugin.name`, for the heartbeat. The function returns the items that the source holds now."""
        en, ru = _both(about, ru)
        source = Source(self._own.qualified(name), en, None, seconds, private, ru)
        return _decorator(self._own.add_source, source)

    def announcer(
        self, name: str, about: str | Phrase, *, ru: str = "", private: bool = True
    ) -> Callable[[Item], Awaitable[None]]:
        """A source that is not polled. Await the result with an item: on return, that is recorded."""
        en, ru = _both(about, ru)
        source = Source(self._own.qualified(name), en, None, private=private, ru=ru)
        self._own.add_source(None, source)
        return lambda item: self._ports.announce(source.name, self._own.tidied(item))

    def item(self, id: str, text: str | Phrase, priority: str = Priority.MEDIUM, *, ru: str = "") -> Item:  # noqa: A002
        """It is news the first time that its id is seen."""
        en, ru = _both(text, ru)
        return Item(id, en, Priority(priority), ru)

    def route(self, method: str, path: str) -> Callable[[F], F]:
        """`/plugins/<plugin>/<path>`, open to anyone who can reach CHANCERY_LISTEN. The function is given a
        `Request`, and returns a text or anything for JSON, a status, or a status and one of those.
        """
        return _decorator(self._own.add_route, method.upper(), route_path(self.name, path).rstrip("/"))

    def background(self, work: F) -> F:
        """Started after `setup` in every process, and cancelled at the end. Its failure is reported."""
        self._own.add_work(work)
        return work

    def on_close(self, clean_up: F) -> F:
        """Called at the end, also if `setup` goes on to fail."""
        self._own.closers.append(clean_up)
        return clean_up

    def refusal(self, text: str, *, ru: str = "") -> Refusal:
        """Raise it to say why something cannot be done."""
        return Refusal("plugin-words", **_words(text, ru).arguments)

    def report(self, problem: str | Phrase | None, *, ru: str = "", part: str = "") -> None:
        """Shows the owner a lasting problem of the plugin or of one of its parts. None takes it back."""
        hide = self._ports.hide
        phrase = _words(hide(problem), hide(ru)) if isinstance(problem, str) else problem
        self._own.report(self._own.qualified(part) if part else self.name, phrase)

    def conceal(self, *secrets: str | Path) -> None:
        """Keeps texts out of logs, chats and prompts, and files out of `sandboxed` programs' reach."""
        self._ports.secret_files.extend(one.absolute() for one in secrets if isinstance(one, Path))
        if texts := [one for one in secrets if isinstance(one, str)]:
            self._ports.conceal(texts)

    @property
    def folder(self) -> Path:
        """The plugin's own, in the data folder."""
        folder = self._ports.home / FOLDERS / self.name
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    def now(self) -> datetime:
        """In CHANCERY_TIME_ZONE."""
        return self._ports.now()

    async def fetch(
        self, url: str, headers: Mapping[str, str] | None = None, *, trusted: bool = False
    ) -> Fetched:
        """A GET, limited in size and time. A `trusted` address, one from the settings, may be private."""
        fetcher = self._ports.fetcher
        return await (fetcher.trusting(url) if trusted else fetcher).get(url, headers)

    async def read_file(self, name: str, content: bytes) -> str:
        """The text of a PDF, DOCX or text file, as Markdown."""
        return (await self._ports.formats.read(name, content)).document.source

    async def sandboxed(
        self, arguments: Sequence[str], *, readable: Sequence[Path] = (), writable: Sequence[Path] = ()
    ) -> Result:
        """Runs a program without network. Of this machine's files it sees the system's and these folders."""
        return await self._ports.sandboxed(arguments, readable, writable)


def _decorator(add: Callable[..., None], *more: object) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        add(function, *more)
        return function

    return decorate


def _both(text: str | Phrase, ru: str) -> tuple[str, str]:
    """The built-in connectors keep their words with the rest of Chancery's."""
    return (text.plain("en"), text.plain("ru")) if isinstance(text, Phrase) else (text, ru)


def _words(en: str, ru: str) -> Phrase:
    return Phrase("plugin-words", en=en, ru=ru.strip() or en)
