"""One call to any model: the silence limit, and the checks on what comes back."""

import asyncio
import math
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from typing import Literal

from adapters.models.visible import VisibleText, ends_in_loop, is_blank, is_noise
from core.model.port import Answer, ModelDown, ModelFailure, Request
from core.texts import Phrase

Ending = Literal["stop", "length", "blocked"]

_RUNAWAY = 500_000  # characters; only a server that ignores the token limit gets this far
_SLACK = 1.01  # of the silence limit, so that its timer is not set anew for every word


@dataclass(frozen=True)
class Piece:
    text: str = ""
    ending: Ending | None = None
    prompt_tokens: int = 0
    answer_tokens: int = 0  # so far


class Gate:
    """Limits the calls in flight at one host, and how long each may hear nothing."""

    def __init__(self, concurrency: int, silence: float) -> None:
        self.silence = silence
        self._places = asyncio.Semaphore(concurrency)  # for callers that bypass the scheduler
        self._calls: dict[asyncio.Timeout, bool] = {}  # in order of arrival: has it heard anything yet?
        self._heard_at = -math.inf

    @asynccontextmanager
    async def call(self) -> AsyncIterator[Callable[[], None]]:
        """Yields the function to call at each sign of life. Raises TimeoutError."""
        async with self._places, asyncio.timeout(self.silence * _SLACK) as limit:
            self._calls[limit] = False
            try:
                yield lambda: self._heard(limit)
            finally:
                del self._calls[limit]

    def give_up(self, seconds: float) -> None:
        """Ends every call, unless the host has said something within that time."""
        now = asyncio.get_running_loop().time()
        for limit in self._calls if now - self._heard_at > seconds else ():
            if not limit.expired():
                limit.reschedule(now)

    def _heard(self, own: asyncio.Timeout) -> None:
        self._calls[own] = True
        now = self._heard_at = asyncio.get_running_loop().time()
        if (own.when() or 0) >= now + self.silence:
            return
        # A host may take calls one at a time. Those queued behind a talking call are not being ignored.
        calls = list(self._calls)
        queued = [limit for limit in calls[calls.index(own) :] if not self._calls[limit]]
        for limit in (own, *queued):
            if not limit.expired():
                limit.reschedule(now + self.silence * _SLACK)


class StreamingModel(ABC):
    """A `ChatModel`. A provider supplies the pieces."""

    def __init__(self, name: str, window: int, gate: Gate | None = None) -> None:
        self.name = name
        self.window = window
        self.in_cloud = False
        self.withdrawn = False  # the server lost it, so it has to be prepared again
        self._gate = gate

    @property
    def hosts(self) -> Mapping[str, bool]:
        return {self.name: True}

    @abstractmethod
    def pieces(self, request: Request) -> AsyncGenerator[Piece]:
        """Raises ModelFailure."""

    async def answer(self, request: Request, on_text: Callable[[str], None], host: str = "") -> Answer:
        assert self._gate, "a model on several hosts chooses the gate itself"
        return await self._collect(self._gate, self.pieces(request), on_text)

    @abstractmethod
    async def reachable(self) -> bool: ...

    @abstractmethod
    async def describe(self) -> list[Phrase]:
        """The first line names it, and says where the text goes."""

    async def sees(self) -> bool | None:
        """Whether it takes pictures. None if its server does not say."""
        return None

    @abstractmethod
    async def close(self) -> None: ...

    async def _collect(
        self, gate: Gate, pieces: AsyncGenerator[Piece], on_text: Callable[[str], None]
    ) -> Answer:
        visible = VisibleText()
        ending: Ending | None = None
        prompt_tokens = answer_tokens = received = 0
        try:
            async with gate.call() as heard, aclosing(pieces):
                async for piece in pieces:
                    heard()
                    if new := visible.add(piece.text):
                        on_text(new)
                    ending = piece.ending or ending
                    prompt_tokens = piece.prompt_tokens or prompt_tokens
                    answer_tokens = piece.answer_tokens or answer_tokens
                    received += len(piece.text)
                    if received > _RUNAWAY:
                        raise ModelFailure("model-loop")
        except TimeoutError:
            raise ModelDown("model-silent", name=self.name, seconds=gate.silence) from None
        if new := visible.finish():
            on_text(new)
        self._check(visible.text, ending)
        return Answer(visible.text, ending == "length", prompt_tokens, answer_tokens)

    def _check(self, text: str, ending: Ending | None) -> None:
        if ending == "blocked":
            raise ModelFailure("model-blocked", name=self.name)
        # A model that repeats itself and then stops meant to; one that had to be stopped did not.
        if ending != "stop" and ends_in_loop(text):
            raise ModelFailure("model-loop")
        if ending is None:
            raise ModelDown("model-broke-off", name=self.name)
        if is_blank(text):
            raise ModelFailure("model-empty")
        if is_noise(text):
            raise ModelFailure("model-garbled")
