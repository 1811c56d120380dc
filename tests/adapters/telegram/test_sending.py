import asyncio
import traceback
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from adapters.telegram import outgoing
from adapters.telegram.platform import Telegram
from core.delivery.platform import Rejected, ShutOut, Throttled, Unreachable
from core.events import MAX_FILE_BYTES, Address, Attachment, Conversation, Notice
from core.markdown import read_markdown
from core.replies import Button, File
from core.richtext import RichText, Span, Style
from tests.standins.messenger_checks import MARKDOWN, assert_arrives_whole
from tests.standins.telegram import TOKEN, TelegramServer
from tests.standins.telegram_rules import detected

HELLO = RichText.of("Hello")


def address(chat_id, thread=""):
    return Address(Conversation("telegram", "4242", str(chat_id), thread))


async def test_styles_cover_the_right_characters(server, telegram):
    chat = server.private(1)
    pieces = [
        read_markdown(
            "😀 **bold `code`** parse_mode a<b & 2*3 [site](https://example.org) [file](docs/a.md)"
        ),
        RichText.of("old", Style.DELETED),
        RichText.of("new", Style.INSERTED),
        RichText.of("/save", Style.COMMAND),
        RichText.of("/draft 5", Style.COMMAND),
    ]
    await telegram.send(address(1), RichText.join(" ", pieces), [Button("Go", "/go")] * 30, None)
    (message,) = chat.messages
    assert message.text == "😀 bold code parse_mode a<b & 2*3 site file (docs/a.md) old new /save /draft 5"
    assert message.styled == [
        *(("bold", "bold "), ("code", "code"), ("text_link", "site")),
        *(("strikethrough", "old"), ("underline", "new"), ("code", "/draft 5")),
    ]
    assert len(message.buttons) == 30
    assert server.called("send")[0]["link_preview_options"] == {"is_disabled": True}


async def test_any_markdown_arrives_whole(server, telegram):
    chat, loop = server.private(1), asyncio.get_running_loop()

    @settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(MARKDOWN)
    def check(source):
        asyncio.run_coroutine_threadsafe(
            assert_arrives_whole(telegram, chat, address(1), source), loop
        ).result()

    await asyncio.to_thread(check)


async def test_a_preview_can_be_finished_twice_or_after_it_is_deleted(server, telegram):
    chat = server.private(1)
    preview = await telegram.preview(address(1), RichText.of(" "), None)
    assert await telegram.preview(address(1), HELLO, preview) == preview
    await telegram.send(address(1), HELLO, (), preview)
    assert [(message.text, message.edits) for message in chat.messages] == [("Hello", 1)]

    chat.delete(chat.messages[0])
    await telegram.send(address(1), HELLO, (), preview)
    assert [(message.text, message.edits) for message in chat.messages] == [("Hello", 0)]


async def test_failures_are_told_apart_after_one_attempt(server, telegram):
    server.private(1)
    expected = {
        0: Unreachable,
        500: Unreachable,
        502: Unreachable,
        403: Rejected,
        413: Rejected,
        429: Throttled,
    }
    for status, error in expected.items():
        server.fail("send", status, retry_after=30)
        with pytest.raises(error) as raised:
            await telegram.send(address(1), HELLO, (), None)
    assert raised.value.seconds == 30
    assert len(server.called("send")) == len(expected)

    with pytest.raises(Rejected, match="not found"):
        await telegram.send_file(address(2), File("a.md", b"a"))

    for chat in server.private(1), server.group(5, 1):
        await chat.block()
        with pytest.raises(ShutOut):
            await telegram.send(address(chat.id), HELLO, (), None)


async def test_a_long_file_name_keeps_its_version(server, telegram):
    chat, title = server.private(1), "Положение о порядке обработки и защиты персональных данных работников"
    for stem in f"{title}-v11-v12-redline", title[:64]:
        await telegram.send_file(address(1), File(f"{stem}.docx", b"a"))
    assert [message.file_name for message in chat.messages] == [
        "Положение о порядке обработки и защит...ботников-v11-v12-redline.docx",
        f"{title[:64]}.docx",
    ]


async def test_an_album_shows_that_the_bot_is_blocked(server, telegram):
    await server.private(1).block()
    with pytest.raises(ShutOut):
        await telegram.send_album(address(1), [File("a.png", b"\x89PNG")] * 2)
    assert len(server.called("sendMediaGroup")) == 1


async def test_a_file_that_is_too_large_is_refused_or_cut_short(server, telegram):
    server.files["big"] = bytes(MAX_FILE_BYTES + 200_000)
    with pytest.raises(Rejected, match="file is too big"):
        await telegram.fetch(Attachment("big.md", "big"))

    server.download_limit *= 2  # as on a self-hosted Bot API server
    assert len(await telegram.fetch(Attachment("big.md", "big"))) == MAX_FILE_BYTES + 1


