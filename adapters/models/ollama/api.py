"""Ollama's HTTP API. Imitators of it lack some endpoints and fields, so every fact here is optional."""

import re
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import dataclass
from typing import Any

import httpx

from adapters.models.http import Json, address, is_loopback, json_object, lines_of, new_client
from core.model.port import ModelDown, ModelFailure

_PROBE = 5  # seconds
_LOOKUP = 20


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


@dataclass(frozen=True)
class Loaded:
    gpu_percent: int | None
    window: int


def same_tag(one: str, other: str) -> bool:
    return one.lower().removesuffix(":latest") == other.lower().removesuffix(":latest")


def is_cloud_tag(tag: str) -> bool:
    return tag.lower().endswith((":cloud", "-cloud"))


def host_url(host: str) -> str:
    """OLLAMA_HOST as Ollama reads it: the scheme and the port may be left out."""
    host = host.strip()
    try:
        url = httpx.URL(host if "://" in host else f"http://{'127.0.0.1' * host.startswith(':')}{host}")
    except httpx.InvalidURL:
        raise ModelFailure("model-bad-address", setting="OLLAMA_HOST") from None
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise ModelFailure("model-bad-address", setting="OLLAMA_HOST")
    if "://" not in host and not re.search(r":\d+(/|$)", host):
        url = url.copy_with(port=11434)
    if url.host in ("0.0.0.0", "::"):  # the same variable tells the server where to listen
        url = url.copy_with(host="127.0.0.1")
    return str(url).rstrip("/")


def whole(value: Any) -> int:
    return value if isinstance(value, int) else 0


class OllamaApi:
    def __init__(self, url: str) -> None:
        self.url = url
        self.address = address(url)
        self.on_this_machine = is_loopback(url)
        self._client = new_client(url)

    async def close(self) -> None:
        await self._client.aclose()

    async def answers(self) -> bool:
        try:
            return (await self._client.get("/api/version", timeout=_PROBE)).status_code < 500
        except httpx.HTTPError:
            return False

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
        info = shown.get("model_info") or {}
        return Facts(
            chats="completion" in (shown.get("capabilities") or ["completion"]),
            window=whole(info.get(f"{info.get('general.architecture')}.context_length")),
            cloud=bool(shown.get("remote_host")),
        )

    async def loaded(self, tag: str) -> Loaded | None:
        for name, entry in _entries(await self._get("/api/ps")):
            if same_tag(name, tag):
                size = whole(entry.get("size"))
                known = size and "size_vram" in entry
                percent = 100 * whole(entry["size_vram"]) // size if known else None
                return Loaded(percent, whole(entry.get("context_length")))
        return None

    async def upload(self, digest: str, content: AsyncIterator[bytes]) -> None:
        path = f"/api/blobs/{digest}"
        try:
            if (await self._client.head(path, timeout=_LOOKUP)).is_success:
                return
            response = await self._client.post(path, content=content, timeout=600)
        except httpx.HTTPError:
            raise self.unreachable() from None
        if not response.is_success:
            raise _refusal(response)

    async def stream(self, path: str, body: Json) -> AsyncGenerator[Json]:
        """Closing it drops the connection, which is how Ollama is told to stop."""
        try:
            async with self._client.stream("POST", path, json=body) as response:
                if not response.is_success:
                    await response.aread()
                    raise _refusal(response)
                async for source in lines_of(response):
                    if (line := json_object(source)) is None:
                        raise ModelFailure("model-garbled")
                    if line.get("error"):
                        raise OllamaError(200, str(line["error"]))
                    yield line
        except httpx.HTTPError:
            raise self.unreachable() from None

    def unreachable(self) -> OllamaUnreachable:
        return OllamaUnreachable("model-ollama-unreachable", address=self.address)

    async def _get(self, path: str, body: Json | None = None) -> Json:
        try:
            response = await self._client.request("POST" if body else "GET", path, json=body, timeout=_LOOKUP)
        except httpx.HTTPError:
            raise self.unreachable() from None
        if response.status_code in (502, 503, 504):
            raise self.unreachable()
        return (json_object(response.content) if response.is_success else None) or {}


def _entries(listing: Json) -> list[tuple[str, Json]]:
    entries = [entry for entry in listing.get("models") or [] if isinstance(entry, dict)]
    return [(str(tag), entry) for entry in entries if (tag := entry.get("name") or entry.get("model"))]


def _refusal(response: httpx.Response) -> OllamaError:
    return OllamaError(response.status_code, str((json_object(response.content) or {}).get("error", "")))
