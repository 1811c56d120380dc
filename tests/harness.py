"""The whole product, wired as in production, inside the test's process or as a child of it."""

import asyncio
import os
import signal
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from itertools import pairwise, starmap
from pathlib import Path

import pytest
from rapidfuzz.distance import Prefix

from bots.settings import Settings
from bots.wiring import assembled, messengers
from core.commands.catalog import built_in
from tests.forking import ROOT, fork

FIXTURES = Path(__file__).with_name("fixtures")
LEASE = (FIXTURES / "lease.md").read_bytes()
SUPPLY = (FIXTURES / "supply.md").read_bytes()
CHANCERY = str(Path(sys.executable).with_name("chancery"))
OWNERS = "telegram:1,slack:U1"

on_both_messengers = pytest.mark.parametrize("messenger", ["telegram", "slack"], indirect=True)
on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


async def eventually(condition, timeout=20):
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.01)


def prompt_of(call):
    return "\n".join(message["content"] for message in call["messages"])


def shared_prefix(prompts):
    """The share of all prompt text that repeats the start of the call before."""
    return sum(starmap(Prefix.similarity, pairwise(prompts))) / sum(map(len, prompts))


def _settings_among(names):
    """Ours, and any that a connector may read."""
    ours = set(map(Settings.variable, Settings.model_fields))
    return ours | {name for name in names if name.startswith("CHANCERY_")}


def environment(home, model, *servers, **extra):
    """The settings for these stand-ins, and none of the developer's own."""
    own = _settings_among(os.environ)
    settings = {"CHANCERY_HOME": str(home), "CHANCERY_OWNERS": OWNERS, "CHANCERY_RATE_LIMITS": "off"}
    settings |= {"CHANCERY_TIME_ZONE": "UTC", "CHANCERY_PRIVATE_OLLAMA": "on", "LC_ALL": "C.UTF-8"}
    settings |= {"CHANCERY_EMBEDDINGS": "off", "CHANCERY_PASTE_SECONDS": "0", "CHANCERY_LISTEN": "0"}
    settings |= {"CHANCERY_HEALTH": "off", "CHANCERY_VOICE_MODEL": "off", "CHANCERY_CAPTIONS_LISTEN": "0"}
    if model:
        settings |= {"OLLAMA_HOST": model.url, "CHANCERY_MODEL": f"ollama:{model.name}"}
    for server in servers:
        settings |= server.env
    return {name: value for name, value in os.environ.items() if name not in own} | settings | extra


def use_settings(monkeypatch, env):
    """Gives this process the settings in `env`, and no others."""
    for name in _settings_among(os.environ):
        monkeypatch.setenv(name, env.get(name, ""))


class QuietScreen:
    def say(self, phrase):
        pass

    def progress(self, label, done, total):
        pass

    async def confirm(self, question):
        return True


class Bot:
    """In this process, with a clock that the test sets. The scheduler's jobs are called by hand."""

    def __init__(self, server):
        self.server = server
        self.now = datetime(2027, 1, 1, 12, tzinfo=UTC)

    async def start(self, **settings):
        settings = Settings(_env_file=None, **settings)
        commands = built_in()
        [platform] = messengers(settings, commands)
        self._stack = AsyncExitStack()
        running = assembled(settings, commands, [platform], QuietScreen(), now=lambda: self.now)
        chancery = await self._stack.enter_async_context(running)
        self.services, self.desk = chancery.services, chancery.desk
        self._listener = asyncio.create_task(platform.listen(self.desk.receive))
        await self.server.connected()
        return self

    async def stop(self):
        self._listener.cancel()
        await asyncio.wait([self._listener])
        await self._stack.aclose()

    async def restart(self, **settings):
        await self.server.settled()
        await self.stop()
        await self.start(**settings)

    async def idle(self):
        await self.server.settled()
        await self.desk.until_idle()


@asynccontextmanager
async def running(env, *arguments, cold=False):
    """`chancery …` as a process, ended on the way out.

    It is forked from a warm parent. `cold` runs the installed executable instead, which takes seconds:
    for what depends on imports, or on a variable that Python or a library reads only as it starts.
    """
    folder = Path(env["CHANCERY_HOME"]).parent  # away from the developer's .env
    if cold:
        pipe, env = asyncio.subprocess.PIPE, {"PYTHONPATH": str(ROOT)} | env
        process = await asyncio.create_subprocess_exec(
            CHANCERY, *arguments, env=env, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe
        )
    else:
        process = await fork(arguments, env, folder)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.send_signal(signal.SIGTERM)
        await process.communicate()


async def chancery(env, *arguments, lines=(), cold=False):
    """Runs it to its end: the exit status, what it printed, and its notices."""
    async with running(env, *arguments, cold=cold) as process:
        out, err = await process.communicate("\n".join(lines).encode())
    return process.returncode, out.decode(), err.decode()


async def exported(chat, form="md"):
    await chat.say(f"/export {form}")
    return (await chat.sees(lambda message: message.content is not None)).content


async def edit(chat, command):
    """Proposes and saves; returns the proposal."""
    proposal = await chat.ask(command, "Proposal")
    await chat.ask("/save", "Saved")
    return proposal
