import re
import time

import httpx
import pytest

from tests.harness import environment, eventually, on_both_messengers, prompt_of, running
from tests.standins.slack import SlackServer
from tests.standins.telegram import TelegramServer

on_slack = pytest.mark.parametrize("messenger", ["slack"], indirect=True)


def texts(chat):
    return [message.text for message in chat.messages]


def at_once(text):
    return {"message": {"content": text}, "done": True}


async def test_a_kill_between_the_answer_and_its_send_costs_no_second_call(model, tmp_path):
    async with TelegramServer() as telegram, SlackServer() as slack:
        servers, model.default = (telegram, slack), [at_once("Four.")]
        env = environment(tmp_path / "home", model, *servers)
        async with running(env, "run") as process:
            for server in servers:
                server.fail("send", 429, retry_after=600)
                await server.connected()
                await server.private(1).say("2+2?")
            await eventually(lambda: all(server.called("send") for server in servers))
            process.kill()
        async with running(env, "run"):
            for server in servers:
                await server.private(1).sees("Four.")
        assert [texts(server.private(1)) for server in servers] == [["Four."], ["Four."]]
    assert len(model.calls) == 2


async def test_what_a_killed_process_held_is_answered_first_and_shows_in_health(messenger, model, tmp_path):
    env, chat = environment(tmp_path / "home", model, messenger, CHANCERY_HEALTH="0"), messenger.private(1)
    model.default = lambda body: "Re: " + body["messages"][-1]["content"]
    model.hold()
    async with running(env, "run") as process:
        await chat.say("A")
        await eventually(lambda: model.calls)
        process.kill()
    async with running(env, "run") as process, httpx.AsyncClient(trust_env=False, timeout=30) as client:
        while not (url := re.search(rb"http://127\.0\.0\.1:\d+", line := await process.stderr.readline())):
            assert line, "It ended without naming its health endpoint"
        await chat.say("B")
        await messenger.settled()
        assert (await client.get(f"{url[0].decode()}/health")).json()["inbox"]["waiting"] == 2
        model.release()
        await chat.sees("Re: B")
    assert texts(chat) == ["Re: A", "Re: B"]


@on_slack
async def test_a_mention_that_slack_sends_three_times_is_answered_once(bot, messenger, model):
    channel = messenger.group(5, 1)
    delivery = await channel.say("hello")
    assert [payload["event"]["type"] for _, payload in delivery] == ["message", "app_mention"]
    await channel.redeliver(delivery[1:])
    await bot.idle()
    assert (texts(channel), len(model.calls)) == (["Noted."], 1)


@on_both_messengers
async def test_a_429_silences_the_chat_for_its_time_and_then_the_next_part_follows(
    clock, bot, chat, messenger, model
):
    def calls():
        return [one for one in messenger.calls if str(chat.id) in map(str, one.params.values())]

    words = [f"word{number:05}" for number in range(1000)]
    model.will_stream(at_once(" ".join(words)))
    messenger.fail("send", 429, retry_after=30, skip=1)
    began = time.monotonic()
    await chat.say("talk")
    await eventually(lambda: len(messenger.called("send")) == 2)
    before = len(calls())
    model.hold(after=1)
    await chat.say("and more")  # neither its preview nor its typing sign may cut the pause short
    await eventually(lambda: len(model.calls) == 2)
    while time.monotonic() < began + 28:
        assert (len(calls()), len(chat.messages)) == (before, 1)
        await clock.skip(1)
    model.release()
    await clock.skip(5)
    await bot.idle()
    assert " ".join(texts(chat)).split() == [*words, "Noted."]


async def test_a_reply_chain_in_general_is_general_and_is_answered_with_no_thread(bot, messenger, model):
    general = messenger.group(5, 1)
    await general.ask("The term is a year.", "Noted.")
    mention = {"type": "mention", "offset": 0, "length": len("@chancery_bot")}
    general.post(text="@chancery_bot How are you?", entities=[mention], message_thread_id=77)
    await bot.idle()
    assert texts(general) == ["Noted.", "Noted."]
    assert "The term is a year." in prompt_of(model.calls[-1])
    assert not any("message_thread_id" in call.params for call in messenger.calls)


@on_both_messengers
async def test_stray_markup_and_a_code_block_across_the_limit_arrive_intact(bot, chat, model):
    stray = "set parse_mode when a<b & 2*3"
    prose = ("Plain words. " * 300).strip()
    code = "\n".join(f"print('😀 {line:02} <b>_*_</b>', a&b)" for line in range(20))
    assert (len(prose), len(code)) == (3899, 599)
    model.will_say(stray)
    model.will_stream(at_once(f"{prose}\n\n```python\n{code}\n```"))
    await chat.say("one")
    await chat.say("two")
    await bot.idle()
    first, *parts = chat.messages
    assert first.text == stray
    assert len(parts) > 1 and all(len(part.text.encode("utf-16-le")) <= 2 * 4096 for part in parts)
    assert " ".join(part.text for part in parts).split() == [*prose.split(), *code.split()]
    as_code = [text for part in parts for style, text in part.styled if "pre" in style]
    assert "\n".join(text.strip() for text in as_code) == code


@on_slack
async def test_a_long_russian_stream_goes_on_in_further_messages_of_its_thread(bot, messenger, model):
    thread, words = messenger.group(5, 1, thread=345), [f"слово{number:04}" for number in range(900)]
    pieces = (" ".join(words[start : start + 150]) + " " for start in range(0, 900, 150))
    model.will_stream(*({"message": {"content": piece}} for piece in pieces), at_once(""))
    model.hold(after=5)
    await thread.ask("расскажи", words[745])
    model.release()
    await bot.idle()
    assert len(thread.messages) > 2 and max(map(len, texts(thread))) <= 4000
    assert " ".join(texts(thread)).split() == words
    assert not messenger.group(5, 1).messages
