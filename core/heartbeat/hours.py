"""Lengths of time in words, quiet hours, and the day that a budget is for."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from core.heartbeat.records import Heartbeat
from core.texts import Phrase, Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {
    1: r"s|sec(?:ond)?s?|с|сек(?:унд[уыа]?)?",
    MINUTE: r"m|min(?:ute)?s?|м|мин(?:ут[уыа]?)?",
    HOUR: r"h|hrs?|hours?|hourly|ч|час(?:а|ов)?|ежечасно",
    DAY: r"d|days?|daily|д|дн(?:я|ей)?|день|сут(?:ки|ок)|ежедневно",
    7 * DAY: r"w|weeks?|weekly|нед(?:ел[юиья])?|еженедельно",
    30 * DAY: r"months?|monthly|мес(?:яц(?:а|ев)?)?|ежемесячно",
}
_EVERY = re.compile(r"(?:every|each|after|кажд(?:ый|ую|ые)|раз в|через)\s+", re.IGNORECASE)
_LENGTH = re.compile(
    rf"([0-9]{{1,7}}(?:[.,][0-9]{{1,2}})?)?\s*({'|'.join(_UNITS.values())})(?![^\W\d])\.?\s*", re.IGNORECASE
)
_CLOCK = r"([0-9]{1,2})(?:[:.]([0-5][0-9]))? ?(?:([ap])m\b)?"
_RANGE = re.compile(
    rf"(?:from |с )?{_CLOCK}\s*(?:[-–—]|to|until|до|\s)\s*{_CLOCK}(?:\s+(.+))?", re.IGNORECASE
)


def split_length(words: str) -> tuple[int | None, str]:
    """The seconds in an opening such as "every 1 h 30 min" or "раз в неделю", and the other words."""
    every = _EVERY.match(words)
    seconds, place = None, every.end() if every else 0
    while part := _LENGTH.match(words, place):
        if not part[1] and (seconds is not None or len(part[2]) < 3):  # "с юристом" is not a second
            break
        unit = next(size for size, names in _UNITS.items() if re.fullmatch(names, part[2], re.IGNORECASE))
        seconds, place = (seconds or 0) + round(float((part[1] or "1").replace(",", ".")) * unit), part.end()
    return (None, words) if seconds is None else (seconds, words[place:].lstrip(":,—- \n"))


def length(seconds: int) -> Phrase:
    size, unit = next(
        one for one in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s")) if not seconds % one[0]
    )
    return Phrase("heartbeat-length", unit=unit, count=seconds // size)


def read_quiet(words: str) -> tuple[str, str]:
    """As it is stored, and the words that follow."""
    if not (found := _RANGE.fullmatch(words)):
        raise Refusal("heartbeat-quiet-usage")
    start, end = _clock(*found.group(1, 2, 3)), _clock(*found.group(4, 5, 6))
    if start == end:
        raise Refusal("heartbeat-quiet-usage")
    return f"{start}-{end}", found[7] or ""


def after_quiet(heartbeat: Heartbeat, moment: datetime) -> datetime:
    """The moment itself, or else the end of the quiet hours that it is in."""
    if not heartbeat.quiet:
        return moment
    zone, (start, end) = ZoneInfo(heartbeat.zone), map(time.fromisoformat, heartbeat.quiet.split("-"))

    def is_quiet(at: datetime) -> bool:
        local = at.astimezone(zone).time()
        return start <= local < end if start < end else not end <= local < start

    today = moment.astimezone(zone).date()
    # When clocks change, the end may come twice or not at all.
    ends = (
        datetime.combine(today + timedelta(days), end.replace(fold=fold), zone).astimezone(UTC)
        for days in range(3)
        for fold in (0, 1)
    )
    return min(one for one in (moment, *ends) if one >= moment and not is_quiet(one))


def day_of(heartbeat: Heartbeat, now: datetime) -> str:
    return now.astimezone(ZoneInfo(heartbeat.zone)).date().isoformat()


def _clock(hours: str, minutes: str | None, half: str | None) -> str:
    hour, minute = int(hours), int(minutes or 0)
    if hour > (12 if half else 23 if minute else 24):
        raise Refusal("heartbeat-quiet-usage")
    return f"{hour % 12 + 12 * (half.lower() == 'p') if half else hour % 24:02}:{minute:02}"
