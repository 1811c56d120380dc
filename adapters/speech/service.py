"""A recogniser behind the OpenAI-compatible `/audio/transcriptions`."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath

from adapters.addresses import address
from adapters.json_objects import json_object
from core.model.port import ModelDown, ModelFailure
from core.texts import Refusal

_ENDPOINTS = ("/audio/transcriptions", "/inference")  # the second is whisper.cpp's own
# Services go by a file's name, and refuse Telegram's .oga and WhatsApp's .opus although they read Ogg.
_KINDS = (
    (rb"OggS", "ogg", "audio/ogg"),
    (rb"RIFF....WAVE", "wav", "audio/wav"),
    (rb"fLaC", "flac", "audio/flac"),
    (rb"\x1a\x45\xdf\xa3", "webm", "audio/webm"),
    (rb"....ftypM4A", "m4a", "audio/mp4"),
    (rb"....ftyp", "mp4", "video/mp4"),
    (rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]", "mp3", "audio/mpeg"),
)
_NO_WORDS = re.compile(r"\[(?:blank_audio|silence|music|музыка|тишина)\]", re.IGNORECASE)


@dataclass(frozen=True)
class SpeechService:
    url: str
    model: str
    seconds: float
    key: str = field(default="", repr=False)

    async def transcribe(self, audio: bytes, name: str, language: str) -> str:
        """The language is not sent: a service takes it as an order, and translates other speech into it."""
        from adapters.exchange import Unanswered, client_for, exchange

        if not audio:
            raise Refusal("speech-unreadable")
        url = self.url if self.url.endswith(_ENDPOINTS) else self.url + _ENDPOINTS[0]
        try:
            async with await client_for(url) as client:
                answer = await exchange(
                    client,
                    "POST",
                    url,
                    seconds=self.seconds,
                    megabytes=2,
                    headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                    data={"model": self.model},
                    files={"file": _upload(audio, name)},
                )
        except Unanswered as error:
            raise ModelDown("speech-unanswered", cause=error.cause) from None
        said = json_object(answer.content) or {}
        if answer.status == 200 and isinstance(text := said.get("text"), str):
            return " ".join(_NO_WORDS.sub("", text).split())
        if answer.status == 200 and "error" not in said:  # whisper.cpp may give one with this status
            raise ModelFailure("speech-garbled", host=address(url))
        raise self._failure(answer.status, answer.content.lower())

    def _failure(self, status: int, said: bytes) -> Refusal:
        """`said` is read but never shown: providers quote keys in their errors."""
        host = address(self.url)
        if b"insufficient_quota" in said or status == 402:
            return ModelFailure("speech-unpaid", host=host)
        if status == 429:
            return ModelDown("speech-busy", host=host)
        if status in (401, 403):
            return ModelFailure("speech-key", host=host)
        if status == 413 or re.search(rb"too (?:large|long)|longer than|maximum (?:file|content) size", said):
            return Refusal("speech-too-much", host=host)
        if status >= 500 or status == 408:
            return ModelDown("speech-down", host=host, status=str(status))
        if re.search(rb"(?:invalid|unknown).model|model.{0,120}(?:not.found|not exist|not installed)", said):
            return ModelFailure("speech-unknown-model", host=host, name=self.model)
        if status in (200, 400, 415, 422):
            return Refusal("speech-rejected", host=host)
        return ModelFailure("speech-address", host=host, status=str(status))


def _upload(audio: bytes, name: str) -> tuple[str, bytes, str]:
    """Named for what it is. What the sender called it stays here."""
    for signature, suffix, media_type in _KINDS:
        if re.match(signature, audio, re.DOTALL):
            return f"voice.{suffix}", audio, media_type
    given = PurePath(name).suffix.lower()
    return f"voice{given if given[1:].isalnum() else ''}", audio, "application/octet-stream"
