import logging
import time
from itertools import count

import pytest

from adapters.telegram.platform import Telegram
from core.delivery.platform import Rejected
from core.events import Notice
from core.richtext import RichText
from tests.harness import eventually
from tests.standins.messenger_checks import Inbox, listening
from tests.standins.telegram import BOT, TOKEN

STICKER = {"file_id": "s", "file_unique_id": "s", "type": "regular", "width": 1, "height": 1}
STICKER |= {"is_animated": False, "is_video": False}


def from_bot(chat, **fields):
    return {"message_id": 9, "date": 1, "chat": {"id": chat.id, "type": "supergroup"}, "from": BOT, **fields}


async def test_only_what_is_meant_for_the_bot_arrives(server, inbox):
    group, private = server.group(5, 1), server.private(1)
    topic = from_bot(group, forum_topic_created={"name": "Drafts", "icon_color": 1})
    group.post(text="talk among ourselves")
    group.post(text="/draft@other_bot 5")
    group.post(text="write to a@chancery_bot or @chancery_bot2")
    group.post(text="in a topic that the bot opened", reply_to_message=topic)
    group.post(text="/help", **{"from": {**BOT, "id": 7}})
    private.post(text="/draft@other_bot 5")
    private.post(message_auto_delete_timer_changed={"message_auto_delete_time": 60})

    group.post(text="/draft@Chancery_Bot 5 thank @chancery_bot")
    group.post(text="/roll 2d6")
    group.post(text="/outline@chancery_bot")
    group.post(text="😀 @chancery_bot, what now?")
    group.post(text="@chancery_bot /show 2")
    group.post(text="@chancery_bot")
    group.post(text="go on", reply_to_message=from_bot(group, text="Well"))
    private.post(sticker=STICKER)
    await server.settled()
    assert [event.text for event in inbox.events if event.overheard] == [
        "talk among ourselves",
        "write to a@chancery_bot or @chancery_bot2",
        "in a topic that the bot opened",
    ]
    assert [event.text for event in inbox.events if not event.overheard] == [
        *("/draft 5 thank @chancery_bot", "/outline", "😀 what now?", "/show 2", "/help", "go on", "")
    ]


async def test_a_forwarded_command_is_only_text(server, inbox):
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Hidden"}
    server.private(1).post(text="/save", forward_origin=origin)
    server.group(5, 1).post(text="@chancery_bot /save", forward_origin=origin)
    server.private(1).post(text="/save", forward_origin={"type": "from_the_future"})
    assert [(await inbox.next()).text for _ in range(3)] == ["“/save”"] * 3


async def test_a_reply_chain_is_no_topic_and_an_anonymous_admin_is_the_group(server, inbox):
    group = server.group(5, 1)
    group.post(text="/help", message_thread_id=77)
    assert (await inbox.next()).conversation.key == f"telegram/{BOT['id']}/{group.id}/"

    fake = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
    group.post(text="/help", sender_chat={"id": group.id, "type": "supergroup"}, **{"from": fake})
    assert (await inbox.next()).sender.key == f"telegram:{group.id}"


async def test_ids_repeat_only_on_redelivery(server, inbox):
    chat = server.private(1)
    delivery = await chat.say("same")
    first = await inbox.next()
    await chat.redeliver(delivery)
    assert (await inbox.next()).id == first.id

    server.update_ids = count(delivery["update_id"])
    await chat.say("same")
    assert (await inbox.next()).id != first.id


async def test_a_press_is_confirmed_and_answered_only_after_the_commit(server, telegram):
    inbox, chat = Inbox(), server.private(1)
    inbox.failures = 2
    query = {"id": "q", "from": {**BOT, "id": 1, "is_bot": False}, "chat_instance": "1", "data": "/save"}
    server.deliver({"callback_query": {**query, "message": from_bot(chat, date=0)}})
    async with listening(telegram, inbox):
        await server.settled()
        assert await server.changes.until(lambda: server.called("answerCallbackQuery"), 10)
    assert [event.text for event in inbox.events] == ["/save"]
    assert inbox.events[0].pressed == "9"
    assert [poll.get("offset") for poll in server.called("getUpdates")] == [None, None, None, "101"]
    methods = [call.method for call in server.calls]
    assert methods[: methods.index("answerCallbackQuery")].count("getUpdates") >= 3


@pytest.mark.parametrize("status", [0, 409, 429, 502])
async def test_polling_outlives_a_failure(server, telegram, status, caplog):
    caplog.set_level(logging.DEBUG)
    server.fail("getUpdates", status)
    server.fail("setMyCommands", status)
    await server.private(1).say("hello")
    async with listening(telegram) as inbox:
        assert (await inbox.next()).text == "hello"
        assert await server.changes.until(lambda: len(server.menus) == 2, 10)
    assert TOKEN not in caplog.text


async def test_start_up_clears_a_webhook_keeps_its_backlog_and_sets_the_menus(server, telegram):
    server.webhook = "https://example.org/hook"
    server.fail("getMe", 500)
    await server.private(1).say("sent while away")
    async with listening(telegram) as inbox:
        assert (await inbox.next()).text == "sent while away"
        await server.changes.until(lambda: len(server.menus) == 2, 10)
    assert server.menus == {"": [("help", "Help in en")], "ru": [("help", "Help in ru")]}


async def test_an_update_that_aiogram_cannot_parse_blocks_nothing(server, inbox):
    server.deliver({"message": {"message_id": "odd"}})
    server.private(1).post(text="still readable", forward_origin={"type": "from_the_future"})
    await server.settled()
    assert [event.text for event in inbox.events] == ["still readable"]


