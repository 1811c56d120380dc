import asyncio

import pytest
from hypothesis import HealthCheck, given, settings

from core.delivery.platform import Rejected, Throttled, Unreachable
from core.events import MAX_FILE_BYTES, Address, Attachment, Conversation
from core.markdown import read_markdown
from core.replies import Button, File
from core.richtext import RichText, Style
from tests.standins.messenger_checks import MARKDOWN, assert_arrives_whole
from tests.standins.slack import SlackServer

HELLO = RichText.of("Hello")


def address(chat, thread=""):
    return Address(Conversation("slack", "T1", chat, thread))


async def test_content_is_never_markup_or_a_ping(server, slack):
    chat = server.private(1)
    text = RichText.of("*a* _b_ `c` <!channel> & ") + read_markdown(
        "**bold** [x](!here)\n```\ncode\n```\nend"
    )
    await slack.send(address("U1"), text, [Button("x" * 80, "/go")] * 30, None)
    (message,) = chat.messages
    assert message.text == "*a* _b_ `c` <!channel> & bold x (!here)\n\ncode\n\nend"
    assert message.styled == [("bold", "bold"), ("pre", "code")]
    assert len(message.buttons) == 30
    (sent,) = server.called("send")
    assert sent["text"] == "*a* _b_ `c` &lt;!channel&gt; &amp; *bold* x (!here)\n\n```code```\n\nend"
    assert (sent["unfurl_links"], sent["unfurl_media"]) == (False, False)


async def test_a_command_is_shown_as_it_can_be_typed_there(server, slack):
    channel, thread = server.group(5, 1), server.group(5, 1, thread=7)
    for chat in channel, thread:
        await slack.send(address("C5", chat.thread), RichText.of("/draft 5", Style.COMMAND), (), None)
    assert [message.text for message in channel.messages + thread.messages] == [
        "/chancery draft 5",
        "!draft 5",
    ]


async def test_any_markdown_arrives_whole(server, slack):
    chat, loop = server.private(1), asyncio.get_running_loop()

    @settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(MARKDOWN)
    def check(source):
        asyncio.run_coroutine_threadsafe(
            assert_arrives_whole(slack, chat, address("U1"), source), loop
        ).result()

    await asyncio.to_thread(check)


async def test_a_preview_can_be_finished_twice_or_after_it_is_deleted(server, slack):
    chat = server.private(1)
    preview = await slack.preview(address("U1"), RichText(), None)
    for _ in range(2):
        await slack.send(address("U1"), HELLO, (), preview)
    assert [message.text for message in chat.messages] == ["Hello"]

    chat.delete(chat.messages[0])
    await slack.send(address("U1"), HELLO, (), preview)
    assert [(message.text, message.edits) for message in chat.messages] == [("Hello", 0)]


async def test_a_command_from_a_channel_without_the_bot_is_answered_to_its_sender(server, slack, inbox):
    chat = server.group(5, 1)
    server.not_joined.add(chat.id)
    await chat.say("/help")
    event = await inbox.next()
    assert await slack.preview(event.address, HELLO, None) is None
    for _ in range(5):
        await slack.send(event.address, HELLO, [Button("More", "/help")], None)
    assert [(message.text, message.buttons) for message in chat.messages] == [("Hello", ["More"])] * 5
    assert server.group(5, 2).messages == []

    for spent in event.address, Address(event.conversation):
        with pytest.raises(Rejected):
            await slack.send(spent, HELLO, (), None)


async def test_failures_are_told_apart_after_one_attempt(server, slack):
    server.group(5, 1)
    expected = {0: Unreachable, 200: Unreachable, 503: Unreachable, "internal_error": Unreachable}
    expected |= {"is_archived": Rejected, 429: Throttled}
    for status, error in expected.items():
        server.fail("send", status, retry_after=30)
        with pytest.raises(error) as raised:
            await slack.send(address("C5"), HELLO, (), None)
    assert raised.value.seconds == 30
    assert len(server.called("send")) == len(expected)

    server.fail("upload", 503)
    with pytest.raises(Unreachable):
        await slack.send_file(address("C5"), File("a.md", b"a"))


async def test_a_download_stops_past_the_limit_and_knows_the_sign_in_page(server, slack):
    server.files["big"] = bytes(MAX_FILE_BYTES + 200_000)
    assert len(await slack.fetch(Attachment("a.md", f"{server.url}/files/big"))) == MAX_FILE_BYTES + 1

    server.bot_token = "xoxb-replaced"
    for name in "a.md", "a.html":
        with pytest.raises(Rejected, match="sign-in page"):
            await slack.fetch(Attachment(name, f"{server.url}/files/big"))


async def test_the_token_goes_to_no_other_server(slack):
    async with SlackServer() as other:
        other.files["a"] = b"a"
        for handle in f"{other.url}/files/a", "":
            with pytest.raises(Rejected, match="not Slack's own"):
                await slack.fetch(Attachment("a.md", handle))
        assert other.calls == []
