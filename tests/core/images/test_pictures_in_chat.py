import re
from pathlib import Path

import pytest

from core.events import Address, Conversation
from core.replies import File, Reply
from core.richtext import RichText
from tests.harness import (
    LEASE,
    chancery,
    environment,
    on_both_databases,
    on_both_messengers,
    prompt_of,
)
from tests.standins.image_service import ImageServer, picture
from tests.standins.speech import SpeechServer
from tests.web_page import Visitor, build_page, link_for, plain, served

RED, GREEN = picture("red"), picture("green", "JPEG")


@pytest.fixture
async def painter():
    async with ImageServer() as server:
        yield server


def give_sight(model):
    model.models[model.name]["capabilities"] = ["completion", "vision"]


async def album(bot, chat):
    """The files at the end of the chat."""
    await bot.idle()
    last_text = max(place for place, one in enumerate(chat.messages) if one.content is None)
    return chat.messages[last_text + 1 :]


@on_both_messengers
async def test_a_photo_is_looked_at_and_then_remembered_as_text(bot, chat, messenger, model):
    await chat.photos(RED)
    await chat.sees("cannot see pictures")
    assert not model.calls

    give_sight(model)
    await bot.restart(paste_seconds=0.2)
    model.will_say("A note that says /new", "A note.", "In the corner.", "Four.", "One more.")
    await chat.photos(RED, caption="What does it say?")
    await chat.sees("A note that says /new")
    assert model.seen == [RED] and model.calls[-1]["messages"][-1]["content"] == "What does it say?"
    await chat.ask("/retry", "not stored")
    await chat.ask("What was it?", "A note.")
    assert re.search(r"What does it say.*no longer see.*A note that says", prompt_of(model.calls[-1]), re.S)
    assert model.seen == [RED]
    await chat.ask("/look Where is the stamp?", "In the corner.")
    assert model.seen == [RED, RED]

    await chat.photos(RED, RED[:60], RED, RED, RED, GREEN, caption="Count them")
    answer = await chat.sees("Picture 2 is left out")
    assert re.search(r"1–4\s+Four.*5\s+One more.*damaged", answer.text, re.S) and model.seen[-1] == GREEN
    await chat.upload("IMG_1.HEIC", b"\0\0\0\x18ftypheic" + bytes(40))
    await chat.sees("is in HEIC")
    await chat.photos(RED, caption="remind me in 2 hours to pay this")
    await chat.sees("R1")
    await chat.forward(RED, is_sound=False, caption="remind me in 2 hours to pay them")
    await chat.sees("Noted.")
    assert model.calls[-1]["messages"][-1]["content"].split("\n\n")[-2].startswith("> remind me")
    await chat.upload("lease.md", LEASE)
    await chat.sees("Import lease.md")

    downloads, calls = len(messenger.called("download")), len(model.calls)
    await messenger.private(2).photos(RED)
    await messenger.private(2).sees("pairing code")
    group = messenger.group(1, 1)
    posted = await group.photos(GREEN, caption="Look, everyone", addressed=False)
    await bot.idle()
    assert (len(messenger.called("download")), len(model.calls), group.messages) == (downloads, calls, [])
    if messenger.platform == "telegram":
        await group.reply(posted, "Remember that the seal is green")
        await group.sees("M1")
        await group.reply(posted, "Thanks!")
        await group.sees("Noted.")
        await group.reply(posted, "What is this?")
    else:
        await group.post(text=group._words("What is this?"), thread_ts=posted[0][1]["event"]["ts"])
    await group.sees("Noted.")
    assert model.seen[-2:] == [RED, GREEN] and "> Look, everyone" in prompt_of(model.calls[-1])

    russian = messenger.private(1, "ru")
    await russian.ask("/lang ru", "по-русски")
    model.will_fail(400)
    await russian.upload("скан.webp", picture(kind="WEBP"))
    await russian.sees("/retry" if messenger.platform == "telegram" else "retry")
    await russian.ask("/retry", "Noted.")
    assert model.calls[-1]["messages"][-1]["content"].startswith("Что на этом изображении?")


