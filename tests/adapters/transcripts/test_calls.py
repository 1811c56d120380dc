import asyncio
from datetime import UTC, datetime, timedelta
from urllib.parse import quote, unquote

import pytest
from aiohttp import web

from bots.settings import Settings
from bots.wiring.transcripts import transcripts_for
from core.meetings.links import call_in
from core.meetings.transcripts import Cue
from core.texts import Refusal
from tests.harness import environment, use_settings
from tests.standins.transcripts import MeetServer, TeamsServer

TALK = [("Ann Lee", "We pay < 5% & no more."), ("Иван Петров", "Согласен."), ("+1 555-**-12", "Fine.")]
LAST_WEEK = datetime.now(UTC) - timedelta(days=7)

on_both_services = pytest.mark.parametrize("service", [MeetServer, TeamsServer], indirect=True)
on_meet = pytest.mark.parametrize("service", [MeetServer], indirect=True)
on_teams = pytest.mark.parametrize("service", [TeamsServer], indirect=True)


@pytest.fixture
async def service(request):
    async with request.param() as server:
        yield server


@pytest.fixture
def started(service, tmp_path, monkeypatch):
    """Gives what a newly started process has."""

    def start(**changes):
        use_settings(monkeypatch, environment(tmp_path, None, service, **changes))
        return transcripts_for(Settings(_env_file=None))

    return start


async def read(transcripts, link, since=0.0):
    return (await transcripts.of_call(call_in(link), since)).cues


async def refused(transcripts, link, cause, since=0.0):
    with pytest.raises(Refusal, match=cause) as caught:
        await read(transcripts, link, since)
    for language in ("en", "ru"):
        said = caught.value.phrase.plain(language)
        assert not any(secret in said for secret in ("access-", "secret-123", "refresh-token", "rotated"))


def busy(status, retry_after="0"):
    return lambda: web.Response(status=status, headers={"Retry-After": retry_after})


@on_both_services
async def test_the_latest_call_is_read_whole_through_pages_pauses_and_a_revoked_token(service, started):
    long = [(f"Speaker {number % 120}", f"Point {number}.") for number in range(250)]
    service.held([("Ann Lee", "Old news.")], at=LAST_WEEK)
    service.held(TALK, long, TALK)
    service.held(at=datetime.now(UTC) + timedelta(hours=1))  # someone opened the link again
    service.interrupt(busy(429), busy(503, "Tue, 01 Jan 2019 00:00:00 GMT"), service.tokens.clear, after=2)

    cues = await read(started(), service.link)

    assert cues == [Cue(*said, 5 * n, 5 * n + 5) for n, said in enumerate([*TALK, *long, *TALK])]
    assert len(service.grants) == 2


@on_both_services
async def test_a_token_is_shared_until_it_expires(service, started):
    service.held(TALK)
    transcripts = started()
    await asyncio.gather(read(transcripts, service.link), read(transcripts, service.link))
    assert len(service.grants) == 1

    service.lifetime = 30
    await read(started(), service.link)
    assert len(service.grants) > 2


@on_both_services
async def test_each_failure_names_its_cause(service, started):
    transcripts, link = started(), service.link
    service.held(at=LAST_WEEK)
    await refused(transcripts, link, "no transcript of this call")
    service.held(TALK, at=LAST_WEEK)
    await refused(transcripts, link, "only an earlier call", since=LAST_WEEK.timestamp() + 3600)
    for actions, cause in (
        ([busy(429, "120")], "again in 120 s"),
        ([busy(502)] * 3, "HTTP 502"),
        ([service.tokens.clear] * 2, "even a new token"),
        ([lambda: web.Response(text="<html>Sign in to the network</html>")], "makes no sense"),
        ([lambda: web.json_response({"value": 1, "conferenceRecords": [{"name": "../x"}]})], "no sense"),
        ([lambda: web.Response(status=302, headers={"Location": service.url})], "HTTP 302"),
    ):
        service.interrupt(*actions)
        await refused(transcripts, link, cause)
    await refused(started(CHANCERY_MEET_CLIENT_ID="x", CHANCERY_TEAMS_CLIENT_ID="x"), link, "_CLIENT_ID")
    await refused(started(CHANCERY_MEET_CLIENT_ID="", CHANCERY_TEAMS_CLIENT_ID=""), link, "not connected")
    service.denial = web.json_response({"access_token": "two\nlines"})
    await refused(started(), link, "makes no sense")
    service.denial = None
    service.refresh_tokens.clear()
    await refused(started(), link, "expired or was revoked.*_REFRESH_TOKEN")
    await service.stop()
    await refused(transcripts, link, "could not be had.*127.0.0.1")


