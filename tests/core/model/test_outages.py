import asyncio
from datetime import timedelta

import pytest

from core.model.port import ModelDown
from tests.core.drafting.support import objections, outline, task_of
from tests.core.model.support import compose
from tests.core.team.support import admit
from tests.standins.model_hosted import CloudServer


@pytest.fixture
async def cloud():
    async with CloudServer() as server:
        yield server


async def test_owners_hear_once_of_a_lost_key_and_a_request_outwaits_a_rest(
    bot, chat, messenger, model, cloud
):
    settings = {
        "model": "openai:large",
        "OPENAI_BASE_URL": f"{cloud.url}/v1",
        "OPENAI_API_KEY": f"revoked-key-456,{cloud.key}",
    }
    member = messenger.private(2)
    await admit(bot, 2)
    await chat.ask("/lang ru", "усск")
    await bot.restart(**settings)
    await member.ask("hello", "Hello there.")
    await chat.sees("Ключ № 1 из OPENAI_API_KEY отклонён")

    await bot.restart(**settings)
    cloud.limited = {cloud.key: 1}
    await member.ask("and now?", "rate limit holds until")
    cloud.limited, cloud.pieces = {}, ["At last."]
    async with asyncio.timeout(20):
        while len(cloud.used) < 5:
            await bot.desk.retry_kept()
            await asyncio.sleep(0.1)
    await member.sees("At last.")
    await member.ask("/model", "Key 1 of OPENAI_API_KEY was rejected")
    assert chat.transcript.count("отклонён") == 1
    assert "456" not in chat.transcript + member.transcript

    # Only the role's model rests, so no check of the chat's own holds the tries back.
    await bot.restart(**settings | {"model": f"ollama:{model.name}", "role_models": "talk=openai:large"})
    cloud.limited = {cloud.key: 7200}
    await member.ask("and later?", "rate limit holds until")
    for _ in range(6):
        bot.now += timedelta(minutes=15)
        await bot.desk.retry_kept()
        await bot.idle()
    async with bot.services.store.reading() as records:
        assert not await records.inbox.due_for_retry(bot.now)
        assert await records.inbox.due_for_retry(bot.now + timedelta(hours=1))


async def test_a_named_fallback_answers_and_says_so(bot, chat, model, cloud):
    model.install("spare", window=2048)
    hosted = {"model": "openai:large", "OPENAI_BASE_URL": f"{cloud.url}/v1", "OPENAI_API_KEY": cloud.key}
    await bot.restart(**hosted, fallback_model="ollama:spare", idle_seconds=0)
    await chat.ask("/model", "Fallback, for when the model cannot answer. Model: ollama:spare")

    cloud.ending = "blocked"
    await chat.ask("something", "content filter")
    assert not model.calls

    cloud.ending = "dropped"
    answer = await chat.ask("word " * 790 + "x" * 2500, "Answered by ollama:spare")
    assert answer.text.startswith("Noted.") and "broke off" in answer.text and "smaller window" in answer.text
    assert "[…]" in model.calls[0]["messages"][-1]["content"]

    cloud.ending, asked = "stop", len(model.calls)
    cloud.failure = (503, "overloaded")
    with pytest.raises(ModelDown):
        await bot.services.caller.ask_while_idle(None, compose("Summarize."))
    assert len(model.calls) == asked

    await bot.restart(**hosted, fallback_model=f"ollama:{model.name}")
    forms = {"objections": objections(), "prose": "The works are listed."}
    model.default = lambda call: forms[task_of(call)]
    await chat.upload("plan.md", outline("Scope", "Term"), "/import")
    await chat.say("/draft all")
    await chat.sees("background work in this chat goes on with the fallback")
    await bot.idle()
    assert chat.transcript.count("background work") == 1
    await chat.ask("/save J1", "Saved")
    await chat.ask("/history", f"ollama:{model.name}")

    model.default = "Noted."
    model.will_fail(503)
    await chat.ask("anyone?", "The fallback model did not help")
    await bot.desk.retry_kept()
    await chat.sees("Answered by")

    cloud.failure = None
    await asyncio.sleep(0.2)
    assert (await chat.ask("back?", "Hello there.")).text == "Hello there."


async def test_text_goes_to_a_cloud_fallback_only_as_the_owner_is_told(bot, chat, model):
    model.install("big:cloud")
    model.will_fail(503)
    await chat.ask("hello", "Your request is kept")
    await chat.ask("/stop", "")

    await bot.restart(fallback_model="ollama:big:cloud")
    shown = (await chat.ask("/model", "it goes to Ollama's cloud")).text
    assert "no text is sent" not in shown
    shown = (await chat.ask(f"/model ollama:{model.name}", "does not stand in")).text
    assert "no text is sent" in shown
    model.will_fail(503)
    await chat.ask("a secret", "Your request is kept")
    assert {call["model"] for call in model.calls} == {model.name}
