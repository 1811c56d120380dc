import asyncio

import pytest
from sqlalchemy import func, select

from core.conversation.summary import summarize_while_idle
from storage.tables import messages
from tests.harness import eventually, on_both_databases, prompt_of

FILLER = "Some more about the schedule of works. " * 25


@pytest.fixture
async def long_chat(bot, chat):
    await bot.restart(idle_seconds=0)
    await chat.ask("The penalty is 0.1% a day.", "Noted.")
    for _ in range(12):
        await chat.ask(FILLER, "Noted.")
    await bot.idle()
    return chat


async def stored(bot):
    async with bot.services.store.engine.connect() as connection:
        return tuple((await connection.execute(select(func.count(), func.count(messages.c.summary)))).one())


@on_both_databases
async def test_old_history_is_summarized_while_idle_and_the_originals_stay(bot, long_chat, model):
    model.will_say("Penalty: 0.1% daily.")
    await summarize_while_idle(bot.services)
    assert "The penalty is 0.1% a day." in prompt_of(model.calls[-1])
    assert await stored(bot) == (26, 1)
    calls = len(model.calls)
    await summarize_while_idle(bot.services)
    assert len(model.calls) == calls
    await bot.restart()
    await long_chat.ask("And?", "Noted.")
    system, *rest = model.calls[-1]["messages"]
    assert "Penalty: 0.1% daily." in system["content"]
    assert len(rest) == 6 + 1


async def test_nothing_is_summarized_while_people_are_about(bot, long_chat, model):
    await bot.restart(idle_seconds=300)
    await summarize_while_idle(bot.services)
    assert len(model.calls) == 13


async def test_a_person_interrupts_the_summary(bot, long_chat, model):
    model.hold()
    job = asyncio.create_task(summarize_while_idle(bot.services))
    await eventually(lambda: len(model.calls) == 14)
    await long_chat.say("Back again.")
    await job
    model.release()
    await long_chat.sees("Noted.")
    assert await stored(bot) == (28, 0)


@pytest.mark.parametrize("failure", ["error", "empty", "cut off"])
async def test_a_failed_summary_changes_nothing(bot, long_chat, model, failure):
    if failure == "error":
        model.will_fail()
    else:
        content = "The penalty is" if failure == "cut off" else ""
        reason = "length" if content else "stop"
        model.will_stream({"message": {"content": content}, "done": True, "done_reason": reason})
    await summarize_while_idle(bot.services)
    assert len(model.calls) == 14
    assert await stored(bot) == (26, 0)


async def test_a_turn_whose_summary_fails_says_so_and_still_knows_the_early_facts(bot, long_chat, model):
    model.default = lambda body: (
        [{"error": "out of memory"}] if "Write notes" in prompt_of(body) else "Noted."
    )
    for _ in range(25):
        answer = await long_chat.ask(FILLER, "Noted.")
    assert "could not summarize" in answer.text
    assert 0 < sum("Write notes" in prompt_of(call) for call in model.calls) < 5
    assert "The penalty is 0.1% a day." in prompt_of(model.calls[-1])
    assert await stored(bot) == (76, 0)
