import asyncio

import pytest

from adapters.speech.service import SpeechService
from core.model.port import ModelDown
from tests.harness import eventually, on_both_databases, on_both_messengers, prompt_of
from tests.standins.speech import SpeechServer


class Ears:
    """A recogniser whose recordings are their own words."""

    def __init__(self):
        self.heard, self.failures, self.ready = [], [], asyncio.Event()
        self.ready.set()

    async def transcribe(self, audio, name, language):
        self.heard.append((name, language))
        await self.ready.wait()
        if self.failures:
            raise self.failures.pop()
        return audio.decode()


def set_ears(bot, ears):
    object.__setattr__(bot.services, "transcriber", ears)


@pytest.fixture
def ears(bot):
    set_ears(bot, ears := Ears())
    return ears


@on_both_messengers
async def test_speech_is_handled_as_typed_words(bot, lease, messenger, model, ears):
    chat = lease
    model.will_say("Hello to you.", "Second.")
    ears.ready.clear()
    await chat.speak(b"Hello there")
    await chat.say("Thanks a lot")
    await chat.ask("/help", "lists every command")
    ears.ready.set()
    await bot.idle()
    said = [one.text for one in chat.messages if "lists every command" not in one.text]
    assert said[-3:] == ["I heard: “Hello there”", "Hello to you.", "Second."]
    assert model.calls[0]["messages"][-1]["content"] == "Hello there"

    for words, expected in (
        ("Remind me in 2 hours to call the landlord.", "R1"),
        ("Show article 3.", "30 days"),
        (" … ", "no speech"),
        ("/doc delete", "Noted."),
        ("Remember that the deposit is with Acme Bank.", "M1"),
    ):
        await chat.speak(words.encode())
        await chat.sees(expected)
        await bot.idle()
    for words in (b"Forget about the deposit.", b"Forget M1."):
        await chat.speak(words)
        await chat.sees(lambda message: any(label.startswith("Forget") for label in message.buttons))
    await chat.ask("/memory", "Acme Bank")

    await chat.ask("/delete 3", "P1")
    await chat.forward(b"Save it.", is_sound=True)
    await chat.sees("Noted.")
    assert "> Save it.\n\nThis is from a recording" in prompt_of(model.calls[-1])
    for words, command, done in (
        (b"Cancel reminder 1.", "remind cancel R1", "R1 is cancelled"),
        (b"Discard it.", "discard P1", "P1"),
    ):
        await chat.speak(words)
        assert command in (await chat.sees("may have misheard")).text
        await chat.press("Yes, run it")
        await chat.sees(done)
    await chat.ask("/show 3", "30 days")

    calls = len(model.calls)
    await chat.upload("call.mp3", b"word " * 2000, "/transcribe")
    assert (await chat.sees(lambda message: message.content)).content.split() == [b"word"] * 2000
    await chat.ask("/command add gist transcribe | ask: Sum up:", "gist")
    assert len(model.calls) == calls
    await chat.upload("call.m4a", b"We agreed on May.", "/gist")
    await chat.sees("Noted.")
    assert prompt_of(model.calls[-1]).endswith("Sum up:\n\nWe agreed on May.")

    count, group = len(ears.heard), messenger.group(1, 1)
    await group.ask("/new", "new conversation")
    await messenger.private(2).speak(b"Let me in")
    await group.speak(b"Among ourselves", addressed=False)
    await group.speak(b"For the bot")
    await group.sees("I heard: “For the bot”")
    await bot.idle()
    assert len(ears.heard) == count + 1

    set_ears(bot, None)
    await chat.speak(b"Anyone?")
    await chat.sees("CHANCERY_VOICE_URL")
    async with SpeechServer() as speech:
        speech.words = " Напомни через два часа позвонить в суд."
        set_ears(bot, SpeechService(f"{speech.url}/v1", speech.model, 20, speech.key))
        await chat.speak(b"OggS recorded")
        assert "позвонить в суд" in (await chat.sees("R2")).text
    assert [content for _, content, _ in speech.heard] == [b"OggS recorded"]


@on_both_databases
async def test_speech_is_kept_stopped_and_heard_only_once(bot, messenger, model, ears):
    chat = messenger.private(1, "ru")
    ears.ready.clear()
    await chat.speak(b"Never mind")
    await eventually(lambda: ears.heard)
    await chat.ask("/stop", "Остановлено")
    ears.ready.set()

    ears.failures.append(ModelDown("model-server-error", name="whisper", status="503"))
    await chat.speak("Привет, как дела?".encode(), kind="video_note")
    await chat.sees("whisper")
    model.will_fail(400)
    await bot.desk.retry_kept()
    await chat.sees("Распознано: «Привет, как дела?»")
    await chat.sees("/retry")
    await bot.restart()
    await chat.ask("/retry", "Noted.")
    assert model.calls[-1]["messages"][-1]["content"] == "Привет, как дела?"
    assert ears.heard == [("voice.ogg", "ru"), *[("video.mp4", "ru")] * 2]
    assert chat.transcript.count("Распознано") == 1

    group = messenger.group(1, 1)
    recording = await group.speak(b"The rent is late.", addressed=False, kind="audio")
    await group.reply(recording, "Who is it?")
    await group.sees("CHANCERY_VOICE_URL")
    await group.sees("Noted.")
    set_ears(bot, ears)
    await group.reply(recording, "Is that so?")
    await group.sees("Noted.")
    assert prompt_of(model.calls[-1]).endswith("> The rent is late.\n\nIs that so?")
    await group.reply(recording, "")
    await group.sees("Распознано: «The rent is late.»")
