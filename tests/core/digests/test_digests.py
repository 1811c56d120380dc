import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from core.digests.delivery import send_due_digests
from core.digests.timing import next_run, read_schedule
from core.texts import Refusal
from tests.harness import LEASE, on_both_databases, on_both_messengers


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def digests(chat):
    return [message.text for message in chat.messages if message.text.startswith("Digest")]


async def tick(bot, moment):
    bot.now = utc(moment)
    await asyncio.gather(send_due_digests(bot.services), send_due_digests(bot.services))
    await bot.idle()


async def change_notice(chat, model, days):
    model.will_say(f"Either party may end this lease on {days} days' notice.")
    await chat.ask(f"/draft 3(a) make it {days} days", "Proposal")
    await chat.ask("/save", "Saved")


@on_both_messengers
@on_both_databases
async def test_a_digest_comes_once_at_its_time_with_what_changed(bot, lease, model):
    await lease.ask("/digest daily 09:00 Europe/Berlin", "2027-01-02 09:00")
    await change_notice(lease, model, 60)
    await tick(bot, "2027-01-02 07:59:59")
    assert not digests(lease)
    await tick(bot, "2027-01-02 08:00")
    await bot.restart()
    await tick(bot, "2027-01-02 08:30")
    [digest] = digests(lease)
    for expected in ("Storage Lease", "2027-01-01 13:00", "make it 60 days", "Article 3. Notice"):
        assert expected in digest
    assert "Rent" not in digest
    assert len(model.calls) == 1


async def test_quiet_days_are_skipped_and_missed_ones_caught_up(bot, lease, model):
    await lease.ask("/digest daily 09:00 UTC", "next digest")
    await tick(bot, "2027-01-02 09:00")
    await tick(bot, "2027-01-03 09:00")
    assert len(digests(lease)) == 1
    await change_notice(lease, model, 45)
    await tick(bot, "2027-01-07 15:00")
    [_, digest] = digests(lease)
    assert "45 days" in digest
    assert "imported" not in digest
    await lease.ask("/digest", "2027-01-08 09:00")
    await lease.ask("/digest off", "are off")
    await change_notice(lease, model, 90)
    await tick(bot, "2027-01-08 09:00")
    assert len(digests(lease)) == 2


async def test_looking_now_always_answers_and_leaves_the_scheduled_digest_whole(bot, lease, model):
    await lease.ask("/digest daily 09:00 UTC", "next digest")
    await lease.ask("/digest now", "imported lease.md")
    await lease.ask("/draft 1 shorter", "P1")
    assert "P1" in (await lease.ask("/digest now", "Nothing has changed")).text
    await tick(bot, "2027-01-02 09:00")
    assert "imported lease.md" in digests(lease)[1]


async def test_a_digest_goes_to_the_topic_it_was_set_in(bot, messenger):
    topic = messenger.group(3, 1, thread=345)
    await topic.upload("lease.md", LEASE, "/import")
    await topic.ask("/digest daily 09:00 UTC", "next digest")
    await bot.restart()
    await tick(bot, "2027-01-02 09:00")
    assert len(digests(topic)) == 1
    assert not messenger.group(3, 1).messages


@pytest.mark.parametrize(
    ("typed", "after", "expected"),
    [
        ("daily 08:30 Europe/Berlin", "2027-03-26 12:00", "2027-03-27 07:30"),
        ("daily 08:30 europe/berlin", "2027-03-27 07:30", "2027-03-28 06:30"),
        ("cron 0 9 * * 1", "2027-01-01 00:00", "2027-01-04 09:00"),
        ("cron 0 9 * * 7", "2027-01-01 00:00", "2027-01-03 09:00"),
        ("weekly friday at 17:30 New York", "2027-01-02 00:00", "2027-01-08 22:30"),
        ("по будням в 9.00 Europe/Moscow", "2027-01-01 07:00", "2027-01-04 06:00"),
    ],
)
def test_the_next_run(typed, after, expected):
    assert next_run(*read_schedule(typed, "UTC"), utc(after)) == utc(expected)


@pytest.mark.parametrize("start", ["2027-03-26 12:00", "2027-10-29 12:00"])
def test_a_clock_change_neither_skips_nor_doubles_a_day(start):
    runs = [utc(start)]
    for _ in range(4):
        runs.append(next_run("30 2 * * *", "Europe/Berlin", runs[-1] + timedelta(minutes=40)))
    assert [run.date() for run in runs] == [utc(start).date() + timedelta(days=day) for day in range(5)]


@pytest.mark.parametrize(
    "typed",
    ["daily", "daily 25:00", "often 09:00", "daily 09:00 Mars/Base", "daily 09:00 ../x", "cron 0 9 31 2 *"],
)
def test_a_bad_schedule_is_refused(typed):
    with pytest.raises(Refusal):
        next_run(*read_schedule(typed, "UTC"), utc("2027-01-01 00:00"))
