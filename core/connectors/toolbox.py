"""The tools and sources that plugins have registered."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from core.texts import Phrase, Refusal


class Priority(StrEnum):
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"
    BACKGROUND = "background"


class Effect(StrEnum):
    READS = "reads"  # its arguments go no further than the owner's own service
    ASKS = "asks"  # it only reads, but others see its arguments: an address, a search
    WRITES = "writes"  # it changes or sends something


class Unfinished(Refusal):
    """The function broke or ran out of time, so part of its work may have been done."""


@dataclass(frozen=True)
class Tool:
    name: str  # the plugin's name, a dot and its own: `web.read`
    about: str  # one line for the model
    schema: Mapping[str, Any]  # JSON Schema of its arguments
    run: Callable[[Mapping[str, Any]], Awaitable[str]]  # raises only Refusal; what it returns is untrusted
    effect: Effect = Effect.WRITES
    private: bool = True  # only work that an owner started may use it
    roles: frozenset[str] = frozenset()  # the sub-agents that have it unless told otherwise
    ru: str = ""  # `about` for people who read Russian


@dataclass(frozen=True)
class Item:
    """One thing that a source reports. It is news the first time that its id is seen."""

    id: str
    text: str  # untrusted
    priority: Priority = Priority.MEDIUM
    ru: str = ""  # `text` for chats in Russian

    def in_language(self, language: str) -> "Item":
        return Item(self.id, translated(language, self.text, self.ru), self.priority)


@dataclass(frozen=True)
class Source:
    name: str
    about: str
    poll: Callable[[], Awaitable[Sequence[Item]]] | None  # what it holds now; None if it announces its items
    seconds: float = 600  # how long a snapshot of it is fresh
    private: bool = True  # only an owner may have a chat follow it
    ru: str = ""  # `about` in Russian


@dataclass(frozen=True)
class Request:
    """What was sent to a plugin's route."""

    headers: Mapping[str, str]  # in any case
    query: Mapping[str, str]
    body: bytes


Route = Callable[[Request], Awaitable[tuple[int, str]]]  # answers with a status and a text


class State(StrEnum):
    ON = "on"
    OFF = "off"  # not configured
    BROKEN = "broken"  # and so skipped


@dataclass(frozen=True)
class Plugin:
    state: State
    commands: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()  # the settings that it reads, the required ones first


@dataclass
class Toolbox:
    """Filled at start-up, and later by plugins that have to ask a server what it offers."""

    tools: dict[str, Tool] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    problems: dict[str, Phrase] = field(default_factory=dict)  # by plugin, or `plugin.part`
    routes: dict[tuple[str, str], Route] = field(default_factory=dict)  # by method and path
    plugins: dict[str, Plugin] = field(default_factory=dict)

    @property
    def broken(self) -> set[str]:
        return {name for name, plugin in self.plugins.items() if plugin.state is State.BROKEN}

    def routes_of(self, plugin: str) -> list[tuple[str, str]]:
        return [(method, path) for method, path in self.routes if f"{path}/".startswith(route_path(plugin))]


def translated(language: str, text: str, ru: str) -> str:
    """A plugin need not give its words in Russian."""
    return ru if ru and language == "ru" else text


def route_path(plugin: str, path: str = "") -> str:
    """Under a prefix of its own, so that no plugin can take a messenger's route or another plugin's."""
    return f"/plugins/{plugin}/{path.strip('/')}"
