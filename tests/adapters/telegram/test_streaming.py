import pytest

from core.delivery.platform import Throttled
from core.richtext import RichText
from tests.standins.telegram_chat import TelegramChat


async def asked(chat, inbox):
    await chat.say("count")
    return await inbox.next()


async def stream(telegram, event, *texts, message=None):
    for text in texts:
        message = await telegram.stream(event, RichText.of(text), message)
    return message


@pytest.mark.parametrize("topic", [None, 7])
async def test_a_private_answer_is_a_draft_that_can_be_stopped(server, telegram, inbox, topic):
    chat = TelegramChat(server, None, 1, topic)
    chat.language = "ru"
    event = await asked(chat, inbox)
    await telegram.typing(event)
    draft = await stream(telegram, event, "One …", "One two …")
    assert (chat.messages, chat.draft.text, chat.draft.edits) == ([chat.draft], "One two …", 1)
    assert server.called("sendChatAction")[0]["action"] == "typing"
    assert server.called("sendMessageDraft")[0]["can_stop"] == "true"

    await chat.stop_draft()
    stop = await inbox.next()
    assert (stop.text, stop.address, stop.sender) == ("/stop", event.address, event.sender)

    await telegram.send(event.address, RichText.of("One two three"), (), draft)
    assert ([message.text for message in chat.messages], chat.draft) == (["One two three"], None)
    assert not server.called("edit")


@pytest.mark.parametrize("why", ["group", "old server", "refused"])
async def test_without_drafts_one_message_is_edited(server, telegram, inbox, why):
    chat = server.group(5, 1) if why == "group" else server.private(1)
    if why == "old server":
        server.lacks.add("sendMessageDraft")
    server.fail("sendMessageDraft", "TEXTDRAFT_PEER_INVALID", times=why == "refused")
    for _ in range(2):
        event = await asked(chat, inbox)
        preview = await stream(telegram, event, "One", "One two")
        await telegram.send(event.address, RichText.of("One two three"), (), preview)
    assert [(message.text, message.edits) for message in chat.messages] == [("One two three", 2)] * 2
    assert len(server.called("sendMessageDraft")) == (why != "group")


async def test_a_throttled_draft_is_no_reason_to_give_up_drafts(server, telegram, inbox):
    chat = server.private(1)
    event = await asked(chat, inbox)
    server.fail("sendMessageDraft", 429)
    with pytest.raises(Throttled):
        await stream(telegram, event, "One")
    await stream(telegram, event, "One two")
    assert chat.draft.text == "One two"


async def test_the_pauses_keep_within_the_flood_limits(server, telegram, inbox):
    now = 0.0
    server.flood_limits, server.flood.clock = True, lambda: now
    for chat in server.private(1), server.group(5, 1):
        event, preview = await asked(chat, inbox), None
        for step in range(35):
            if step % 4 == 0:
                await telegram.typing(event)
            preview = await stream(telegram, event, str(step), message=preview)
            now += telegram.pause(event.conversation)
        await telegram.send(event.address, RichText.of("Done"), (), preview)
    assert server.flood.refusals == 0
    with pytest.raises(Throttled):
        await telegram.send(event.address, RichText.of("Too soon"), (), None)
