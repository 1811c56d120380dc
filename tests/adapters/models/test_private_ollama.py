"""A real Ollama and a real model."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from adapters.models import ModelRegistry, ModelSettings
from core.model.port import PromptTooLong
from tests.adapters.models.support import ask, until
from tests.real_model import REAL_MODEL, real_model_home
from tests.standins.model_screen import Screen

pytestmark = pytest.mark.timeout(900)  # the first run installs

OPEN_AND_WAIT = """
import asyncio, pathlib, sys
from tests.adapters.models.test_private_ollama import private

async def main():
    async with private(pathlib.Path(sys.argv[1])) as models:
        await models.open(None)
        print("open", flush=True)
        await asyncio.Event().wait()

asyncio.run(main())
"""


@pytest.fixture
def home(tmp_path):
    with real_model_home(tmp_path) as folder:
        yield folder


def private(home, screen=None):
    settings = ModelSettings(home, REAL_MODEL, usual_ollama=None, context_tokens=1024)
    return ModelRegistry(settings, screen or Screen())


def server(home):
    return psutil.Process(json.loads((home / "ollama" / "server.json").read_text())["server"]["pid"])


def gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_it_answers_comes_back_from_a_crash_and_stops_on_exit(home, screen):
    async with private(home, screen) as models:
        models.start(None)
        assert "Paris" in (await ask(models, "What is the capital of France?")).text
        with pytest.raises(PromptTooLong):
            await ask(models, "many different words " * 1000)
        await until(lambda: "% on the GPU" in screen.text)
        crashed = server(home)
        assert {link.laddr.ip for link in crashed.net_connections()} == {"127.0.0.1"}
        assert crashed.environ()["OLLAMA_NO_CLOUD"] == "1"
        runners = crashed.children()
        crashed.kill()
        await until(lambda: gone(crashed))
        assert await models.available(None)
        restarted = server(home)
        assert runners
        assert all(map(gone, runners))
    assert gone(restarted)


async def test_a_server_left_by_kill_9_is_adopted(home):
    command = [sys.executable, "-c", OPEN_AND_WAIT, str(home)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]) as bot:
        said = bot.stdout.readline()
        bot.kill()
    assert said == b"open\n"
    orphan = server(home)
    async with private(home) as models:
        await models.open(None)
        assert server(home) == orphan
    assert gone(orphan)


async def test_the_last_user_stops_a_shared_server(home):
    async with private(home) as first:
        await first.open(None)
        shared = server(home)
        async with private(home) as second:
            await second.open(None)
        assert not gone(shared)
    assert gone(shared)


async def test_a_stranger_with_the_recorded_id_is_left_alone(home):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stranger:
        identity = {"pid": stranger.pid, "started": psutil.Process(stranger.pid).create_time()}
        (home / "ollama" / "server.json").write_text(json.dumps({"server": identity, "port": 0}))
        async with private(home) as models:
            await models.open(None)
        assert stranger.poll() is None
        stranger.communicate(b"\n")
