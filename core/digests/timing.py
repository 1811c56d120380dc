"""Reads "daily 09:00 Europe/Berlin" into the rules of `core.recurrence`."""

import re
from contextlib import suppress

from core.recurrence import dates_in_month
from core.texts import Refusal
from core.zones import zone_named

_DAYS = {
    "*": "daily day ежедневно день",
    "1-5": "weekdays weekday будни будням",
    "6,0": "weekends weekend выходные выходным",
    "1": "weekly week еженедельно неделю mon monday mondays пн понедельник понедельникам",
    "2": "tue tuesday tuesdays вт вторник вторникам",
    "3": "wed wednesday wednesdays ср среда среду средам",
    "4": "thu thursday thursdays чт четверг четвергам",
    "5": "fri friday fridays пт пятница пятницу пятницам",
    "6": "sat saturday saturdays сб суббота субботу субботам",
    "0": "sun sunday sundays вс воскресенье воскресеньям",
}
_DAY_OF = {word: days for days, words in _DAYS.items() for word in words.split()}
_FILLERS = {"at", "on", "every", "each", "and", "the", "of", "в", "во", "по", "и", "раз", "числа"}
_FILLERS |= {"каждый", "каждую", "каждое", "каждые"}
_WEEKLY = {"weekly", "week", "еженедельно", "неделю"}
_MONTHLY = {"monthly", "month", "ежемесячно", "месяц"}
_LAST = {"last", "последний", "последнего"}
_TIME = re.compile(r"([01]?\d|2[0-3])[:.]([0-5]\d)|(0?[1-9]|1[0-2])(?:[:.]([0-5]\d))?([ap])m", re.IGNORECASE)
_DATE = re.compile(r"(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th|-?го)?")
_INTERVAL = re.compile(
    r"([1-9][0-9]{0,2})? ?(?:(min(?:ute)?s?|мин(?:ут[уы]?)?)|h(?:ours?|ourly)?|час(?:а|ов)?|ежечасно)(?: |$)",
    re.IGNORECASE,
)
_STRIDE = re.compile(r"([1-9][0-9]?) (?:(days?|дн(?:я|ей))|weeks?|недел[иь])(?: |$)")
_HOUR = re.compile(
    r"(?<!раз )\b(?:at|в) (\d\d?)(?:[:.](\d\d))?(?![:.]?\d| ?[ap]m)"
    r"(?: час\w*| o['’]clock)?(?: (утра|дня|вечера))?",
    re.IGNORECASE,
)
_PARTS_OF_DAY = {
    "morning": "09:00", "afternoon": "15:00", "evening": "18:00", "утром": "09:00", "утро": "09:00",
    "вечером": "18:00", "вечер": "18:00",
}  # fmt: skip
TIMED = re.compile(r"\d[:.]\d\d|\d ?[ap]m\b|hour|minute|час|минут", re.IGNORECASE)
MOST_TIMES = 24
USUAL_TIME = "09:00"


def read_schedule(text: str, default_zone: str) -> tuple[str, str]:
    """The rules, and a time zone's name."""
    words = text.split()
    if len(words) > 5 and words[0].lower() == "cron":
        return " ".join(words[1:6]).lower(), _zone(words[6:], default_zone)
    text = re.sub(r"(?<=\d) (?=[ap]m\b)", "", with_clock_times(text), flags=re.IGNORECASE)
    words = [word for word in text.replace(",", " ").split() if word.lower() not in _FILLERS]
    if interval := _INTERVAL.match(joined := " ".join(words)):
        minutes = int(interval[1] or 1) * (1 if interval[2] else 60)
        return _every(minutes), _zone(joined[interval.end() :].split(), default_zone)
    at = [index for index, word in enumerate(words) if _TIME.fullmatch(word)]
    if not at or len(at) > MOST_TIMES or at[-1] - at[0] >= len(at):
        raise Refusal("digest-usage")
    days = _days([word.lower() for word in words[: at[0]]] or ["daily"])
    times = sorted({_time(words[index]) for index in at})
    rules = ";".join(f"{minute} {hour} {day}" for hour, minute in times for day in days)
    return rules, _zone(words[at[-1] + 1 :], default_zone)


def with_clock_times(text: str) -> str:
    """Reads "at 5" as 17:00, and "evening" as 18:00 unless a time is given."""
    words = _HOUR.sub(_clock, " ".join(text.split())).split()
    is_timed = TIMED.search(" ".join(words))
    hours = dict.fromkeys(_PARTS_OF_DAY, "") if is_timed else _PARTS_OF_DAY
    return " ".join(filter(None, (hours.get(word.lower(), word) for word in words)))


def with_usual_time(text: str) -> str | None:
    """Reads "friday London" as "friday 09:00 London". None unless it is days and at most a zone."""
    words = text.replace(",", " ").split()
    places = [place for place, word in enumerate(words) if word.lower() not in _FILLERS]
    telling = [words[place] for place in places]
    for cut in range(min(len(places), MOST_TIMES), 0, -1):
        with suppress(Refusal):
            _days([word.lower() for word in telling[:cut]])
            _zone(telling[cut:], "")
            words.insert(places[cut - 1] + 1, USUAL_TIME)
            return " ".join(words)
    return None


def _every(minutes: int) -> str:
    """By the local clock where that gives even gaps."""
    if minutes < 60 and 60 % minutes == 0:
        return f"*/{minutes} * * * *"
    if minutes == 24 * 60:
        return "0 0 * * *"
    return f"0 */{minutes // 60} * * *" if minutes % 60 == 0 and 24 * 60 % minutes == 0 else f"@{minutes}"


def _time(word: str) -> tuple[int, int]:
    found = _TIME.fullmatch(word)
    assert found
    if found[1]:
        return int(found[1]), int(found[2])
    return int(found[3]) % 12 + 12 * (found[5].lower() == "p"), int(found[4] or 0)


def _days(named: list[str]) -> list[str]:
    """The rules' fields after the hour."""
    if _MONTHLY & set(named):
        dates = [word for word in named if word not in _MONTHLY and _DAY_OF.get(word) != "*"]
        return [rule for word in dates or ["1"] for rule in _monthly(word)]
    thinned = ""
    if stride := _STRIDE.match(joined := " ".join(named)):
        thinned = f" /{stride[1]}{'d' if stride[2] else 'w'}"
        named = ["daily" if stride[2] else "weekly", *joined[stride.end() :].split()]
    if any(word not in _DAY_OF for word in named):
        raise Refusal("digest-usage")
    days = sorted({_DAY_OF[word] for word in [word for word in named if word not in _WEEKLY] or named})
    return [f"* * {'*' if '*' in days else ','.join(days)}{thinned}"]


def _monthly(word: str) -> list[str]:
    date = _DATE.fullmatch(word)
    if not date and word not in _LAST:
        raise Refusal("digest-usage")
    return dates_in_month(int(date[1]) if date else 31)


def _zone(words: list[str], default: str) -> str:
    if not words:
        return default
    if not (zone := zone_named(" ".join(words))):
        raise Refusal("digest-bad-zone", zone=" ".join(words)[:60])
    return zone


def _clock(time: re.Match[str]) -> str:
    """Nobody wants a digest "at 5" in the morning."""
    hour = int(time[1])
    is_afternoon = time[3] in ("дня", "вечера") or (not time[3] and not time[2] and 0 < hour < 7)
    return f"{hour + 12 * (is_afternoon and hour < 12)}:{time[2] or '00'}"
