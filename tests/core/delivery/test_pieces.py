import asyncio

import pytest

from core.delivery.pieces import follows
from core.events import Address, Conversation, Event, Person
from tests.harness import LEASE, SUPPLY, eventually, on_both_databases, on_both_messengers

FIRST, SECOND = ("First half. " * 214)[:2566], ("Second half. " * 305)[:3955]


def asked(model):
    return [call["messages"][-1]["content"] for call in model.calls]


def event(text, **fields):
    here = Address(Conversation("telegram", "1", "1"))
    return Event(text, here, Person("telegram", "1", "A"), text, True, message_id="1", **fields)


@on_both_messengers
async def test_a_paste_in_two_pieces_is_one_turn(bot, chat, model):
    await bot.restart(paste_seconds=2)
    await chat.say(FIRST)
    await asyncio.sleep(1.2)
    await chat.say(SECOND)
    await bot.idle()
    assert asked(model) == [f"{FIRST.strip()}\n{SECOND.strip()}"]
    assert [message.text for message in chat.messages] == ["Noted."]


@on_both_databases
async def test_only_a_long_message_waits_and_its_pieces_outlive_a_restart(bot, chat, model):
    await bot.restart(paste_seconds=600)
    await chat.ask("short", "Noted.")
    await chat.say(FIRST)
    second = await chat.say(SECOND)
    await bot.restart(paste_seconds=600)
    await chat.redeliver(second)
    await chat.ask("Summarize it.", "Noted.")
    assert asked(model) == ["short", f"{FIRST.strip()}\n{SECOND.strip()}\nSummarize it."]
    await chat.edit(second, "Other words")
    await chat.sees("several pieces")
    await chat.say(FIRST)
    await chat.ask("/new", "new conversation")
    assert asked(model)[2:] == [FIRST.strip()]


@on_both_messengers
async def test_in_a_group_only_the_first_piece_names_the_bot(bot, messenger, model):
    await bot.restart(paste_seconds=600)
    own, other = messenger.group(1, 1), messenger.group(1, 2)
    await own.say("not for the bot", addressed=False)
    await own.say(FIRST)
    await other.say("someone else", addressed=False)
    await own.say("The end.", addressed=False)
    await own.say("not for the bot either", addressed=False)
    await bot.idle()
    assert [text.partition(": ")[2] for text in asked(model)] == [f"{FIRST.strip()}\nThe end."]


async def test_an_album_is_imported_whole_by_its_one_caption(bot, chat):
    await bot.restart(paste_seconds=0.5)
    await chat.album([("lease.md", LEASE), ("supply.md", SUPPLY)], "/import")
    await bot.idle()
    assert ["is imported" in message.text for message in chat.messages] == [True, True]


@pytest.mark.parametrize(("gap", "is_piece"), [(1, True), (3600, False)])
def test_what_piled_up_in_an_outage_is_told_apart_by_its_times(gap, is_piece):
    first = event(FIRST, sent=1000)
    assert follows(first, first, event("more", sent=1000 + gap), 2) is is_piece


async def test_a_word_cut_at_the_limit_is_mended_and_an_edit_of_a_piece_stops_nothing(bot, chat, model):
    await bot.restart(paste_seconds=600)
    model.hold()
    first = await chat.say(FIRST.ljust(4092, "x") + " par")
    await chat.say("ty")
    await eventually(lambda: model.calls)
    await chat.edit(first, "other")
    await bot.server.settled()
    model.release()
    await chat.sees("Noted.")
    await chat.sees("several pieces")
    assert asked(model)[0].endswith(" party")
