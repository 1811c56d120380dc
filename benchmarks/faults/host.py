"""The machine: it restarts `chancery run` as a supervisor would, kills it, and takes its database away."""

import asyncio
import resource
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress

from tests.harness import eventually, running

KILL, LOCKED, FULL = "kill -9", "database locked", "disk full"
_COMPLAINTS = {LOCKED: b"database is locked", FULL: b"disk I/O error"}
_LONGEST_OUTAGE = 20  # seconds; SQLite waits five for a lock


class Host:
    def __init__(self, folder):
        self.home = folder / "home"
        self.database = self.home / "chancery.db"
        self.struck = Counter()
        self.calm = False  # once set, nothing fails any more
        self.life = 0
        self.kills, self.outages, self.deaths = {}, [], []
        self._log = folder / "stderr.log"
        self._process = None
        self._serving = False
        self._ending = False
        self._file_limit = resource.RLIM_INFINITY
        self._complaints = Counter()
        self._one_outage = asyncio.Lock()

    async def supervise(self, env):
        while not self._ending and len(self.deaths) < 5:
            self.life, self._serving, complaints = self.life + 1, False, self._complaints.total()
            async with running(env, "run") as self._process:
                self._limit_files(self._file_limit)
                await asyncio.gather(self._hear_start(), self._read_log(), self._process.wait())
            status = self._process.returncode
            if self.life in self.kills or (self._ending and status == 0):
                continue
            if not self._serving and (self._one_outage.locked() or self._complaints.total() > complaints):
                self.struck["start refused during a database outage"] += 1
                await asyncio.sleep(0.5)
            else:
                self.deaths.append(f"start {self.life} ended by itself with status {status}")

    async def serving(self):
        await eventually(lambda: self._serving and self.life not in self.kills, timeout=300)

    async def end(self):
        await self.serving()
        self._ending = True
        self._process.terminate()

    @property
    def is_alive(self):
        return self._process is not None and self._process.returncode is None and self.life not in self.kills

    def kill(self, why=KILL):
        if self.is_alive:
            self.kills[self.life] = time.monotonic()
            self.struck[why] += 1
            self._process.kill()

    async def lock_database(self, linger):
        async with self._one_outage:
            with closing(sqlite3.connect(self.database, timeout=60, check_same_thread=False)) as other:
                await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
                await self._outage(LOCKED, linger)

    async def fill_disk(self, linger, room):
        """No file can be written beyond `room` bytes, so a write may also be cut off halfway."""
        async with self._one_outage:
            self._limit_files(room)
            try:
                await self._outage(FULL, linger)
            finally:
                self._limit_files(resource.RLIM_INFINITY)

    async def _outage(self, fault, linger):
        """It counts only if the product has run into it."""
        began, before = time.monotonic(), self._complaints[fault]
        with suppress(TimeoutError):
            await eventually(lambda: self._complaints[fault] > before, _LONGEST_OUTAGE)
            self.struck[fault] += 1
            await asyncio.sleep(linger)
        self.outages.append((began, time.monotonic()))

    def _limit_files(self, size):
        self._file_limit = size
        if self._process.returncode is None and hasattr(resource, "prlimit"):  # only Linux has it
            with suppress(ProcessLookupError):
                resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    async def _hear_start(self):
        async for _ in self._process.stdout:
            self._serving = True

    async def _read_log(self):
        with self._log.open("ab", buffering=0) as log:
            log.write(b"--- start %d\n" % self.life)
            async for line in self._process.stderr:
                log.write(line)
                self._complaints.update(fault for fault, words in _COMPLAINTS.items() if words in line)