async def test_errors_that_quote_the_url_do_not_show_the_token(server, telegram):
    server.files["a"] = b"a"
    server.fail("download", 500)
    misdirected = Telegram(TOKEN, "not a URL", lambda language: [])
    for adapter in telegram, misdirected:
        with pytest.raises(Unreachable) as raised:
            await adapter.fetch(Attachment("a.md", "a"))
        assert TOKEN.partition(":")[2] not in "".join(traceback.format_exception(raised.value))
    await misdirected.close()


@given(
    st.lists(
        st.builds(
            Span,
            st.lists(st.sampled_from(["@", "/", "alice", "@alice", "/save", " ", "😀", "я", "."])).map(
                "".join
            ),
            st.frozensets(st.sampled_from(sorted(set(Style) - {Style.COMMAND, Style.MENTION})), max_size=2),
        ),
        max_size=5,
    )
)
def test_no_text_becomes_a_mention_or_a_command_link(spans):
    text = RichText.merged([Span("Text: "), *spans])
    plain, entities = outgoing.render(text)
    assert plain == text.plain
    assert detected({"text": plain, "entities": [entity.model_dump() for entity in entities]}) == []


async def test_addresses_and_offered_commands_stay_as_they_are(server, telegram):
    chat, words = server.private(1), "a@example.org and/or https://example.org/@alice ask @alice to /undo "
    text = RichText.of(words) + RichText.of("/save", Style.COMMAND) + RichText.of(" @robert", Style.DELETED)
    await telegram.send(address(1), text, (), None)
    assert detected(server.called("send")[0]) == ["/save"]
    assert chat.messages[0].styled == [
        *(("code", "@alice"), ("code", "/undo")),
        *(("strikethrough", " "), ("code", "@"), ("strikethrough", "robert")),
    ]


async def test_a_pressed_message_is_replaced_with_its_keyboard(server, telegram, inbox):
    chat = server.group(5, 1, thread=345)
    await telegram.send(address(chat.id, "345"), HELLO, [Button("Next", "/outline 2", document=7)], None)
    await chat.press("Next")
    press = await inbox.next()
    assert press.text == "/outline 2 @7"
    for buttons in [Button("Back", "/outline 1")], []:
        await telegram.send(press.address, HELLO, buttons, press.pressed)
        assert [message.buttons for message in chat.messages] == [[button.label for button in buttons]]


async def test_replies_follow_a_group_that_moved_unannounced(server, telegram, inbox):
    group = server.group(5, 1)
    old = address(group.id)
    await server.connected()
    preview = await telegram.preview(old, RichText.of("Half"), None)
    await group.migrate(announced=False)
    await telegram.send(old, HELLO, (), preview)
    await telegram.send_file(old, File("a.md", b"a"))
    assert [message.file_name or message.text for message in group.messages] == ["Half", "Hello", "a.md"]
    assert [call["chat_id"] for call in server.called("edit")] == [old.conversation.chat]
    assert [call["chat_id"] for call in server.called("sendDocument")] == [str(group.id)]
    notice = await inbox.next()
    assert (notice.notice, notice.address, notice.text) == (Notice.MOVED, old, str(group.id))

    restarted = Telegram(TOKEN, server.url, lambda language: [])
    await restarted.send(replace(old, channel=notice.text), HELLO, (), preview)
    await restarted.close()
    assert (len(server.called("edit")), len(group.messages)) == (1, 4)


async def test_what_a_closed_or_deleted_topic_cannot_take_goes_to_general(server, telegram):
    general, closed, deleted = (server.group(5, 1, thread) for thread in (None, 7, 8))
    preview = await telegram.preview(address(general.id, "8"), RichText.of("Half"), None)
    closed.close_topic()
    deleted.delete_topic()
    await telegram.send_file(address(general.id, "7"), File("a.md", b"a"))
    await telegram.send(address(general.id, "8"), HELLO, (), preview)
    assert [message.file_name or message.text for message in general.messages] == ["a.md", "Hello"]


async def test_a_proxy_is_followed_except_to_this_machine(server, telegram, monkeypatch):
    async with TelegramServer() as proxy:
        for name in "no_proxy", "NO_PROXY":
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        remote = Telegram(TOKEN, server.url.replace("127.0.0.1", "api.localhost"), lambda language: [])
        direct, proxied = server.private(1), proxy.private(1)
        await remote.send(address(1), RichText.of("Far"), (), None)
        await telegram.send(address(1), RichText.of("Near"), (), None)
        await remote.close()
    assert [message.text for chat in (proxied, direct) for message in chat.messages] == ["Far", "Near"]
    assert len(direct.messages) == 1