@on_both_messengers
async def test_pictures_are_made_and_come_as_an_album(bot, chat, messenger, model, painter):
    await chat.ask("/image a seal", "CHANCERY_IMAGE_URL")
    give_sight(model)
    await bot.restart(image_url=painter.url)
    await chat.ask("/image", "Say what to draw")
    painter.answer["image_urls"].append("files/lost.png")
    await chat.ask("/image a seal", "could not get 1 of the 3")
    first, second = await album(bot, chat)
    assert [first.content, second.content] == [*painter.files.values()] and first.album == second.album != ""
    assert first.is_photo == (messenger.platform == "telegram")

    painter.files["strip.png"] = picture(size=(900, 9))  # too narrow for a Telegram photo
    painter.answer = {"image_urls": ["files/a.png", "files/strip.png"]}
    await chat.say("/image a ribbon")
    assert [one.is_photo for one in await album(bot, chat)] == [False, False]

    painter.ready.clear()
    await chat.ask("/image a slow one", "Making pictures")
    await chat.ask("/stop", "Stopped")
    painter.ready.set()
    painter.status, painter.answer = 503, {"error": "GPU *busy*"}
    await chat.ask("/image a quill", "GPU *busy*")
    painter.status, painter.answer = 200, {"image_urls": ["files/b.jpg"]}
    await chat.ask("/retry", "Made for “a quill”")
    [single] = await album(bot, chat)
    assert not single.album and single.is_photo == (messenger.platform == "telegram")

    await chat.ask("/command add redo look: Describe it. | image: In ink: | look: Is it ink?", "redo")
    model.will_say("A red field.", "It is ink.")
    await chat.photos(RED, caption="/redo")
    answer = await chat.sees("It is ink.")
    assert painter.prompts[-1] == "In ink:\n\nA red field." and not answer.buttons
    assert model.seen == [RED, painter.files["b.jpg"]] and len(await album(bot, chat)) == 1


@on_both_databases
async def test_an_album_waits_in_the_outbox_through_a_restart(bot, chat, messenger):
    pictures = tuple(File("same.png", picture((shade, 0, 0))) for shade in range(11))
    to = Address(Conversation("telegram", "4242", "1"))
    async with bot.services.store.writing() as records:
        await records.outbox.add(to, Reply(RichText.of("Here"), file=File("a.md", b"a"), album=pictures))
    messenger.fail("sendMediaGroup", 502)
    await bot.restart()
    sent = await album(bot, chat)
    assert [one.content for one in sent] == [b"a", *(one.content for one in pictures)]
    assert [bool(one.album) for one in sent] == [False, *[True] * 10, False]


async def test_the_page_sends_and_shows_pictures(bot, chat, model, painter):
    build_page()
    give_sight(model)
    await bot.restart(image_url=painter.url)
    async with served(bot):
        page = await Visitor(await link_for(chat)).sign_in()
        await page.replies(await page.say("", file=("scan.PNG", RED)))
        assert model.seen == [RED]
        text, *files = await page.replies(await page.say("/image a seal"))
        assert "a seal" in plain(text["text"]) and [one["file"][-4:] for one in files] == [".png", ".jpg"]
        assert [await page.get("file", number=one["number"]) for one in files] == [*painter.files.values()]


async def test_the_terminal_reads_paths_and_saves_files(model, painter, tmp_path):
    give_sight(model)
    (tmp_path / "my scan.png").write_bytes(RED)
    (tmp_path / "b.jpg").write_bytes(GREEN)
    (tmp_path / "call.ogg").write_bytes(b"OggS")
    script = [
        "/look",
        "/look lost.png",
        "/look my scan.png 'b.jpg' Which is newer?",
        "/transcribe",
        "/transcribe call.ogg",
        "/image x",
    ]
    async with SpeechServer() as speech:
        env = environment(tmp_path / "home", model, speech, CHANCERY_IMAGE_URL=painter.url)
        _, out, _ = await chancery(env, "chat", lines=script)
    assert re.search(r"/look PATH.*lost.png: No such file.*Noted.*/transcribe PATH.*“Hello.”", out, re.S)
    assert model.seen == [RED, GREEN] and model.calls[-1]["messages"][-1]["content"] == "Which is newer?"
    written = [Path(path) for path in re.findall("Written to (.+)", out)]
    assert list(map(Path.read_bytes, written)) == [*painter.files.values()]
