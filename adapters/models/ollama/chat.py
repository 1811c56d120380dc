"""A model that Ollama serves."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing, suppress

from adapters.json_objects import Json
from adapters.models.catalogue import is_weak
from adapters.models.forms import spelled_out
from adapters.models.http import ModelMissing, failure_for, refuse_if_blind
from adapters.models.names import ModelName
from adapters.models.ollama.api import (
    Installed,
    Loaded,
    OllamaApi,
    OllamaError,
    OllamaUnreachable,
    plain_tag,
    whole,
)
from adapters.models.ollama.host import STRIKES, OllamaHost
from adapters.models.ollama.service import OllamaService
from adapters.models.streaming import Piece, StreamingModel
from core.model.port import Answer, ModelBlind, ModelDown, ModelFailure, PromptMessage, PromptTooLong, Request
from core.texts import Phrase

_KEEP_ALIVE = "24h"  # unloading also discards the cached prompt
_TINY_BELOW = 500 * 10**6
_LOOK = 5  # seconds
# The next call on that host would fare no better.
_LASTING = ("model-silent", "model-no-memory", "model-key-refused", "model-garbled")


class OllamaModel(StreamingModel):
    def __init__(self, name: ModelName, installed: Installed, window: int, service: OllamaService) -> None:
        super().__init__(str(name), window)
        self.installed, self.in_cloud = installed, installed.cloud
        self.tag = plain_tag(name.tag)
        self.named_for_vision = False  # the owner's word, for a server that does not list what it can do
        self.forms_since: tuple[int, ...] = ()
        self._service = service
        self._suffix = " (cloud)" * installed.cloud  # such calls only pass through, and disturb nobody

    @property
    def hosts(self) -> Mapping[str, bool]:
        cloud = self.installed.cloud
        return {host.name + self._suffix: cloud or self.tag in host.loaded for host in self._usable()}

    def is_on(self, host: OllamaHost) -> bool:
        return host.has(self.tag, self.installed.cloud)

    async def answer(self, request: Request, on_text: Callable[[str], None], host: str = "") -> Answer:
        if self._service.private:  # it is started again if it has died, on another port
            await self._service.connect()
            host = ""
        usable = self._usable()
        chosen = next((one for one in usable if host in ("", one.name + self._suffix)), None)
        if chosen is None:  # it failed while this call waited for it
            raise ModelDown("model-unreachable", name=self.name)
        return await self.answer_on(chosen, request, on_text)

    async def answer_on(self, host: OllamaHost, request: Request, on_text: Callable[[str], None]) -> Answer:
        if host.has(self.tag, cloud=True) and not self.installed.cloud and not self.is_on(host):
            self.withdrawn = True  # the tag has come to stand for a cloud's model
            raise ModelMissing("model-unknown", name=self.name)
        try:
            answer = await self._collect(host.gate, self._pieces(host, request), on_text)
        except OllamaUnreachable:
            host.lost()
            raise
        except ModelMissing:
            host.found(self.tag, None)
            self.withdrawn = not any(map(self.is_on, self._service.hosts))
            raise
        except ModelFailure as failure:
            if failure.phrase.name in _LASTING:
                host.failed(self.tag, STRIKES)
            elif isinstance(failure, ModelDown):
                host.failed(self.tag)
            raise
        host.answered(self.tag)
        return answer

    def pieces(self, request: Request) -> AsyncGenerator[Piece]:
        return self._pieces(self._usable()[0], request)

    async def load_on(self, host: OllamaHost) -> ModelFailure | None:
        """Returns what is worth reporting."""
        try:
            async for _ in host.api.stream("/api/generate", self._body() | {"stream": False}):
                continue
        except OllamaError as error:
            return self._failure(error) if error.status >= 500 and error.said else None
        except ModelFailure as failure:
            return failure
        await host.check()
        return None

    async def reachable(self) -> bool:
        await self._service.connect()
        for host in self._usable():
            if await host.api.answers():
                return True
            host.lost()
        return False

    async def describe(self) -> list[Phrase]:
        if self.installed.cloud:
            return [Phrase("model-in-cloud", name=self.name, company="Ollama")]
        if len(hosts := self._service.hosts) > 1:
            own = (host.api.on_this_machine for host in hosts)
            lines = [Phrase("model-local" if all(own) else "model-on-hosts", name=self.name)]
            return [*lines, *await asyncio.gather(*map(self._state_on, hosts)), *self.strength()]
        try:
            async with asyncio.timeout(_LOOK):
                api = await self._service.connect()
                loaded = await api.loaded(self.tag)
        except TimeoutError:
            return [Phrase("model-named", name=self.name), Phrase("model-unreachable", name=self.name)]
        except ModelFailure as failure:
            return [Phrase("model-named", name=self.name), failure.phrase]
        return [self.whereabouts(api), *self.placement(loaded), *self.strength()]

    def whereabouts(self, api: OllamaApi) -> Phrase:
        if self.installed.cloud:
            return Phrase("model-in-cloud", name=self.name, company="Ollama")
        if api.on_this_machine:
            return Phrase("model-local", name=self.name)
        return Phrase("model-remote", name=self.name, address=api.address)

    def placement(self, loaded: Loaded | None) -> list[Phrase]:
        lines = []
        if loaded and (percent := loaded.gpu_percent) is not None:
            share = "model-on-cpu" if percent == 0 else "model-on-gpu" if percent >= 100 else "model-split"
            lines.append(Phrase(share, percent=percent))
        if loaded and 0 < loaded.window < self.window:
            lines.append(Phrase("model-window-differs", loaded=loaded.window, wanted=self.window))
        return lines

    def strength(self) -> list[Phrase]:
        if self.installed.cloud or not is_weak(self.installed.size):
            return []
        return [Phrase("model-tiny" if self.installed.size < _TINY_BELOW else "model-weak")]

    async def close(self) -> None:
        """The connection belongs to the service."""

    def _body(self, **options: float) -> Json:
        # Ollama reloads the model whenever num_ctx differs from the last call's.
        return {
            "model": self.installed.tag,
            "keep_alive": _KEEP_ALIVE,
            "shift": False,
            "options": {"num_ctx": self.window, **options},
        }

    def _usable(self) -> list[OllamaHost]:
        """When none is in good health, a call tries them all the same, and learns the cause."""
        hosts = self._service.hosts
        if len(hosts) == 1:
            return hosts
        having = [*filter(self.is_on, hosts)] or hosts
        return (
            [one for one in having if one.serves(self.tag)] or [one for one in having if one.is_up] or having
        )

    async def _pieces(self, host: OllamaHost, request: Request) -> AsyncGenerator[Piece]:
        if request.has_pictures:
            await self._require_sight(host)
        if request.schema and await self._ignores_schema(host):
            request = spelled_out(request)
        body = self._body(num_predict=request.max_tokens, temperature=request.temperature) | {
            "messages": [*map(_message, request.messages)],
            "stream": True,
            "truncate": False,
            "think": False,
        }
        if request.schema:
            body["format"] = request.schema
        loading = not self.installed.cloud and host.loads(self.tag)
        try:
            async with aclosing(host.api.stream("/api/chat", body)) as lines:
                async for line in lines:
                    if loading:  # now it can say what else still fits
                        loading = False
                        host.stale.set()
                    yield _piece(line)
        except OllamaError as error:
            refuse_if_blind(request, error.said, self.name)
            raise self._failure(error) from None

    async def _ignores_schema(self, host: OllamaHost) -> bool:
        """It says nothing when it does. Its cloud always does."""
        if self.installed.cloud:
            return True
        return bool(self.forms_since) and (await host.api.version() or ()) < self.forms_since

    async def sees(self) -> bool | None:
        return await self._sees_on(self._usable()[0])

    async def _sees_on(self, host: OllamaHost) -> bool | None:
        facts = await host.api.facts(self.installed.tag)
        return facts.sees if facts else None

    async def _require_sight(self, host: OllamaHost) -> None:
        """Ollama drops a text model's pictures and lets it answer."""
        if (sees := await self._sees_on(host)) is False:
            raise ModelBlind("model-blind", name=self.name)
        if sees is None and not self.named_for_vision:
            raise ModelBlind("model-sight-unknown", name=self.name)

    async def _state_on(self, host: OllamaHost) -> Phrase:
        address, loaded = host.api.address, None
        with suppress(TimeoutError, OllamaUnreachable):
            async with asyncio.timeout(_LOOK):
                if await host.check():
                    loaded = await host.api.loaded(self.tag)
        if host.missed or not host.is_up:
            return Phrase("model-host-down", address=address)
        if not self.is_on(host):
            return Phrase("model-host-lacks", address=address)
        if not host.serves(self.tag):
            return Phrase("model-host-rests", address=address)
        if loaded and loaded.gpu_percent is not None:
            return Phrase("model-host-loaded", address=address, percent=loaded.gpu_percent)
        return Phrase("model-host-ready", address=address)

    def _failure(self, error: OllamaError) -> ModelFailure:
        failure = failure_for(400 if error.status == 200 else error.status, error.said, self.name)
        if isinstance(failure, ModelMissing):
            return failure
        if "more system memory" in error.said or "out of memory" in error.said:
            return ModelFailure("model-no-memory", name=self.name)
        if error.status == 200 and not isinstance(failure, PromptTooLong):
            return ModelDown("model-broke-off", name=self.name)
        return failure


def one_of_several(line: Phrase) -> Phrase:
    """Beside other roles' models, one model cannot promise that nothing goes to a cloud."""
    return Phrase("model-here", **line.arguments) if line.name == "model-local" else line


def as_fallback(lines: list[Phrase]) -> list[Phrase]:
    return [Phrase("model-fallback", where=one_of_several(lines[0])), *lines[1:]]


def _message(message: PromptMessage) -> Json:
    images = {"images": [picture.base64 for picture in message.pictures]} if message.pictures else {}
    return {"role": message.role, "content": message.text, **images}


def _piece(line: Json) -> Piece:
    message = line.get("message") or {}
    text = (message.get("content") or "") if isinstance(message, dict) else None
    if not isinstance(text, str):
        raise ModelFailure("model-garbled")
    if not line.get("done"):
        return Piece(text)
    cut_off = line.get("done_reason") == "length"
    read, written = whole(line.get("prompt_eval_count")), whole(line.get("eval_count"))
    return Piece(text, "length" if cut_off else "stop", read, written)
