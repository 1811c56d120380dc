"""The slow part of getting a model: questions, disk space and progress."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from core.model.port import ModelFailure, SetupScreen
from core.texts import Phrase

_SPARE = 500 * 10**6  # a full disk would stop the database too


class Declined(ModelFailure):
    """The person said no to a download."""


class NoRoom(ModelFailure):
    """The disk is too small for a download."""


def size(count: float) -> Phrase:
    if count >= 10**9:
        return Phrase("model-gigabytes", count=round(count / 10**9, 1))
    return Phrase("model-megabytes", count=round(count / 10**6))


def require_room(folder: Path, needed: float, name: str) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    free = shutil.disk_usage(folder).free
    if free < needed + _SPARE:
        raise NoRoom("model-no-room", name=name, needed=size(needed + _SPARE), free=size(free))


class Setup:
    """Tells the screen how one preparation goes, and keeps the latest word for those who ask in a chat."""

    def __init__(self, screen: SetupScreen, answers: dict[str, bool]) -> None:
        self.say = screen.say
        self.status: Phrase | None = None  # None while nothing slow is going on
        self._screen = screen
        self._answers = answers  # shared by the whole run, so that nothing is asked twice
        self._since = 0.0

    def slow_for(self) -> float:
        return time.monotonic() - self._since if self.status else 0

    @contextmanager
    def slow(self, status: Phrase) -> Iterator[None]:
        outer, self.status = self.status, status
        if outer is None:
            self._since = time.monotonic()
        try:
            yield
        finally:
            self.status = outer

    async def agree(self, name: str, count: float) -> None:
        if name not in self._answers:
            self.say(Phrase("model-download-size", name=name, size=size(count)))
            with self.slow(Phrase("model-asking", name=name)):
                self._answers[name] = await self._screen.confirm(Phrase("model-download-question"))
        self.respect_refusal(name)

    def respect_refusal(self, name: str) -> None:
        if self._answers.get(name) is False:
            raise Declined("model-declined", name=name)

    @contextmanager
    def download(self, name: str, total: int) -> Iterator[Callable[[int], None]]:
        """Yields the function that takes the bytes had so far. It may be called from any thread."""
        label = Phrase("model-download-label", name=name)
        running = True

        def advance(done: int) -> None:
            if running:
                done = max(0, min(done, total - 1))
                percent = 100 * done // max(total, 1)
                self.status = Phrase("model-downloading", name=name, percent=percent, size=size(total))
                self._screen.progress(label, done, total)

        with self.slow(Phrase("model-downloading", name=name, percent=0, size=size(total))):
            try:
                yield advance
            finally:
                running = False
                self._screen.progress(label, total, total)
