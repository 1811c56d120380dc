"""The machine: it keeps `chancery run` going, kills it, and takes its database away."""

import asyncio
import resource
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count

from benchmarks.faults.supervised import Supervised
from tests.harness import eventually

KILL, LOCKED, FULL = "kill -9", "database locked", "disk full"
_COMPLAINTS = {LOCKED: b"database is locked", FULL: b"disk I/O error"}
_LONGEST_OUTAGE = 20  # seconds; SQLite waits five for a lock
LONGEST_START = 300


class Host:
    """One process on SQLite."""

    def __init__(self, folder):
        self.home, self.log = folder / "home", folder / "stderr.log"
        self.database = self.home / "chancery.db"
        self.processes = [Supervised(self, "run")]
        self.kill_every = {KILL: 50}  # so many messages
        self.outage_every = {LOCKED: 250, FULL: 250}
        self.struck, self.complaints = Counter(), Counter()
        self.calm = False  # once set, no call to a messenger fails
        self.ending = False
        self.lives = count(1)
        self.kills, self.outages, self.deaths = {}, [], []
        self.one_outage = asyncio.Lock()
        self._file_limit = resource.RLIM_INFINITY

    async def supervise(self, env):
        await asyncio.gather(*(one.keep_running(env) for one in self.processes))

    async def serving(self):
        def is_ready():
            up = all(one.started and one.is_alive for one in self.processes)
            return up and any(one.serving for one in self.processes)

        await eventually(is_ready, LONGEST_START)

    async def end(self):
        await self.serving()
        self.ending = True
        for one in self.processes:
            one.process.terminate()

    def settings_for(self, life, env):
        return env

    def on_start(self, process):
        self._limit_files(self._file_limit)

    def hear(self, line):
        self.complaints.update(fault for fault, words in _COMPLAINTS.items() if words in line)

    def life_behind(self, request):
        """Which start of a process has made this call to a stand-in."""
        return self.processes[0].life

    def kill_caller(self, request, why):
        life = self.life_behind(request)
        for one in self.processes:
            if one.life == life:
                one.kill(why)

    def poison(self, mark):
        """Stands for a bug: the turn raises, each time, an error that the product does not expect."""
        with closing(sqlite3.connect(self.database, timeout=30)) as connection:
            connection.execute(
                f"CREATE TRIGGER poison BEFORE INSERT ON messages WHEN NEW.text GLOB '*{mark}[^0-9]*'"
                " BEGIN SELECT RAISE(ABORT, 'poisoned'); END"
            )

    async def strike(self, fault, linger, room):
        if fault == KILL:
            await eventually(lambda: self.processes[0].is_alive, LONGEST_START)
            self.processes[0].kill(KILL)
        elif fault == LOCKED:
            await self.lock_database(linger)
        else:
            await self.fill_disk(linger, room)

    async def lock_database(self, linger):
        async with self.one_outage:
            with closing(sqlite3.connect(self.database, timeout=60, check_same_thread=False)) as other:
                await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
                await self._outage(LOCKED, linger)

    async def fill_disk(self, linger, room):
        """No file can be written beyond `room` bytes, so a write may also be cut off halfway."""
        async with self.one_outage:
            self._limit_files(room)
            try:
                await self._outage(FULL, linger)
            finally:
                self._limit_files(resource.RLIM_INFINITY)

    async def _outage(self, fault, linger):
        """It counts only if the product has run into it."""
        began, before = time.monotonic(), self.complaints[fault]
        with suppress(TimeoutError):
            await eventually(lambda: self.complaints[fault] > before, _LONGEST_OUTAGE)
            self.struck[fault] += 1
            await asyncio.sleep(linger)
        self.outages.append((began, time.monotonic()))

    def _limit_files(self, size):
        self._file_limit, [one] = size, self.processes
        if one.is_alive and hasattr(resource, "prlimit"):  # only Linux has it
            with suppress(ProcessLookupError):
                resource.prlimit(one.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
