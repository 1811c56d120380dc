from datetime import timedelta

import pytest

from tests.harness import on_both_databases


@on_both_databases
async def test_a_request_waits_out_a_dead_model_and_a_restart(bot, chat, model):
    await chat.ask("hi", "Noted.")
    await model.stop()
    notice = await chat.ask("What is 2+2?", "request is kept")
    assert "Traceback" not in notice.text
    await bot.desk.retry_kept()
    await bot.idle()
    await model.start()
    await bot.restart()
    model.will_say("Four.")
    await bot.desk.retry_kept()
    await chat.sees("Four.")
    await bot.desk.retry_kept()
    await bot.idle()
    assert len(chat.messages) == 3
    assert [m["content"] for m in model.calls[-1]["messages"][1:]] == ["hi", "Noted.", "What is 2+2?"]


@pytest.mark.parametrize("lines", [[b"<html>"], [{"message": {"content": " "}, "done": True}]])
async def test_rubbish_is_not_shown_and_the_button_retries(chat, model, lines):
    model.will_stream(*lines)
    notice = await chat.ask("hello", "request is kept")
    assert "<html>" not in notice.text
    await chat.press("Retry")
    await chat.sees("Noted.")
    await chat._press(notice, "/retry")
    await chat.sees("No request is waiting")


async def test_a_silent_model_times_out(bot, chat, model):
    await bot.restart(model_timeout=0.3)
    model.hold()
    await chat.ask("hello", "request is kept")
    model.release()
    await chat.ask("/retry", "Noted.")


async def test_automatic_retries_end_and_say_so(bot, chat, model):
    model.will_fail(times=10)
    await chat.ask("hello", "I will run it when")
    for _ in range(6):
        await bot.desk.retry_kept()
        await bot.idle()
    assert len(model.calls) == 3
    for _ in range(6):
        bot.now += timedelta(hours=1)
        await bot.desk.retry_kept()
        await bot.idle()
    assert len(model.calls) == 6
    assert len(chat.messages) == 2
    assert "/retry runs it again" in chat.messages[1].text


async def test_a_kept_draft_stays_with_its_document_and_is_not_mistaken_for_an_older_one(lease, model):
    await lease.ask("/draft 2 shorter", "P1")
    model.will_fail()
    await lease.ask("/draft 2 no, much better", "request is kept")
    await lease.ask("/save", "nothing is saved")
    await lease.ask("/doc sample", "Remote Work Policy")
    model.will_say("Rent is monthly.")
    await lease.ask("/retry", "P2 for Storage Lease")


async def test_stop_drops_a_kept_request(bot, chat, model):
    model.will_fail()
    await chat.ask("hello", "request is kept")
    await chat.ask("/stop", "dropped")
    await bot.desk.retry_kept()
    await bot.idle()
    assert len(model.calls) == 1


async def test_an_owner_switches_one_chat_or_all(bot, chat, messenger, model):
    await bot.restart(allow="telegram:2")
    model.install("other")
    other = messenger.private(2)
    await other.ask("/model ollama:other", "Only an owner")
    await chat.ask("/model ollama:other", "This chat has switched")
    await chat.ask("hi", "Noted.")
    await other.ask("hi", "Noted.")
    await chat.ask("/model ollama:other all", "Every chat")
    await other.ask("hi", "Noted.")
    assert [call["model"].split(":")[0] for call in model.calls] == ["other", "standin", "other"]
    await chat.ask("/model mistral:mistral-small-latest", "MISTRAL_API_KEY")
    await chat.ask("/model", "other")
