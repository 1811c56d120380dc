"""Word error rate and speed of the local Whisper, on synthetic speech sent as Telegram sends it: Ogg/Opus.

    python -m benchmarks.voice --piper en_US-ljspeech-medium.onnx openai/whisper-small

It needs the package piper-tts for English, and Debian's festival and festvox-ru for Russian. The sentences
are model-written, and have no numbers, since those have several spellings.
"""

import argparse
import asyncio
import re
import resource
import subprocess
import tempfile
import time
import wave
from io import BytesIO
from pathlib import Path

import numpy as np
from piper import PiperVoice, SynthesisConfig
from platformdirs import user_cache_path
from rapidfuzz.distance import Levenshtein

from adapters.speech.local import LocalWhisper
from adapters.speech.sound import RATE, decode
from tests.recordings import encoded

SENTENCES = {
    "en": (
        "Please shorten the section on liability and send me the changes.",
        "The tenant shall return the premises in good condition when the lease ends.",
        "Remind me tomorrow morning to call the supplier about the penalty.",
        "Either party may terminate this agreement by written notice.",
        "Disputes shall be settled by arbitration at the place of the defendant.",
        "Add a clause that forbids assignment without the consent of the landlord.",
        "What did we decide about the warranty at the last meeting?",
        "Confidential information must not be disclosed to anyone outside the company.",
    ),
    "ru": (
        "Пожалуйста, сократи раздел об ответственности и пришли мне изменения.",
        "Арендатор обязан вернуть помещение в исправном состоянии по окончании аренды.",
        "Напомни завтра утром позвонить поставщику по поводу неустойки.",
        "Каждая сторона вправе расторгнуть договор, направив письменное уведомление.",
        "Споры рассматриваются в арбитражном суде по месту нахождения ответчика.",
        "Добавь пункт, который запрещает уступку прав без согласия арендодателя.",
        "Что мы решили о гарантии на последнем совещании?",
        "Конфиденциальную информацию нельзя передавать третьим лицам.",
    ),
}


def spoken(text, language, voice):
    if language == "en":
        with wave.open(sound := BytesIO(), "wb") as file:
            voice.synthesize_wav(text, file, SynthesisConfig(noise_scale=0, noise_w_scale=0))  # repeatable
        return decode(sound.getvalue(), 1)
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        command = ["text2wave", "-eval", "(voice_msu_ru_nsh_clunits)", "-o", file.name]
        subprocess.run(command, input=text.encode(), check=True)
        return decode(Path(file.name).read_bytes(), 1)


def words(text):
    return re.findall(r"\w+", text.lower().replace("ё", "е"))


def messages(language, voice):
    """Two short ones, and all the sentences as one that is longer than Whisper's window."""
    texts = SENTENCES[language]
    sounds = [np.pad(spoken(text, language, voice), RATE // 3) for text in texts]
    return [*zip(texts[:2], sounds[:2], strict=True), (" ".join(texts), np.concatenate(sounds))]


async def measure(name, samples, home):
    whisper = LocalWhisper(name, home, minutes=5, patience=3600)
    await whisper.ready()
    for language, recordings in samples.items():
        errors, times = 0, []
        for text, sound in recordings:
            audio, began = encoded(sound), time.perf_counter()
            heard = await whisper.transcribe(audio, "voice.oga", language)
            times.append(f"{len(sound) / RATE:.0f} s in {time.perf_counter() - began:.1f} s")
            errors += Levenshtein.distance(words(text), words(heard))
            print(f"    {heard}")
        count = sum(len(words(text)) for text, _ in recordings)
        print(
            f"{name} {language}: {errors} errors in {count} words ({errors / count:.0%});", "; ".join(times)
        )
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"The largest child so far: {usage.ru_maxrss / 1024:.0f} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("models", nargs="+", help="the smallest first")
    parser.add_argument("--piper", required=True, help="an English voice's .onnx file")
    parser.add_argument("--home", type=Path, default=user_cache_path("chancery-tests") / "speech")
    arguments = parser.parse_args()
    voice = PiperVoice.load(arguments.piper)
    samples = {language: messages(language, voice) for language in SENTENCES}
    for name in arguments.models:
        asyncio.run(measure(name, samples, arguments.home))


if __name__ == "__main__":
    main()
