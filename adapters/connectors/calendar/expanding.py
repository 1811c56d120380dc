"""Works out a calendar's events. It runs in a child process, since one rule can take years to expand."""

import re
import signal
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta, tzinfo

import icalendar
import recurring_ical_events
from charset_normalizer import from_bytes
from icalendar import Calendar, Component

from adapters.connectors.calendar.events import Agenda, Event
from core.richtext import excerpt
from core.texts import Refusal

_SERIES_SECONDS = 1
_MOST_OF_A_SERIES = 1000
_UNKNOWN_ZONE = "X-CHANCERY-UNKNOWN-ZONE"
_EVENT = re.compile(r"^BEGIN:VEVENT\n(?:(?!BEGIN:VEVENT).*\n)*?END:VEVENT\n", re.MULTILINE)
_END = re.compile(r"^DTEND\b.*:(\d{8})(?:T\d{6}Z?)?$", re.MULTILINE)
_OF_A_SERIES = re.compile(r"^(?:RRULE|RDATE|RECURRENCE-ID)", re.MULTILINE | re.IGNORECASE)
_ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252"]


def expand(content: bytes, start: datetime, end: datetime) -> Agenda:
    """Times come out in the zone of `start`, which is also the zone of those that name none."""
    agenda = Agenda([], [])
    for series in _series(content, start):
        try:
            with _limited(_SERIES_SECONDS):
                found = recurring_ical_events.of(series).between(start, end)
                if len(found) > _MOST_OF_A_SERIES:
                    raise OverflowError
                kept = [one for one in found if str(one.get("STATUS", "")).upper() != "CANCELLED"]
                agenda.events.extend([_event(one, start.tzinfo) for one in kept])
        except (TimeoutError, ValueError, TypeError, LookupError, AttributeError, OverflowError):
            agenda.unread.append(_text(series.subcomponents[0], "SUMMARY", 120) or "?")
    return agenda


def _series(content: bytes, start: datetime) -> Iterator[Calendar]:
    """A calendar for each event with its changed instances, so that a bad one spoils no other."""
    try:
        text = re.sub(rb"(?:\r\n?|\n)[ \t]", b"", content).decode(
            "utf-8-sig"
        )  # a fold may fall within a character
    except UnicodeDecodeError:
        text = str(from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best())
    lines = re.sub(r"\n[ \t]", "", re.sub(r"\r\n?", "\n", text)).split("\n")
    text = _without_past("\n".join(map(str.rstrip, lines)), start)
    try:
        calendars = [
            one for one in Calendar.from_ical(text.strip().encode(), True) if one.name == "VCALENDAR"
        ]
    except ValueError:
        calendars = []
    if not calendars:
        raise Refusal("calendar-unreadable")
    for calendar in calendars:
        by_uid = defaultdict(list)
        for place, event in enumerate(calendar.walk("VEVENT")):
            by_uid[str(event.get("UID", place))].append(event)
            _mark_unknown_zone(event)
        for events in by_uid.values():
            series = Calendar(calendar)
            series.subcomponents = events
            yield series


def _without_past(text: str, start: datetime) -> str:
    """Most of an old calendar is single events that are long over, and parsing them takes seconds."""
    horizon = f"{start - timedelta(days=2):%Y%m%d}"  # whatever their zone

    def kept(event: re.Match[str]) -> str:
        end = _END.search(event[0])
        return "" if end and end[1] < horizon and not _OF_A_SERIES.search(event[0]) else event[0]

    return _EVENT.sub(kept, text)


def _mark_unknown_zone(event: Component) -> None:
    """The library takes such a time for a floating one, without a word."""
    with suppress(KeyError, AttributeError, ValueError):  # a broken start is reported when it is expanded
        if event.decoded("DTSTART").tzinfo is None:
            event[_UNKNOWN_ZONE] = event.get("DTSTART").params["TZID"]


def _event(found: icalendar.Event, zone: tzinfo | None) -> Event:
    start, end = found.start, found.end
    all_day = not isinstance(start, datetime)
    return Event(
        _local(start, zone),
        _local(end, zone),
        _text(found, "SUMMARY", 120),
        str(found.get("UID", "")),
        all_day,
        _text(found, "LOCATION", 100),
        _text(found, "DESCRIPTION", 100),
        tentative=str(found.get("STATUS", "")).upper() == "TENTATIVE",
        unknown_zone=_text(found, _UNKNOWN_ZONE, 50),
    )


def _local(moment: date, zone: tzinfo | None) -> datetime:
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time(), zone)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _text(event: Component, name: str, longest: int) -> str:
    value = event.get(name, "")
    return excerpt(str(value[0] if isinstance(value, list) else value), longest)


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    """In processor time, so that a busy machine loses no event. Windows has only the whole child's limit."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def expire(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
