import asyncio
import sqlite3
from contextlib import closing

from tests.harness import eventually, on_both_databases, on_both_messengers, prompt_of, shared_prefix


def long_text(turn, length=1000, word="clause"):
    return f"fact{turn} " + (f"{word} " * length)[: length - 10].strip()


@on_both_messengers
async def test_a_greeting_costs_one_small_call(chat, model):
    await chat.ask("hi", "Noted.")
    [call] = model.calls
    assert len(prompt_of(call)) <= 1500
    assert (call["options"]["num_ctx"], call["truncate"]) == (8192, False)
    assert "tools" not in call


@on_both_databases
async def test_each_prompt_continues_the_one_before_even_after_a_restart(bot, chat, model):
    await chat.ask("The penalty is 0.1% a day.", "Noted.")
    await bot.restart()
    await chat.ask("What is the penalty?", "Noted.")
    first, second = (call["messages"] for call in model.calls)
    assert second[: len(first)] == first
    assert [message["role"] for message in second] == ["system", "user", "assistant", "user"]


async def test_chats_do_not_see_each_other(bot, chat, messenger, model):
    await chat.ask("my salary is 7777", "Noted.")
    await messenger.group(5, 1).ask("what do you know?", "Noted.")
    assert "7777" not in prompt_of(model.calls[-1])


async def test_new_starts_afresh(chat, model):
    await chat.ask("my salary is 7777", "Noted.")
    await chat.ask("/new", "new conversation")
    await chat.ask("hello", "Noted.")
    assert "7777" not in prompt_of(model.calls[-1])


@on_both_messengers
async def test_the_answer_streams_into_the_message_that_ends_up_holding_it(bot, chat, model):
    model.will_say("One two three four.")
    model.hold(after=2)
    preview = await chat.ask("count", "One two")
    assert "four" not in preview.text
    model.release()
    await bot.idle()
    assert [message.text for message in chat.messages] == ["One two three four."]


@on_both_messengers
async def test_stop_ends_the_generation_and_keeps_what_was_said(bot, chat, model):
    model.will_say("One two three four.")
    model.hold(after=2)
    await chat.ask("count", "One two")
    await chat.ask("/stop", "Stopped.")
    await eventually(lambda: model.cancelled == 1)
    await bot.idle()
    assert chat.messages[0].text == "One two\n\n(not finished)"
    model.release()
    await chat.ask("go on", "Noted.")
    assert model.calls[-1]["messages"][2] == {"role": "assistant", "content": "One two"}


async def test_roles_still_alternate_after_a_turn_stopped_before_its_first_word(chat, model):
    model.hold()
    await chat.say("first")
    await eventually(lambda: model.calls)
    await chat.ask("/stop", "Stopped.")
    model.release()
    await chat.ask("second", "Noted.")
    assert model.calls[-1]["messages"][1:] == [{"role": "user", "content": "first\n\nsecond"}]


async def test_prompts_fit_and_mostly_repeat_the_last_one_over_a_long_russian_chat(chat, model):
    model.default = lambda body: "Сводка." if "Write notes" in prompt_of(body) else "Принято."
    for turn in range(40):
        await chat.ask(long_text(turn, word="положение"), "Принято.")
    prompts = [prompt_of(call) for call in model.calls]
    assert max(map(model.tokens, prompts)) < 8192 - 512
    assert 40 < len(prompts) < 46
    assert shared_prefix(prompts) > 0.8
    assert "Сводка." in model.calls[-1]["messages"][0]["content"]
    talks = [call for call in model.calls if "Write notes" not in prompt_of(call)]
    assert min(len(call["messages"]) for call in talks[3:]) >= 1 + 6 + 1


async def test_a_wasteful_tokenizer_is_learnt_from_the_refusal(chat, model):
    model.characters_per_token = 0.7
    for turn in range(4):
        await chat.ask(long_text(turn, 4000, "положение") if turn else "привет", "Noted.")
    assert model.tokens(prompt_of(model.calls[-1])) < 8192


async def test_checkpoints_are_one_per_conversation_and_hold_no_text(bot, chat, tmp_path):
    for turn in range(5):
        await chat.ask(f"secret {turn}", "Noted.")
    await bot.idle()
    await bot.restart()
    with closing(sqlite3.connect(tmp_path / "checkpoints.db")) as database:
        [(thread, checkpoint)] = database.execute("SELECT thread_id, checkpoint FROM checkpoints")
    assert thread.startswith("telegram/")
    assert b"talk" in checkpoint
    assert b"secret" not in checkpoint


async def test_chats_wait_for_the_model_side_by_side(bot, messenger, model):
    model.hold()
    chats = [messenger.group(number, 1) for number in (1, 2, 3)]
    for chat in chats:
        await chat.say("hello")
    await eventually(lambda: len(model.calls) == 3)
    model.release()
    await asyncio.gather(*(chat.sees("Noted.") for chat in chats))
