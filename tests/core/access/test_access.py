import re
from datetime import timedelta

import pytest

from core.access.rules import Access
from tests.harness import LEASE, eventually, on_both_databases, on_both_messengers


async def code_for(stranger):
    return re.search(r"code is (\w{8})", (await stranger.ask("hello", "pairing code is")).text)[1]


@on_both_messengers
@on_both_databases
async def test_a_stranger_is_admitted_by_an_owner_and_can_be_removed(bot, chat, messenger, model):
    stranger = messenger.private(2)
    code = await code_for(stranger)
    await stranger.ask(f"/pair {code}", f"code is {code}")
    await stranger.upload("lease.md", LEASE, "/import")
    await stranger.sees(f"code is {code}")
    assert not model.calls
    await chat.ask(f"/pair {code.lower()}", "is admitted")
    await stranger.sees("has admitted you")
    await chat.ask(f"/pair {code}", "wrong, used or expired")
    await bot.restart()
    await stranger.ask("hello", "Noted.")
    await stranger.ask(f"/pair {await code_for(messenger.private(3))}", "Only an owner")
    await chat.ask("/people", stranger.person)
    await chat.ask(f"/people remove {stranger.person}", "no longer")
    await stranger.ask("hello", "pairing code")


async def test_a_code_expires(bot, chat, messenger):
    code = await code_for(messenger.private(2))
    bot.now += timedelta(minutes=61)
    await chat.ask(f"/pair {code}", "expired")
    assert await code_for(messenger.private(2)) != code


@on_both_messengers
async def test_a_code_is_never_posted_in_a_group(bot, messenger):
    direct, group = messenger.private(2), messenger.group(7, 2)
    await group.ask("hello", "in private")
    await group.say("hello again")
    await bot.idle()
    assert len(group.messages) == 1
    assert await code_for(direct) not in group.transcript


async def test_the_printed_code_makes_one_owner(bot, messenger):
    await bot.restart(owners="")
    async with bot.services.store.reading() as records:
        code = await bot.services.access.offer_ownership(records.people)
    first, second = messenger.private(5), messenger.private(6)
    assert "/pair" not in (await first.ask("/start", "printed in the console")).text
    group = messenger.group(7, 6)
    await group.ask("hello", "no owner yet")
    await group.say("hello again")
    await first.ask(f"Код: {code}.", "You are now the owner")
    await bot.idle()
    assert len(group.messages) == 1
    await second.ask(f"/pair {code}", "used or expired")
    await first.ask(f"/pair {await code_for(second)}", "is admitted")
    async with bot.services.store.reading() as records:
        assert await bot.services.access.offer_ownership(records.people) is None


@pytest.mark.parametrize("code", ["B3JUBH8H", "KJPHVAWZ"])
async def test_the_printed_code_is_found_in_a_sentence_but_a_message_is_one_guess(bot, monkeypatch, code):
    monkeypatch.setattr("core.access.rules.new_code", lambda: code)
    access = Access((), ())
    async with bot.services.store.reading() as records:
        await access.offer_ownership(records.people)
    for text in (
        code,
        f"/start {code.lower()}",
        f"/pair {code[:4]} {code[4:]}",
        f"my code is {code}, Chancery",
        f"Chancery, the code is {code.lower()}",
        f"мой код — «{code[:4]}-{code[4:]}»",
    ):
        assert access.is_owner_code(text), text
    assert not access.is_owner_code(f"my code is {code}2")
    guesses = [f"{code} AAAA2222", f"AAAA2222 {code} BBBB3333"]
    assert not any(map(access.is_owner_code, guesses))


async def test_allowing_everyone_makes_nobody_an_owner(bot, messenger):
    await bot.restart(allow="*")
    anyone = messenger.private(9)
    await anyone.ask("hello", "Noted.")
    await anyone.ask("/people", "Only an owner")
    assert "/pair" not in (await anyone.ask("/help all", "/draft")).text


async def test_a_stranger_cannot_stop_an_answer(bot, messenger, model):
    model.hold()
    await messenger.group(7, 1).say("hello")
    await eventually(lambda: model.calls)
    await messenger.group(7, 2).ask("/stop", "in private")
    model.release()
    await messenger.group(7, 1).sees("Noted.")
