"""Runs a sandbox's own program, and ends it at the first limit that it passes."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

from adapters.sandbox.terms import Command, Limit, Result

KEPT_BYTES = 32_000  # of each end of the output
GLANCE_SECONDS = 0.1
DISK_SECONDS = 1.0


class _Output:
    def __init__(self) -> None:
        self.size = 0
        self._head = self._tail = b""

    def add(self, data: bytes) -> None:
        self.size += len(data)
        room = KEPT_BYTES - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-KEPT_BYTES:]

    def text(self) -> str:
        gap = b"\n[...]\n" if self.size > 2 * KEPT_BYTES else b""
        return (self._head + gap + self._tail).decode(errors="replace").replace("\0", "")


async def watch(
    arguments: Sequence[str],
    environment: Mapping[str, str],
    command: Command,
    kill: Callable[[int], Awaitable[None]],
    excess: Callable[[int], Limit | None] = lambda _: None,
) -> Result:
    """`kill` and `excess` are given the program's process id."""
    limits, output = command.limits, _Output()
    most_disk = await asyncio.to_thread(_size, command) + limits.disk
    started = time.monotonic()
    process = await asyncio.create_subprocess_exec(
        *arguments,
        env=dict(environment),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,
    )

    async def read() -> Limit | None:
        assert process.stdout
        while data := await process.stdout.read(2**16):
            output.add(data)
            if output.size > limits.output:
                return Limit.OUTPUT
        await process.wait()
        return None

    async def use() -> Limit:
        while True:
            await asyncio.sleep(GLANCE_SECONDS)
            if found := await asyncio.to_thread(excess, process.pid):
                return found

    async def disk() -> Limit:
        while True:
            await asyncio.sleep(DISK_SECONDS)
            if await asyncio.to_thread(_size, command) > most_disk:
                return Limit.DISK

    async def end() -> None:
        await asyncio.wait(watchers)
        if process.returncode is None:
            await kill(process.pid)
        await process.communicate()

    watchers = [asyncio.create_task(watcher()) for watcher in (read, use, disk)]
    try:
        done, _ = await asyncio.wait(watchers, timeout=limits.seconds, return_when=asyncio.FIRST_COMPLETED)
        exceeded = done.pop().result() if done else Limit.TIME
    finally:
        for watcher in watchers:
            watcher.cancel()
        await asyncio.shield(end())
    seconds = time.monotonic() - started
    if not exceeded and await asyncio.to_thread(_size, command) >= most_disk:
        exceeded = Limit.DISK
    return Result(await process.wait(), output.text(), seconds, exceeded)


def _size(command: Command) -> int:
    total, folders = 0, list(map(str, (command.folder, *command.writable)))
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:  # it changes while we count
            for entry in entries:
                total += max(entry.stat(follow_symlinks=False).st_size, 4096)
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return total
