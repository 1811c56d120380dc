"""An embedding model in this process, from a folder or downloaded from Hugging Face."""

import asyncio
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from adapters.embeddings.folder import weights_in
from core.model.port import ModelFailure
from core.texts import Phrase

if TYPE_CHECKING:
    from adapters.embeddings.encoder import Encoder


class LocalEmbedder:
    def __init__(self, name: str, downloads: Path, say: Callable[[Phrase], None], threads: int) -> None:
        self._name, self._say = name.removeprefix("hf:"), say
        self._downloads = downloads
        self._threads = asyncio.Semaphore(threads)
        self._encoder: Encoder | None = None
        self._is_own = name.startswith(("/", ".", "~")) or os.path.isdir(name)  # noqa: PTH112 (never raises)
        self._folder = Path(name).expanduser() if self._is_own else downloads / self._name.replace("/", "--")

    @property
    def at_hand(self) -> bool:
        return self._is_own or self._folder.is_dir()

    async def open(self) -> str:
        if not self.at_hand:
            from adapters.embeddings.hub import download

            try:
                await download(self._name, self._folder, self._say)
            except OSError as error:
                raise ModelFailure("model-disk-error", reason=error.strerror or str(error)) from error
        return await asyncio.to_thread(self._load)

    async def embed(self, texts: Sequence[str], *, questions: bool) -> list[list[float]]:
        async def encode(text: str) -> list[float]:
            assert self._encoder is not None
            async with nullcontext() if questions else self._threads:  # someone waits for a question
                return await asyncio.to_thread(self._encoder.encode, text, questions)

        with self._running():
            return await asyncio.gather(*map(encode, texts))

    def _load(self) -> str:
        with self._running():
            weights = weights_in(self._folder, self._name)
            from adapters.embeddings.encoder import Encoder

            self._encoder = Encoder(self._folder, weights, self._name, self._downloads)
            # An owner may put another model in the same folder.
            return f"{self._name}@{weights.stat().st_mtime_ns}" if self._is_own else self._name

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            yield
        except ModelFailure:
            raise
        except Exception as error:  # ONNX Runtime's errors share no narrower class
            raise ModelFailure(
                "search-model-broken", name=str(self._folder), reason=str(error)[:200]
            ) from error
