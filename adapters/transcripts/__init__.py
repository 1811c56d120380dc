"""Finished transcripts, from a WebVTT file. Readers are imported on first use."""

import asyncio
from collections.abc import Sequence

from core.meetings.transcripts import Cue
from core.texts import Refusal


class TranscriptSources:
    async def of_call(self, link: str, since: float = 0.0) -> Sequence[Cue]:
        raise Refusal("transcript-link")

    async def of_file(self, content: bytes) -> Sequence[Cue]:
        def read() -> Sequence[Cue]:
            from adapters.transcripts.vtt import read_file

            return read_file(content)

        return await asyncio.to_thread(read)
