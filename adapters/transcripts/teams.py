"""Transcripts of Microsoft Teams calls, through Microsoft Graph."""

import asyncio
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import quote, urljoin

from pydantic import AwareDatetime, Field

from adapters.exchange import Answered
from adapters.transcripts.accounts import Account
from adapters.transcripts.api import Api, Resource, opened
from adapters.transcripts.asking import shaped
from adapters.transcripts.links import TeamsCall
from adapters.transcripts.tokens import Tokens
from adapters.transcripts.vtt import read_vtt
from core.meetings.transcripts import Cue, Transcript
from core.texts import Refusal

_NAMELESS = "application/vnd.microsoft.graph.transcript+text"
_LONGEST_BREAK = timedelta(hours=1)  # within one call, where Graph does not say which call it was


class _NotFound(Refusal):
    pass


class _NamesWithheld(Refusal):
    pass


class _Meeting(Resource):
    id: str


class _Meetings(Resource):
    value: list[_Meeting]


class _Transcript(Resource):
    id: str
    call_id: str | None = None
    created_date_time: AwareDatetime
    end_date_time: AwareDatetime | None = None

    @property
    def end(self) -> datetime:
        return max(self.end_date_time or self.created_date_time, self.created_date_time)

    def goes_on_in(self, later: "_Transcript") -> bool:
        if self.call_id and later.call_id:
            return self.call_id == later.call_id
        return later.created_date_time - self.end < _LONGEST_BREAK


class _Transcripts(Resource):
    value: list[_Transcript]
    next_link: str | None = Field(None, alias="@odata.nextLink")


class Teams:
    def __init__(self, account: Account) -> None:
        if not (account.client_id and account.token_url and (account.refresh_token or account.client_secret)):
            raise Refusal("transcript-teams-unset")
        self._account, self._tokens = account, Tokens(account, urljoin(account.api_url, "/.default"))

    async def transcript(self, call: TeamsCall, since: float) -> Transcript:
        async with opened(self._account, self._tokens, _explain) as api:
            path = f"{await self._meeting(api, call)}/transcripts"
            pages = await api.pages(api.url(path), _Transcripts, lambda page: page.next_link)
            parts = self._latest([part for page in pages for part in page.value], since)
            cues = []
            for part in parts:  # each counts its time from its own start
                late = (part.created_date_time - parts[0].created_date_time).total_seconds()
                for cue in await self._content(api, f"{path}/{quote(part.id, safe='')}/content"):
                    cues.append(replace(cue, start=cue.start + late, end=cue.end + late))
        return Transcript(parts[0].created_date_time, sorted(cues, key=lambda cue: cue.start))

    async def _meeting(self, api: Api, call: TeamsCall) -> str:
        if self._account.refresh_token:
            path = "me/onlineMeetings"
        elif user := self._account.user or call.organizer:
            path = f"users/{user}/onlineMeetings"
        else:
            raise Refusal("transcript-teams-user")
        for spelling in call.filters:
            try:
                answer = await api.get(api.url(path, {"$filter": spelling}))
            except _NotFound:
                continue
            if found := shaped(self._account.service, _Meetings, answer).value:
                return f"{path}/{quote(found[0].id, safe='')}"
        raise Refusal("transcript-teams-unknown")

    def _latest(self, listed: list[_Transcript], since: float) -> list[_Transcript]:
        """A series is one meeting, and lists a transcript for each time that transcription was turned on."""
        if not listed:
            raise Refusal("transcript-none", service=self._account.service)
        earlier = sorted({one.id: one for one in listed}.values(), key=lambda one: one.created_date_time)
        parts = [earlier.pop()]
        while earlier and earlier[-1].goes_on_in(parts[0]):
            parts.insert(0, earlier.pop())
        if parts[-1].end.timestamp() < since:
            raise Refusal("transcript-earlier", service=self._account.service)
        return parts

    async def _content(self, api: Api, path: str) -> list[Cue]:
        service = self._account.service
        try:
            try:
                answer = await api.get(api.url(path, {"$format": "text/vtt"}), "text/vtt")
            except _NamesWithheld:
                answer = await api.get(api.url(path), _NAMELESS)
        except _NotFound:
            raise Refusal("transcript-not-ready", service=service) from None
        if not answer.content.strip():
            raise Refusal("transcript-not-ready", service=service)
        try:
            return await asyncio.to_thread(read_vtt, answer.content.decode(errors="replace"))
        except Refusal:
            raise Refusal("transcript-garbled", service=service) from None


def _explain(answer: Answered) -> Refusal | None:
    """Some causes have a code, and the others only a wording."""
    said = answer.content.lower()
    if b"speakerattributionnotallowed" in said:
        return _NamesWithheld("transcript-teams-disabled")
    if b"graphaccesstotranscriptsdisabled" in said:
        return Refusal("transcript-teams-disabled")
    if b"calendar backed" in said:
        return Refusal("transcript-teams-unscheduled")
    if b"application access policy" in said:
        return Refusal("transcript-teams-policy")
    if answer.status == 404 or (answer.status == 400 and b'"1026' in said):
        return _NotFound("transcript-teams-unknown")
    if answer.status == 403:
        return Refusal("transcript-teams-uninvited" if b'"3003' in said else "transcript-teams-forbidden")
    return None
