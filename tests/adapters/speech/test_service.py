import asyncio

import pytest
from aiohttp import web
from pydantic import ValidationError

from bots.settings import Settings
from bots.wiring.voice import transcriber_for
from core.model.port import ModelDown
from core.texts import Refusal
from tests.harness import environment, eventually, use_settings
from tests.recordings import VOICE
from tests.standins.speech import SpeechServer, error

OGG = VOICE.read_bytes()


@pytest.fixture
async def service():
    async with SpeechServer() as server:
        yield server


@pytest.fixture
def started(service, tmp_path, monkeypatch):
    def start(**changes):
        use_settings(monkeypatch, environment(tmp_path, None, service, **changes))
        return transcriber_for(Settings(_env_file=None))

    return start


async def refused(transcriber, cause, *, passes=False, audio=OGG, name="voice.oga"):
    with pytest.raises(Refusal, match=cause) as caught:
        await transcriber.transcribe(audio, name, "en")
    assert isinstance(caught.value, ModelDown) == passes
    assert "key-" not in caught.value.phrase.plain("en") + caught.value.phrase.plain("ru")


async def test_a_recording_is_sent_under_the_name_of_what_it_is(service, started):
    service.words = " Пришлите\n договор. [BLANK_AUDIO]\n"
    for audio, name, sent in (
        (OGG, "file_7.oga", "voice.ogg"),
        (b"\0\0\0\x1cftypM4A \0", "Иванов, развод.ogg", "voice.m4a"),
        (b"\0\0\0\x18ftypmp42", "", "voice.mp4"),
        (b"\x1a\x45\xdf\xa3\x01", "clip", "voice.webm"),
        (b"\0\0\xff\xfb", "Call.MP3", "voice.mp3"),
    ):
        assert await started().transcribe(audio, name, "en") == "Пришлите договор."
        assert service.heard[-1] == (sent, audio, {"model": "whisper-1"})
    whole = started(CHANCERY_VOICE_URL=f"{service.url}/v1/audio/transcriptions/", CHANCERY_VOICE_MODEL="")
    service.words = ""
    assert await whole.transcribe(OGG, "voice.oga", "ru") == ""


async def test_each_failure_names_its_cause_and_whether_it_passes(service, started):
    await refused(started(CHANCERY_VOICE_KEY="wrong-key-456"), "CHANCERY_VOICE_KEY")
    await refused(started(CHANCERY_VOICE_MODEL="large"), "no model large")
    await refused(started(CHANCERY_VOICE_URL=service.url), "HTTP 404.*/v1")
    await refused(started(), "could not read", audio=b"#!AMR\n", name="call.amr")
    await refused(started(), "cannot be read", audio=b"")
    for response, cause, passes in (
        (error(429, "Rate limit reached."), "limiting", True),
        (error(429, "You exceeded your quota.", "insufficient_quota"), "credit", False),
        (error(413, "Maximum content size limit exceeded."), "in parts", False),
        (web.Response(status=503), "HTTP 503", True),
        (web.Response(text="<html>Welcome</html>"), "not with a transcript", False),
        (web.json_response({"text": None}), "not with a transcript", False),
        (web.json_response({"error": "failed to read audio data"}), "could not read", False),
    ):
        service.responses.append(response)
        await refused(started(), cause, passes=passes)
    service.hangs = True
    await refused(started(CHANCERY_MODEL_TIMEOUT="0.05"), "gave no answer", passes=True)
    await service.stop()
    await refused(started(), "gave no answer.*127.0.0.1", passes=True)


async def test_cancelling_ends_the_request(service, started):
    service.hangs = True
    listening = asyncio.create_task(started().transcribe(OGG, "voice.oga", "en"))
    await eventually(lambda: service.heard)
    listening.cancel()
    await service.abandoned.wait()


def test_unusable_settings_are_refused_at_the_start(started):
    assert started(CHANCERY_VOICE_URL="", CHANCERY_VOICE_MODEL="off") is None
    for changes in ({"CHANCERY_VOICE_URL": "localhost:8000"}, {"CHANCERY_VOICE_KEY": "ключ"}):
        with pytest.raises(ValidationError, match="should"):
            started(**changes)
