"""One of Chancery's processes, started again whenever it ends, as a supervisor would."""

import asyncio
import time

from tests.harness import running


class Supervised:
    def __init__(self, host, command):
        self.command, self.process = command, None
        self.life = 0  # the number of this start among all on the host
        self.serving = False  # it takes messages in
        self.started = False  # it serves, stands by or works
        self._host = host

    @property
    def is_alive(self):
        return self.process is not None and self.process.returncode is None and not self._is_killed

    def kill(self, why):
        if self.is_alive:
            self._host.kills[self.life] = time.monotonic()
            self._host.struck[why] += 1
            self.process.kill()

    async def keep_running(self, env):
        host = self._host
        while not host.ending and len(host.deaths) < 5:
            self.life, self.process, complaints = next(host.lives), None, host.complaints.total()
            self.serving = self.started = False
            async with running(host.settings_for(self.life, env), self.command) as self.process:
                host.on_start(self.process)
                await asyncio.gather(self._hear_start(), self._read_log(), self.process.wait())
            status = self.process.returncode
            if self._is_killed or (host.ending and status == 0):
                continue
            if not self.started and (host.one_outage.locked() or host.complaints.total() > complaints):
                host.struck["start refused during a database outage"] += 1
                await asyncio.sleep(0.5)
            else:
                host.deaths.append(f"start {self.life} ({self.command}) ended by itself with status {status}")

    @property
    def _is_killed(self):
        return self.life in self._host.kills

    async def _hear_start(self):
        async for _ in self.process.stdout:
            self.serving = self.started = True

    async def _read_log(self):
        with self._host.log.open("ab", buffering=0) as log:
            log.write(b"--- start %d: %s\n" % (self.life, self.command.encode()))
            async for line in self.process.stderr:
                log.write(b"%d: %s" % (self.life, line))
                self.started |= line.startswith((b"Working on", b"Connected to PostgreSQL"))
                self._host.hear(line)
