import sqlite3
from contextlib import closing

from core.conversation import graph
from core.delivery.attempts import ALONE_FROM, MOST_CRASHES, MOST_ERRORS
from tests.harness import eventually, on_both_databases


def echo(body):
    return "Re: " + body["messages"][-1]["content"]


def answers(chat):
    return [message.text for message in chat.messages if message.text.startswith("Re: ")]


@on_both_databases
async def test_answers_keep_their_order_when_the_model_fails_in_passing(bot, chat, model):
    model.default = echo
    model.will_fail(times=2)
    for number in range(3):
        await chat.say(str(number))
    await bot.idle()
    assert answers(chat) == ["Re: 0", "Re: 1", "Re: 2"]


async def test_a_request_that_the_model_always_fails_holds_nothing_up(bot, chat, model):
    model.default = echo
    model.will_fail(times=3)
    await chat.say("doomed")
    await chat.say("next")
    await bot.idle()
    assert answers(chat) == ["Re: next"]
    assert "request is kept" in chat.messages[0].text


async def test_save_it_never_means_a_draft_written_after_it(bot, lease, model):
    await lease.ask("/draft 2 shorter", "P1")
    model.will_fail()
    await lease.ask("/draft 3 shorter", "request is kept")
    await lease.ask("save it", "nothing was decided")
    await lease.ask("/proposals", "P2")


async def test_an_error_is_tried_again_and_then_set_aside(bot, chat, monkeypatch):
    tried, talk = [], graph._STEPS["talk"]

    async def flawed(turn):
        tried.append(turn.event.text)
        if turn.event.text == "always" or tried == ["once"]:
            raise RuntimeError("a bug")
        await talk(turn)

    monkeypatch.setitem(graph._STEPS, "talk", flawed)
    for text in ("once", "always", "after"):
        await chat.say(text)
    await bot.idle()
    assert tried == ["once"] * 2 + ["always"] * MOST_ERRORS + ["after"]
    first, notice, last = (message.text for message in chat.messages)
    assert (first, last) == ("Noted.", "Noted.")
    assert "“always”" in notice and "/retry" in notice


async def test_clean_stops_count_for_nothing_and_crashes_set_a_message_aside(bot, chat, model, tmp_path):
    model.hold()
    await chat.say("heavy")
    for starts in range(1, 3):
        await eventually(lambda starts=starts: len(model.calls) == starts)
        await bot.restart()
    await eventually(lambda: len(model.calls) == 3)
    await bot.stop()
    with closing(sqlite3.connect(tmp_path / "chancery.db")) as database, database:
        assert database.execute("SELECT tries FROM inbox").fetchall() == [(0,)]
        database.execute("UPDATE inbox SET tries = ?", [MOST_CRASHES])
    await bot.start()
    await chat.sees("I have set “heavy” aside")
    model.release()
    await chat.ask("/retry", "Noted.")


async def test_a_long_suspected_message_does_not_run_beside_a_newly_suspected_one(
    bot, messenger, model, tmp_path
):
    model.hold()
    chats = [messenger.private(1), messenger.group(7, 1)]
    for calls, chat in enumerate(chats, 1):
        await chat.say("heavy")
        await eventually(lambda calls=calls: len(model.calls) == calls)
    await bot.stop()

    def stored(sql, *values):
        with closing(sqlite3.connect(tmp_path / "chancery.db")) as database, database:
            return database.execute(sql, values).fetchall()

    stored("UPDATE inbox SET tries = ? WHERE number = 1", ALONE_FROM)
    await bot.start()
    await eventually(lambda: len(model.calls) > 2)
    await messenger.group(8, 1).ask("/help", "/draft")
    assert stored("SELECT tries FROM inbox WHERE number < 3 ORDER BY number") == [(ALONE_FROM + 1,), (0,)]
    model.release()
    for chat in chats:
        await chat.sees("Noted.")
