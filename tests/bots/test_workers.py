import asyncio
import re
import time
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from core.events import Address, Conversation, Event, Person
from core.times import utc_now
from storage.database import open_database
from tests.harness import LEASE, chancery, environment, eventually, running


@pytest.fixture
async def start(tmp_path, model, messenger, new_postgres_database):
    """Starts one more process on the same database and data folder."""
    settings = {
        "CHANCERY_DATABASE_URL": new_postgres_database().replace("@", ":a%20b@"),
        "CHANCERY_ALLOW": "*",
    }
    async with AsyncExitStack() as processes:

        async def start(command, **extra):
            env = environment(tmp_path / "home", model, messenger, **settings | extra)
            return await processes.enter_async_context(running(env, command))

        start.database = settings["CHANCERY_DATABASE_URL"]
        yield start


def texts(chat):
    return [message.text for message in chat.messages]


async def test_run_alone_still_answers_and_a_standby_takes_over(start, messenger):
    chat = messenger.private(1)
    first = await start("run")
    await messenger.connected()
    second = await start("run")
    await chat.ask("hello", "Noted.")
    assert len(messenger.called("getMe")) == 1
    await messenger.settled()
    first.kill()
    await chat.ask("hello again", "Noted.")
    second.terminate()
    assert await second.wait() == 0
    assert "Traceback" not in (await second.stderr.read()).decode()


async def test_a_worker_streams_stops_joins_pieces_and_is_replaced_when_killed(start, messenger, model):
    run = await start("run", CHANCERY_RUN_WORKS="off", CHANCERY_OWNERS="", CHANCERY_PASTE_SECONDS="5")
    while not (code := re.search(r"\b[A-Z2-9]{8}$", (await run.stdout.readline()).decode().strip())):
        assert run.returncode is None
    chat, first = messenger.private(1), await start("worker", CHANCERY_OWNERS="")
    await chat.ask(f"/pair {code[0]}", "now the owner")
    await chat.say("A long paste. " * 200)
    await chat.ask("Its end.", "Noted.")
    assert [call["messages"][-1]["content"][-8:] for call in model.calls] == ["Its end."]
    model.default = lambda body: f"One two {body['messages'][-1]['content']}."
    model.hold(after=1)
    await chat.ask("count", "One")
    await chat.ask("/stop", "Stopped")
    await chat.ask("A", "One")
    await chat.say("B")
    await messenger.settled()
    first.kill()
    model.release()
    await start("worker")
    await eventually(lambda: "One two B." in texts(chat))
    assert texts(chat)[-4:] == ["One\n\n(not finished)", "Stopped.", "One two A.", "One two B."]


async def test_threads_on_two_workers_share_their_chat_s_pace_and_its_jobs(start, messenger, model):
    await start("run", CHANCERY_RUN_WORKS="off")
    await messenger.connected()
    for _ in range(2):
        await start("worker", CHANCERY_WORKER_CONVERSATIONS="1", CHANCERY_RATE_LIMITS="on")
    one, other = (messenger._chat(None, 1, number) for number in (5, 6))
    await one.upload("lease.md", LEASE, "/import")
    model.hold()
    await one.ask("/review all", "J1")
    await eventually(lambda: model.calls)
    await other.ask("/jobs", "J1")
    await other.ask("/stop J1", "Stopped")
    await one.sees("has stopped")
    began = time.monotonic()
    for _ in range(2):
        await asyncio.gather(*(chat.ask("/help", "/outline") for chat in (one, other)))
    assert time.monotonic() - began >= 3  # four replies a second apart; a slow machine only adds to it


async def test_a_worker_says_what_it_lacks(tmp_path, model, messenger):
    status, _, said = await chancery(environment(tmp_path / "home", model, messenger), "worker")
    assert (status, "CHANCERY_DATABASE_URL" in said) == (1, True)


async def test_a_piece_that_no_leader_is_gathering_blocks_nothing(start, messenger, model, tmp_path):
    await start("run")
    chat = messenger.private(1)
    await chat.ask("hello", "Noted.")
    here = Address(Conversation("telegram", messenger.env["TELEGRAM_BOT_TOKEN"].partition(":")[0], "1"))
    async with open_database(start.database) as store, store.writing() as records:
        [entry] = await records.inbox.add(
            [Event("lost", here, Person("telegram", "1", "A"), "hi", True)], utc_now()
        )
        await records.inbox.mark(replace(entry, gathering=True))
    await chat.say("/help")
    await chat.sees("Noted.")
