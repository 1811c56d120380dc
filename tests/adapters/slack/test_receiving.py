import pytest

from adapters.slack.platform import Slack
from core.delivery.platform import Rejected
from tests.standins.messenger_checks import Inbox, listening


async def test_each_way_of_speaking_has_its_text_and_thread(server, inbox):
    channel, thread, dm = server.group(5, 1), server.group(5, 1, thread=7), server.private(1)
    await channel.slash("/chancery", "")
    await channel.slash("/digest", "now")
    await channel.post(text="!draft 5")
    await channel.post(text="<@UBOT> draft 6")
    await thread.post(text="/chancery draft 7")
    await channel.post(text="<@UBOT>")
    question = await channel.post(text="<@UBOT>: what now?")
    await thread.post(text="<@UBOT> and here?")
    await dm.post(text="draft is a noun")
    await dm.post(text="!typo")
    await dm.post(text="&amp;lt; &lt;b&gt; <https://a.org/?a&amp;b|c> <http://a.org|a.org> <#C5|law> <!here>")
    await server.settled()
    assert {(event.text, event.conversation.key) for event in inbox.events} == {
        ("/help", "slack/T1/C5/"),
        ("/digest now", "slack/T1/C5/"),
        ("/draft 5", "slack/T1/C5/"),
        ("/draft 6", "slack/T1/C5/"),
        ("/draft 7", "slack/T1/C5/7.000000"),
        ("what now?", "slack/T1/C5/" + question[0][1]["event"]["ts"]),
        ("and here?", "slack/T1/C5/7.000000"),
        ("draft is a noun", "slack/T1/U1/"),
        ("/typo", "slack/T1/U1/"),
        ("&lt; <b> c (https://a.org/?a&b) a.org #law @here", "slack/T1/U1/"),
    }


async def test_bots_are_ignored_and_other_talk_is_only_overheard(server, inbox):
    channel, dm = server.group(5, 1), server.private(1)
    await channel.say("draft 5 is fine", addressed=False)
    await channel.post(text="!important")
    await channel.post(text="<@UBOT> hello", bot_id="B2")
    await channel.post(text="<@UBOT> hello", edited={"user": "U1"})
    await dm.post(subtype="message_changed", message={"text": "new"})
    await dm.post(text="my own words", user="UBOT")
    await dm.post(type="app_home_opened")
    await server.settled()
    assert [(event.text, event.overheard) for event in inbox.events] == [
        ("draft 5 is fine", True),
        ("!important", True),
    ]
    assert server.called("users.info") == []


async def test_an_edit_is_a_new_event_in_the_conversation_of_its_original(server, inbox):
    for chat in server.private(1), server.group(5, 1), server.group(5, 1, thread=7):
        inbox.events.clear()
        delivery = await chat.say("30 days")
        message = server.said[delivery[0][1]["event"]["ts"]]
        message.setdefault("thread_ts", message["ts"])  # as it has been answered
        unfurled = message | {"attachments": [{"text": "A page"}]}
        await chat.post(subtype="message_changed", message=unfurled, previous_message=message)
        await chat.edit(delivery, "60 days")
        await chat.edit(delivery, "90 days")
        await server.settled()
        first, *edits = {event.id: event for event in inbox.events}.values()
        assert [(edit.text, edit.edited) for edit in edits] == [("60 days", True), ("90 days", True)]
        assert {(edit.conversation, edit.message_id, edit.sent) for edit in edits} == {
            (first.conversation, first.message_id, float(first.message_id))
        }

    forgot = await server.group(5, 1).say("what now?", addressed=False)
    await server.group(5, 1).edit(forgot, "what now?")
    await server.settled()
    mended = inbox.events[-1]
    assert (mended.overheard, mended.edited, mended.conversation.thread) == (False, False, mended.message_id)


async def test_both_copies_of_a_mention_make_one_event(server, inbox):
    delivery = await server.group(5, 1).upload("a.md", b"a", "import")
    assert [payload["event"]["type"] for _, payload in delivery] == ["message", "app_mention"]
    await server.settled()
    [first] = inbox.events
    assert (first.text, first.attachments[0].name) == ("/import", "a.md")


async def test_a_burst_keeps_its_order_and_costs_one_look_up(server, inbox):
    for number in range(20):
        await server.private(1).say(str(number))
    await server.settled()
    assert [event.text for event in inbox.events] == [str(number) for number in range(20)]
    assert len(server.called("users.info")) == 1


async def test_a_message_arrives_without_its_senders_profile(server, inbox):
    server.fail("users.info", "missing_scope")
    await server.private(1).say("hello")
    sender = (await inbox.next()).sender
    assert (sender.name, sender.language) == ("U1", "")


@pytest.mark.parametrize("politely", [True, False])
async def test_what_was_not_recorded_comes_again_on_the_next_connection(server, inbox, politely):
    server.socket.ack_seconds = 600
    inbox.failures = 1
    await server.private(1).say("first")
    await server.private(1).say("second")
    assert (await inbox.next()).text == "second"
    assert await server.changes.until(lambda: len(server.socket.unacknowledged) == 1, 10)

    await server.socket.disconnect(politely)
    assert (await inbox.next()).text == "first"
    await server.settled()


async def test_a_command_that_was_not_recorded_is_not_acknowledged(server, inbox):
    inbox.failures = 1
    await server.private(1).say("/draft 1")
    await server.private(1).say("/draft 2")
    assert (await inbox.next()).text == "/draft 2"
    waiting = server.socket.unacknowledged
    await server.changes.until(lambda: len(waiting) < 2, 10)
    assert [envelope.payload["text"] for envelope in waiting.values()] == ["draft 1"]


async def test_start_up_outlives_passing_failures(server, slack):
    server.fail("auth.test", 503)
    server.fail("apps.connections.open", 429)
    await server.private(1).say("hello")
    async with listening(slack) as inbox:
        assert (await inbox.next()).text == "hello"


@pytest.mark.parametrize("token", ["bot_token", "app_token"])
async def test_a_bad_token_is_rejected(server, token):
    tokens = {"bot_token": server.bot_token, "app_token": server.app_token, token: "wrong"}
    slack = Slack(**tokens, api_url=f"{server.url}/api/", is_command=bool)
    with pytest.raises(Rejected, match="invalid_auth"):
        await slack.listen(Inbox().receive)
    await slack.close()


async def test_the_tokens_may_also_be_in_the_environment(server, slack, monkeypatch, caplog):
    for name, value in server.env.items():
        monkeypatch.setenv(name, value)
    await server.private(1).say("hello")
    async with listening(slack) as inbox:
        assert (await inbox.next()).text == "hello"
    assert caplog.text == ""
