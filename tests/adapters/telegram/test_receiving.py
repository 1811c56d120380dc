import logging
from itertools import count

import pytest

from adapters.telegram import Telegram
from core.delivery.platform import Rejected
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
    assert [event.text for event in inbox.events] == [
        *("/draft 5 thank @chancery_bot", "/outline", "😀 what now?", "/show 2", "/help", "go on", "")
    ]


async def test_a_forwarded_command_is_only_text(server, inbox):
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Hidden"}
    server.private(1).post(text="/save", forward_origin=origin)
    assert (await inbox.next()).text == "“/save”"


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
    assert [poll.get("offset") for poll in server.called("getUpdates")] == [None, None, None, "101"]
    methods = [call.method for call in server.calls]
    assert methods[: methods.index("answerCallbackQuery")].count("getUpdates") >= 3


@pytest.mark.parametrize("status", [0, 409, 429, 502])
async def test_polling_outlives_a_failure(server, telegram, status, caplog):
    caplog.set_level(logging.DEBUG)
    server.fail("getUpdates", status)
    server.fail("setMyCommands", status, times=2)
    await server.private(1).say("hello")
    async with listening(telegram) as inbox:
        assert (await inbox.next()).text == "hello"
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
