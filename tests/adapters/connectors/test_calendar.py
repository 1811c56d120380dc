from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from adapters.connectors.calendar.expanding import expand
from core.texts import Refusal
from tests.harness import FIXTURES
from tests.plugins import plugged
from tests.refusals import refused

FILE = FIXTURES / "calendars" / "office.ics"
OFFICE = FILE.read_bytes()
MONDAY = datetime(2027, 3, 22, tzinfo=ZoneInfo("Europe/Moscow"))
EVENTS = [
    "Mon 2027-03-22 all day Срок подачи отзыва",
    "Mon 2027-03-22 10:00–11:30 Заседание по делу о поставке; Зал 4",
    "Mon 2027-03-22 12:00–13:00 Review",
    "Tue 2027-03-23 09:00 Call; tentative",
    "Thu 2027-03-25 17:00–18:00 Review, moved",
    "Sat 2027-03-27 to Sun 2027-03-28 all day Leave",
    "Mon 2027-03-29 11:00–12:00 Review",  # Berlin's clocks have gone forward, and Moscow's do not
    "Tue 2027-03-30 09:00–09:30 Signing; time zone Head Office unknown, so the time may be wrong",
]


@pytest.fixture
async def site():
    async def answer(request):
        if (
            request.path == "/private-5f2a91c7/basic.ics"
            and request.headers["Authorization"] == "Basic bWU6cEBzcw=="
        ):
            return web.Response(body=OFFICE, content_type="text/calendar")
        raise web.HTTPNotFound

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    async with Server(app) as server:
        yield f"me:p%40ss@127.0.0.1:{server.port}"


def connected(home, urls):
    return plugged("calendar", home, {"CHANCERY_CALENDAR_URLS": urls}, time_zone="Europe/Moscow")


def with_events(*events):
    added = "".join(f"BEGIN:VEVENT\nUID:{n}\n{event}\nEND:VEVENT\n" for n, event in enumerate(events))
    return OFFICE.replace(b"END:VCALENDAR", f"{added}END:VCALENDAR".encode())


async def test_the_agenda_is_in_the_owners_time_and_says_what_it_lacks(site, tmp_path):
    urls = f"work=http://{site}/private-5f2a91c7/basic.ics,old=http://{site}/private-0000aaaa/basic.ics"
    async with connected(tmp_path, urls) as calendar:
        calendar.now = MONDAY + timedelta(hours=1)
        heading, problem, *lines = (await calendar.use("calendar.agenda", days=10)).splitlines()
        assert heading == "Now: Mon 2027-03-22 01:00, Europe/Moscow. Events from 2027-03-22 to 2027-03-31:"
        assert lines == [f"{event} [work]" for event in EVENTS]
        assert "old was not read" in problem and "HTTP 404" in problem and "0000aaaa" not in problem
        assert "Write it as 2027-03-22" in await refused(calendar.use("calendar.agenda", day="03/04/2027"))


async def test_events_are_news_shortly_before_they_start_and_an_endless_rule_is_left_out(tmp_path):
    (file := tmp_path / "work.ics").write_bytes(OFFICE)
    async with connected(tmp_path, f"work={file}") as calendar:
        calendar.now = datetime(2027, 3, 22, 6, 10, tzinfo=UTC)
        items = await calendar.poll("calendar.work")
        assert [(item.text, item.priority) for item in items] == [(EVENTS[0], "low"), (EVENTS[1], "high")]
        assert ".2027, весь день: " in items[0].ru

        endless = "SUMMARY:Endless\nDTSTART:19800101T000000Z\nRRULE:FREQ=SECONDLY"
        file.write_bytes(with_events(endless).replace(b"20270322T120000", b"20270322T121000"))
        calendar.now += timedelta(minutes=20)
        deadline, hearing = await calendar.poll("calendar.work")
        assert deadline.id == items[0].id and hearing.id != items[1].id
        assert "cannot be worked out: Endless" in calendar.problems["calendar.work"]


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + OFFICE.replace(b"\n", b"\r\n"),
        OFFICE.replace(b"\n", b"\r").replace(b"VEVENT", b"VEVENT  "),
        OFFICE.decode().encode("cp1251"),
        OFFICE.decode().encode("utf-16"),
        OFFICE.replace("отзыва".encode(), "отзыва".encode()[:3] + b"\n " + "отзыва".encode()[3:]),
    ],
    ids=["bom", "untidy lines", "cp1251", "utf-16", "folded within a letter"],
)
def test_however_the_file_is_saved(content):
    assert list(map(str, sorted(expand(content, MONDAY, MONDAY + timedelta(days=10)).events))) == EVENTS


def test_what_began_long_ago_is_kept_if_it_lasts_or_was_moved():
    content = with_events(
        "SUMMARY:Over\nDTSTART:20260101T090000Z\nDTEND:20260101T100000Z",
        "SUMMARY:Lease\nDTSTART;VALUE=DATE:20260101\nDTEND;VALUE=DATE:20280101",
    ).replace(b"20270325T1", b"20270301T1")
    friday = expand(content, MONDAY + timedelta(days=4), MONDAY + timedelta(days=5))
    assert [event.title for event in friday.events] == ["Lease"]


def test_a_bad_event_spoils_no_other_and_a_bad_file_is_refused():
    bad = {"Undated": "", "Garbled": "DTSTART:soon", "Unruly": "DTSTART:20270322T100000Z\nRRULE:FREQ=OFTEN"}
    content = with_events(*(f"SUMMARY:{title}\n{lines}" for title, lines in bad.items()))
    agenda = expand(content, MONDAY, MONDAY + timedelta(days=10))
    assert (len(agenda.events), agenda.unread) == (len(EVENTS), list(bad))
    for content in (b"", b"<!doctype html>\n<title>Sign in</title>", OFFICE[:900], bytes(range(256))):
        with pytest.raises(Refusal, match="not in the iCalendar format"):
            expand(content, MONDAY, MONDAY)


async def test_each_failure_is_named(site, tmp_path):
    async with plugged("calendar", tmp_path) as calendar:
        assert calendar.state == "off"
    async with connected(tmp_path, f"work=ftp://{site}/a.ics") as calendar:
        assert "needs an http, https or webcal address" in calendar.problems["calendar"]
    async with connected(
        tmp_path, f"суд={tmp_path}/none.ics,web=webcal://{site}/private-5f2a91c7"
    ) as calendar:
        assert "календарь суд. Его файл не открывается" in await refused(calendar.poll("calendar.суд"), "ru")
        said = await refused(
            calendar.poll("calendar.web")
        )  # webcal is fetched with TLS, which this site lacks
        assert "cannot be reached" in said and "SSL" in said and "5f2a91c7" not in said
