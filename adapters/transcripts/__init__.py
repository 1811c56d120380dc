"""Finished transcripts: from Google Meet, Microsoft Teams or a WebVTT file. Each is imported on first use."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from adapters.transcripts.accounts import Account
from core.meetings.transcripts import Cue
from core.texts import Refusal

if TYPE_CHECKING:
    from adapters.transcripts.meet import Meet
    from adapters.transcripts.teams import Teams


class TranscriptSources:
    def __init__(self, google: Account, microsoft: Account) -> None:
        self._google, self._microsoft = google, microsoft
        self._meet: Meet | None = None
        self._teams: Teams | None = None

    async def of_call(self, link: str, since: float = 0.0) -> Sequence[Cue]:
        from adapters.transcripts.links import meet_code, teams_call
        from adapters.transcripts.meet import Meet
        from adapters.transcripts.teams import Teams

        if code := meet_code(link):
            self._meet = self._meet or Meet(self._google)
            cues = await self._meet.transcript(code, since)
        elif call := teams_call(link):
            self._teams = self._teams or Teams(self._microsoft)
            cues = await self._teams.transcript(call, since)
        else:
            raise Refusal("transcript-link")
        if not cues:
            raise Refusal("transcript-empty")
        return cues

    async def of_file(self, content: bytes) -> Sequence[Cue]:
        def read() -> Sequence[Cue]:
            from adapters.transcripts.vtt import read_file

            return read_file(content)

        return await asyncio.to_thread(read)
