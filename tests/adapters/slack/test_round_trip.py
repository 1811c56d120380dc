from core.replies import Button, File
from core.richtext import RichText


async def test_a_command_a_preview_a_button_and_files_go_both_ways(server, slack, inbox):
    await server.connected()
    for chat in server.private(1, "ru"), server.group(5, 1), server.group(5, 1, thread=345):
        await chat.say("/draft 5 a<b & c")
        event = await inbox.next()
        assert (event.text, event.private) == ("/draft 5 a<b & c", chat.is_private)
        assert (event.sender.key, event.sender.name) == (chat.person, "User 1")
        assert event.sender.language.startswith("ru")

        preview = await slack.preview(event.address, RichText.of("Half"), None)
        await slack.send(event.address, RichText.of("Whole"), [Button("Save", "/save 7")], preview)
        message = await chat.sees("Whole")
        assert (chat.messages, message.edits, message.buttons) == ([message], 1, ["Save"])

        await chat.press("Save")
        press = await inbox.next()
        assert (press.text, press.conversation) == ("/save 7", event.conversation)

        await chat.upload("закон.md", b"# Law", "/import")
        upload = await inbox.next()
        assert (upload.text, upload.attachments[0].name) == ("/import", "закон.md")
        assert await slack.fetch(upload.attachments[0]) == b"# Law"

        await slack.send_file(event.address, File("закон 2.md", b"# Act"))
        file = await chat.sees(lambda message: message.file_name)
        assert (file.file_name, file.content) == ("закон 2.md", b"# Act")
    await server.settled()
