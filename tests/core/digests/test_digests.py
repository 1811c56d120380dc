import asyncio
import re
from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import pairwise
from unittest.mock import AsyncMock
from zipfile import ZipFile

import pytest

from core.digests.delivery import send_due_digests
from core.digests.timing import read_schedule, with_usual_time
from core.documents.records import Comment
from core.events import Address, Conversation, Person
from core.jobs.records import Job
from core.recurrence import next_run
from core.texts import Refusal
from tests.core.team.support import admit, card_of, share, without_child_processes
from tests.harness import LEASE, SUPPLY, edit


@pytest.fixture
def no_redlines(bot, monkeypatch):
    async def refuse(export):
        raise Refusal("request-failed", words="export")

    monkeypatch.setattr(bot.services.formats, "write", refuse)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def digests(chat):
    return [message.text for message in chat.messages if message.text.startswith("Digest")]


async def tick(bot, moment):
    bot.now = utc(moment)
    await asyncio.gather(send_due_digests(bot.services), send_due_digests(bot.services))
    await bot.idle()


async def change_notice(chat, days):
    await chat.ask(f"/set 3(a) Either party may end this lease on {days} days' notice.", "Proposal")
    await chat.ask(f"/save because make it {days} days", "Saved")


@pytest.mark.parametrize(
    ("messenger", "database_url"), [("telegram", "postgresql"), ("slack", "sqlite")], indirect=True
)
async def test_a_digest_comes_once_at_its_time_with_what_changed(bot, lease, model, monkeypatch):
    without_child_processes(bot, monkeypatch)
    await lease.ask("/digest daily 09:00 Europe/Berlin", "2027-01-02 09:00")
    await change_notice(lease, 60)
    await tick(bot, "2027-01-02 07:59:59")
    assert not digests(lease)
    await tick(bot, "2027-01-02 08:00")
    await bot.restart()
    await tick(bot, "2027-01-02 08:30")
    [digest] = digests(lease)
    for expected in ("Storage Lease", "2027-01-01 13:00", "make it 60 days", "Article 3. Notice"):
        assert expected in digest
    assert "Rent" not in digest
    assert not model.calls
    [redline] = [message for message in lease.messages if message.content]
    assert redline.file_name == "lease-v1-v2-redline.docx"
    assert re.search(r"<w:ins .*?>60<", ZipFile(BytesIO(redline.content)).read("word/document.xml").decode())


async def test_quiet_days_are_skipped_and_missed_ones_caught_up(bot, lease, no_redlines):
    await lease.ask("/digest daily 09:00 UTC", "next digest")
    await tick(bot, "2027-01-02 09:00")
    await tick(bot, "2027-01-03 09:00")
    assert len(digests(lease)) == 1
    await change_notice(lease, 45)
    await tick(bot, "2027-01-07 15:00")
    [_, digest] = digests(lease)
    assert "45 days" in digest
    assert "imported" not in digest
    assert "No redline of Storage Lease could be made" in digest
    await lease.ask("/digest", "2027-01-08 09:00")
    await lease.ask("/digest отключить", "are off")
    await change_notice(lease, 90)
    await tick(bot, "2027-01-08 09:00")
    assert len(digests(lease)) == 2


async def test_looking_now_always_answers_and_leaves_the_scheduled_digest_whole(bot, lease):
    await lease.ask("/digest daily 09:00 UTC", "next digest")
    await lease.ask("/digest now", "imported lease.md")
    await lease.ask("/set 1 A shed.", "P1")
    assert "P1" in (await lease.ask("/digest now", "Nothing has changed")).text
    await tick(bot, "2027-01-02 09:00")
    assert "imported lease.md" in digests(lease)[1]


