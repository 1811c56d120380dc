import struct
from datetime import UTC, datetime, timedelta

import pytest

from core.conversation.drawing import lay_out
from core.conversation.records import Node
from core.events import Address, Conversation, Event, Person
from tests.core.privacy.test_personal_data import erase_from_outside, tables_with
from tests.core.team.support import admit, without_child_processes
from tests.harness import eventually, on_both_databases, on_both_messengers
from tests.standins.slack_rules import TEAM
from tests.standins.telegram_chat import BOT

HERE = Conversation("telegram", str(BOT["id"]), "1")


def said(model):
    return [message["content"] for message in model.calls[-1]["messages"][1:]]


def summary(model):
    return model.calls[-1]["messages"][0]["content"].partition("so far:\n")[2]


def number_of(answer):
    return int(dict(answer.actions)["Retry"].split()[1])


async def press(chat, message):
    await chat._press(message, dict(message.actions)["Retry"])


async def test_a_reply_to_an_older_answer_branches_from_that_very_answer(bot, chat, model):
    first, _, third = [await chat.ask(f"hello {n}", "Noted.") for n in (1, 2, 3)]
    await chat.reply(third, "thanks")
    assert (await chat.sees("Noted.")).text == "Noted."
    assert said(model)[-3:] == ["hello 3", "Noted.", "thanks"]
    reply = await chat.reply(first, "hi")
    await chat.sees("goes on from the answer")
    assert said(model) == ["hello 1", "Noted.", "hi"]
    await chat.edit(reply, "hi there")
    await chat.sees("your edited message")
    assert said(model) == ["hello 1", "Noted.", "hi there"]
    await chat.reply(await chat.ask("/stop", "nothing to stop"), "hello?")
    await chat.sees("Noted.")
    assert said(model) == ["hello 1", "Noted.", "hi there", "Noted.", "> There is nothing to stop.\n\nhello?"]

    await chat.reply(await chat.ask("/stop", "nothing to stop"), "/retry")
    await chat.sees("not an answer in this conversation")

    long = "\n\n".join(
        f"**Rule {n}.** See [the *act*](https://example.org/{n}) on matter {n}." * 3 for n in range(60)
    )
    model.will_say(long)
    before = len(chat.messages)
    await chat.ask("hello, at length", lambda message: "Retry" in message.buttons)
    parts = chat.messages[before:]
    assert len(parts) > 2
    for part, quote in ((parts[0], None), (parts[1], parts[1].text[70:95]), (parts[-1], "matter 59")):
        await chat.ask("hello again", "Noted.")
        await chat.reply(part, "thanks", quote=quote)
        await chat.sees("goes on from the answer")
        assert said(model)[-2] == long and said(model)[-1].startswith("> " + (quote or part.text).split()[0])


async def test_an_answer_without_a_button_is_told_by_its_words_and_time(bot, chat, model):
    answers = []
    for n in (1, 2, 3):
        bot.now += timedelta(minutes=1)
        model.will_say("It is **due**.\nPay by Friday.")
        answers.append(await chat.ask(f"hello {n}", "It is due."))
        answers[-1].actions, answers[-1].sent = [], bot.now.timestamp() + 2  # as an earlier release sent it
    await chat.reply(answers[1], "thanks")
    await chat.sees("Noted.")
    assert said(model)[::2] == ["hello 1", "hello 2", "thanks"]
    await chat.reply(answers[0], "thanks", quote="by Friday")
    await chat.sees("Noted.")
    assert said(model)[::2] == ["hello 1", "> by Friday\n\nthanks"]
    await chat.ask("/command add formal Put formally:", "is added")
    await chat.reply(answers[2], "/formal")
    await chat.sees("goes on from the answer")
    assert said(model)[::2] == [
        "hello 1",
        "hello 2",
        "hello 3",
        "Put formally:\n\nIt is due.\nPay by Friday.",
    ]

    for kept, leaving in (
        ("hello, and then?", "/branches 2"),
        ("/formal it", "/new"),
        ("hi", "/chats open 1"),
    ):
        model.will_fail(400)
        await chat.ask(kept, "Your request is kept")
        await chat.ask(leaving, f"“{kept}” was still waiting")
    async with bot.services.store.reading() as records:
        assert not await records.inbox.kept(HERE)


