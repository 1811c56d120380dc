"""Whisper on this machine. Each recording has a child process, so its memory goes back when it is done."""

import asyncio
import hashlib
import logging
import os
import re
import shutil
from pathlib import Path
from typing import cast

from adapters.children import ChildFailed, Children
from adapters.locking import locked
from adapters.speech.folder import CONVERTED, files_among
from core.model.port import ModelFailure, ModelNotReady
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

_MEGABYTES = 12_000  # converting the largest Whisper takes about half of it
_SLOWEST = 10  # times the recording's length


def usual_model() -> str:
    """Turbo hears Russian best, but takes four times as long."""
    return "openai/whisper-large-v3-turbo" if _threads() >= 4 else "openai/whisper-small"


def _threads() -> int:
    return min(8, max(1, (os.cpu_count() or 1) // 2))


class LocalWhisper:
    def __init__(self, name: str, downloads: Path, minutes: float, patience: float = 20) -> None:
        """`patience` is the seconds that a recording waits for the model before it is told to come back."""
        self._name, self._downloads = name.removeprefix("hf:"), downloads
        self._minutes, self._patience = minutes, patience
        self._children = Children(__name__, at_once=1, megabytes=_MEGABYTES)
        self._preparing: asyncio.Task[Path | Refusal] | None = None
        self._status = Phrase("speech-preparing", name=self._name)

    async def transcribe(self, audio: bytes, name: str, language: str) -> str:
        model = await self.ready()
        words = await self._in_child("whisper:transcribe", model, audio, language, self._minutes, _threads())
        return cast(str, words)

    async def ready(self) -> Path:
        """The model's folder. A download goes on when its caller gives up, and starts again after failing."""
        preparing = self._preparing = self._preparing or asyncio.create_task(self._prepare())
        await asyncio.wait([preparing], timeout=self._patience)
        if not preparing.done():
            raise ModelNotReady("speech-not-ready", status=self._status)
        if self._preparing is preparing:
            self._preparing = None
        if isinstance(result := preparing.result(), Refusal):
            raise result
        return result

    async def _prepare(self) -> Path | Refusal:
        try:
            own, folder = await asyncio.to_thread(self._places)
            if not await asyncio.to_thread(folder.is_dir):
                async with locked(self._downloads / "lock"):
                    if not await asyncio.to_thread(folder.is_dir):  # or whoever held the lock has made it
                        await self._install(own, folder)
        except OSError as error:
            return ModelFailure("model-disk-error", reason=error.strerror or str(error))
        except Refusal as refusal:
            log.warning("%s", refusal)
            return refusal
        return folder

    def _places(self) -> tuple[Path | None, Path]:
        """The owner's folder, if the name is one, and the folder that is run."""
        own = Path(os.path.expanduser(self._name)).absolute()  # noqa: PTH111 (never raises)
        if not own.is_dir():
            if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", self._name, re.ASCII):
                raise ModelFailure("speech-bad-name", name=self._name)
            return None, self._downloads / self._name.replace("/", "--")
        files = files_among([path.name for path in own.iterdir()], self._name)
        if CONVERTED in files:
            return own, own
        # An owner may put another model in the same folder.
        stamp = ascii([own, *((own / name).stat().st_mtime_ns for name in files)])
        return own, self._downloads / hashlib.sha256(stamp.encode()).hexdigest()[:16]

    async def _install(self, own: Path | None, folder: Path) -> None:
        """The folder gets its name only when it is complete."""
        from adapters.speech.hub import download

        source = own or await download(self._name, folder, self._report)
        self._report(Phrase("speech-preparing", name=self._name))
        made = source
        if not await asyncio.to_thread((source / CONVERTED).exists):
            made = folder.with_name(f"{folder.name}.new")
            await self._in_child("converting:convert", source, made, self._name)
        await asyncio.to_thread(made.rename, folder)
        if source not in (own, made):
            await asyncio.to_thread(shutil.rmtree, source)

    async def _in_child(self, function: str, *arguments: object) -> object:
        seconds = 600 + _SLOWEST * 60 * self._minutes
        try:
            return await self._children.call(f"adapters.speech.{function}", *arguments, seconds=seconds)
        except ChildFailed as failure:
            is_late = failure.exceeded == "time"
            raise ModelFailure("speech-out-of-time" if is_late else "speech-failed") from None

    def _report(self, status: Phrase) -> None:
        self._status = status