async def test_each_reader_learns_what_waits_for_them_and_nothing_they_may_not_see(
    bot, messenger, no_redlines
):
    await admit(bot, 2, 3)
    first, second, own = messenger.group(7, 1), messenger.group(7, 2), messenger.private(2)
    other_side = messenger.private(3)
    await messenger.private(1).upload("pay.md", b"# Pay\n\n## 1. Salary\n\nIt is 7777.\n", "/import")
    await first.upload("supply.md", SUPPLY + b"\n## Article 5. Law\n\n## Article 6. Notices\n", "/import")
    await share(first, other_side, "viewer")
    await first.ask("/digest daily 09:00", "comes here")
    await second.ask("/digest me daily 10:00 Europe/Berlin", "in private")
    await other_side.ask("/digest daily 09:00", "comes here")
    await tick(bot, "2027-01-02 09:00")

    await second.ask("/approve 1 v1", "Approved")
    await first.ask('/replace 1 "ten (10)" "ten (15)"', "Proposal")
    await first.ask("/save because they will cave", "Saved")
    await first.ask("/set 5 English law governs.", "Proposal")
    await first.ask("/comment 2 We could accept 45", "C1")
    await first.ask("/assign C1 User 2", "assigned")
    await first.ask("/approvals request 3 from me", "A2")
    card = await card_of(bot, "Supply Agreement")
    async with bot.services.store.writing() as records:
        await records.comments.add(card, Comment(None, "Expert", bot.now, "No cap", model="m", kept=True))
        asker = Person("telegram", "1", "User 1")
        await records.jobs.add(
            Job("any", Address(Conversation.from_key(card.chat)), asker, card.id, 6, 2), {}
        )
    await tick(bot, "2027-01-03 09:00")
    personal, shared, outside = digests(own)[1], digests(first)[1], digests(other_side)[1]
    yours, others = personal.partition("Waiting for you: 2")[2].split("Waiting on")
    assert "We could accept 45" in yours and "your approval lapsed in version 2" in yours
    assert "User 1, since 2027-01-02 10:00: approval A2" in others
    assert "Waiting for you" not in shared and "User 2, since" in shared
    for expected in (
        "they will cave",
        "Open objections: 1, comments: 1",
        "new 1, fixed 0",
        "written 4 of 6, drafted but not saved 1, empty 1",
        "Approval is awaited from: User 2, User 1",
        "2 of 6 done",
        "Proposals waiting: 1",
    ):
        assert expected in personal and expected in shared
    assert "(15)" in outside
    assert not re.search("cave|accept 45|No cap|P2|drafted|Job|A2", outside)
    assert "7777" not in personal + shared + outside + "".join(digests(own))

    await first.ask("/resolve C1", "resolved")  # news for the team alone, without a new version
    await tick(bot, "2027-01-04 09:00")
    assert "comments resolved: 1" in digests(first)[2]
    assert len(digests(other_side)) == 2
    await first.ask("/unshare S1", "withdrawn")
    await messenger.private(1).ask("/people remove telegram:2", "no longer")
    await first.ask("/undo", "as it was")
    await tick(bot, "2027-01-05 09:00")
    assert "new 0, fixed 1" in digests(first)[3]
    assert (len(digests(other_side)), len(digests(own))) == (2, 3)
    await first.ask("/digest", "go to: User 2")
    await first.ask("/digest off User 2", "no longer gets")


async def test_a_digest_stays_short_and_a_share_withdrawn_meanwhile_stays_out(
    bot, messenger, chat, monkeypatch
):
    text = "# Code\n\n" + "".join(
        f"## Article {n}. Rule\n\n{'The fee is due. ' * 40}\n\n" for n in range(1, 17)
    )
    await chat.upload("code.md", text.encode(), "/import")
    await edit(chat, '/replace "fee" "[charge]"')
    guest = messenger.group(7, 1)
    await share(chat, guest, "viewer")

    async def withdraw_meanwhile(export):
        await chat.ask("/unshare S1", "withdrawn")
        return b"PK"

    monkeypatch.setattr(bot.services.formats, "write", withdraw_meanwhile)
    await guest.ask("/digest daily 09:00", "comes here")
    bot.now = utc("2027-01-02 09:00")
    await send_due_digests(bot.services)
    await tick(bot, "2027-01-02 09:01")
    assert not digests(guest)
    await guest.ask("/digest", "2027-01-03 09:00")
    monkeypatch.setattr(bot.services.formats, "write", AsyncMock(return_value=b"PK"))
    before = len(chat.messages)
    await chat.ask("/digest now", lambda message: message.content)
    told = "".join(message.text for message in chat.messages[before:])
    assert "Other sections changed: 8" in told
    assert len(told) < 5000


async def test_a_returned_file_gets_one_line_after_its_document(bot, supply, no_redlines):
    assert "so I took 09:00" in (await supply.ask("/digest friday", "2027-01-08 09:00")).text
    await supply.upload("theirs.md", SUPPLY.replace(b"30 days", b"90 days"), "/import")
    await supply.sees("/doc merge 2")
    await tick(bot, "2027-01-08 09:00")
    ours, returned = digests(supply)[0].split("Files that came back")
    assert ours.count("now version") == 1 and "theirs.md" not in ours
    assert "theirs.md, answering version 1 of Supply Agreement" in returned


