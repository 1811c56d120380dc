import asyncio
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from core.organizer.firing import send_due_reminders
from storage.database import open_database
from tests.core.team.support import admit, answer
from tests.harness import on_both_databases, on_both_messengers


async def tick(bot, chat, at=None, rival=None, **later):
    """What fires in the chat once the clock is moved, with two schedulers at work."""
    await bot.idle()
    bot.now, count = at or bot.now + timedelta(**later), len(chat.messages)
    await asyncio.gather(send_due_reminders(bot.services), send_due_reminders(rival or bot.services))
    await bot.idle()
    return [message.text for message in chat.messages[count:]]


@on_both_messengers
async def test_a_reminder_fires_once_in_its_thread_and_only_its_author_changes_it(bot, messenger, model):
    await admit(bot, 2)
    topic, other = messenger.group(3, 1, thread=345), messenger.group(3, 2, thread=345)
    said = await topic.say("/remind in 10 minutes call Bbo")
    await topic.sees("R1 is set for Friday, 1 January 2027, 12:10 (UTC)")
    await topic.redeliver(said)
    await topic.edit(said, "/remind in 10 minutes call *Bob*")
    await topic.sees("R1 is set")
    await other.ask("/reminders", "You have no reminders")
    await other.ask("/remind cancel R1", "Only its author")
    await messenger.private(1).ask("/remind cancel R1", "There is no R1")
    await bot.restart()
    assert await tick(bot, topic, seconds=599) == []
    [fired] = await tick(bot, topic, seconds=1)
    assert "Reminder R1" in fired and "Bob" in fired and "late" not in fired
    assert topic.messages[-1].styled[0] in (("text_link", "User 1"), ("user", "U1"))  # its author is notified
    await topic.edit(said, "/remind in 10 minutes call Bob now")
    await topic.sees("already been sent")
    await other.press("In 1 hour")
    await other.sees("who alone")
    await topic.ask("snooze for 30 seconds", "12:10:30")
    [fired] = await tick(bot, topic, hours=5)
    assert "Bob now" in fired and "late: it was due on Friday, 1 January 2027, 12:10:30" in fired
    await topic.press("Done")
    await topic.sees("R1 is done")
    await topic.press("In 10 min")
    await topic.sees("already done")
    assert await tick(bot, topic, days=2) == []
    assert not messenger.group(3, 1).messages and not model.calls


@on_both_databases
async def test_questions_zones_and_a_change_of_clocks(bot, messenger, model, database_url):
    chat = messenger.private(1, "ru")
    await chat.ask("/digest daily 09:00 Europe/Moscow", "Moscow")
    await chat.ask("напомни завтра в 9 позвонить", "суббота, 2 января 2027, 09:00 (Europe/Moscow)")
    await chat.ask("/timezone Атлантида", "неизвестен")
    await chat.ask("/timezone UTC+5", "17:00 (UTC+5)")
    await chat.ask("мой часовой пояс — Берлин", "13:00 (Europe/Berlin)")
    question = await chat.ask("напомни завтра в 7 про суд", "Какое время")
    assert question.buttons == ["1. 2 января, 07:00", "2. 2 января, 19:00", "Отменить"]
    await bot.restart()
    await chat.ask("вечером", "R2 назначено: суббота, 2 января 2027, 19:00")
    await chat.press("1. 2 января, 07:00")
    await chat.sees("R2 назначено: суббота, 2 января 2027, 19:00")
    await chat.ask("напомни оплатить счёт", "Когда напомнить")
    await chat.ask("03/04", "Какое время")
    await chat.press("2. 3 апреля, 09:00")
    await chat.sees("R3 назначено: суббота, 3 апреля")
    await chat.ask("/remind вчера в 10 звонок", "уже прошло")
    listed = await chat.ask("мои напоминания", "Ваши напоминания")
    assert [line.split()[1] for line in listed.text.splitlines()[2:]] == ["R1", "R2", "R3"]
    await chat.ask("отмени все напоминания", ": 3")

    await chat.ask("/remind каждый день в 02:30 таблетка", "повтор каждый день в 02:30")
    async with open_database(database_url) as store:  # another process's connections
        rival = replace(bot.services, store=store)
        [missed] = await tick(bot, chat, datetime(2027, 10, 30, 12, tzinfo=UTC), rival)
    assert "с опозданием" in missed and "31 октября 2027, 02:30 (Europe/Berlin, UTC+02:00)" in missed
    [first] = await tick(bot, chat, datetime(2027, 10, 31, 0, 30, tzinfo=UTC))
    assert "1 ноября 2027, 02:30" in first and await tick(bot, chat, hours=1) == []
    await chat.press("Через час")
    assert len(await tick(bot, chat, hours=1)) == 1
    assert len(await tick(bot, chat, datetime(2027, 11, 1, 1, 30, tzinfo=UTC))) == 1
    await chat.press("Не повторять")
    assert await tick(bot, chat, days=1) == [] and not model.calls


async def test_talk_stays_talk_and_time_counts_from_the_sending(bot, chat, model):
    await chat.ask("remind me at 7 to call", "Which time")
    for count, words in enumerate(
        (
            "remind me what a lien is",
            "The task of the committee is to advise",
            "The Agent shall remind the Buyer in 10 days.",
            "evidence: the witness saw 1 2",
            "гипотеза этой нормы неясна",
            "H1 is a heading",
        ),
        1,
    ):
        assert await answer(bot, chat, words) == "Noted." and len(model.calls) == count, words
    chat.post(text="remind me in 10 minutes to stretch", date=int(time.time()) - 300)
    await chat.sees(lambda message: "R2 is set" in message.text and ", 12:0" in message.text)
    assert len(await tick(bot, chat, seconds=302)) == 1

    for words, expected in (
        ("/timezone EST", "America/New_York"),
        ("/remind 15 January at 16:00 court", "R3"),
        ("postpone R3 by an hour", "15 January 2027, 17:00"),
        ("move R3 to 20 January", "20 January 2027, 17:00"),
        ("move R3 to 18:00", "2. Wednesday, 20 January 2027, 18:00"),
        ("/remind snooze R3 in 2 days", "3 January"),
        ("/task pay by 15 January", "T1"),
        ("postpone T1 by 2 days", "due Sunday, 17 January 2027"),
    ):
        assert expected in await answer(bot, chat, words), words
    said = await chat.say("/remind every day at 10 stretch")
    await chat.edit(said, "/remind every day at 10 starting 15 March stretch")
    await chat.sees("R4 is set for Monday, 15 March")
