"""A model that Ollama serves."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from adapters.models.catalogue import is_weak
from adapters.models.http import Json, ModelMissing, failure_for
from adapters.models.names import ModelName
from adapters.models.ollama.api import Installed, Loaded, OllamaError, OllamaUnreachable, whole
from adapters.models.ollama.service import OllamaService
from adapters.models.streaming import Piece, StreamingModel
from core.model.port import ModelDown, ModelFailure, PromptTooLong, Request
from core.texts import Phrase

_KEEP_ALIVE = "24h"  # unloading also discards the cached prompt
_TINY_BELOW = 500 * 10**6


class OllamaModel(StreamingModel):
    def __init__(self, name: ModelName, installed: Installed, window: int, service: OllamaService) -> None:
        super().__init__(str(name), window, service.gate)
        self.installed = installed
        self._tag = name.tag
        self._service = service

    async def pieces(self, request: Request) -> AsyncGenerator[Piece]:
        body = self._body(num_predict=request.max_tokens, temperature=request.temperature) | {
            "messages": [{"role": message.role, "content": message.text} for message in request.messages],
            "stream": True,
            "truncate": False,
            "think": False,
        }
        if request.schema:
            body["format"] = request.schema
        api = await self._service.connect()
        try:
            async with aclosing(api.stream("/api/chat", body)) as lines:
                async for line in lines:
                    yield _piece(line)
        except OllamaUnreachable:
            self._service.lost()
            raise
        except OllamaError as error:
            raise self._failure(error) from None

    async def warm(self) -> list[Phrase]:
        """Loads the model, so that the first message does not wait for that. Returns what to report."""
        if not self.installed.cloud:
            try:
                api = await self._service.connect()
                async for _ in api.stream("/api/generate", self._body() | {"stream": False}):
                    continue
            except OllamaError as error:
                if error.status >= 500 and error.said:
                    return [self._failure(error).phrase]
            except OllamaUnreachable as failure:
                return [failure.phrase]
        return await self.describe()

    async def reachable(self) -> bool:
        if await (await self._service.connect()).answers():
            return True
        self._service.lost()
        return False

    async def describe(self) -> list[Phrase]:
        if self.installed.cloud:
            return [Phrase("model-in-cloud", name=self.name, company="Ollama")]
        try:
            async with asyncio.timeout(5):
                api = await self._service.connect()
                loaded = await api.loaded(self._tag)
        except TimeoutError:
            return [Phrase("model-named", name=self.name), Phrase("model-unreachable", name=self.name)]
        except ModelFailure as failure:
            return [Phrase("model-named", name=self.name), failure.phrase]
        if api.on_this_machine:
            lines = [Phrase("model-local", name=self.name)]
        else:
            lines = [Phrase("model-remote", name=self.name, address=api.address)]
        if loaded:
            lines += self._placement(loaded)
        if is_weak(self.installed.size):
            lines.append(Phrase("model-tiny" if self.installed.size < _TINY_BELOW else "model-weak"))
        return lines

    async def close(self) -> None:
        """The connection belongs to the service."""

    def _body(self, **options: float) -> Json:
        # Ollama reloads the model whenever num_ctx differs from the last call's.
        return {
            "model": self._tag,
            "keep_alive": _KEEP_ALIVE,
            "shift": False,
            "options": {"num_ctx": self.window, **options},
        }

    def _placement(self, loaded: Loaded) -> list[Phrase]:
        lines = []
        if (percent := loaded.gpu_percent) is not None:
            share = "model-on-cpu" if percent == 0 else "model-on-gpu" if percent >= 100 else "model-split"
            lines.append(Phrase(share, percent=percent))
        if 0 < loaded.window < self.window:
            lines.append(Phrase("model-window-differs", loaded=loaded.window, wanted=self.window))
        return lines

    def _failure(self, error: OllamaError) -> ModelFailure:
        failure = failure_for(400 if error.status == 200 else error.status, error.said, self.name)
        if isinstance(failure, ModelMissing):
            self.withdrawn = True
        elif "more system memory" in error.said or "out of memory" in error.said:
            return ModelFailure("model-no-memory", name=self.name)
        elif error.status == 200 and not isinstance(failure, PromptTooLong):
            return ModelDown("model-broke-off", name=self.name)
        return failure


def _piece(line: Json) -> Piece:
    message = line.get("message") or {}
    text = (message.get("content") or "") if isinstance(message, dict) else None
    if not isinstance(text, str):
        raise ModelFailure("model-garbled")
    if not line.get("done"):
        return Piece(text)
    cut_off = line.get("done_reason") == "length"
    return Piece(text, "length" if cut_off else "stop", whole(line.get("prompt_eval_count")))
