"""The one way to a model. It fits the prompt, and serves people before jobs, and jobs before idle work."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from core.interruption import Interrupted, unless
from core.model.line import Line
from core.model.port import Answer, ChatModel, ModelNotReady, Models, PromptTooLong, Request
from core.model.window import Window
from core.secrecy import Secrets
from core.tally import Counted, Tally, Timed

Composer = Callable[[Window], Request]

REFITS = 3
GIVES_WAY = 5  # times that one call of a job starts over for people, so that it ends in a busy chat too
LULL = 0.2  # seconds; a turn that makes several calls is not cut into between them


class _Demand:
    """The calls in flight for one class of callers."""

    def __init__(self) -> None:
        self.some, self.none = asyncio.Event(), asyncio.Event()
        self.none.set()
        self._calls = 0
        self._ended = time.monotonic()

    @property
    def quiet_for(self) -> float:
        return -1.0 if self._calls else time.monotonic() - self._ended

    @contextmanager
    def call(self) -> Iterator[None]:
        self._calls += 1
        self.some.set()
        self.none.clear()
        try:
            yield
        finally:
            self._calls -= 1
            self._ended = time.monotonic()
            if not self._calls:
                self.some.clear()
                self.none.set()


class Caller:
    def __init__(
        self,
        models: Models,
        *,
        idle_after: float,
        patient: bool = False,
        tally: Tally | None = None,
        secrets: Secrets | None = None,
    ) -> None:
        """A patient caller waits for a download, as a script must; a person is told and goes on."""
        self.models = models
        self.line = Line()  # of people's turns
        self._tally = tally or Tally()
        self._secrets = secrets or Secrets()
        self._idle_after = idle_after
        self._patient = patient
        self._windows: dict[tuple[str, int], Window] = {}
        self._people, self._anyone = _Demand(), _Demand()

    @property
    def idle(self) -> bool:
        """Background work evicts the cached prompt, so it waits until people have been away for a while."""
        return self._anyone.quiet_for >= self._idle_after

    async def window(self, name: str | None) -> Window:
        return self._window(await self._open(name))

    async def ask(self, name: str | None, compose: Composer, on_text: Callable[[str], None]) -> Answer:
        with self._people.call(), self._anyone.call():
            return await self._ask(name, compose, on_text)

    async def ask_after_people(self, name: str | None, compose: Composer) -> Answer:
        """A job's call. It is dropped when a person needs the model, and made again afterwards."""
        with self._anyone.call():
            for _ in range(GIVES_WAY):
                await self._lull()
                with suppress(Interrupted):
                    return await unless(self._people.some, self._ask(name, compose, lambda _: None))
            await self._lull()
            return await self._ask(name, compose, lambda _: None)

    async def ask_while_idle(self, name: str | None, compose: Composer) -> Answer:
        """Raises Interrupted as soon as a person or a job needs the model."""
        if not self.idle:
            raise Interrupted
        return await unless(self._anyone.some, self._ask(name, compose, lambda _: None))

    async def _lull(self) -> None:
        while self._people.quiet_for < LULL:
            await self._people.none.wait()
            await asyncio.sleep(LULL - max(self._people.quiet_for, 0))

    async def _ask(self, name: str | None, compose: Composer, on_text: Callable[[str], None]) -> Answer:
        model = await self._open(name)
        window, refits = self._window(model), 0
        while True:
            request = compose(window)
            try:
                answer = await self._answer(model, request, on_text)
            except PromptTooLong:
                if (refits := refits + 1) > REFITS:
                    raise
                window.overflowed(request.messages)
            else:
                window.learn(request.messages, answer.prompt_tokens)
                return answer

    async def _answer(self, model: ChatModel, request: Request, on_text: Callable[[str], None]) -> Answer:
        messages = [replace(one, text=self._secrets.hide(one.text)) for one in request.messages]
        started, outcome = time.monotonic(), "failed"
        try:
            answer = await model.answer(replace(request, messages=messages), on_text)
            outcome = "answered"
            return answer
        except asyncio.CancelledError:
            outcome = "cancelled"
            raise
        finally:
            self._tally.count(Counted.MODEL_CALLS, outcome)
            self._tally.time(Timed.MODEL_CALL, outcome, time.monotonic() - started)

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
