import asyncio
import traceback

import pytest
from hypothesis import HealthCheck, given, settings

from adapters.telegram import Telegram
from core.delivery.platform import Rejected, Throttled, Unreachable
from core.events import MAX_FILE_BYTES, Address, Attachment, Conversation
from core.markdown import read_markdown
from core.replies import Button, File
from core.richtext import RichText, Style
from tests.standins.messenger_checks import MARKDOWN, assert_arrives_whole
from tests.standins.telegram import TOKEN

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

    for nowhere in address(2), address(1, thread="9"):
        with pytest.raises(Rejected, match="not found"):
            await telegram.send_file(nowhere, File("a.md", b"a"))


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
