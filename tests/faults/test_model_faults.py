import json
from datetime import timedelta

from aiohttp import web
from sqlalchemy import func, select

from storage.tables import messages
from tests.core.drafting.support import edits, objections, task_of
from tests.harness import eventually, exported, prompt_of

FILLER = "Some more about the schedule of works. "


def knowing(fact, answer):
    """A model that knows only what its prompt holds, and otherwise makes something up."""

    def say(body):
        if "Write notes" in prompt_of(body):
            return f"Notes: {fact}" if fact in prompt_of(body) else "Notes."
        if not body["messages"][-1]["content"].endswith("?"):
            return "Noted."
        return answer if fact in prompt_of(body) else "A guess."

    return say


async def test_a_fact_behind_five_windows_of_filler_is_found_or_the_cut_is_owned(bot, chat, model):
    await bot.restart(context_tokens=4096)
    model.default = knowing("FIG-42", "It is FIG-42.")
    await chat.ask("code is FIG-42", "Noted.")
    for _ in range(20):
        await chat.ask(FILLER * 103, "Noted.")  # a thousand tokens
    await chat.ask("what is the code?", "It is FIG-42.")

    await chat.ask("/new", "new conversation")
    await chat.ask(f"code is FIG-42\n{FILLER * 2060}\nwhat is the code?", "too long for the model's window")
    assert "A guess" not in chat.transcript
    assert max(model.tokens(prompt_of(call)) for call in model.calls) < 4096


async def test_a_long_law_is_worked_on_in_one_small_window_with_no_tools(chat, model):
    clause = "The operator keeps a register of the vessels in its care and shows it on demand."
    text = " ".join([clause] * 20) + " A log is kept."
    law = "# Ports Act\n\n" + "".join(f"## Article {n}. Rule {n}\n\n{text}\n\n" for n in range(1, 25))
    assert model.tokens(law) > 8192
    await chat.upload("ports.md", law.encode(), "/import")
    model.will_say(
        "Hello.",
        json.dumps({"route": "chat", "section": "unclear"}),
        "Noted.",
        edits(("A log", "A daily log")),
        objections(("daily log is kept", "By whom?", "major")),
    )
    await chat.ask("hi", "Hello.")
    await chat.ask("change the register of vessels to a list of ships", "Noted.")
    await chat.ask("revise article 17", "Proposal P1")
    await chat.ask("/review", "By whom?")
    await chat.ask("save", "Saved P1")
    assert b"A daily log is kept.\n\n## Article 18" in await exported(chat)
    assert list(map(task_of, model.calls)) == ["prose", "route", "prose", "edits", "objections"]
    assert not any("tools" in call for call in model.calls)  # the stand-in answers those with a 400
    assert {call["options"]["num_ctx"] for call in model.calls + model.loads} == {8192}
    assert all(model.tokens(prompt_of(call)) + call["options"]["num_predict"] <= 8192 for call in model.calls)


async def test_a_model_that_takes_a_quarter_of_an_hour_finishes_and_can_be_stopped(
    clock, bot, messenger, model
):
    patient, early, late = chats = [messenger.group(number, 1) for number in (1, 2, 3)]
    model.default, model.delay = "One two three four five six.", 100
    model.hold()
    for asked, chat in enumerate(chats, 1):
        await chat.say("count")
        await eventually(lambda asked=asked: len(model.calls) == asked)
    await clock.skip(200, step=10)
    await patient.sees("Waiting for the model")
    await early.ask("/stop", "Stopped.")
    await clock.skip(200, step=10)
    model.release()
    await eventually(lambda: all("One" in chat.messages[0].text for chat in (patient, late)))
    await clock.skip(250, step=10)
    await eventually(lambda: "three" in patient.messages[0].text)
    await late.ask("/stop", "Stopped.")
    await eventually(lambda: model.cancelled == 2)
    await clock.skip(450, step=10)
    await bot.idle()
    assert [message.text for message in patient.messages] == [model.default]
    assert "(not finished)" in late.messages[0].text
    assert len(model.calls) == 3


async def test_a_prompt_five_minutes_later_begins_with_the_same_bytes(clock, bot, chat, model):
    await chat.ask("The penalty is 0.1% a day.", "Noted.")
    await bot.idle()
    await clock.skip(300, step=20)
    bot.now += timedelta(minutes=5)
    await chat.ask("Thanks!", "Noted.")
    first, second = (call["messages"] for call in model.calls)
    assert second[:3] == [*first, {"role": "assistant", "content": "Noted."}]


async def test_sixty_turns_with_a_failing_summarizer_lose_nothing_and_claim_nothing(bot, chat, model):
    model.default = knowing("0.1% a day", "It is 0.1% a day.")
    model._refusal = lambda body: (
        web.json_response({"error": "failed"}, status=500) if "Write notes" in json.dumps(body) else None
    )
    await chat.ask("penalty is 0.1% a day", "Noted.")
    for _ in range(60):
        await chat.ask(FILLER * 15, "Noted.")
    answer = await chat.ask("what is the penalty?", "It is 0.1% a day.")
    assert "could not summarize" in answer.text
    async with bot.services.store.engine.connect() as connection:
        stored = await connection.execute(select(func.count(), func.count(messages.c.summary)))
    assert tuple(stored.one()) == (124, 0)
