import pytest

from bots.settings import Settings
from bots.wiring import messengers
from core.commands.catalog import built_in
from core.replies import Button, File
from core.richtext import RichText
from tests.harness import environment, on_both_messengers, use_settings
from tests.standins.messenger_checks import listening


@pytest.fixture
async def platform(messenger, tmp_path, monkeypatch):
    env = environment(tmp_path, None, messenger)
    use_settings(monkeypatch, env)
    [platform] = messengers(Settings(_env_file=None), built_in())
    yield platform
    await platform.close()


@pytest.fixture
async def inbox(platform):
    async with listening(platform) as inbox:
        yield inbox


@on_both_messengers
async def test_a_command_a_preview_a_button_and_files_go_both_ways(messenger, platform, inbox):
    await messenger.connected()
    for chat in messenger.private(1, "ru"), messenger.group(5, 1), messenger.group(5, 1, thread=345):
        await chat.say("/draft 5 a<b & c")
        event = await inbox.next()
        assert (event.text, event.private) == ("/draft 5 a<b & c", chat.is_private)
        assert (event.sender.key, event.sender.name) == (chat.person, "User 1")
        assert event.sender.language.startswith("ru")

        preview = await platform.preview(event.address, RichText.of("Half"), None)
        await platform.send(event.address, RichText.of("Whole"), [Button("Save", "/save 7")], preview)
        message = await chat.sees("Whole")
        assert (chat.messages, message.edits, message.buttons) == ([message], 1, ["Save"])

        await chat.press("Save")
        press = await inbox.next()
        assert (press.text, press.conversation) == ("/save 7", event.conversation)

        await chat.upload("закон.md", b"# Law", "/import")
        upload = await inbox.next()
        assert (upload.text, upload.attachments[0].name) == ("/import", "закон.md")
        assert await platform.fetch(upload.attachments[0]) == b"# Law"

        await platform.send_file(event.address, File("закон 2.md", b"# Act"))
        file = await chat.sees(lambda message: message.file_name)
        assert (file.file_name, file.content) == ("закон 2.md", b"# Act")
    await messenger.settled()
