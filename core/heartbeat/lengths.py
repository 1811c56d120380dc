"""Lengths of time in words."""

import re

from core.organizer.when.words import UNITS
from core.texts import Phrase

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {  # a reminder's, and the forms that only an interval takes
    1: f"{UNITS['second']}|с|секунда",
    MINUTE: f"{UNITS['minute']}|минута",
    HOUR: f"{UNITS['hour']}|hourly|ежечасно",
    DAY: f"{UNITS['day']}|д|daily|ежедневно",
    7 * DAY: f"{UNITS['week']}|неделя|weekly|еженедельно",
    30 * DAY: f"{UNITS['month']}|monthly|ежемесячно",
}
_EVERY = re.compile(r"(?:every|each|after|кажд(?:ый|ую|ые)|раз в|через)\s+", re.IGNORECASE)
_LENGTH = re.compile(
    rf"([0-9]{{1,7}}(?:[.,][0-9]{{1,2}})?)?\s*({'|'.join(_UNITS.values())})(?![^\W\d])\.?\s*", re.IGNORECASE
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
