"""How the machine is doing. Nothing here shows a command line, which may hold a password."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from adapters.plugins.api import Api
from core.connectors.toolbox import Item, Priority
from core.texts import Phrase

CRITICAL_PERCENT = 98
OVERLOAD = 2  # waiting processes for each core, over fifteen minutes
MOST_PROCESSES = 5


class Gauges:
    def __init__(self, api: Api, folders: Sequence[Path], full_percent: int) -> None:
        self._api, self._folders, self._full = api, folders, full_percent

    def report(self) -> str:
        hours = (time.time() - psutil.boot_time()) / 3600
        lines = [f"Processor: {psutil.cpu_percent(0.2):.0f}% busy"]
        lines += [one.plain() for one in (_load()[1], _memory()[1], *(text for *_, text in self._disks()))]
        return "\n".join([*lines, f"Up for {hours:.0f} h", f"Largest processes: {_largest()}"])

    def alarms(self) -> list[Item]:
        """Each is news once a day, and again if it becomes critical."""
        today, alarms = self._api.now().date(), []
        for name, percent, text in (*self._disks(), ("memory", *_memory())):
            if percent >= self._full:
                priority = Priority.CRITICAL if percent >= CRITICAL_PERCENT else Priority.HIGH
                alarms.append(self._api.item(f"{today} {name} {priority}", text, priority))
        load, text = _load()
        return [*alarms, self._api.item(f"{today} load", text)] if load >= OVERLOAD else alarms

    def _disks(self) -> Iterator[tuple[str, float, Phrase]]:
        """A read-only one, such as a snap's, is always full. A container's own is not a partition."""
        mounts = [Path(one.mountpoint) for one in psutil.disk_partitions() if "ro" not in one.opts.split(",")]
        own, seen = self._api.folder, set()
        for place in (*mounts, Path(own.anchor), *self._folders, own):
            with suppress(OSError):
                if place.is_dir() and (device := place.stat().st_dev) not in seen:
                    seen.add(device)
                    usage = psutil.disk_usage(str(place))
                    text = Phrase(
                        "host-disk", path=str(place), percent=round(usage.percent), free=_size(usage.free)
                    )
                    yield f"disk {place}", usage.percent, text


def _memory() -> tuple[float, Phrase]:
    memory = psutil.virtual_memory()
    return memory.percent, Phrase("host-memory", percent=round(memory.percent), free=_size(memory.available))


def _load() -> tuple[float, Phrase]:
    loads, cores = psutil.getloadavg(), psutil.cpu_count() or 1
    figures = ", ".join(f"{load:.1f}" for load in loads)
    return loads[-1] / cores, Phrase("host-load", figures=figures, cores=cores)


def _largest() -> str:
    seen = (process.info for process in psutil.process_iter(["name", "memory_info"]))
    sizes = sorted((one["memory_info"].rss, one["name"] or "?") for one in seen if one["memory_info"])
    return ", ".join(f"{name} {_size(size).plain()}" for size, name in reversed(sizes[-MOST_PROCESSES:]))


def _size(count: int) -> Phrase:
    if count >= 10**9:
        return Phrase("host-size", count=round(count / 10**9, 1), unit="GB")
    return Phrase("host-size", count=round(count / 10**6), unit="MB")
