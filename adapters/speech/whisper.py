"""Runs Whisper in CTranslate2. Only the child process imports this."""

import math
import re
import zlib
from pathlib import Path
from typing import Any

import ctranslate2

from adapters.speech.pauses import Speech, speech_in
from adapters.speech.sound import decode
from adapters.speech.spectrogram import spectrogram
from core.texts import LANGUAGES, Refusal

_LONGEST = 28  # seconds, of the 30 that it hears at once
_MOST_TOKENS = 224  # CTranslate2 stops there
_SHORTEST_TO_CUT = 6  # seconds
# A word or two sound alike in many languages, so the likely ones get odds. Clear speech outweighs them.
_SENDERS_ODDS, _PRODUCTS_ODDS = 20, 5
# OpenAI's thresholds: for silence, and for a text that repeats itself.
_NO_SPEECH, _UNSURE, _LOOPING = 0.6, -1.0, 2.4
# Tokens spell UTF-8 bytes as Latin-1 does, but the unprintable ones as letters from U+0100 on.
_BYTES = dict(enumerate([*range(33), *range(127, 161), 173], 0x100))


def transcribe(folder: Path, audio: bytes, language: str, minutes: float, threads: int) -> str:
    if not (pieces := speech_in(decode(audio, minutes), _LONGEST)):
        return ""
    try:
        model = ctranslate2.models.Whisper(str(folder), compute_type="auto", intra_threads=threads)
    except (RuntimeError, ValueError) as error:
        raise Refusal("speech-model-broken", folder=str(folder), reason=str(error)[:200]) from None
    return " ".join(word for piece in pieces for word in _heard(model, piece, language).split())


def _heard(model: Any, speech: Speech, hint: str) -> str:
    """No piece is told the words before it, so one mistake does not breed others."""
    sound = model.encode(ctranslate2.StorageView.from_array(spectrogram(speech.samples, model.n_mels)))
    task = [_language(model, sound, hint), "<|transcribe|>"] if model.is_multilingual else []
    prompt = ["<|startoftranscript|>", *task]
    [result] = model.generate(sound, [prompt], return_scores=True, return_no_speech_prob=True)
    if result.no_speech_prob > _NO_SPEECH and result.scores[0] < _UNSURE:
        return ""
    if len(result.sequences[0]) < _MOST_TOKENS - 1 and not _loops(_text(result)):
        rest = speech.after(_reached(result))
        return f"{_text(result)} {_heard(model, rest, hint)}" if rest else _text(result)
    if speech.seconds > _SHORTEST_TO_CUT:
        halves = speech.cut(speech.seconds / 3, speech.seconds * 2 / 3)
        return " ".join(_heard(model, half, hint) for half in halves)
    return _text(model.generate(sound, [prompt], no_repeat_ngram_size=4)[0])


def _language(model: Any, sound: Any, hint: str) -> str:
    odds = {f"<|{code}|>": _PRODUCTS_ODDS for code in LANGUAGES} | {f"<|{hint}|>": _SENDERS_ODDS}
    chances: dict[str, float] = dict(model.detect_language(sound)[0])
    return max(chances, key=lambda token: chances[token] * odds.get(token, 1))


def _text(result: Any) -> str:
    spelled = "".join(token for token in result.sequences[0] if not token.startswith("<|"))
    return spelled.translate(_BYTES).encode("latin-1", "ignore").decode(errors="ignore")


def _reached(result: Any) -> float:
    """The second at which its words end. It may stop early, as before a sentence that is said again."""
    time = re.fullmatch(r"<\|(\d+\.\d+)\|>", "".join(result.sequences[0][-1:]))
    return float(time[1]) if time and float(time[1]) >= 1 else math.inf


def _loops(text: str) -> bool:
    """Counted in one byte a letter, since Cyrillic in UTF-8 compresses well by itself."""
    letters = bytes(ord(letter) % 256 for letter in text)
    return len(letters) > _LOOPING * len(zlib.compress(letters))
