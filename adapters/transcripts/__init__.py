"""Finished transcripts: from Google Meet, Microsoft Teams or a WebVTT file. Each is imported on first use."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from adapters.transcripts.accounts import Account
from core.meetings.links import Call
from core.meetings.records import Source
from core.meetings.transcripts import Cue, Transcript
from core.texts import Refusal

if TYPE_CHECKING:
    from adapters.transcripts.meet import Meet
    from adapters.transcripts.teams import Teams


class TranscriptSources:
    def __init__(self, google: Account, microsoft: Account) -> None:
        self._google, self._microsoft = google, microsoft
        self._meet: Meet | None = None
        self._teams: Teams | None = None

    async def of_call(self, call: Call, since: float = 0.0) -> Transcript:
        from adapters.transcripts.links import teams_call
        from adapters.transcripts.meet import Meet
        from adapters.transcripts.teams import Teams

        if call.source is Source.MEET:
            self._meet = self._meet or Meet(self._google)
            transcript = await self._meet.transcript(call.id, since)
        else:
            known = teams_call(call)
            self._teams = self._teams or Teams(self._microsoft)
            transcript = await self._teams.transcript(known, since)
        if not transcript.cues:
            raise Refusal("transcript-empty")
        return transcript

    async def of_file(self, content: bytes) -> Sequence[Cue]:
        def read() -> Sequence[Cue]:
            from adapters.transcripts.vtt import read_file

            return read_file(content)

        return await asyncio.to_thread(read)
