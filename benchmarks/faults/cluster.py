"""Several machines in one: `chancery run`, a standby and workers on a PostgreSQL that is restarted."""

import asyncio
import random
import time
from contextlib import suppress

import psutil
from yarl import URL

from benchmarks.faults.evidence import query
from benchmarks.faults.host import LONGEST_START, Host
from benchmarks.faults.supervised import Supervised
from tests.harness import eventually

KILL_WORKER, KILL_RUN = "kill -9 of a worker", "kill -9 of the active run"
CRASH, RESTART = "PostgreSQL crashed", "PostgreSQL restarted"
_API_URLS = ("CHANCERY_TELEGRAM_API_URL", "CHANCERY_SLACK_API_URL")


class Cluster(Host):
    def __init__(self, folder, server, seed, workers=3, runs=2):
        super().__init__(folder)
        self.database = server.create("chancery")
        self.processes = [Supervised(self, command) for command in ["run"] * runs + ["worker"] * workers]
        self.kill_every = {KILL_WORKER: 50, KILL_RUN: 200}
        self.outage_every = {CRASH: 500, RESTART: 500}
        self._server, self._chance = server, random.Random(f"victims {seed}")

    def settings_for(self, life, env):
        """Each start calls the messengers under a path of its own, so that the judge knows who sent what."""
        urls = {name: URL(env[name]) for name in _API_URLS}
        own = {name: f"{url.origin()}/life/{life}{url.path.rstrip('/')}" for name, url in urls.items()}
        own["CHANCERY_SLACK_API_URL"] += "/"
        return env | own | {"CHANCERY_DATABASE_URL": self.database, "CHANCERY_RUN_WORKS": "off"}

    def on_start(self, process):
        pass

    def hear(self, line):
        self.complaints[CRASH] += b"database cannot be opened" in line

    def life_behind(self, request):
        if life := request.match_info.get("life"):
            return int(life)
        peer = request.transport and request.transport.get_extra_info("peername")
        for one in self.processes:
            with suppress(psutil.Error):
                if one.is_alive and any(
                    c.laddr == peer for c in psutil.Process(one.process.pid).net_connections()
                ):
                    return one.life
        return max(self.kills, key=self.kills.get, default=0)  # it has just been killed

    def poison(self, mark):
        query(
            self.database,
            "CREATE FUNCTION poison() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'poisoned'; END$$;"
            f"CREATE TRIGGER poison BEFORE INSERT ON messages FOR EACH ROW WHEN (NEW.text ~ '{mark}[^0-9]')"
            " EXECUTE FUNCTION poison()",
        )

    async def strike(self, fault, linger, room):
        if fault in self.outage_every:
            await self._restart_database(fault, 2 * linger)
            return

        def victims():
            alive = [one for one in self.processes if one.is_alive]
            return [one for one in alive if (one.serving if fault == KILL_RUN else one.command == "worker")]

        await eventually(victims, LONGEST_START)
        self._chance.choice(victims()).kill(fault)

    async def _restart_database(self, fault, seconds_down):
        async with self.one_outage:
            began = time.monotonic()
            await asyncio.to_thread(self._server.crash if fault == CRASH else self._server.stop)
            self.struck[fault] += 1
            await asyncio.sleep(seconds_down)
            await asyncio.to_thread(self._server.start)
            self.outages.append((began, time.monotonic()))
