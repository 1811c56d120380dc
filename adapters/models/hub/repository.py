"""One Hugging Face repository, and downloads from it that survive an interruption.

huggingface_hub supplies the address and the token, but not the transfer: it gives every attempt a new
temporary file, so it starts again from nothing after a kill, and a thread running it cannot be cancelled.
"""

import asyncio
import hashlib
import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx

from adapters.clients import new_client
from adapters.json_objects import json_object
from adapters.models.http import HubUnreachable, ModelMissing
from adapters.models.names import ModelName
from core.model.port import ModelDown

_LOOKUP = 15  # seconds
_STALL = 120
_ATTEMPTS = 3


@dataclass(frozen=True)
class RemoteFile:
    name: str
    size: int
    sha256: str | None  # published for large files only


class Repository:
    def __init__(self, name: ModelName, client: httpx.AsyncClient) -> None:
        self.name = name
        self.revision = "main"
        self.names: list[str] = []  # of its files
        self._client = client

    async def look_up(self) -> None:
        info = json_object((await self._ask("GET", f"/api/models/{self.name.model}")).content) or {}
        if re.fullmatch(r"[0-9a-f]{40}", str(info.get("sha"))):
            self.revision = info["sha"]
        self.names = [str(entry.get("rfilename")) for entry in info.get("siblings") or []]

    async def read(self, name: str) -> bytes:
        return (await self._ask("GET", self._path(name))).content

    async def files(self, names: Iterable[str]) -> list[RemoteFile]:
        """Those of them that it has."""
        return [await self._file(name) for name in names if name in self.names]

    async def download(
        self, files: Iterable[RemoteFile], folder: Path, advance: Callable[[int], None] = lambda _: None
    ) -> dict[str, str]:
        """Completes them in `folder`, telling `advance` the bytes had so far. Returns each one's SHA-256."""

        def grown(before: int, had: int) -> None:
            advance(before + had)

        digests, before = {}, 0
        for file in files:
            target = folder / file.name
            await asyncio.to_thread(target.parent.mkdir, parents=True, exist_ok=True)
            digests[file.name] = await self._complete(file, target, partial(grown, before))
            before += file.size
        return digests

    async def _complete(self, file: RemoteFile, target: Path, advance: Callable[[int], None]) -> str:
        failures = 0
        while (had := _size_on_disk(target)) < file.size or not file.size:
            with suppress(httpx.HTTPError):
                await self._continue(file, target, had, advance)
                if not file.size:
                    break
            failures = 0 if _size_on_disk(target) > had else failures + 1
            if failures == _ATTEMPTS:
                raise ModelDown("model-download-failed", name=str(self.name))
            await asyncio.sleep(failures / 2)
        digest = hashlib.sha256()
        async for block in blocks_of(target):
            await asyncio.to_thread(digest.update, block)
        if file.sha256 not in (None, digest.hexdigest()):
            await asyncio.to_thread(target.unlink)
            raise ModelDown("model-download-damaged", name=str(self.name))
        return digest.hexdigest()

    async def _continue(
        self, file: RemoteFile, target: Path, had: int, advance: Callable[[int], None]
    ) -> None:
        headers = {"Range": f"bytes={had}-"} if had and file.size else {}
        async with self._client.stream(
            "GET", self._path(file.name), headers=headers, follow_redirects=True, timeout=_STALL
        ) as response:
            response.raise_for_status()
            with target.open("ab" if response.status_code == 206 else "wb") as output:
                async for chunk in response.aiter_bytes():
                    output.write(chunk)
                    advance(output.tell())

    async def _file(self, name: str) -> RemoteFile:
        response = await self._ask("HEAD", self._path(name))
        # After a redirect, ETag is the storage's own hash. The file's is on the hub's reply that links to it,
        # which is not the first if the repository has been renamed.
        hub = next((one for one in response.history if "x-linked-etag" in one.headers), response).headers
        tag = hub.get("x-linked-etag", "" if response.history else hub.get("etag", "")).strip('"')
        size = int(hub.get("x-linked-size") or response.headers.get("content-length") or 0)
        return RemoteFile(name, size, tag if re.fullmatch(r"[0-9a-f]{64}", tag) else None)

    def _path(self, name: str) -> str:
        return f"/{self.name.model}/resolve/{self.revision}/{name}"

    async def _ask(self, method: str, path: str) -> httpx.Response:
        try:
            response = await self._client.request(method, path, follow_redirects=True, timeout=_LOOKUP)
        except httpx.HTTPError:
            raise HubUnreachable("model-hub-unreachable") from None
        if response.status_code in (401, 403, 404):
            raise ModelMissing("model-hub-refused", name=str(self.name))
        if not response.is_success:
            raise HubUnreachable("model-hub-unreachable")
        return response


@asynccontextmanager
async def open_repository(name: ModelName, url: str | None = None) -> AsyncIterator[Repository]:
    async with await asyncio.to_thread(_client, url) as client:
        repository = Repository(name, client)
        await repository.look_up()
        yield repository


def bytes_left(files: Iterable[RemoteFile], folder: Path) -> int:
    return sum(file.size - _size_on_disk(folder / file.name) for file in files)


def _size_on_disk(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


async def blocks_of(path: Path) -> AsyncIterator[bytes]:
    with path.open("rb") as source:
        while block := await asyncio.to_thread(source.read, 2**22):
            yield block


def _client(url: str | None) -> httpx.AsyncClient:
    headers = {"Accept-Encoding": "identity"}  # sizes and ranges must count the file's own bytes
    if url:
        return new_client(url, headers)
    from huggingface_hub import constants, get_token

    if constants.HF_HUB_OFFLINE:
        raise HubUnreachable("model-hub-unreachable")
    if not constants.HF_HUB_DISABLE_IMPLICIT_TOKEN and (token := get_token()):
        headers["Authorization"] = f"Bearer {token}"
    return new_client(constants.ENDPOINT, headers)