@on_both_messengers
async def test_retry_gives_a_sibling_answer_and_can_be_stopped(bot, chat, model, messenger, monkeypatch):
    without_child_processes(bot, monkeypatch)
    await chat.ask("/retry", "No request is waiting")
    for text in ("Red.", "Green.", "Blue.", "Black."):
        model.will_say(text)
    red = await chat.ask("hello", "Red.")
    await chat.ask("thanks", "Green.")
    assert (await chat.ask("/retry", "Blue.")).text.startswith("Blue.\n\n(Another answer to “thanks”.)")
    assert said(model) == ["hello", "Red.", "thanks"]

    model.hold()
    await press(chat, red)
    await eventually(lambda: len(model.calls) == 4)
    await press(chat, red)
    await messenger.settled()
    model.release()
    assert "Another answer to “hello”" in (await chat.sees("Black.")).text
    await bot.idle()
    assert (len(model.calls), said(model)) == (4, ["hello"])

    model.hold()
    await press(chat, red)
    await eventually(lambda: len(model.calls) == 5)
    await chat.ask("/stop", "Stopped.")
    model.release()
    model.will_fail()
    await chat.ask("/retry", "as it was")
    for number in ("999", "0", "9" * 30, "it"):
        await chat.ask(f"/retry {number}", "no answer with that number")
    await chat.ask("hi", "Noted.")
    assert said(model) == ["hello", "Black.", "hi"]
    listed = await chat.ask("/branches", "current")
    assert listed.text.splitlines()[:3] == [
        "1. “hello”, 4 messages",
        "2. “Blue.”, one message",
        "3. “Black.”, 3 messages — current",
    ]
    picture = await chat.sees(lambda message: message.content)
    assert picture.content.startswith(b"\x89PNG") and picture.is_photo == (messenger.platform == "telegram")


async def test_in_a_group_anyone_branches_but_only_the_asker_retries(
    bot, messenger, model, database_url, tmp_path
):
    await admit(bot, 2)
    owner, colleague, stranger = (messenger.group(7, number) for number in (1, 2, 3))
    model.will_say("A secret.")
    theirs = await colleague.ask("hello", "A secret.")
    await owner.ask("hello too", "Noted.")
    await press(owner, theirs)
    await owner.sees("Only the person who asked")
    await press(stranger, theirs)
    await stranger.sees("only with people")
    await messenger.private(2).ask(f"/retry {number_of(theirs)}", "no answer with that number")
    assert len(model.calls) == 2
    await owner.reply(theirs, "thanks")
    await owner.sees("goes on from the answer")
    assert said(model) == ["User 2: hello", "A secret.", "User 1: thanks"]

    await bot.idle()
    await erase_from_outside(database_url, tmp_path, "telegram:2")
    await admit(bot, 2)
    await press(colleague, theirs)
    await owner.sees("Only the person who asked")
    await owner.reply(theirs, "hi")
    assert (await owner.sees("Noted.")).text == "Noted."
    assert said(model)[:3] == ["(erased): (erased)", "(erased)", "User 1: thanks"]


@on_both_databases
async def test_the_model_sees_one_path_with_its_own_summary(bot, chat, model):
    async def write_below(message, text):
        sender = Person("telegram", "1", "Owner")
        await bot.desk.receive([Event(text, Address(HERE), sender, text, private=True, below=message)])
        await bot.idle()

    async def summarize(through, text):
        async with bot.services.store.writing() as records:
            await records.messages.summarize(through, text)

    one, two, three = [number_of(await chat.ask(f"hello {n}", "Noted.")) for n in (1, 2, 3)]
    await summarize(two, "One and two.")
    await write_below(one, "hi, above")
    assert (summary(model), said(model)) == ("", ["hello 1", "Noted.", "hi, above"])
    await summarize(number_of(chat.messages[-1]), "One and above.")
    await write_below(two, "hi, at")
    assert (summary(model), said(model)) == ("One and two.", ["hi, at"])
    await write_below(three, "hi, below")
    assert (summary(model), said(model)) == ("One and two.", ["hello 3", "Noted.", "hi, below"])
    await write_below(three - 1, "hi, under my own")
    assert said(model) == ["hello 3\n\nhi, under my own"]
    await chat.ask(f"/retry {two}", "Another answer")
    assert (summary(model), said(model)) == ("", ["hello 1", "Noted.", "hello 2"])
    await chat.ask("/branches 2", "on branch 2")
    await chat.ask("thanks", "Noted.")
    assert (summary(model), said(model)) == ("One and above.", ["thanks"])
    await write_below(0, "hi, afresh")
    assert (summary(model), said(model)) == ("", ["hi, afresh"])

    elsewhere, calls = number_of(await bot.server.group(7, 1).ask("hello", "Noted.")), len(model.calls)
    for message in (elsewhere, -1, 2**70):
        await write_below(message, f"hello {message}")
        assert "not in this conversation" in chat.messages[-1].text
    assert len(model.calls) == calls


