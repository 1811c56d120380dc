"""Time zones, as people name them."""

import re
from functools import cache
from zoneinfo import available_timezones

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+−-]) ?([0-9]{1,2})(?::?00)?", re.IGNORECASE)
_MOSCOW = ("msk", "мск", "москва", "москве", "петербург", "санкт-петербург", "спб")
# Whoever says EST means New York's clocks, in summer too.
ABBREVIATED = {"gmt": "UTC", "cet": "Europe/Berlin", "cest": "Europe/Berlin", "bst": "Europe/London"}
ABBREVIATED |= dict.fromkeys(("et", "est", "edt"), "America/New_York")
ABBREVIATED |= dict.fromkeys(("pt", "pst", "pdt"), "America/Los_Angeles")


def read_zone(words: str) -> str | None:
    return ABBREVIATED.get(words.lower()) or zone_at_offset(words) or zone_named(words)


def zone_named(words: str) -> str | None:
    """By its full name, or by the city alone."""
    typed = "_".join(words.lower().replace("ё", "е").split())
    return _zones().get(typed) or (None if typed.isascii() else _russian_cities().get(typed))


def zone_at_offset(words: str) -> str | None:
    """For "UTC+3", whose name in the database has the opposite sign."""
    if not (offset := _OFFSET.fullmatch(words)):
        return None
    hours = int(offset[2]) * (1 if offset[1] == "+" else -1)
    return None if not -12 <= hours <= 14 else f"Etc/GMT{-hours:+}" if hours else "UTC"


def zone_title(zone: str) -> str:
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(offset[1]):+}" if offset else zone


@cache
def _zones() -> dict[str, str]:
    """Etc/GMT+3 is left out: it means the opposite of what it says."""
    names = sorted(name for name in available_timezones() if not re.search(r"[+-]\d", name))
    cities = {name.rpartition("/")[2].lower(): name for name in names}
    return cities | dict.fromkeys(_MOSCOW, "Europe/Moscow") | {name.lower(): name for name in names}


@cache
def _russian_cities() -> dict[str, str]:
    from babel import Locale

    return {
        "_".join(names["city"].lower().replace("ё", "е").split()): zone
        for zone, names in Locale("ru").time_zones.items()
        if "city" in names and zone.lower() in _zones()
    }