async def test_a_renamed_term_does_not_crowd_out_the_change_that_matters(chat, no_redlines):
    text = "# Code\n\nAcme (the “Seller”) agrees.\n\n" + "".join(
        f"## Article {n}. Rule\n\nThe Seller pays {n} coins.\n\n" for n in range(1, 12)
    )
    await chat.upload("code.md", text.encode(), "/import")
    await edit(chat, '/rename "Seller" "Vendor"')
    await edit(chat, '/replace 11 "coins" "notes"')
    assert "coinsnotes" in (await chat.ask("/digest now", "Other sections changed: 4")).text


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
        ("cron 0 9 * * 0", "2027-01-01 00:00", "2027-01-03 09:00"),
        ("cron 0 9 * * 7", "2027-01-01 00:00", "2027-01-03 09:00"),
        ("weekly friday at 17:30 New York", "2027-01-02 00:00", "2027-01-08 22:30"),
        ("weekdays 09:00, 1:15 pm and 17:30", "2027-01-01 09:00", "2027-01-01 13:15"),
        ("every day at 9am Tokyo", "2027-01-01 09:00", "2027-01-02 00:00"),
        ("every 4 hours Europe/Berlin", "2027-01-01 12:00", "2027-01-01 15:00"),
        ("в 9:00 по Москве", "2027-01-01 12:00", "2027-01-02 06:00"),
        ("hourly", "2027-01-01 12:00", "2027-01-01 13:00"),
        ("каждые 30 минут", "2027-01-01 12:10", "2027-01-01 12:30"),
        ("monthly 09:00", "2027-01-01 12:00", "2027-02-01 09:00"),
        ("monthly on the 30th at 09:00", "2027-01-31 12:00", "2027-02-28 09:00"),
        ("ежемесячно 15 числа в 10:00 Moscow", "2027-01-01 12:00", "2027-01-15 07:00"),
        ("last day of the month 18:00", "2027-04-01 12:00", "2027-04-30 18:00"),
        ("cron 0 9 * * mon New York", "2027-01-01 00:00", "2027-01-04 14:00"),
        ("по будням в 9.00 Europe/Moscow", "2027-01-01 07:00", "2027-01-04 06:00"),
    ],
)
def test_the_next_run(typed, after, expected):
    assert next_run(*read_schedule(typed, "UTC"), utc(after)) == utc(expected)


@pytest.mark.parametrize(
    ("typed", "timed"),
    [
        ("friday", "friday 09:00"),
        ("по пятницам по Москве", "по пятницам 09:00 по Москве"),
        ("every 2 weeks on monday New York", "every 2 weeks on monday 09:00 New York"),
        ("monthly 15", "monthly 15 09:00"),
        *((typed, None) for typed in ("", "friday 16:00", "friday at 5", "every 4 hours", "cron 0 9 * * 1")),
    ],
)
def test_days_without_a_time_get_the_usual_one(typed, timed):
    assert with_usual_time(typed) == timed


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("every 5 hours", 5), ("every 3 days 09:00", 72), ("every 2 weeks on friday 09:00", 336)],
)
def test_an_interval_that_cron_cannot_say_is_even(typed, hours):
    runs = [utc("2026-12-20 00:00")]
    for _ in range(12):
        runs.append(next_run(*read_schedule(typed, "UTC"), runs[-1]))
    assert {later - earlier for earlier, later in pairwise(runs[1:])} == {timedelta(hours=hours)}


@pytest.mark.parametrize("start", ["2027-03-26 12:00", "2027-10-29 12:00"])
def test_a_clock_change_neither_skips_nor_doubles_a_day(start):
    runs = [utc(start)]
    for _ in range(4):
        runs.append(next_run("30 2 * * *", "Europe/Berlin", runs[-1] + timedelta(minutes=40)))
    assert [run.date() for run in runs] == [utc(start).date() + timedelta(days=day) for day in range(5)]


@pytest.mark.parametrize(
    "typed",
    [
        "daily",
        "daily 25:00",
        "often 09:00",
        "daily 09:00 Mars/Base",
        "daily 09:00 ../x",
        "cron 0 9 31 2 *",
        "every 0 hours",
        "monthly 32 09:00",
        "daily 09:00 or 10:00",
        "cron 0 9 * * 1;x",
    ],
)
def test_a_bad_schedule_is_refused(typed):
    with pytest.raises(Refusal):
        next_run(*read_schedule(typed, "UTC"), utc("2027-01-01 00:00"))


async def test_the_command_takes_a_time_as_plain_words_give_it(chat):
    await chat.ask("/digest friday at 5", "17:00")
    await chat.ask("/digest по пятницам вечером Europe/Moscow", "18:00 (Europe/Moscow)")
