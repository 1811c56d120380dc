"""An embedding model in the Ollama that serves the language models."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager

from adapters.embeddings.prefixes import prefixes
from adapters.models.names import ModelName
from adapters.models.ollama import library
from adapters.models.ollama.api import OllamaApi, OllamaError, OllamaUnreachable
from adapters.models.ollama.service import OllamaService
from adapters.models.setup import require_room, size
from core.model.port import ModelFailure
from core.texts import Phrase

_LONGEST_CALL = 300  # seconds; Ollama may have to load the model first


class OllamaEmbedder:
    def __init__(self, name: str, service: OllamaService, say: Callable[[Phrase], None]) -> None:
        self._name, self._service, self._say = name, service, say
        self._pulling = False

    @property
    def at_hand(self) -> bool:
        return not self._pulling and self._service.setup.status is None

    async def open(self) -> str:
        name = ModelName.parse(self._name)
        async with self._connected() as api:
            if await api.facts(name.tag) is None:
                self._pulling = True
                try:
                    await self._pull(api, name)
                finally:
                    self._pulling = False
        return str(name)

    async def embed(self, texts: Sequence[str], *, questions: bool) -> list[list[float]]:
        asked, told = prefixes(self._name)
        inputs = [(asked if questions else told) + text.encode(errors="replace").decode() for text in texts]
        body = {"model": ModelName.parse(self._name).tag, "input": inputs}
        async with (
            self._connected() as api,
            asyncio.timeout(_LONGEST_CALL),
            aclosing(api.stream("/api/embed", body)) as lines,
        ):
            answers = [line async for line in lines]
        try:
            return [[float(number) for number in vector] for vector in answers[0]["embeddings"]]
        except (LookupError, TypeError, ValueError):
            raise ModelFailure("model-garbled") from None

    async def _pull(self, api: OllamaApi, name: ModelName) -> None:
        total, had = await library.measure(api, name)
        if total:
            if private := self._service.private:
                require_room(private.models, total - had, str(name))
            self._say(Phrase("search-downloading", name=str(name), size=size(total - had)))
            await library.pull(api, name, lambda _: None)

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[OllamaApi]:
        api = await self._service.connect(ModelName.parse(self._name).tag)
        try:
            yield api
        except OllamaUnreachable:
            self._service.lost(api)
            raise
        except TimeoutError:
            raise ModelFailure("search-model-silent", name=self._name) from None
        except OllamaError as error:
            raise ModelFailure("search-model-broken", name=self._name, reason=error.said) from None
