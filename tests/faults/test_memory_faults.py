"""Faults 21 and 22, with memory at work."""

from core.conversation.summary import summarize_while_idle
from tests.core.memory.support import EMBEDDER, pointing_at, prompt_for, tended
from tests.core.team.support import admit, answer
from tests.harness import prompt_of


async def test_a_fact_is_recalled_though_the_summarizer_fails(bot, chat, model):
    await bot.restart(idle_seconds=0)
    await chat.ask("penalty is 0.1% a day", "Noted.")
    for _ in range(12):
        await chat.ask("What about the schedule of works? " * 30, "Noted.")
    await bot.idle()
    model.will_fail(500)
    await summarize_while_idle(bot.services)
    assert "0.1% a day" in await answer(bot, chat, "/recall what is the penalty?")
    model.default = pointing_at("penalty is 0.1% a day")
    await tended(bot)
    await answer(bot, chat, "/new")
    assert "0.1% a day" in await prompt_for(bot, model, chat, "what is the penalty?")


async def test_a_private_fact_reaches_nobody_else_by_vector_graph_or_reflection(bot, messenger, model):
    model.install("nomic-embed-text", capabilities=["embedding"])
    model.synonyms = {"wage": "salary"}
    await bot.restart(idle_seconds=0, embeddings=EMBEDDER)
    await admit(bot, 2, 12)
    own, others = messenger.private(1), (messenger.private(12), messenger.group(7, 2), messenger.group(7, 1))
    model.default = pointing_at(
        "My salary at Acme is 7777", summary="My salary at Acme is 7777, a bonus is due."
    )
    for text in (
        "My salary at Acme is 7777.",
        "/remember A bonus is due from Acme",
        "/note Ask Acme for leave",
    ):
        await answer(bot, own, text)
    await tended(bot)
    assert "my own summary" in await answer(bot, own, "/card Acme")
    assert "7777" in await answer(bot, own, "/recall wage")

    calls, told = len(model.calls), []
    for chat in others:
        await answer(bot, chat, "/remember We all pay a salary through Acme")
        for text in (
            "What wage does Acme pay?",
            "/recall wage",
            "/card Acme",
            "/memory",
            "/memory M3",
            "/digest now",
        ):
            told.append(await answer(bot, chat, text))
    await tended(bot)
    prompts = "\n".join(map(prompt_of, model.calls[calls:]))
    assert "We all pay" in prompts and "7777" not in prompts + str(told)
