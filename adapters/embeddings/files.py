"""Vectors kept in files, for the commands that use no database."""

import hashlib
import struct
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from filelock import FileLock

_HEAD = struct.Struct("<16sI")  # a digest and the vector's length
_MOST_FILES = 100


class VectorFiles:
    """A file for each scope and model, only added to, so that an interrupted run keeps what it made."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder / "lock")

    async def of(self, scope: str, model: str) -> dict[str, bytes]:
        with self._lock:
            return _read(self._path(scope, model))

    async def some(self, scope: str, model: str, digests: Sequence[str]) -> dict[str, bytes]:
        held = await self.of(scope, model)
        return {digest: held[digest] for digest in digests if digest in held}

    async def add(self, scope: str, model: str, made: Mapping[str, bytes]) -> None:
        with self._lock, self._path(scope, model).open("ab") as file:
            file.write(_packed(made))

    async def prune(self, scope: str, model: str, stale: Collection[str]) -> None:
        """Other models' files go, like those of other scopes, once they are the longest unused."""
        path = self._path(scope, model)
        with self._lock:
            if stale:
                path.write_bytes(_packed({key: one for key, one in _read(path).items() if key not in stale}))
            for unused in sorted(self._folder.glob("*.bin"), key=lambda one: one.stat().st_mtime)[
                :-_MOST_FILES
            ]:
                unused.unlink()

    def _path(self, scope: str, model: str) -> Path:
        return self._folder / f"{hashlib.sha256(ascii((scope, model)).encode()).hexdigest()[:32]}.bin"


def _packed(vectors: Mapping[str, bytes]) -> bytes:
    return b"".join(_HEAD.pack(bytes.fromhex(key), len(one)) + one for key, one in vectors.items())


def _read(path: Path) -> dict[str, bytes]:
    path.touch()
    content, start, found = path.read_bytes(), 0, {}
    while start + _HEAD.size <= len(content):
        digest, length = _HEAD.unpack_from(content, start)
        if (end := start + _HEAD.size + length) > len(content):
            break
        found[digest.hex()], start = content[end - length : end], end
    if start < len(content):  # a write was cut off, and the next must not continue it
        path.write_bytes(content[:start])
    return found