@on_meet
async def test_meet_links_states_and_errors(service, started):
    transcripts = started()
    service.held(TALK, at=LAST_WEEK, state="ENDED")  # its file was never made
    for link in ("ABC-MNOP-XYZ", "meet.google.com/abcmnopxyz", f"<{service.link}?authuser=1>"):
        assert len(await read(transcripts, link)) == 3
    await refused(transcripts, "zzz-zzzz-zzz", "has no call zzz-zzzz-zzz")
    for reason, cause in (
        ("SERVICE_DISABLED", "should enable it"),
        ("ACCESS_TOKEN_SCOPE_INSUFFICIENT", "meetings.space.readonly"),
        (None, "may not read"),
    ):
        service.interrupt(lambda reason=reason: service.error(403, "PERMISSION_DENIED", reason))
        await refused(transcripts, service.link, cause)
    service.interrupt(*[lambda: web.json_response({"nextPageToken": "again"})] * 2)
    await refused(transcripts, service.link, "makes no sense")
    for state in ("ENDED", "STARTED"):
        service.held(TALK, state=state)
        await refused(transcripts, service.link, "not finished")


@on_teams
async def test_teams_links_policies_and_errors(service, started):
    transcripts, link = started(), service.link
    service.held(TALK, at=LAST_WEEK)
    wrapped = f"https://eur01.safelinks.protection.outlook.com/?url={quote(link, safe='')}&data=05"
    for spelling in (unquote(link), f"{link}&anon=true", wrapped, service.short_link, "234 567 890 123 4"):
        assert len(await read(transcripts, spelling)) == 3
    await refused(transcripts, link.replace("MGQ4", "AAAA"), "does not find")
    await refused(transcripts, "https://teams.live.com/meet/9876543210123", "personal")
    for message, cause in (
        ("3003: User does not have access", "not invited"),
        ("This API is supported only for calendar backed OnlineMeeting.", "not in a calendar"),
        ("No.", "Transcript.Read"),
    ):
        service.interrupt(lambda message=message: service.error(403, "Forbidden", message))
        await refused(transcripts, link, cause)

    service.names_speakers = False
    assert await read(transcripts, link) == [Cue("", t, 5 * n, 5 * n + 5) for n, (_, t) in enumerate(TALK)]
    service.held(TALK, TALK, is_ready=False)
    await refused(transcripts, link, "not finished")
    async with TeamsServer() as other:
        service.next_origin = other.url
        await refused(transcripts, link, "another server")
        assert not other.requests
    service.shares_transcripts = False
    await refused(transcripts, link, "Transcript API access")


@on_teams
async def test_microsofts_new_refresh_token_outlives_the_first_until_an_owner_sets_another(
    service, started, tmp_path
):
    service.held(TALK)
    await read(started(), service.link)
    assert (tmp_path / "tokens" / "teams").stat().st_mode & 0o777 == 0o600
    service.refresh_tokens.remove(service.refresh_token)
    assert await read(started(CHANCERY_TEAMS_TENANT=""), service.link)

    service.refresh_tokens = {"another-account"}
    assert await read(started(CHANCERY_TEAMS_REFRESH_TOKEN="another-account"), service.link)
    await refused(started(CHANCERY_TEAMS_CLIENT_SECRET="secret-123"), service.link, "should remove")


@on_teams
async def test_an_application_reads_an_organizers_calls_by_itself(service, started):
    service.held(TALK)
    alone = {"CHANCERY_TEAMS_REFRESH_TOKEN": "", "CHANCERY_TEAMS_CLIENT_SECRET": service.client_secret}
    assert await read(started(**alone), service.link)
    await refused(started(**alone), service.short_link, "CHANCERY_TEAMS_USER")
    assert await read(started(**alone, CHANCERY_TEAMS_USER=service.organizer), service.short_link)
    await refused(started(**alone, CHANCERY_TEAMS_TENANT="example.com"), service.link, "TEAMS_TENANT")
    service.has_policy = False
    await refused(started(**alone), service.link, "Grant-CsApplicationAccessPolicy")
    for error, number, cause in (
        ("invalid_client", 7000222, "secret.*has expired"),
        ("invalid_grant", 65001, "no consent"),
        ("access_denied", 53003, "AADSTS53003"),
    ):
        service.denial = service.denied(error, number)
        await refused(started(**alone), service.link, cause)