@pytest.mark.parametrize("messenger", ["slack"], indirect=True)
async def test_a_slack_thread_begins_from_the_answer_that_it_hangs_on(
    bot, chat, messenger, model, database_url, tmp_path
):
    first = await chat.ask("hello 1", "Noted.")
    await chat.ask("hello 2", "Noted.")
    for text in ("hi", "thanks"):
        await chat.post(text=text, thread_ts=first.id)
        assert (await chat.sees("Noted.")).thread == first.id
    assert said(model)[::2] == ["hello 1", "hi", "thanks"]
    await chat.ask("hello 3", "Noted.")
    assert said(model)[::2] == ["hello 1", "hello 2", "hello 3"]
    assert "2. hi — 4 messages, 2027-01-01 12:00, in a thread" in (await chat.ask("/chats", "hello 1")).text
    await chat.press("2. hi")
    await bot.idle()
    assert {(one.thread, "We are back" in one.text) for one in chat.messages[-2:]} == {
        (first.id, True),
        ("", False),
    }

    async def in_thread(message, *texts):
        for text in texts:
            await chat.post(text=text, thread_ts=message.id)
            await bot.idle()
        return said(model)[::2]

    await chat.ask("/new", "A new conversation")
    one, two, three, four = [await chat.ask(f"hello {n}", "Noted.") for n in "abcd"]
    await in_thread(one, "!help")
    await bot.restart()
    assert await in_thread(one, "hi") == ["hello a", "hi"]
    model.will_fail(400)
    assert await in_thread(two, "hi", "hi again") == ["hello a", "hello b", "hi again"]
    assert await in_thread(three, "!new", "hi") == ["> Noted.\n\nhi"]
    assert (await in_thread(four, "!translate French"))[0].endswith("\n\nNoted.")
    assert (await in_thread(four, "thanks"))[3:] == ["hello d", "> Noted.\n\n/translate French", "thanks"]

    await admit(bot, 2)
    owner, colleague = messenger.group(7, 1), messenger.group(7, 2)
    team = Conversation("slack", TEAM, "C7")
    asked = Event("a", Address(team), Person("slack", "U2", "Two"), "hello zebrafinch", private=False)
    await bot.desk.receive([asked])
    await owner.post(text="<@UBOT> hi", thread_ts=(await colleague.sees("Noted.")).id)
    await bot.idle()
    assert said(model)[0] == "Two: hello zebrafinch"
    async with bot.services.store.writing() as records:
        await records.messages.summarize(number_of(owner.messages[-1]), "About zebrafinch.")
    await erase_from_outside(database_url, tmp_path, "slack:U2")
    assert await tables_with(bot, "zebrafinch") == set()


async def test_the_picture_is_drawn_in_a_child_and_the_list_outlives_its_failure(bot, messenger, monkeypatch):
    chat = messenger.private(1, "ru")
    await chat.ask("Привет! #panic() $x$ " + "очень" * 60, "Noted.")
    messenger.fail("sendPhoto", "not enough rights to send photos to the chat")
    await chat.ask("/branches", "текущая")
    picture = await chat.sees(lambda message: message.content)
    assert (picture.file_name, picture.is_photo) == ("branches.png", False)
    assert 1000 < struct.unpack(">I", picture.content[16:20])[0] < 1280
    monkeypatch.setattr(bot.services.formats, "_seconds", 0)
    listed = await chat.ask("/branches", "текущая")
    await bot.idle()
    assert chat.messages[-1] is listed


def test_two_thousand_messages_fold_into_a_few_rows_that_account_for_all():
    at, parents = datetime(2027, 1, 1, tzinfo=UTC), {1: None, 1001: 400, 1501: 400, 1801: 1200, 1991: None}
    nodes = [
        Node(n, parents.get(n, n - 1), "user" if n % 2 else "assistant", "", at, f"Слово {n}")
        for n in range(1, 2001)
    ]
    drawing = lay_out("Аренда", nodes, {1000: 1, 1500: 2, 1990: 4, 2000: 5}, 1990, "ru")
    rows = drawing.rows
    assert len(rows) <= 40 and drawing.labels["hidden"].endswith(": 1")
    assert sum(int(row.text.split()[1]) if row.kind == "gap" else 1 for row in rows) == 1700
    assert [(row.branch, row.lane, row.on_path) for row in rows if row.branch] == [
        ("5", 1, False),
        ("4", 2, True),
        ("2", 1, False),
        ("1", 0, False),
    ]
    forks = {row.text: rows[row.above].text for row in rows if row.above >= 0}
    assert (forks["Слово 1001"], forks["Слово 401"], forks["Слово 1801"]) == (
        "Слово 400",
        "Слово 400",
        "Слово 1200",
    )


def test_twelve_long_branches_fit_a_phone():
    at, forks = datetime(2027, 1, 1, tzinfo=UTC), {100 * n + 1: 8 * n for n in range(1, 12)}
    nodes = [Node(n, forks.get(n, n - 1) or None, "user", "", at, f"Word {n}") for n in range(1, 1201)]
    rows = lay_out("Lease", nodes, {100 * n: n for n in range(1, 13)}, 500, "en").rows
    assert len(rows) <= 40 and sorted(int(row.branch) for row in rows if row.branch) == [*range(1, 13)]
    assert sum(int(row.text.split()[0]) if row.kind == "gap" else 1 for row in rows) == 1200
    assert {f"Word {first}" for first in forks} <= {row.text for row in rows}
