"""Quiet hours."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from core.heartbeat.records import Heartbeat
from core.texts import Refusal

_CLOCK = r"([0-9]{1,2})(?:[:.]([0-5][0-9]))? ?(?:([ap])m\b)?"
_RANGE = re.compile(
    rf"(?:from |с )?{_CLOCK}\s*(?:[-–—]|to|until|до|\s)\s*{_CLOCK}(?:\s+(.+))?", re.IGNORECASE
)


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


def _clock(hours: str, minutes: str | None, half: str | None) -> str:
    hour, minute = int(hours), int(minutes or 0)
    if hour > (12 if half else 23 if minute else 24):
        raise Refusal("heartbeat-quiet-usage")
    return f"{hour % 12 + 12 * (half.lower() == 'p') if half else hour % 24:02}:{minute:02}"
