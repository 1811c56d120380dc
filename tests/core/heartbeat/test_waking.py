import asyncio
import json
from datetime import timedelta

from core.access.records import Admitted, Standing
from core.connectors.toolbox import Item, Priority, Source
from core.heartbeat.bus import announce, broadcast
from core.heartbeat.clock import beat, forget_old_events
from core.heartbeat.records import Kind
from core.replies import Reply
from core.richtext import RichText
from core.texts import Refusal
from tests.core.heartbeat.support import SILENT, Feed, heard, later
from tests.core.privacy.test_personal_data import tables_with, unpacked
from tests.core.team.support import admit, answer, without_child_processes
from tests.harness import LEASE, on_both_databases


async def stands(bot, number, standing):
    async with bot.services.store.writing() as records:
        await records.people.admit(Admitted(f"telegram:{number}", f"User {number}", standing))


@on_both_databases
async def test_events_shorten_the_sleep_survive_a_restart_and_are_told_once(bot, chat, model, monkeypatch):
    async def happens(name, priority):
        await announce(bot.services, "hook.ci", Item(name, f"**{name}**\n/heartbeat off", priority))

    model.default = SILENT
    bot.services.toolbox.sources["hook.ci"] = Source("hook.ci", "Builds", None)
    await chat.ask("/heartbeat follow hook.ci", "once the heartbeat is on")
    await happens("unheard", Priority.CRITICAL)
    await chat.ask("/heartbeat on 600 s", "12:10 (UTC)")
    for _ in range(2):
        await happens("first", Priority.MEDIUM)
        await chat.ask("/heartbeat", "12:06 (UTC)")
    await later(bot, seconds=110)
    for priority, left in (
        (Priority.BACKGROUND, "12:05:10"),
        (Priority.LOW, "12:04:10"),
        (Priority.HIGH, "12:02:18"),
    ):
        await happens(priority.value, priority)
        await chat.ask("/heartbeat", left)
    await bot.restart()
    await chat.ask("/heartbeat", "Pending: 4 (hook.ci)")
    assert not await heard(bot, chat, seconds=27)
    bot.now += timedelta(seconds=1)
    await asyncio.gather(beat(bot.services, bot.desk), beat(bot.services, bot.desk))
    await bot.idle()
    [told] = [one.text for one in chat.messages if "Needs attention" in one.text]
    assert told.splitlines()[1:3] == [
        "• hook.ci: **high** /heartbeat off",
        "• hook.ci: **first** /heartbeat off",
    ]
    await happens("first", Priority.CRITICAL)
    assert not await heard(bot, chat, hours=1) and len(model.calls) == 1

    await chat.ask("/timezone Asia/Tokyo", "22:02")
    await chat.ask("/heartbeat quiet 22-8", "22:00–08:00 (Asia/Tokyo)")
    await happens("at night", Priority.CRITICAL)
    assert not await heard(bot, chat) and not await heard(bot, chat, hours=9)
    await chat.ask("/heartbeat", "08:00 (Asia/Tokyo)")
    assert len(model.calls) == 1
    assert "Urgent · hook.ci: **at night**" in await heard(bot, chat, hours=1)
    assert "heartbeat_events" not in await tables_with(bot, "at night")

    # In a flood the urgent goes first, and nothing is piled on a chat whose messages are not yet sent.
    monkeypatch.setattr("core.heartbeat.waking.MOST_TOLD", 3)
    flood = [Item(str(number), f"routine {number}", Priority.LOW) for number in range(4)]
    await broadcast(bot.services, Kind.NEWS, "hook.ci", lambda _: flood)
    async with bot.services.store.writing() as records:
        [follower] = await records.heartbeat.followers("hook.ci")
        address = (await records.heartbeat.get(follower.chat)).address
        await records.outbox.add(address, Reply(RichText.of("Held up")))
    await happens("urgent", Priority.CRITICAL)
    assert not await heard(bot, chat)
    await bot.services.courier.resume()
    assert "attention: 3\n• Urgent" in await heard(bot, chat, seconds=2)
    assert "attention: 2\n• hook.ci: routine 2" in await heard(bot, chat, minutes=2)
    bot.now += timedelta(days=46)
    await forget_old_events(bot.services)
    assert "heartbeat_events" not in await tables_with(bot, "hook.ci")


@on_both_databases
async def test_drives_chase_what_has_stalled_ever_less_often(bot, messenger, model, monkeypatch):
    without_child_processes(bot, monkeypatch)
    await admit(bot, 2)
    chat, colleague, other = messenger.group(1, 1), messenger.group(1, 2), messenger.private(1)
    await other.ask("/heartbeat on", "is on")
    await chat.ask("/heartbeat on 1 day", "is on")
    await chat.ask("/heartbeat budget 0", "0 of 0")
    await chat.upload("lease.md", LEASE, "/import")
    await colleague.ask("/comment 1 Which shed?", "C1")
    await chat.ask("/set 2 Rent is due weekly.", "P1")
    await chat.ask("/approvals request 1 from telegram:2", "A1")
    await chat.ask("/task add Send the draft by 14:00", "T1")
    assert not await heard(bot, chat, hours=2)
    # Its need crosses three thresholds, and each cuts the 22 hours that were left.
    for seconds, wakes in ((60, "05:24:18"), (30, "23:15:10"), (30, "15:52:38")):
        assert not await heard(bot, chat, seconds=seconds)
        await chat.ask("/heartbeat", wakes)
    assert "T1 is overdue: Send the draft" in await heard(bot, chat, hours=2)
    await chat.ask("/heartbeat now", "Nothing is due")
    await chat.press("T1 is done")
    assert not await heard(bot, chat, days=1)
    await chat.ask("/heartbeat drives", "need 58%")
    told = await heard(bot, chat, days=1)
    assert all(
        words in told for words in ("attention: 3", "P1 · Article 2", "Which shed?", "waits for approval")
    )
    await chat.press("Resolve C1")
    days = [day for day in range(1, 15) if await heard(bot, chat, days=1)]
    assert days == [2, 6, 13] and "C1" not in chat.messages[-1].text
    await chat.ask("/heartbeat drive reviews off", "off")
    assert not await heard(bot, chat, days=30)
    assert len(other.messages) == 1 and not model.calls


