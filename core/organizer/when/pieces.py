"""The pieces of a time: "tomorrow", "at 9", "по будням". Each is a pattern and a reader."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.organizer.when import words as w
from core.organizer.when.phrase import LAST, Clock, Day, Every, Span, When
from core.organizer.when.words import MONTH, ORDINAL, PART, SPELLED, UNIT, WEEKDAY
from core.zones import ABBREVIATED, read_zone, zone_named

Match = re.Match[str]
Reader = Callable[[Match], When | None]


class Firmness(Enum):
    FIRM = auto()
    WORD = auto()  # may belong to the next word: "the weekly report", "look at 5 contracts"
    FIGURE = auto()  # may belong to the word before, too: "clause 10.05"


@dataclass(frozen=True)
class Piece:
    when: When
    end: int
    firmness: Firmness


_READERS: list[tuple[re.Pattern[str], Reader, Firmness]] = []


def piece_at(text: str, start: int) -> Piece | None:
    """The longest."""
    found = [
        Piece(when, match.end(), firmness)
        for pattern, read, firmness in _READERS
        if (match := pattern.match(text, start)) and (when := read(match))
    ]
    return max(found, key=lambda one: (one.end, one.firmness is Firmness.FIRM), default=None)


def _reads(pattern: str, firmness: Firmness = Firmness.FIRM) -> Callable[[Reader], Reader]:
    def register(read: Reader) -> Reader:
        _READERS.append((re.compile(f"(?:{pattern}){w.END}"), read, firmness))
        return read

    return register


def _means(pattern: str, when: When, firmness: Firmness = Firmness.FIRM) -> None:
    _reads(pattern, firmness)(lambda _: when)


# Spans

_AMOUNT = (
    rf"\d{{1,6}}(?:[.,]\d{{1,2}})?|{SPELLED}|half(?: an?)?|an? couple(?: of)?|an?\b|пол(?:тор[аы])?|пару"
)
_WORKING = r"(?:business|working|рабочи[йх]) "
_TERM = re.compile(
    rf"(?:({_AMOUNT})( and a half| с половиной)? ?)?({_WORKING}|calendar |календарных )?({UNIT})"
)
_ONE = rf"(?:(?:{_AMOUNT})(?: and a half| с половиной)? ?(?:{_WORKING}|calendar |календарных )?{UNIT})"
_ALONE = r"(?:секунду|минут(?:ку|у)|час(?:ик)?|день|сутки|неделю|месяц|квартал|год)\b"
_TERMS = rf"(?:{_ONE}|{_ALONE})(?:(?:,? and | и | )?{_ONE}){{0,3}}(?: and a half)?"
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800, "fortnight": 1209600}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


def _amount(words: str | None) -> float:
    if not words or words in ("a", "an"):
        return 1
    if words[0].isdigit():
        return float(words.replace(",", "."))
    if words.startswith(("half", "пол")):
        return 1.5 if words.startswith("полтор") else 0.5
    return 2 if "couple" in words or words == "пару" else w.number(words)


@_reads(
    rf"(?:in|after|через|спустя) ({_TERMS})(?:'? time| from now)?|({_TERMS}) (?:from now|from today|later)"
)
@_reads(
    r"(\d{1,4} ?(?:[smh]|secs?|seconds?|mins?|minutes?|hours?|сек|секунд|мин|минут[уы]?))", Firmness.FIGURE
)
def _span(found: Match) -> When | None:
    return _summed(found[found.lastindex or 1])


@_reads(rf"({UNIT}) через ({_AMOUNT})")
def _rough_span(found: Match) -> When | None:
    return _summed(f"{found[2]} {found[1]}")


def _summed(words: str) -> When | None:
    months, days, seconds, workdays = 0.0, 0.0, 0.0, 0.0
    terms = list(_TERM.finditer(words.removesuffix(" and a half").replace(" and a half", " с половиной")))
    terms = [term for term in terms if term[1] or re.fullmatch(_ALONE, term[4])]
    for term in terms:
        has_half = term[2] or (term is terms[-1] and words.endswith(" and a half"))
        amount, unit = _amount(term[1]) + (0.5 if has_half else 0), w.name_in(w.UNITS, term[4])
        if term[3] and re.fullmatch(_WORKING, term[3]):
            if unit != "day":
                return None
            workdays += amount
        elif unit in _MONTHS:
            months += amount * _MONTHS[unit]
        elif _SECONDS[unit] >= 86400:
            days += amount * _SECONDS[unit] / 86400
        else:
            seconds += amount * _SECONDS[unit]
    if months % 1 or workdays % 1 or not terms:
        return None
    return When(span=Span(int(months), int(days), round(seconds + days % 1 * 86400), int(workdays)))


_means(r"in a quarter of an hour|через четверть часа", When(span=Span(seconds=900)))

# Days

_means(r"today|сегодня", When(ahead=0))
_means(r"tomorrow|tmrw?|завтра", When(ahead=1))
_means(r"(?:the )?day after tomorrow|после ?завтра", When(ahead=2))
_means(r"после ?после ?завтра", When(ahead=3))
_means(r"yesterday|вчера", When(ahead=-1))
_means(r"tonight", When(ahead=0, part="tonight"))
_means(r"this week|(?:на )?этой недел[еи]", When(week=0))
_means(r"(?:of )?next week|(?:на )?(?:следующей|будущей) недел[еи]", When(week=1))
_means(r"(?:of )?next month|(?:в )?следующе(?:м месяце|го месяца)", When(month=1))
_means(r"(?:of )?this month|(?:в )?это(?:м месяце|го месяца)", When(month=0))
_means(
    r"(?:(?:on|at|this) )?(?:the )?weekend|(?:на|в) выходны[хе]",
    When(weekdays=(5,), which="this"),
    Firmness.WORD,
)
_means(
    r"(?:at )?(?:the )?end of (?:the |this )?week|(?:в )?конц[еау] недели", When(weekdays=(4,), which="this")
)

_ON = r"(?:on|во?) "
_AND = r"(?:,? and |, ?| и (?:во? |по )?| ?[&/] ?)"
_RANGE = rf"(?:from |со? )?{WEEKDAY}(?: ?[-–] ?| to | through | по ){WEEKDAY}"
_DAYS = rf"(?:{_RANGE}|{WEEKDAY}(?:{_AND}{WEEKDAY}){{0,6}})"
_EACH = r"(?:every|each|кажд(?:ый|ую|ое|ые|ого))"
_LAST = r"(?:last|последн(?:ий|юю|ее|его))"
_NEXT = r"ne?xt|след(?:ующ\w+|\.)?|будущ\w+"
_OF_MONTH = r"(?:of (?:the|every|each) month|(?:каждого )?месяца)"


def _weekdays(words: str) -> tuple[int, ...]:
    days = [w.place_in(w.WEEKDAYS, word) for word in re.findall(rf"\b{WEEKDAY}", words)]
    if re.search(_RANGE, words):
        days = [(days[0] + step) % 7 for step in range((days[1] - days[0]) % 7 + 1)]
    return tuple(sorted(set(days)))


def _nth(word: str) -> int:
    if re.fullmatch(_LAST, word):
        return LAST
    return int(word[0]) if word[0].isdigit() else w.place_in(w.ORDINALS, word) + 1


@_reads(rf"(?:{_ON}|по ){_DAYS}")
@_reads(_DAYS, Firmness.WORD)
def _on_weekdays(found: Match) -> When:
    repeats = re.search(r"days\b|[ая]м\b", found[0]) or re.search(_RANGE, found[0])
    return When(weekdays=_weekdays(found[0]), every=Every(1, "week") if repeats else None)


@_reads(rf"(?:{_ON})?(?:({_NEXT})|(?:this |the )?coming|this|эт\w+|ближайш\w+) ({WEEKDAY})")
def _which_weekday(found: Match) -> When:
    return When(weekdays=_weekdays(found[2]), which="next" if found[1] else "this")


_NTH = rf"({ORDINAL}|{_LAST}|[1-5](?:st|nd|rd|th|-?[йюе]))"


@_reads(rf"(?:{_ON})?(?:the |{_EACH} )?{_NTH} ({WEEKDAY}) {_OF_MONTH}")
def _nth_weekday(found: Match) -> When:
    every = Every(1, "month") if re.search(_EACH, found[0]) else None
    return When(weekdays=_weekdays(found[2]), nth=_nth(found[1]), every=every)


@_reads(
    rf"(?:{_ON}|at )?(?:the |{_EACH} )?(?:{_LAST} (?:day|день|числ[оа])|end"
    rf"|конц[еау])(?: {_OF_MONTH}|(?= of ))"
)
@_reads(rf"(?:{_ON})(?:the )?{_LAST} (?:day|день)", Firmness.WORD)
@_reads(r"(?:at )?(?:the )?(?:month[ -]end|end of month)")
def _last_day(found: Match) -> When:
    return When(dates=(Day(LAST),), every=Every(1, "month") if re.search(_EACH, found[0]) else None)


_SUFFIX = r"(?:st|nd|rd|th|-?го|-?ое|-?е|-?му)"
_DATE = rf"(\d{{1,2}}(?!\d){_SUFFIX}?|(?:(?:twenty|thirty|двадцать|тридцать)[ -])?{ORDINAL}|тридцатого)"
_YEAR = r"(?:,? ((?:19|20)\d\d)(?: ?г(?:ода|\.)?)?)?"


def _date(word: str) -> int:
    if figures := re.match(r"\d+", word):
        return int(figures[0])
    *tens, last = re.split("[ -]", word)
    return sum(map(w.number, tens)) + (30 if last == "тридцатого" else w.place_in(w.ORDINALS, last) + 1)


@_reads(rf"(?:{_ON}|at )?(?:the )?(?:{_LAST} (?:day|день)|end|конц[еау]) (?:of )?({MONTH})")
def _end_of_month(found: Match) -> When:
    return When(dates=(Day(LAST, w.place_in(w.MONTHS, found[1]) + 1),))


@_reads(rf"(?:on |{_EACH} )?(?:the )?{_DATE} (?:of )?({MONTH}){_YEAR}")
@_reads(rf"(?:on |in |в |{_EACH} )?({MONTH})\.? (?:(?:on )?the )?{_DATE}(?! ?[ap]\.?m\b){_YEAR}")
def _named_date(found: Match) -> When:
    day, month = (found[2], found[1]) if re.fullmatch(MONTH, found[1]) else (found[1], found[2])
    date = Day(_date(day), w.place_in(w.MONTHS, month) + 1, int(found[3]) if found[3] else None)
    return When(dates=(date,), every=Every(1, "year") if re.match(_EACH, found[0]) else None)


@_reads(rf"(?:on |{_EACH} )?(?:the )?{_DATE} (?:(?:day |числ[оау] )?{_OF_MONTH}|числ[оау])")
@_reads(rf"(?:on the|on|the) (\d\d?(?:st|nd|rd|th)|{ORDINAL})(?: day)?", Firmness.WORD)
@_reads(r"(\d\d?-?го)", Firmness.WORD)
def _date_in_month(found: Match) -> When:
    every = Every(1, "month") if re.search(_EACH, found[0]) else None
    return When(dates=(Day(_date(found[1])),), every=every)


@_reads(r"(?:on )?(\d{4})-(\d\d)-(\d\d)(?:t(\d\d):(\d\d))?")
def _iso_date(found: Match) -> When:
    clocks = (Clock(int(found[4]), int(found[5]), True),) if found[4] else None
    return When(dates=(Day(int(found[3]), int(found[2]), int(found[1])),), clocks=clocks)


@_reads(r"on (\d\d?)([./])(\d\d?)(?:\2(\d{4}|\d\d))?")
@_reads(r"(\d\d?)([./])(\d\d?)\2(\d{4})")
@_reads(r"(\d\d?)(/|\.(?=\d\d))(\d\d?)(?:\2(\d\d))?", Firmness.FIGURE)
def _figures(found: Match) -> When | None:
    """With points the day comes first; with strokes either may."""
    first, second, year = int(found[1]), int(found[3]), int(found[4]) if found[4] else None
    year = year + 2000 if year is not None and year < 100 else year
    dates = [Day(first, second, year), *([Day(second, first, year)] if found[2] == "/" else [])]
    possible = tuple(dict.fromkeys(one for one in dates if 1 <= (one.month or 0) <= 12))
    is_clock = found[2] == "." and not year and found[0][0].isdigit() and first < 24 and second < 60
    clock = Clock(first, second, True) if is_clock else None
    if clock and not possible:
        return When(clocks=(clock,))
    return When(dates=possible or (dates[0],), or_clock=clock)


# Hours

_AT = r"(?:(?:at|@|во?|к)(?: about| around)?|around|около|(?:ровно|примерно|где-то|часов|часа) в|в районе) "
_HALF = r"(?: ?(?P<half>[ap])\.?m\b\.?)"
_MINUTES = rf"(?:[:.-]|h| (?=00|\d\d(?:$|[,:]| ?[ap]m\b| {PART}| {w.INFINITIVE})))(?P<minute>\d\d)"
_HOURS = r"(?: ?(?:o['’]?clock|час(?:а|ов|ам)?|ч|h)\b(?: (?P<more>\d\d?) мин(?:ут[уы]?)?)?)"
_HOUR = rf"(?P<hour>\d\d?|{SPELLED}|час)"
_SPELLED_MINUTES = rf"(?<=[^\W\d]) (?P<spelled>{SPELLED})"


@_reads(rf"{_AT}{_HOUR}(?:{_MINUTES}|{_SPELLED_MINUTES})?{_HOURS}?(?:{_HALF}| дня)?", Firmness.WORD)
@_reads(rf"{_AT}{_HOUR}(?:{_MINUTES})?(?:{_HOURS}|{_HOURS.replace('?P<more>', '')}? дня)")
@_reads(rf"(?:{_AT})?{_HOUR}(?:{_MINUTES})?{_HALF}")
@_reads(rf"(?:{_AT})?(?P<hour>\d\d?):(?P<minute>\d\d)(?::00)?")
@_reads(rf"{_AT}(?P<hour>\d\d?)\.(?P<minute>\d\d)")
@_reads(rf"{_HOUR}(?: o['’]?clock|(?: час(?:а|ов))?(?= (?:утра|вечера|ночи|in the {PART})))")
def _clock(found: Match) -> When | None:
    named = found.groupdict()
    hour = 1 if named["hour"] == "час" else w.number(named["hour"])
    minutes = named.get("minute") or named.get("more") or named.get("spelled")
    if minutes and f"-{minutes}" in found[0] and 0 < w.number(minutes) - hour < 4:
        return None  # "9-10" is a stretch of time
    half = named.get("half") or ("p" if found[0].endswith(" дня") and hour < 9 else "")
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    elif half == "a" and hour > 12:
        hour = 99  # "15 am" is refused like any other hour that does not exist
    exact = bool(half) or hour > 12 or named["hour"].startswith("0")
    return When(clocks=(Clock(hour, w.number(minutes) if minutes else None, exact),))


@_reads(
    rf"(?:{_AT})?(?:a )?(half|quarter|\d\d?|{SPELLED})(?: minutes)? (past|to) (\d\d?|{SPELLED}){_HALF}?",
    Firmness.FIGURE,
)
@_reads(rf"{_AT}(?:a )?(half|quarter|\d\d?|{SPELLED})(?: minutes)? (past|to) (\d\d?|{SPELLED}){_HALF}?")
def _past_or_to(found: Match) -> When | None:
    minutes = {"half": 30, "quarter": 15}.get(found[1]) or w.number(found[1])
    hour = w.number(found[3])
    if minutes % 5 or minutes > 30 or hour > 12:
        return None
    hour = hour % 12 + 12 * (found["half"] == "p") if found["half"] else hour
    exact = bool(found["half"])
    return When(clocks=(Clock(hour, None, exact, minutes if found[2] == "to" else -minutes),))


@_reads(rf"(?:в )?(пол[ -]?|половин[еу] |четверть )({ORDINAL})")
def _into_the_hour(found: Match) -> When:
    hour = w.place_in(w.ORDINALS, found[2]) or 12
    return When(clocks=(Clock(hour, back=-15 if found[1].startswith("ч") else -30),))


@_reads(rf"(?:в )?без (четверти|пяти|десяти|пятнадцати|двадцати|\d\d?)(?: минут)? {_HOUR}")
def _short_of_the_hour(found: Match) -> When:
    minutes = {"четверти": 15, "пятнадцати": 15, "двадцати": 20}.get(found[1]) or w.number(found[1])
    hour = 1 if found["hour"] == "час" else w.number(found["hour"])
    return When(clocks=(Clock(hour, None, hour > 12, minutes),))


_means(
    r"(?:at )?(?:12 )?(?:noon|midday)|at lunch(?:time)?|в полдень|в обед", When(clocks=(Clock(12, 0, True),))
)
_means(r"(?:at )?(?:12 )?midnight|в полночь", When(clocks=(Clock(24, 0, True),)))
_means(
    r"(?:at )?(?:the )?end of (?:the )?day|eod|(?:at )?close of business|(?:в )?конц[еау] (?:рабочего )?дня",
    When(clocks=(Clock(18, 0, True),)),
)


@_reads(rf"(?:in the|at|с) ({PART})|(утром|днем|вечером|ночью|после обеда|after lunch)")
@_reads(rf"({PART})", Firmness.FIGURE)
def _part(found: Match) -> When:
    return When(part=w.name_in(w.PARTS, found[found.lastindex or 1]))


@_reads(rf"(?:this|этим|этой) ({PART})")
def _this_part(found: Match) -> When:
    return When(ahead=0, part=w.name_in(w.PARTS, found[1]))


# Repeats

_means(
    rf"{_EACH} (?:week ?day|(?:working|business|work) ?day|(?:будний|рабочий) день)|(?:on )?(?:week|work)days"
    r"|по (?:будням|(?:будним|рабочим) дням)|в будни(?:е дни)?",
    When(every=Every(1, "week"), weekdays=(0, 1, 2, 3, 4)),
)
_means(
    rf"{_EACH} (?:weekend|выходные)|(?:on|at) weekends|по выходным",
    When(every=Every(1, "week"), weekdays=(5, 6)),
)
_means(r"every half(?: an)?[ -]hour|каждые полчаса", When(every=Every(30, "minute")))
_means(r"каждые полгода|раз в полгода", When(every=Every(6, "month")))
for _unit, _english, _russian in (
    ("hour", "hourly", "ежечасно"),
    ("day", "daily|everyday", "ежедневно"),
    ("week", "weekly", "еженедельно"),
    ("fortnight", "fortnightly", "раз в две недели"),
    ("month", "monthly", "ежемесячно"),
    ("quarter", "quarterly", "ежеквартально"),
    ("year", "yearly|annually", "ежегодно"),
):
    _means(_english, When(every=Every(1, _unit)), Firmness.WORD)
    _means(_russian, When(every=Every(1, _unit)))


@_reads(rf"(?:{_EACH}|once an?|once every|раз в) (?:(\d{{1,3}}|{SPELLED}) ?|(other|{ORDINAL}) )?({UNIT})")
def _every(found: Match) -> When:
    stride = (
        w.number(found[1]) if found[1] else 2 if found[2] == "other" else _nth(found[2]) if found[2] else 1
    )
    return When(every=Every(stride, w.name_in(w.UNITS, found[3])))


@_reads(rf"{_EACH} (?:(other)|{_NTH})? ?({_DAYS})")
def _every_weekday(found: Match) -> When:
    """Every second Tuesday is every other one; a first or last one can only be the month's."""
    nth, days = 2 if found[1] else _nth(found[2]) if found[2] else None, _weekdays(found[3])
    if nth in (1, LAST):
        return When(every=Every(1, "month"), weekdays=days, nth=nth)
    return When(every=Every(nth or 1, "week"), weekdays=days, nth=None if nth == 2 else nth)


