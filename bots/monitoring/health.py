"""Whether the bot can do its work. Nothing here waits long, whatever hangs."""

import asyncio
import shutil
import time
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from core.preferences import EVERYONE, Preference
from core.services import Services
from core.store import StoreUnavailable
from storage.backlog import Backlog, count_backlog
from storage.database import Database

T = TypeVar("T")

PATIENCE = 1.0  # seconds that a request waits for its probes
STUCK = 5.0  # seconds without the write lock, after which the database is no longer merely busy
MODEL_SECONDS = 5.0  # a cloud provider is asked no more often
FULL_BELOW = 2**20  # bytes

DatabaseState = Literal["ok", "busy", "unavailable", "full"]


@dataclass(frozen=True)
class Health:
    database: DatabaseState
    model: Literal["ok", "unavailable", "unknown"]
    listening: dict[str, bool]  # empty for a worker or a standby
    backlog: Backlog | None  # None until it has been read once
    free_bytes: int
    uptime_seconds: int

    @property
    def status(self) -> Literal["ok", "degraded", "failing"]:
        """Without a model, commands still work and requests are kept; a restart would not bring it back."""
        if self.database in ("unavailable", "full") or (self.listening and not any(self.listening.values())):
            return "failing"
        return "ok" if self.database == self.model == "ok" and all(self.listening.values()) else "degraded"

    def as_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "platforms": {name: {"listening": listening} for name, listening in self.listening.items()},
            "database": self.database,
            "model": self.model,
            **(asdict(self.backlog) if self.backlog else dict.fromkeys(("inbox", "outbox", "jobs"))),
            "free_bytes": self.free_bytes,
            "uptime_seconds": self.uptime_seconds,
        }


class _Probe(Generic[T]):
    """One look at a time, however many ask. A slow one goes on, and the last result stands meanwhile."""

    def __init__(self, look: Callable[[], Awaitable[T]], first: T, rest: float = 0) -> None:
        self.result = first
        self.task: asyncio.Task[None] | None = None
        self._look, self._rest = look, rest
        self._began = 0.0

    @property
    def pending_for(self) -> float:
        return time.monotonic() - self._began if self.task and not self.task.done() else 0

    def start(self) -> asyncio.Task[None]:
        if self.task is None or (self.task.done() and time.monotonic() - self._began >= self._rest):
            self._began, self.task = time.monotonic(), asyncio.create_task(self._run())
        return self.task

    async def _run(self) -> None:
        self.result = await self._look()


class Monitor:
    def __init__(self, services: Services, home: Path) -> None:
        assert isinstance(services.store, Database)
        self._services, self._database, self._home = services, services.store, home
        self._started = time.monotonic()
        self._backlog: _Probe[Backlog | None] = _Probe(self._count, None)
        self._writable = _Probe(self._can_write, True)
        self._model: _Probe[bool | None] = _Probe(self._model_is_up, None, MODEL_SECONDS)
        self._probes = (self._backlog, self._writable, self._model)

    async def health(self) -> Health:
        await asyncio.wait([probe.start() for probe in self._probes], timeout=PATIENCE)
        free, model, courier = _free_bytes(self._home), self._model.result, self._services.courier
        return Health(
            database=self._database_state(free),
            model="unknown" if model is None else "ok" if model else "unavailable",
            listening={name: one.listening for name, one in courier.platforms.items() if courier.rota.leads},
            backlog=self._backlog.result,
            free_bytes=free,
            uptime_seconds=int(time.monotonic() - self._started),
        )

    async def close(self) -> None:
        tasks = [probe.task for probe in self._probes if probe.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _database_state(self, free: int) -> DatabaseState:
        if free < FULL_BELOW:
            return "full"
        if not self._writable.result or self._writable.pending_for > STUCK:
            return "unavailable"
        return "busy" if self._writable.pending_for else "ok"

    async def _count(self) -> Backlog | None:
        now, platforms = self._services.now(), list(self._services.courier.platforms)
        try:
            return await self._database.look(count_backlog, now, platforms)
        except (StoreUnavailable, SQLAlchemyError):  # the other probe reports it
            return self._backlog.result

    async def _can_write(self) -> bool:
        """Takes the write lock and reads under it; nothing is written."""
        try:
            async with self._database.writing() as records:
                await records.preferences.get(Preference.MODEL, EVERYONE)
        except (StoreUnavailable, SQLAlchemyError):
            return False
        return True

    async def _model_is_up(self) -> bool | None:
        try:
            async with self._database.reading() as records:
                chosen = await records.preferences.get(Preference.MODEL, EVERYONE)
        except (StoreUnavailable, SQLAlchemyError):
            return None
        return await self._services.caller.models.available(chosen)


def _free_bytes(home: Path) -> int:
    try:
        return shutil.disk_usage(home).free
    except OSError:  # the folder is gone
        return 0
