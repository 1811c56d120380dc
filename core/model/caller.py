"""The one way to a model: it fits the prompt, and keeps background work out of people's way."""

import asyncio
import time
from collections.abc import Callable

from core.interruption import Interrupted, unless
from core.model.port import Answer, ChatModel, ModelNotReady, Models, PromptTooLong, Request
from core.model.window import Window

Composer = Callable[[Window], Request]

REFITS = 3


class Caller:
    def __init__(self, models: Models, *, idle_after: float, patient: bool = False) -> None:
        """A patient caller waits for a download, as a script must; a person is told and goes on."""
        self.models = models
        self._idle_after = idle_after
        self._patient = patient
        self._windows: dict[tuple[str, int], Window] = {}
        self._calls = 0
        self._busy = asyncio.Event()
        self._last_used = time.monotonic()

    @property
    def idle(self) -> bool:
        """Background work evicts the cached prompt, so it waits until people have been away for a while."""
        return not self._calls and time.monotonic() - self._last_used >= self._idle_after

    async def window(self, name: str | None) -> Window:
        return self._window(await self._open(name))

    async def ask(self, name: str | None, compose: Composer, on_text: Callable[[str], None]) -> Answer:
        self._calls += 1
        self._busy.set()
        try:
            return await self._ask(name, compose, on_text)
        finally:
            self._calls -= 1
            self._last_used = time.monotonic()
            if not self._calls:
                self._busy.clear()

    async def ask_while_idle(self, name: str | None, compose: Composer) -> Answer:
        """Raises Interrupted as soon as a person needs the model."""
        if not self.idle:
            raise Interrupted
        return await unless(self._busy, self._ask(name, compose, lambda _: None))

    async def _ask(self, name: str | None, compose: Composer, on_text: Callable[[str], None]) -> Answer:
        model = await self._open(name)
        window, refits = self._window(model), 0
        while True:
            request = compose(window)
            try:
                answer = await model.answer(request, on_text)
            except PromptTooLong:
                if (refits := refits + 1) > REFITS:
                    raise
                window.overflowed(request.messages)
            else:
                window.learn(request.messages, answer.prompt_tokens)
                return answer

    async def _open(self, name: str | None) -> ChatModel:
        while True:
            try:
                return await self.models.open(name)
            except ModelNotReady:
                if not self._patient:
                    raise
                await asyncio.sleep(0.5)

    def _window(self, model: ChatModel) -> Window:
        return self._windows.setdefault((model.name, model.window), Window(model.name, model.window))
