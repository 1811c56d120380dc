import asyncio
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings

from adapters.slack.outgoing import fits, render
from adapters.slack.platform import Slack
from core.delivery.platform import Rejected, ShutOut, Throttled, Unreachable
from core.events import MAX_FILE_BYTES, Address, Attachment, Conversation
from core.markdown import read_markdown
from core.replies import Button, File
from core.richtext import RichText, Style
from tests.standins.messenger import Message
from tests.standins.messenger_checks import MARKDOWN, assert_arrives_whole
from tests.standins.slack import BOT_TOKEN, SlackServer
from tests.standins.slack_rules import read_message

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
    await slack.send(address("C5"), RichText.of("/import", Style.COMMAND), (), None)
    assert channel.messages[-1].text == "!import"  # an upload cannot carry a slash command


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(MARKDOWN)
def test_any_markdown_arrives_whole(source):
    """By the stand-in's rules, but without a request for each part."""
    messages = []

    async def send(to, part, buttons, replacing):
        messages.append(Message("", read_message(render(part, buttons, in_thread=False))[0]))

    adapter, chat = SimpleNamespace(fits=fits, send=send), SimpleNamespace(messages=messages)
    asyncio.run(assert_arrives_whole(adapter, chat, address("U1"), source))


async def test_a_preview_can_be_finished_twice_or_after_it_is_deleted(server, slack):
    chat = server.private(1)
    preview = await slack.preview(address("U1"), RichText(), None)
    for _ in range(2):
        await slack.send(address("U1"), HELLO, (), preview)
    assert [message.text for message in chat.messages] == ["Hello"]

    chat.delete(chat.messages[0])
    await slack.send(address("U1"), HELLO, (), preview)
    assert [(message.text, message.edits) for message in chat.messages] == [("Hello", 0)]

    for code in "update_failed", "external_channel_migrating":
        server.fail("edit", code)
        await slack.send(address("U1"), RichText.of(code), [Button("Save", "/save 1")], chat.messages[0].id)
        assert [(message.text, message.buttons) for message in chat.messages] == [(code, ["Save"])]


async def test_a_command_from_a_channel_without_the_bot_is_answered_to_its_sender(server, slack, inbox):
    chat, private = server.group(5, 1), server.private(1)
    server.not_joined.add(chat.id)
    await chat.say("/help")
    event = await inbox.next()
    assert [await slack.stream(event, HELLO, None) for _ in range(2)] == [None, None]
    await slack.send_file(event.address, File("a.md", b"a"))
    for _ in range(5):
        await slack.send(event.address, HELLO, [Button("More", "/outline 2")], None)
    note, *answers = chat.messages
    assert note.text == "I cannot upload files here, so a.md is in your direct messages with me."
    assert [(message.text, message.buttons) for message in answers] == [("Hello", ["More"])] * 4
    assert server.group(5, 2).messages == []

    file, rest = private.messages
    assert file.content == b"a"
    assert rest.text.startswith("This answers your command in #C5")
    assert rest.text.endswith("\nHello\nIn place of the buttons, type there: /chancery outline 2")

    await chat.press("More")
    press = await inbox.next()
    await slack.send(press.address, RichText.of("Page 2"), (), press.pressed)
    assert [message.text for message in chat.messages[1:]] == ["Hello", "Hello", "Hello", "Page 2"]

    with pytest.raises(ShutOut):
        await slack.send(Address(event.conversation), HELLO, (), None)


async def test_saving_and_discarding_stand_out_and_a_button_keeps_its_document(server, slack):
    buttons = [Button("Save", "/save P1"), Button("Show", "/show 5", 3), Button("Discard", "/discard P1")]
    await slack.send(address(server.private(1).user), HELLO, buttons, None)
    (message,) = server.private(1).messages
    assert message.styled == [("primary", "Save"), ("danger", "Discard")]
    assert message.actions[1] == ("Show", "/show 5 @3")


async def test_failures_are_told_apart_after_one_attempt(server, slack):
    server.group(5, 1)
    expected = {0: Unreachable, 200: Unreachable, 503: Unreachable, "internal_error": Unreachable}
    expected |= {"org_login_required": Unreachable}
    expected |= {"is_archived": ShutOut, "invalid_blocks": Rejected, 429: Throttled}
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


async def test_a_private_answer_is_finished_though_slack_will_not_open_the_chat(server, make_slack):
    chat, slack = server.private(1), make_slack()
    server.scopes.remove("im:write")
    preview = await slack.preview(address("U1"), RichText.of("He"), None)
    await slack.send(address("U1"), HELLO, (), preview)
    await slack.send_file(address("U1"), File("a.md", b"a"))
    await make_slack().send(address("U1"), RichText.of("After a restart"), (), preview)
    assert [one.file_name or one.text for one in chat.messages] == ["Hello", "a.md", "After a restart"]


async def test_an_answer_outlives_its_thread_and_a_read_only_channel(server, slack, inbox):
    chat = server.group(5, 1)
    await slack.send(address("C5", "1.000001"), HELLO, (), None)
    await slack.send_file(address("C5", "1.000001"), File("a.md", b"a"))
    assert [(one.file_name or one.text, one.thread) for one in chat.messages] == [("Hello", ""), ("a.md", "")]

    await chat.say("/help")
    server.fail("send", "restricted_action_read_only_channel")
    await slack.send(asked := (await inbox.next()).address, HELLO, (), None)
    assert (chat.messages[-1].text, chat.messages[-1].only_for) == ("Hello", chat.user)

    server.fail("files.completeUploadExternal", "invalid_channel")
    await slack.send_file(asked, File("b.md", b"b"))
    assert [one.file_name for one in server.private(1).messages] == ["b.md"]

    server.fail("edit", "is_inactive")
    server.fail("send", "is_archived")
    with pytest.raises(ShutOut):
        await slack.send(address("C5"), HELLO, (), chat.messages[0].id)


async def test_a_proxy_is_used_and_netrc_is_not(server, tmp_path, monkeypatch):
    (netrc := tmp_path / "netrc").write_text("default login someone password other")
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NETRC", str(netrc))
    async with SlackServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        chat = proxy.private(1)
        remote = Slack(BOT_TOKEN, "", server.url.replace("127.0.0.1", "api.localhost") + "/api/", bool)
        await remote.send(address("U1"), HELLO, (), None)
        await remote.send_file(address("U1"), File("a.md", b"a"))
        await remote.close()
    assert [message.file_name or message.text for message in chat.messages] == ["Hello", "a.md"]
