"""Transcripts through the Google Meet REST API."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import AwareDatetime, Field

from adapters.exchange import Answered
from adapters.transcripts.accounts import Account
from adapters.transcripts.api import Api, Resource, opened
from adapters.transcripts.tokens import Tokens
from core.meetings.transcripts import Cue, Transcript
from core.texts import Refusal

_Path = Annotated[str, Field(pattern=r"^conferenceRecords(/[\w=-]+)+$")]
_SETTLED = timedelta(hours=1)  # after which no more is waited for: a full Drive never gets the file


class _Record(Resource):
    name: _Path
    start_time: AwareDatetime
    end_time: AwareDatetime | None = None


class _Transcript(Resource):
    name: _Path
    state: str = ""
    end_time: AwareDatetime | None = None

    @property
    def is_ready(self) -> bool:
        is_settled = self.end_time is not None and datetime.now(UTC) - self.end_time > _SETTLED
        return self.state == "FILE_GENERATED" or is_settled


class _Entry(Resource):
    participant: str = ""
    text: str = ""
    start_time: AwareDatetime
    end_time: AwareDatetime | None = None


class _User(Resource):
    display_name: str = ""


class _Participant(Resource):
    name: str
    signedin_user: _User | None = None
    anonymous_user: _User | None = None
    phone_user: _User | None = None

    @property
    def speaker(self) -> str:
        return (self.signedin_user or self.anonymous_user or self.phone_user or _User()).display_name


class _Page(Resource):
    """Of any list. Google leaves out one that is empty."""

    conference_records: tuple[_Record, ...] = ()
    transcripts: tuple[_Transcript, ...] = ()
    transcript_entries: tuple[_Entry, ...] = ()
    participants: tuple[_Participant, ...] = ()
    next_page_token: str = ""


class Meet:
    def __init__(self, account: Account) -> None:
        if not (account.client_id and account.client_secret and account.refresh_token):
            raise Refusal("transcript-meet-unset")
        self._account, self._tokens = account, Tokens(account)

    async def transcript(self, code: str, since: float) -> Transcript:
        async with opened(self._account, self._tokens, _explain) as api:
            record, parts = await self._latest(api, code, since)
            if not all(part.is_ready for part in parts):
                raise Refusal("transcript-not-ready", service=self._account.service)
            pages = await _list(api, f"{record.name}/participants")
            for part in parts:  # one for each time that transcription was turned on
                pages += await _list(api, f"{part.name}/entries")
        speakers = {one.name: one.speaker for page in pages for one in page.participants}
        entries = [entry for page in pages for entry in page.transcript_entries if entry.text.strip()]

        def seconds(moment: datetime) -> float:
            return max(0.0, (moment - record.start_time).total_seconds())

        cues = [
            Cue(
                speakers.get(entry.participant, ""),
                " ".join(entry.text.split()),
                seconds(entry.start_time),
                seconds(entry.end_time or entry.start_time),
            )
            for entry in sorted(entries, key=lambda entry: entry.start_time)
        ]
        return Transcript(record.start_time, cues)

    async def _latest(self, api: Api, code: str, since: float) -> tuple[_Record, list[_Transcript]]:
        """Whoever opens the link afterwards starts another call, which has no transcript."""
        pages = await _list(api, "conferenceRecords", filter=f'space.meeting_code = "{code}"')
        records = [record for page in pages for record in page.conference_records]
        if not records:
            raise Refusal("transcript-meet-unknown", code=code)
        recent = [one for one in records if not one.end_time or one.end_time.timestamp() >= since]
        for record in sorted(recent, key=lambda one: one.start_time, reverse=True):
            pages = await _list(api, f"{record.name}/transcripts")
            if parts := [part for page in pages for part in page.transcripts]:
                return record, parts
        raise Refusal("transcript-none" if recent else "transcript-earlier", service=self._account.service)


async def _list(api: Api, path: str, **query: str) -> list[_Page]:
    query["pageSize"] = "100"

    def following(page: _Page) -> str:
        return page.next_page_token and api.url(path, query | {"pageToken": page.next_page_token})

    return await api.pages(api.url(path, query), _Page, following)


def _explain(answer: Answered) -> Refusal | None:
    if answer.status != 403:
        return None
    if b"SERVICE_DISABLED" in answer.content:
        return Refusal("transcript-meet-disabled")
    if b"ACCESS_TOKEN_SCOPE_INSUFFICIENT" in answer.content:
        return Refusal("transcript-meet-scope")
    return Refusal("transcript-meet-forbidden")
