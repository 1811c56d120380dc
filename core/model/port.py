"""The ports that model adapters implement."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from core.texts import Phrase, Refusal

Role = Literal["system", "user", "assistant"]


@dataclass(frozen=True)
class Picture:
    content: bytes = field(repr=False)
    media_type: str  # image/jpeg or image/png

    @property
    def base64(self) -> str:
        return base64.b64encode(self.content).decode()


@dataclass(frozen=True)
class PromptMessage:
    role: Role
    text: str
    pictures: tuple[Picture, ...] = ()


@dataclass(frozen=True)
class Request:
    """One system message, then alternating turns with the user last: the order every provider accepts."""

    messages: Sequence[PromptMessage]
    max_tokens: int
    temperature: float
    schema: Mapping[str, Any] | None = None  # JSON Schema; a server may ignore it, so answers are validated

    @property
    def has_pictures(self) -> bool:
        return any(message.pictures for message in self.messages)


@dataclass(frozen=True)
class Answer:
    text: str
    cut_off: bool = False  # it reached max_tokens
    prompt_tokens: int = 0  # 0 where the provider does not say
    answer_tokens: int = 0  # likewise; its thinking counts too
    model: str = field(default="", compare=False)  # the caller fills it in
    note: Phrase | None = None  # for the reader, if that is not the model that was asked


class ModelFailure(Refusal):
    """No answer was had. The phrase names the cause, never a key; the request is kept for retry."""


class ModelDown(ModelFailure):
    """Unreachable, overloaded, rate-limited or dead mid-answer: worth retrying unasked."""

    lasts: float | None = None  # seconds, where the provider has said


class ModelNotReady(ModelDown):
    """Still being installed or downloaded. The phrase says how far it is."""


class ModelResting(ModelDown):
    """Its rate limit still holds, so it was not even asked. The phrase says until when."""


class PromptTooLong(ModelFailure):
    """The model counted more tokens than its window holds."""


class ModelBlind(Refusal):
    """The prompt has pictures and the model cannot see. Trying again would not help."""


@dataclass(frozen=True)
class LostKey:
    mark: str  # names the loss in every process, and does not give the key away
    news: Phrase


class ChatModel(Protocol):
    @property
    def name(self) -> str:
        """As in CHANCERY_MODEL."""

    @property
    def window(self) -> int:
        """Tokens for prompt and answer together: the configured window, or the model's own if smaller."""

    @property
    def hosts(self) -> Mapping[str, bool]:
        """Where it is worth calling now, and whether it is loaded there. Never empty.

        A host has the same name in every process.
        """

    async def answer(self, request: Request, on_text: Callable[[str], None], host: str = "") -> Answer:
        """Passes each new piece to `on_text`. Cancelling it ends the generation.

        Raises ModelFailure, or ModelBlind before any text.
        """


def is_cloud(model: ChatModel) -> bool:
    """Whether somebody else runs it, and may charge for it. Such a model has `in_cloud` set."""
    return getattr(model, "in_cloud", False)


def remoteness(model: ChatModel) -> int:
    """0 for a model at home, 1 on a server whose address the owner gave (`own_server`), 2 with a provider."""
    return 0 if not is_cloud(model) else 1 if getattr(model, "own_server", False) else 2


class Models(Protocol):
    """Finds, installs and serves models by name. None names the default."""

    def start(self, name: str | None) -> None:
        """Begins preparing the model for everyone, which is then kept loaded."""

    async def open(self, name: str | None) -> ChatModel:
        """Starts preparing the model if need be, and waits while that is quick.

        Raises ModelNotReady if an installation or download goes on for longer, and ModelFailure if the
        preparation failed; the next call then starts it again.
        """

    async def available(self, name: str | None) -> bool:
        """Whether a call is likely to work now. Generates nothing and never raises."""

    async def check(self, name: str) -> None:
        """Raises Refusal if the name is malformed, its key is not set or the model is known not to exist."""

    async def describe(self, name: str | None) -> list[Phrase]:
        """Lines for `/model`: which model, local or cloud, its state, its share on the GPU, a better one."""

    def watch_keys(self, hear: Callable[[LostKey], None]) -> None:
        """`hear` is told once of each key that this process finds rejected, or denied a model."""


class SetupScreen(Protocol):
    """Where the person who started the program follows an installation."""

    def say(self, phrase: Phrase) -> None: ...

    def progress(self, label: Phrase, done: int, total: int) -> None:
        """In bytes. May be called often, from any thread; `done == total` ends it."""

    async def confirm(self, question: Phrase) -> bool:
        """Asks if there is a terminal to ask in; otherwise says yes."""
