import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from tests.harness import LEASE, chancery, environment, eventually, exported, prompt_of, running
from tests.real_model import REAL_MODEL, real_model_home
from tests.standins.slack import SlackServer
from tests.standins.telegram import TelegramServer


@pytest.fixture
async def servers():
    async with TelegramServer() as telegram, SlackServer() as slack:
        yield telegram, slack


def count(home, query):
    with closing(sqlite3.connect(home / "chancery.db")) as database:
        return database.execute(f"SELECT count(*) FROM {query}").fetchone()[0]


async def connected(servers):
    await asyncio.gather(*(server.connected() for server in servers))


@pytest.mark.parametrize("pieces_sent", [0, 2], ids=["waiting", "streaming"])
async def test_twenty_chats_are_answered_once_each_after_a_kill(servers, model, tmp_path, pieces_sent):
    home = tmp_path / "home"
    env = environment(home, model, *servers, CHANCERY_ALLOW="*", CHANCERY_MODEL_CONCURRENCY="20")
    chats = [server.private(user) for server in servers for user in range(1, 11)]
    model.default = lambda body: f"The answer to {body['messages'][-1]['content']} is here."
    model.hold(after=pieces_sent)
    async with running(env, "run") as process:
        await connected(servers)
        for chat in chats:
            await chat.say(chat.person)
        await eventually(lambda: len(model.calls) == 20)
        if pieces_sent:
            await eventually(lambda: count(home, "inbox WHERE preview IS NOT NULL") == 20)
        process.kill()
    model.release()
    async with running(env, "run") as process:
        await asyncio.gather(*(chat.sees("is here.", timeout=60) for chat in chats))
        await connected(servers)
        await asyncio.gather(*(server.settled() for server in servers))
    assert process.returncode == 0
    for chat in chats:
        assert [message.text for message in chat.messages] == [f"The answer to {chat.person} is here."]


async def test_a_first_run_finds_its_owner_pairs_from_the_shell_and_summarizes_when_idle(
    servers, model, tmp_path
):
    telegram, slack = servers
    env = environment(tmp_path / "home", model, *servers, CHANCERY_OWNERS="", CHANCERY_IDLE_SECONDS="1")
    async with running(env, "run") as process:
        await process.stdout.readline()
        code = (await process.stdout.readline()).decode().split()[-1]
        await connected(servers)
        owner, guest = telegram.private(7), slack.private(8)
        await owner.ask(f"/pair {code}", "You are now the owner")
        asked = await guest.ask("hello", "pairing code")
        status, out, _ = await chancery(env, "pair", re.search(r"code is (\w+)", asked.text)[1])
        assert (status, guest.person in out) == (0, True)
        await guest.sees("has admitted you")
        for _ in range(5):
            await guest.ask("More about the works. " * 120, "Noted.")
        await eventually(lambda: any("Write notes" in prompt_of(call) for call in model.calls))


async def test_a_refused_token_is_reported_without_being_shown(servers, model, tmp_path):
    env = environment(tmp_path / "home", model, servers[0], TELEGRAM_BOT_TOKEN="1:wrong-secret")
    status, _, err = await chancery(env, "run")
    assert status == 1
    assert "Telegram refused" in err and "wrong-secret" not in err


@pytest.mark.timeout(900)
async def test_the_main_job_on_a_real_model(servers, tmp_path):
    before, rent = LEASE.decode().split("## Article 2. Rent\n\n")
    after = rent[rent.index("\n\n## Article 3") :]

    def check(export):
        text = export.decode()
        assert text.startswith(before + "## Article 2. Rent\n\n") and text.endswith(after)
        assert export != LEASE
        return text[len(before) : -len(after)].split("\n\n", 1)[1]

    async def insist(chat, command, success):
        """So small a model sometimes loops or copies; the product says so, and a person asks again."""
        for _ in range(4):
            endings = (success, "request is kept", "unchanged")
            reply = await chat.ask(
                command, lambda m, endings=endings: any(e in m.text for e in endings), timeout=300
            )
            if success in reply.text:
                return reply
            command = "/retry" if "request is kept" in reply.text else command
        raise AssertionError(chat.transcript)

    instruction = "make it shorter"
    with real_model_home(tmp_path) as home:
        env = environment(home, None, *servers, CHANCERY_MODEL=REAL_MODEL, CHANCERY_CONTEXT_TOKENS="2048")
        async with running(env, "run"):
            await connected(servers)
            # One after the other, so that the second finds the prompt already read.
            chats = [server.private(1) for server in servers]
            for chat in chats:
                await chat.upload("lease.md", LEASE, "/import")
                await chat.sees("is imported")
            proposals = [await insist(chat, f"/draft 2 {instruction}", "Proposal") for chat in chats]
            await insist(chats[0], "/review", "The Expert on proposal")
            for chat, proposal in zip(chats, proposals, strict=True):
                await chat.ask("/save", "Saved")
                saved = re.findall(r"[A-Za-z]+", check(await exported(chat)))
                assert all(word in proposal.text or word in rent for word in saved)
                digest = await chat.ask("/digest now", "Digest")
                assert "Article 2. Rent" in digest.text and instruction in digest.text
