from datetime import datetime

import pytest

from core.heartbeat.hours import after_quiet, read_quiet
from core.heartbeat.lengths import split_length
from core.heartbeat.records import Heartbeat
from core.texts import Refusal


def test_a_length_of_time_is_read_from_the_opening_words():
    expected = {
        "600s": (600, ""),
        "1h30m": (5400, ""),
        "every 1.5 hours": (5400, ""),
        "10 минут": (600, ""),
        "weekly: look at the cases": (604800, "look at the cases"),
        "раз в неделю с юристом": (604800, "с юристом"),
        "3 дня 2 договора": (259200, "2 договора"),
        "2 days Daily check": (172800, "Daily check"),
        "10": (None, "10"),
        "1 month": (2592000, ""),
        "2 moons": (None, "2 moons"),
        "-5 min": (None, "-5 min"),
    }
    assert {words: split_length(words) for words in expected} == expected


def test_quiet_hours_are_read_as_people_write_them():
    for words in ("22:00-08:00", "22-8", "10pm to 8am", "с 22 до 8", "22.00 – 8.00", "22:00 08:00"):
        assert read_quiet(words) == ("22:00-08:00", "")
    assert read_quiet("20-24 UTC+3") == ("20:00-00:00", "UTC+3")
    for words in ("", "22", "8-8", "25-8", "22:61-8", "13pm-8am", "at night"):
        with pytest.raises(Refusal):
            read_quiet(words)


@pytest.mark.parametrize(
    ("quiet", "moment", "end"),
    [
        ("22:00-08:00", "2027-01-01T21:59+01:00", "2027-01-01T21:59+01:00"),
        ("22:00-08:00", "2027-01-01T22:00+01:00", "2027-01-02T08:00+01:00"),
        ("13:00-14:00", "2027-01-01T13:30+01:00", "2027-01-01T14:00+01:00"),
        ("22:00-08:00", "2027-03-27T23:00+01:00", "2027-03-28T08:00+02:00"),
        ("22:00-02:30", "2027-03-28T01:00+01:00", "2027-03-28T03:30+02:00"),
        ("22:00-02:30", "2027-10-31T02:10+01:00", "2027-10-31T02:30+01:00"),
    ],
)
def test_quiet_hours_end_by_the_local_clock(quiet, moment, end):
    names = dict.fromkeys(("chat", "conversation", "channel", "person", "name", "language"), "")
    heartbeat = Heartbeat(**names, private=True, zone="Europe/Berlin", seconds=600, budget=0, quiet=quiet)
    assert after_quiet(heartbeat, datetime.fromisoformat(moment)) == datetime.fromisoformat(end)