@pytest.mark.parametrize("token", ["1:wrong-secret", "wrong-secret"])
async def test_a_bad_token_is_rejected_and_not_shown(server, token):
    telegram = Telegram(token, server.url, lambda language: [])
    with pytest.raises(Rejected) as raised:
        await telegram.listen(Inbox().receive)
    await telegram.close()
    assert "wrong-secret" not in str(raised.value)


async def test_listening_is_true_only_while_polls_succeed_and_a_rival_is_named(server, telegram, caplog):
    assert not telegram.listening
    async with listening(telegram):
        await eventually(lambda: telegram.listening and server.updates.poll)
        server.fail("getUpdates", 502, times=1000)
        await server.updates.get({})  # a second program with the same token
        await eventually(lambda: not telegram.listening)
        assert "another program is receiving with the same token" in caplog.text
        server._failures.clear()
        await eventually(lambda: telegram.listening)
    assert not telegram.listening


async def test_a_reply_brings_the_words_it_answers(server, telegram, inbox):
    topic = server.group(5, 1, thread=345)
    question = await topic.say("how long?")
    first = await inbox.next()
    assert first.quote == ""
    assert first.sent == pytest.approx(time.time(), abs=60)

    await telegram.send(first.address, RichText.of("The term is 30 days."), (), None)
    await topic.reply(topic.messages[0], "why?")
    await topic.reply(topic.messages[0], "why?", quote="30 days")
    await topic.reply(question, "and this?")
    elsewhere = {"origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Hidden"}}
    topic.post(text="@chancery_bot true?", external_reply=elsewhere, quote={"text": "Rent", "position": 0})
    await server.settled()
    assert [event.quote for event in inbox.events[1:]] == [
        *("The term is 30 days.", "30 days", "@chancery_bot how long?", "Rent")
    ]
    assert not any(event.overheard for event in inbox.events)

    still = {"file_id": "still", "file_unique_id": "s", "width": 1, "height": 1}
    live = still | {"file_id": "moving", "duration": 2, "photo": [still]}
    topic.post(text="@chancery_bot whose?", external_reply=elsewhere | {"live_photo": live})
    await server.settled()
    assert [one.handle for one in inbox.events[-1].quoted_media] == ["still"]


async def test_an_edit_is_a_new_event_about_the_old_message(server, inbox):
    group = server.group(5, 1)
    delivery = await group.say("term is 30 days")
    await group.edit(await group.edit(delivery, "term is 60 days"), "term is 90 days")
    await group.edit(await group.say("lunch?", addressed=False), "dinner?")
    await server.settled()
    first, second, third, _ = inbox.events
    assert [(event.text, event.edited) for event in inbox.events] == [
        *(("term is 30 days", False), ("term is 60 days", True), ("term is 90 days", True), ("lunch?", False))
    ]
    assert len({first.id, second.id, third.id}) == 3
    assert (third.message_id, third.sent) == (first.message_id, first.sent)


async def test_the_pieces_of_an_album_or_a_paste_arrive_as_they_are(server, inbox):
    group = server.group(5, 1)
    await group.album([("a.md", b"a"), ("b.md", b"b")], "/import")
    await group.say("/set 2 Rent is\n")
    await group.say("  due monthly. ", addressed=False)
    await server.settled()
    first, second, head, tail = inbox.events
    assert first.album == second.album != ""
    assert (first.text, first.overheard, second.overheard) == ("/import", False, True)
    assert second.attachments[0].name == "b.md"
    assert (head.text + tail.text, tail.overheard) == ("/set 2 Rent is\n  due monthly. ", True)


async def test_privacy_mode_hides_a_file_until_a_command_replies_to_it(server, telegram, inbox):
    server.privacy_mode = True
    group = server.group(5, 1)
    upload = await group.upload("lease.md", b"# Lease", addressed=False)
    await group.say("are you there?")
    await group.reply(upload, "/import")
    await group.say("/start from_a-link")
    await server.settled()
    assert [event.text for event in inbox.events] == ["/import", "/start from_a-link"]
    assert await telegram.fetch(inbox.events[0].attachments[0]) == b"# Lease"


async def test_news_of_a_chat_arrives_as_notices(server, inbox):
    private, group = server.private(1), server.group(5, 1)
    old = str(group.id)
    for chat in private, group:
        await chat.block()
        await chat.unblock()
    await group.migrate()
    await server.settled()
    assert [(event.notice, event.conversation.chat, event.text) for event in inbox.events] == [
        *((notice, chat, "") for chat in ("1", old) for notice in (Notice.SHUT_OUT, Notice.LET_IN)),
        *[(Notice.MOVED, old, str(group.id))] * 2,
    ]
    assert len({event.id for event in inbox.events}) == 5


async def test_a_rich_message_is_read_as_text(server, inbox):
    def paragraph(text):
        return {"type": "paragraph", "text": text}

    file = {"file_id": "f", "file_unique_id": "f", "file_name": "annex.md"}
    blocks = [
        {"type": "heading", "size": 2, "text": "Rent"},
        paragraph(["Due ", {"type": "bold", "text": {"type": "from_the_future", "text": "monthly"}}, "."]),
        {"type": "list", "items": [{"label": f"{n}.", "blocks": [paragraph("item")]} for n in (1, 2)]},
        {"type": "table", "cells": [[{"text": "Year"}, {}], [{"text": "2027"}, {"text": "5%"}]]},
        {"type": "divider"},
        {"type": "details", "summary": "More", "blocks": [{"type": "document", "document": file}]},
    ]
    server.private(1).post(rich_message={"blocks": blocks})
    event = await inbox.next()
    assert event.text == "## Rent\n\nDue monthly.\n\n1. item\n2. item\n\n| Year |  |\n| 2027 | 5% |\n\nMore"
    assert [attachment.name for attachment in event.attachments] == ["annex.md"]
