import asyncio
import re
from io import BytesIO

import av
import numpy as np
import psutil
import pytest
from huggingface_hub import constants
from platformdirs import user_cache_path

from adapters.speech.local import LocalWhisper
from adapters.speech.pauses import speech_in
from adapters.speech.sound import RATE, decode
from adapters.speech.whisper import transcribe
from bots.settings import Settings
from bots.wiring.voice import transcriber_for
from core.model.port import ModelDown, ModelNotReady
from core.texts import Refusal
from tests.harness import eventually
from tests.recordings import VOICE, VOICE_WORDS, encoded
from tests.standins.model_hosted import HubServer

TINY = "openai/whisper-tiny"
OGG = VOICE.read_bytes()
SAMPLES = decode(OGG, 1)


def words(text):
    return re.findall(r"\w+", text.lower())


def recognisers():
    found = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in found if "adapters.speech.local" in child.cmdline()]


@pytest.fixture
async def hub(monkeypatch):
    async with HubServer() as server:
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        yield server


@pytest.mark.timeout(600)
async def test_the_real_whisper_hears_both_sides_of_a_long_pause(bot, chat, model, tmp_path):
    """The first run on a machine downloads 150 MB."""
    home = user_cache_path("chancery-tests", ensure_exists=True)
    whisper = transcriber_for(Settings(_env_file=None, home=home, voice_model=TINY))
    long = encoded(np.concatenate([SAMPLES, np.zeros(31 * RATE), SAMPLES / 4]), "wav", "pcm_s16le", RATE)
    while True:
        try:
            folder = await whisper.ready()
            break
        except ModelNotReady:
            continue
    object.__setattr__(bot.services, "transcriber", whisper)
    chat.language = "ru"
    await chat.speak(long)
    await chat.sees("Noted.", timeout=120)
    assert words(model.calls[-1]["messages"][-1]["content"]) == 2 * words(VOICE_WORDS)

    own = LocalWhisper(str(folder), tmp_path, 1)
    listening = asyncio.create_task(own.transcribe(OGG, "voice.oga", "en"))
    await eventually(recognisers)
    listening.cancel()
    await asyncio.wait([listening])
    assert not recognisers()


@pytest.mark.parametrize(
    "kind",
    [
        ("ipod", "aac", 44_100, "stereo"),
        ("mp4", "aac", 48_000),
        ("mp3", "libmp3lame", 22_050),
        ("webm", "libopus", 48_000, "stereo"),
        ("wav", "pcm_u8", 8_000),
        ("flac", "flac", 96_000),
    ],
    ids=lambda kind: kind[0],
)
def test_every_usual_format_gives_the_same_sound(kind):
    sound = decode(encoded(SAMPLES, *kind), 1)
    assert len(sound) == pytest.approx(len(SAMPLES), abs=RATE / 10)
    assert np.corrcoef(sound[:RATE], SAMPLES[:RATE])[0, 1] > 0.8


def test_what_cannot_be_heard_is_refused(tmp_path):
    with av.open(mute := BytesIO(), "w", "mp4") as video:
        stream = video.add_stream("mpeg4", 1, width=16, height=16)
        video.mux([*stream.encode(av.VideoFrame(16, 16, "yuv420p")), *stream.encode(None)])
    playlist = f"ffconcat version 1.0\nfile {VOICE.name}\n".encode()
    for audio, cause in (
        *((junk, "cannot be read") for junk in (b"", b"%PDF-1.7" * 99, OGG[:60], playlist)),
        (mute.getvalue(), "no sound track"),
    ):
        with pytest.raises(Refusal, match=cause):
            decode(audio, 1)
    with pytest.raises(Refusal, match=r"longer than 0\.02 min"):
        decode(OGG, 0.02)
    with pytest.raises(Refusal, match="does not load"):
        transcribe(tmp_path, OGG, "en", 1, 1)


def test_silence_hum_and_noise_never_reach_the_model(tmp_path):
    hum = np.sin(np.arange(2 * RATE) * 2 * np.pi * 100 / RATE) / 3
    for sound in (np.zeros(RATE), np.zeros(100), hum, np.random.default_rng(1).normal(0, 0.1, 2 * RATE)):
        assert transcribe(tmp_path, encoded(sound, "wav", "pcm_s16le"), "en", 1, 1) == ""


def test_long_speech_is_cut_in_its_pauses():
    pieces = speech_in(np.tile(SAMPLES, 4), longest=2.5 * len(SAMPLES) / RATE)
    assert [round(len(piece.samples) / len(SAMPLES)) for piece in pieces] == [2, 2]
    assert np.abs(pieces[0].samples[-1000:]).max() < 0.05


async def test_a_download_tells_how_far_it_is_and_is_continued(hub, tmp_path):
    weights = bytes(range(256)) * 4000
    hub.repositories["own/whisper"] = {"config.json": b"{}", "vocabulary.json": b"[]", "model.bin": weights}
    hub.stall_after = len(weights) // 2 + 99
    whisper = LocalWhisper("own/whisper", tmp_path, 1, patience=0.02)
    said = ""
    while "50% of 1 MB" not in said:
        with pytest.raises(ModelNotReady) as caught:
            await whisper.transcribe(OGG, "voice.oga", "en")
        said = str(caught.value)
    whisper._preparing.cancel()  # as when the process ends

    hub.stall_after = None
    folder = await LocalWhisper("own/whisper", tmp_path, 1).ready()
    assert (folder / "model.bin").read_bytes() == weights
    assert hub.ranges == [0, len(weights) // 2 + 99]


async def test_a_wrong_model_is_named_before_its_weights_are_fetched(hub, tmp_path):
    hub.publish("own/chat")
    hub.repositories["own/chat"] |= {"generation_config.json": b"{}", "tokenizer.json": b"{}"}
    (broken := tmp_path / "broken").mkdir()
    for name, content in hub.repositories["own/chat"].items():
        (broken / name).write_bytes(content)
    for name, cause in (
        ("small", "neither a folder nor"),
        ("own/missing", "will not give"),
        ("own/chat", "no whole Whisper"),
        (str(tmp_path), "no whole Whisper"),
        (str(broken), "no whole Whisper"),
    ):
        with pytest.raises(Refusal, match=cause):
            await LocalWhisper(name, tmp_path / "speech", 1).ready()
    assert not hub.ranges
    await hub.stop()
    with pytest.raises(ModelDown, match="cannot be downloaded"):
        await LocalWhisper("own/chat", tmp_path / "speech", 1).ready()