async def test_a_source_is_polled_once_for_those_who_may_follow_it(bot, messenger, model):
    async def refuses():
        raise Refusal("owners-only")

    await admit(bot, 2)
    model.default = SILENT
    owner, member = messenger.private(1), messenger.private(2)
    news, mail, stuck = Feed(bot, "rss.law"), Feed(bot, "email.inbox", private=True), Feed(bot, "rss.stuck")
    for number in range(40):
        news.add(f"old {number}", Priority.MEDIUM)
    assert "email" not in await answer(bot, member, "/heartbeat sources")
    await member.ask("/heartbeat follow email.inbox", "need an owner")
    await member.press("rss.law")
    await later(bot)
    assert news.polls == 0
    for words in ("on", "follow rss.law", "follow email.inbox", "follow rss.stuck"):
        await owner.say(f"/heartbeat {words}")
    await member.ask("/heartbeat on", "is on")
    await bot.idle()

    stuck.trouble, bot.services.pulse.poll_seconds = asyncio.Event().wait, 0.05
    await later(bot)
    await later(bot, seconds=59)
    assert (news.polls, mail.polls) == (1, 1)
    told = await heard(bot, owner, minutes=10)
    assert "cannot read rss.stuck" in told and "old" not in told and not model.calls
    stuck.trouble = refuses
    news.add("A new statute")
    mail.add("A secret letter")
    await later(bot, minutes=1)
    told = await heard(bot, owner)
    assert "A new statute" in told and "A secret letter" in told and "stuck" not in told
    assert "A new statute" in member.messages[-1].text and "secret" not in member.transcript
    assert sum("secret" in str(call) for call in model.calls) == 1

    del bot.services.toolbox.sources["rss.law"]
    news.add("Missed meanwhile")
    await later(bot, days=1)
    listed = await answer(bot, owner, "/heartbeat sources")
    assert "rss.law: not available" in listed and "rss.stuck: failing since 1" in listed
    news.offer(bot)
    await later(bot)
    assert (await heard(bot, member)).endswith("attention: 1\n• Urgent · rss.law: Missed meanwhile")

    await stands(bot, 2, Standing.OWNER)
    await member.ask("/heartbeat follow email.inbox", "now follows")
    mail.add("Another secret", Priority.LOW)
    await later(bot, minutes=1)
    await member.ask("/heartbeat", "Pending: 1 (email.inbox)")
    await stands(bot, 2, Standing.MEMBER)
    await later(bot, minutes=10)
    assert "Another secret" in owner.transcript and "secret" not in member.transcript
    await member.ask("/heartbeat unfollow email.inbox", "no longer")
    await owner.ask("/heartbeat unfollow email.inbox", "no longer")
    await owner.ask("/heartbeat off", "is off")
    polls = mail.polls, stuck.polls
    await later(bot, days=1)
    assert (mail.polls, stuck.polls) == polls
    assert "heartbeat_snapshots" not in await tables_with(bot, "secret letter")


@on_both_databases
async def test_its_keeper_changes_it_bad_input_does_not_and_an_erasure_ends_it(bot, messenger):
    await admit(bot, 2, 3)
    owner, keeper, other = (messenger.group(1, number) for number in (1, 2, 3))
    Feed(bot, "rss.law")
    await keeper.ask("/lang ru", "по-русски")
    await keeper.ask("/heartbeat", "выключено")
    await keeper.press("Включить")
    await keeper.ask("/heartbeat follow RSS.law", "подписан")
    await keeper.ask("/heartbeat instruction zebrafinch", "zebrafinch")
    await keeper.ask("/heartbeat drive add раз в месяц zebrafinch", "zebrafinch · срабатывает через 30 дней")
    before = await answer(bot, owner, "/heartbeat status")
    await other.ask("/heartbeat off", "or an owner may change it")
    await keeper.ask("/heartbeat budget 500", "только владелец")
    refused = {
        "on 10": "with its unit",
        "on 5 s": "from 1 min to 1 day",
        "of": "Did you mean",
        "whatever": "do not know that setting",
        "quiet 22-8 Mars": "time zone",
        "budget -1": "number of model calls",
        "drive add check the cases": "Add your own",
        "drive N7 1 day": "tasks, reviews, N1",
        "drive remove tasks": "built in",
        "drive N1 on": "how often",
        "follow nothing": "no source",
        "unfollow nothing": "does not follow",
    }
    for words, reason in refused.items():
        await owner.ask(f"/heartbeat {words}", reason)
    assert await answer(bot, owner, "/heartbeat") == before
    await owner.ask("/heartbeat budget 500", "0 of 500")
    await announce(bot.services, "rss.law", Item("1", "News that waits"))
    await (alone := messenger.private(2)).say("/mydata export")
    data = json.loads((await unpacked(alone))["data.json"])
    assert [len(data[name]) for name in ("heartbeats", "heartbeat_drives", "heartbeat_sources")] == [1, 1, 1]
    await bot.idle()
    async with bot.services.store.writing() as records:
        await records.personal.erase("telegram:2", "(erased)")
    assert not [name for name in await tables_with(bot, "zebrafinch", "rss.law") if "heartbeat" in name]
    await other.ask("/heartbeat", "is off")
