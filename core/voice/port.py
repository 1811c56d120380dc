"""The port that speech recognisers implement."""

from typing import Protocol


class Transcriber(Protocol):
    async def transcribe(self, audio: bytes, name: str, language: str) -> str:
        """The words, or "" if nobody speaks. `language` is the sender's, and only a hint.

        Cancelling it ends the work. Raises ModelDown if it is worth trying again unasked, as while a model
        is downloading; otherwise a Refusal that names the cause.
        """
