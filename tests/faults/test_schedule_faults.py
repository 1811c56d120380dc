from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

import pytest

from bots.serving.scheduler import scheduled_jobs
from bots.settings import Settings
from bots.wiring import assembled, messengers
from core.commands.catalog import built_in
from core.connectors.toolbox import Priority
from core.digests.delivery import send_due_digests
from tests.core.heartbeat.support import Feed
from tests.core.team.support import without_child_processes
from tests.harness import LEASE, QuietScreen, edit, eventually, on_both_messengers


def digests(chat):
    return [message for message in chat.messages if message.text.startswith("Digest")]


@asynccontextmanager
async def another_process(home, now):
    """All of one but its listener: its own connections, courier, desk and scheduler."""
    home.mkdir(exist_ok=True)
    settings, commands = Settings(_env_file=None, home=home), built_in()
    async with (
        assembled(settings, commands, messengers(settings, commands), QuietScreen(), now=now) as chancery,
        scheduled_jobs(chancery.services, chancery.desk, settings.idle_seconds),
    ):
        yield chancery


@on_both_messengers
async def test_a_digest_and_its_file_go_to_their_topic_after_a_restart(bot, messenger, monkeypatch):
    topic = messenger.group(3, 1, thread=345)
    await topic.upload("lease.md", LEASE, "/import")
    await topic.ask("/digest daily 09:00 UTC", "next digest")
    await edit(topic, "/set 1 A shed is let.")
    await bot.restart()
    without_child_processes(bot, monkeypatch)
    bot.now = datetime(2027, 1, 2, 9, tzinfo=UTC)
    await send_due_digests(bot.services)
    await bot.idle()
    assert len(digests(topic)) == 1
    assert [message.file_name for message in topic.messages if message.content] == [
        "lease-v1-v2-redline.docx"
    ]
    assert not messenger.group(3, 1).messages


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_two_schedulers_on_one_database_send_one_digest(clock, bot, lease, tmp_path):
    @asynccontextmanager
    async def both():
        async with AsyncExitStack() as stack:
            started = (another_process(tmp_path / name, lambda: bot.now) for name in ("one", "other"))
            pair = [await stack.enter_async_context(process) for process in started]
            await clock.skip(0)
            yield
            for chancery in pair:
                await chancery.desk.until_idle()

    await lease.ask("/digest daily 22:00 UTC", "next digest")
    bot.now = bot.now.replace(hour=21, minute=59)
    async with both():
        assert not digests(lease)
        bot.now = bot.now.replace(hour=22, minute=0)
        await clock.skip(60, step=60)
        await eventually(lambda: digests(lease))
    await edit(lease, "/set 1 A shed is let.")  # so that a second run would have news
    bot.now = bot.now.replace(minute=30)
    async with both():
        await clock.skip(60, step=60)
    assert len(digests(lease)) == 1


async def test_a_day_with_nothing_due_makes_no_call_and_sends_nothing(clock, bot, lease, model, tmp_path):
    await lease.ask("hello", "Noted.")
    await lease.ask("/digest weekly saturday 12:30 UTC", "2027-01-02 12:30")
    await lease.ask("/set 1 A shed is let.", "P1")
    await lease.ask("/task add Sign it by 2 January 12:30", "T1")
    feed = Feed(bot, "rss.law")
    feed.add("An old ruling", Priority.MEDIUM)
    for words in ("on", "follow rss.law", "instruction Tell me what matters"):
        await lease.say(f"/heartbeat {words}")
    await bot.idle()
    before = len(model.calls), lease.transcript
    async with another_process(tmp_path / "scheduler", lambda: clock.since(bot.now)) as chancery:
        feed.offer(chancery)
        await clock.skip(24 * 3600, step=1800)
        assert (len(model.calls), lease.transcript) == before and feed.polls > 24
        await clock.skip(3600, step=900)
        await lease.sees("Digest")  # the scheduler was awake all along
        await chancery.desk.until_idle()
        await clock.skip(1800, step=600)  # a waking is put off while the digest is being sent
        await eventually(lambda: "T1 is overdue" in lease.transcript)  # and so was the heartbeat
