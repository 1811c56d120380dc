"""Ollama's HTTP API. Imitators of it lack some endpoints and fields, so every fact here is optional."""

import re
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import dataclass
from typing import Any

from adapters.addresses import address, is_loopback, web_address
from adapters.json_objects import Json, json_object
from adapters.models.http import lines_of
from adapters.models.ollama.connection import BROKEN, Connection
from core.model.port import ModelDown, ModelFailure

_PROBE = 5  # seconds
_LOOKUP = 20
# Before these versions, a model that can think is constrained only once it has thought.
_FORMS_SINCE, _GEMMA_FORMS_SINCE = (0, 31, 2), (0, 21, 1)


class OllamaError(Exception):
    """The server's own refusal. Status 200 means that it came in the middle of a stream."""

    def __init__(self, status: int, said: str) -> None:
        self.status = status
        self.said = " ".join(said.split())[:200]
        super().__init__(self.said)


class OllamaUnreachable(ModelDown):
    """The connection failed or broke."""


@dataclass(frozen=True)
class Installed:
    tag: str
    size: int = 0
    cloud: bool = False


@dataclass(frozen=True)
class Facts:
    chats: bool = True
    window: int = 0
    cloud: bool = False
    sees: bool | None = None  # None: the server does not say
    forms_since: tuple[int, ...] = ()  # the first Ollama that holds it to a schema while it is not thinking


@dataclass(frozen=True)
class Loaded:
    gpu_percent: int | None
    window: int


def plain_tag(tag: str) -> str:
    return tag.lower().removesuffix(":latest")


def same_tag(one: str, other: str) -> bool:
    return plain_tag(one) == plain_tag(other)


def is_cloud_tag(tag: str) -> bool:
    return tag.lower().endswith((":cloud", "-cloud"))


def host_url(host: str) -> str:
    """OLLAMA_HOST as Ollama reads it: the scheme and the port may be left out."""
    host = host.strip()
    url = web_address(host if "://" in host else f"http://{'127.0.0.1' * host.startswith(':')}{host}")
    if url is None:
        raise ModelFailure("model-bad-address", setting="OLLAMA_HOST")
    if "://" not in host and not re.search(r":\d+(/|$)", host):
        url = url.with_port(11434)
    if url.host in ("0.0.0.0", "::"):  # the same variable tells the server where to listen
        url = url.with_host("127.0.0.1")
    return str(url).rstrip("/")


def whole(value: Any) -> int:
    return value if isinstance(value, int) else 0


class OllamaApi:
    def __init__(self, url: str) -> None:
        self.url = url
        self.address = address(url)
        self.on_this_machine = is_loopback(url)
        self._connection = Connection(url)

    async def close(self) -> None:
        await self._connection.close()

    async def answers(self) -> bool:
        try:
            status, _ = await self._connection.fetch("GET", "/api/version", _PROBE)
        except BROKEN:
            return False
        return status < 500

    async def version(self) -> tuple[int, ...] | None:
        found = re.match(r"(\d+)\.(\d+)\.(\d+)", str((await self._get("/api/version")).get("version")))
        version = tuple(map(int, found.groups())) if found else ()
        return version if any(version) else None  # a build from source says 0.0.0

    async def installed(self) -> list[Installed] | None:
        """None if the server does not list its models."""
        listing = await self._get("/api/tags")
        if "models" not in listing:
            return None
        return [
            Installed(tag, whole(entry.get("size")), bool(entry.get("remote_host")) or is_cloud_tag(tag))
            for tag, entry in _entries(listing)
        ]

    async def facts(self, tag: str) -> Facts | None:
        shown = await self._get("/api/show", {"model": tag})
        if not shown:
            return None
        info, able = shown.get("model_info") or {}, shown.get("capabilities")
        architecture = info.get("general.architecture")
        forms_since = _GEMMA_FORMS_SINCE if architecture == "gemma4" else _FORMS_SINCE
        return Facts(
            chats="completion" in (able or ["completion"]),
            window=whole(info.get(f"{architecture}.context_length")),
            cloud=bool(shown.get("remote_host")),
            sees="vision" in able if able else True if shown.get("projector_info") else None,
            forms_since=forms_since if "thinking" in (able or ()) else (),
        )

    async def loaded(self, tag: str) -> Loaded | None:
        return (await self.in_memory()).get(plain_tag(tag))

    async def in_memory(self) -> dict[str, Loaded]:
        """By plain tag."""
        models = {}
        for tag, entry in _entries(await self._get("/api/ps")):
            size = whole(entry.get("size"))
            percent = 100 * whole(entry["size_vram"]) // size if size and "size_vram" in entry else None
            models[plain_tag(tag)] = Loaded(percent, whole(entry.get("context_length")))
        return models

    async def upload(self, digest: str, content: AsyncIterator[bytes]) -> None:
        path = f"/api/blobs/{digest}"
        try:
            if _succeeded((await self._connection.fetch("HEAD", path, _LOOKUP))[0]):
                return
            status, said = await self._connection.upload(path, content)
        except BROKEN:
            raise self.unreachable() from None
        if not _succeeded(status):
            raise _refusal(status, said)

    async def stream(self, path: str, body: Json) -> AsyncGenerator[Json]:
        """Closing it drops the connection, which is how Ollama is told to stop."""
        try:
            async with await self._connection.send("POST", path, body) as response:
                if not _succeeded(response.status):
                    raise _refusal(response.status, await response.read())
                async for source in lines_of(response.content.iter_any()):
                    if (line := json_object(source)) is None:
                        raise ModelFailure("model-garbled")
                    if line.get("error"):
                        raise OllamaError(200, str(line["error"]))
                    yield line
        except BROKEN:
            raise self.unreachable() from None

    def unreachable(self) -> OllamaUnreachable:
        return OllamaUnreachable("model-ollama-unreachable", address=self.address)

    async def _get(self, path: str, body: Json | None = None) -> Json:
        try:
            status, content = await self._connection.fetch("POST" if body else "GET", path, _LOOKUP, body)
        except BROKEN:
            raise self.unreachable() from None
        if status in (502, 503, 504):
            raise self.unreachable()
        return (json_object(content) if _succeeded(status) else None) or {}


def _entries(listing: Json) -> list[tuple[str, Json]]:
    entries = [entry for entry in listing.get("models") or [] if isinstance(entry, dict)]
    return [(str(tag), entry) for entry in entries if (tag := entry.get("name") or entry.get("model"))]


def _succeeded(status: int) -> bool:
    return 200 <= status < 300


def _refusal(status: int, said: bytes) -> OllamaError:
    return OllamaError(status, str((json_object(said) or {}).get("error", "")))
