import logging

from core.delivery.allowance import Allowance
from core.events import MAX_MESSAGE_CHARACTERS, Address, Conversation, Event, Person
from tests.harness import LEASE, eventually, on_both_messengers


def test_the_allowance_is_per_person_and_comes_back():
    allowance = Allowance(2)
    assert [allowance.take("a", at) for at in (0, 10, 20, 60, 61)] == [0, 0, 40, 0, 9]
    assert [allowance.take("b", at) for at in (9000, 0, 300, 600, 900)] == [0] * 5


async def test_a_flood_is_held_back_with_one_notice_and_nothing_is_lost(bot, chat, messenger, model):
    bot.services.allowance.per_minute = 3
    for number in range(6):
        await chat.say(f"hello {number}")
    await bot.idle()
    assert len(model.calls) == 3
    assert len(chat.messages) == 4 and "limit of messages a minute, 3" in chat.messages[-1].text
    await messenger.private(2).ask("hello", "pairing code")
    bot.services.allowance.forget_before(float("inf"))
    bot.services.allowance.per_minute = 2
    await chat.ask("/retry", "still wait")
    await bot.idle()
    assert [call["messages"][-1]["content"] for call in model.calls] == [f"hello {n}" for n in range(5)]


async def test_a_retry_that_was_held_back_repeats_no_answer(bot, chat, model):
    bot.services.allowance.per_minute = 1
    for text in ("hello 1", "hello 2", "/retry"):
        await chat.say(text)
    await bot.idle()
    bot.services.allowance.per_minute = 10
    await chat.say("/retry")
    await bot.idle()
    assert [call["messages"][-1]["content"] for call in model.calls] == ["hello 1", "hello 2"]


async def test_a_message_beyond_the_size_limit_is_refused(bot, chat, messenger, model):
    here = Address(Conversation("telegram", "1", "1"))
    text = "word " * (MAX_MESSAGE_CHARACTERS // 5 + 1)
    await bot.desk.receive([Event("long", here, Person("telegram", "1", "Owner"), text, private=True)])
    await chat.sees("200,000 characters")
    assert not model.calls


@on_both_messengers
async def test_those_who_wait_see_their_place_and_stop_only_their_own(bot, messenger, model):
    await bot.restart(allow="*", model_concurrency=1)
    first, second, other = messenger.private(1), messenger.group(1, 2, 5), messenger.group(1, 3, 5)
    model.hold()
    await first.say("hello")
    await eventually(lambda: model.calls)
    await second.ask("hello", "Number 2 in the queue")
    await other.ask("/stop", "nothing to stop")
    await second.ask("/stop", "Stopped")
    model.release()
    await bot.idle()
    assert len(model.calls) == 1


async def test_a_job_shows_its_place_and_is_not_a_colleagues_to_stop(bot, lease, messenger, model):
    await bot.restart(allow="*")
    own, other = messenger.group(1, 2), messenger.group(1, 3)
    await own.upload("lease.md", LEASE, "/import")
    model.hold()
    await lease.say("/review all")
    await eventually(lambda: model.calls)
    await own.ask("/review all", "Number 1 in the queue")
    await other.press("Stop")
    await other.sees("Only they or an owner")
    await own.press("Stop")
    await own.sees("Stopped")


@on_both_messengers
async def test_secrets_reach_no_prompt_chat_or_table(bot, chat, messenger, model, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    own = next(value for name, value in messenger.env.items() if name.endswith("BOT_TOKEN"))
    foreign = "hf_" + "Ab1" * 12
    model.will_say(f"It is `{own}`.")
    await chat.ask(f"hello, my keys are {own} and {foreign}", "It is [secret].")
    assert all(foreign.encode() not in file.read_bytes() for file in tmp_path.glob("chancery.db*"))
    await chat.upload("lease.md", LEASE.replace(b"fifth day", own.encode()), "/import")
    await chat.ask("/show 2", "[secret]")
    await chat.ask("/draft 2 shorter", "Proposal")
    everything = f"{model.calls} {chat.transcript} {caplog.text}"
    assert own not in everything and foreign not in everything
