"""The process itself: stopping, the locks, and what reaches the log."""

import asyncio
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from bots.home import occupied
from bots.settings import Settings
from core.secrecy import Secrets
from core.texts import Refusal
from tests.harness import ROOT, chancery, environment, eventually, running, use_settings
from tests.standins.slack import SlackServer

LEAKY = """
import logging, os, sys, threading, warnings
from bots.console import read_settings
from bots.logs import guard_stderr, start_logging

guard_stderr()
settings = read_settings()
start_logging(settings.home, to_stderr=True)
token = settings.telegram_bot_token.get_secret_value().replace(":", "%3A")
leak = f"leak {token} {os.environ['HF_TOKEN']} p@ss/word-1 http://user:abc@proxy"
own = logging.getLogger("library")
own.addHandler(logging.StreamHandler())
own.error("%s", leak)
warnings.warn(leak)
thread = threading.Thread(target=float, args=[leak])
thread.start()
thread.join()
raise RuntimeError("stop") from ValueError(leak)
"""


def run_leaky(home):
    secrets = {"TELEGRAM_BOT_TOKEN": "1:second-half", "HF_TOKEN": "hub-token-1", "PYTHONPATH": str(ROOT)}
    env = environment(home, None, CHANCERY_DATABASE_URL="postgresql://me:p%40ss%2Fword-1@db/law", **secrets)
    command = [sys.executable, "-c", LEAKY]
    return subprocess.run(command, env=env, cwd=home, capture_output=True, text=True, check=False).stderr


def test_no_secret_reaches_the_log_or_standard_error(tmp_path):
    shown, logged = run_leaky(tmp_path), (tmp_path / "chancery.log").read_text()
    assert (shown.count("leak 1%3A[secret] [secret] [secret]"), logged.count("leak 1%3A[secret]")) == (5, 3)
    assert not re.search("second-half|hub-token|word-1|abc", shown + logged)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_log_that_cannot_be_written_is_mentioned_once(tmp_path):
    (tmp_path / "chancery.log").symlink_to("/dev/full")
    shown = run_leaky(tmp_path)
    assert shown.count("No space left") == 1 and "RuntimeError: stop" in shown


def test_a_password_that_is_a_word_is_hidden_only_in_its_address(tmp_path, monkeypatch):
    use_settings(monkeypatch, environment(tmp_path, None, OLLAMA_HOST="http://me:chancery@gpu"))
    hidden = Secrets(Settings(_env_file=None).secrets).hide("/chancery help at http://me:chancery@gpu/api")
    assert hidden == "/chancery help at http://[secret]gpu/api"


def test_two_folders_cannot_serve_one_database_file(tmp_path):
    (tmp_path / "link.db").symlink_to(tmp_path / "shared.db")
    with occupied(tmp_path / "one", f"sqlite:///{tmp_path}/shared.db"):
        with (
            pytest.raises(Refusal, match=r"process is using the database .*shared\.db"),
            occupied(tmp_path / "two", f"sqlite:///{tmp_path}/link.db"),
        ):
            pass
        with occupied(tmp_path / "two", f"sqlite:///{tmp_path}/other.db"):
            pass


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT], ids=["mid-stream", "starting"])
async def test_a_signal_ends_it_quietly_and_the_answer_comes_after_the_next_start(
    messenger, model, tmp_path, ending
):
    home, chat = tmp_path / "home", messenger.private(1)
    env = environment(home, model, messenger, CHANCERY_HEALTH="0")
    model.default = "One two three four."
    model.hold(after=2)
    await chat.say("count")
    async with running(env, "run") as process:
        if ending == signal.SIGINT:
            await eventually((home / "chancery.db").exists, timeout=60)
        else:
            await process.stderr.readuntil(b"metrics: http://")
            address = (await process.stderr.readuntil(b"/")).decode().rstrip("/")
            await eventually(lambda: model.calls)
            asking = env | {"CHANCERY_HEALTH": address}
            status, out, _ = await chancery(asking, "health")
            assert status == 0 and '"inbox": {"waiting": 1' in out
        process.send_signal(ending)
        _, err = await process.communicate()
    assert process.returncode == 0 and not re.search(rb"Traceback|WARNING|ERROR|Warning|ignored", err), err
    model.release()
    async with running(env, "run"):
        await chat.sees("One two three four.", timeout=60)
    assert len(chat.messages) == 1


async def test_a_listeners_taken_port_is_told_plainly(model, tmp_path):
    async with SlackServer() as slack:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            http = {"SLACK_APP_TOKEN": "", "SLACK_SIGNING_SECRET": "0123456789abcdef"}
            env = environment(
                tmp_path / "home", model, slack, CHANCERY_LISTEN=str(taken.getsockname()[1]), **http
            )
            status, _, err = await asyncio.wait_for(chancery(env, "run"), 60)
    assert status == 1 and "Cannot listen on 127.0.0.1" in err and "Traceback" not in err