@_reads(rf"(?:{_EACH}|по) ({PART})")
def _every_part(found: Match) -> When:
    return When(every=Every(1, "day"), part=w.name_in(w.PARTS, found[1]))


# Zones


@_reads(r"((?:utc|gmt) ?[+−-]\d\d?(?::00)?|[a-z]+/[a-z_]+(?:/[a-z_]+)?)", Firmness.FIGURE)
@_reads(rf"(?:по )?(utc|msk|мск|{'|'.join(ABBREVIATED)})(?![+−])", Firmness.FIGURE)
@_reads(r"([a-z]+(?: [a-z]+)?) time|по (москв)е|по (моск)овскому(?: времени)?", Firmness.FIGURE)
def _zone(found: Match) -> When | None:
    name = found[found.lastindex or 1]
    name = "msk" if name.startswith("моск") else name
    zone = read_zone(name)
    return When(zone=zone) if zone else None


@_reads(r"по ([а-я-]{4,})([уе])", Firmness.FIGURE)
def _by_city(found: Match) -> When | None:
    """In the dative: "по Новосибирску", "по Самаре"."""
    zone = zone_named(found[1] if found[2] == "у" else f"{found[1]}а")
    return When(zone=zone) if zone else None


def as_clock(when: When) -> When:
    """Beside another day, "10.05" is a time."""
    return replace(when, dates=None, or_clock=None, clocks=(when.or_clock,)) if when.or_clock else when
