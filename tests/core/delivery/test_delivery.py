import sqlite3
from contextlib import closing

import pytest

from tests.harness import LEASE, eventually, exported, on_both_databases, on_both_messengers


@on_both_messengers
@on_both_databases
async def test_a_redelivered_message_is_answered_once_and_a_repeated_one_twice(bot, chat):
    delivery = await chat.say("2+2?")
    await chat.sees("Noted.")
    await bot.restart()
    await chat.redeliver(delivery)
    await chat.say("2+2?")
    await bot.idle()
    assert [message.text for message in chat.messages] == ["Noted.", "Noted."]


@on_both_messengers
async def test_a_reply_that_could_not_be_sent_goes_out_after_a_restart(bot, chat, messenger, model):
    messenger.fail("send", 429, retry_after=60)
    await chat.say("2+2?")
    await eventually(lambda: messenger.called("send"))
    await bot.restart()
    await bot.idle()
    assert [message.text for message in chat.messages] == ["Noted."]
    assert len(model.calls) == 1


@on_both_messengers
async def test_a_long_reply_resumes_at_the_part_that_was_throttled(bot, chat, messenger, model):
    words = [f"word{number}" for number in range(1200)]
    model.will_stream({"message": {"content": " ".join(words)}, "done": True})
    messenger.fail("send", 429, retry_after=1, skip=1)
    await chat.say("talk")
    await bot.idle()
    assert len(chat.messages) > 2
    assert " ".join(message.text for message in chat.messages).split() == words


async def test_a_reply_refused_for_good_does_not_block_the_next(bot, chat, messenger, model):
    model.will_say("First.", "Second.")
    messenger.fail("send", 403, times=2)
    await chat.say("one")
    await chat.say("two")
    await bot.idle()
    assert [message.text for message in chat.messages] == ["Second."]


async def test_a_wrong_token_loses_no_reply(bot, chat, messenger):
    messenger.fail("send", 401)
    await chat.ask("hello", "Noted.")


async def test_a_refused_edit_or_file_still_leaves_the_person_with_an_answer(lease, messenger, model):
    messenger.lacks.add("sendMessageDraft")
    model.will_say("One two three.")
    model.hold(after=1)
    await lease.ask("count", "One")
    messenger.fail("edit", 400, times=100)
    model.release()
    await lease.sees("One two three.")
    messenger.fail("sendDocument", 400)
    await lease.ask("/export md", "not allowed to send lease-v1.md")


@pytest.mark.parametrize("messenger", ["slack"], indirect=True)
async def test_a_direct_message_is_answered_where_it_came_from(lease, messenger):
    assert await exported(lease) == LEASE
    assert not messenger.called("conversations.open")


async def test_one_chat_is_answered_in_order(bot, chat, model):
    model.default = lambda body: "Re: " + body["messages"][-1]["content"]
    for number in range(10):
        await chat.say(str(number))
    await bot.idle()
    assert [message.text for message in chat.messages] == [f"Re: {number}" for number in range(10)]


async def test_reading_overtakes_the_model_but_not_a_change(bot, lease, model):
    model.will_say("Rent is due monthly.")
    model.hold()
    await lease.say("/draft 2 shorter")
    await lease.ask("/show 2", "fifth day")
    await lease.say("/save")
    await lease.ask("/help", "/outline")
    await lease.say("/show 2")
    await bot.server.settled()
    model.release()
    await bot.idle()
    assert "Rent is due monthly." in lease.messages[-1].text
    assert "fifth day" not in lease.messages[-1].text


async def test_reading_sees_what_plain_words_changed_unless_they_wait_for_the_model(bot, lease, model):
    await lease.ask('/replace 2 "fifth" "tenth"', "Proposal")
    for text in "save", "/show 2", "remember that the gate code is 42", "/memory":
        await lease.say(text)
    await bot.idle()
    saved, shown, _, listed = (message.text for message in lease.messages[-4:])
    assert "Saved" in saved and "tenth day" in shown and "fifth" not in shown and "gate code" in listed
    model.hold()
    await lease.say("hello")
    await lease.say("remember that the safe code is 7")
    assert "safe code" not in (await lease.ask("/memory", "gate code")).text
    model.release()
    await lease.sees("safe code")


async def test_a_locked_database_only_delays_the_answer(bot, chat, model, tmp_path, caplog):
    model.hold()
    await chat.say("hello")
    await eventually(lambda: model.calls)
    with closing(sqlite3.connect(tmp_path / "chancery.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        model.release()
        await eventually(lambda: "locked" in caplog.text)
    await bot.idle()
    assert [message.text for message in chat.messages] == ["Noted."]


async def test_half_a_surrogate_pair_blocks_nothing(chat):
    await chat.ask("broken \ud83d emoji \0", "Noted.")
    await chat.upload("broken\ud83d.md", LEASE, "/import")
    await chat.sees("is imported")


async def test_a_download_that_fails_in_passing_is_tried_again(chat, messenger):
    messenger.fail("getFile", 502)
    await chat.upload("lease.md", LEASE, "/import")
    await chat.sees("is imported")


@pytest.mark.parametrize("messenger", ["slack"], indirect=True)
async def test_stop_in_a_channel_reaches_ones_own_request_in_its_thread(bot, messenger, model):
    await bot.restart(allow="*")
    owner, member, elsewhere = messenger.group(5, 1), messenger.group(5, 2), messenger.group(6, 2)
    model.hold()
    await member.say("hello")
    await eventually(lambda: model.calls)
    await owner.ask("/stop", "nothing to stop")
    await elsewhere.ask("/stop", "nothing to stop")
    await member.ask("/stop", "Stopped.")
    await bot.idle()  # the model is still held
