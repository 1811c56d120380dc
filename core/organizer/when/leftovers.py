"""Words left in a reminder's text, however far from its time, that show the time to be only part read."""

import re

from core.organizer.when import words as w
from core.organizer.when.phrase import When
from core.zones import zone_named

COUNTS_FROM = re.compile(
    rf"(?:\d|\b(?:an?|half|{w.SPELLED})) ?{w.UNIT} (?:before|after|ahead|prior)\b|\bза (?:\S+ ){{1,2}}до\b"
)
_DAY = w.any_of(w.WEEKDAY, w.MONTH, r"tomorrow|(?:после)?завтра|weekends?|holidays|(?:выходн|праздн)\w+")
_PERIOD = w.any_of(r"(?:day|week|month|year)s?\b|д(?:ень|ня|ней)\b|(?:недел|месяц)\w*|года?\b")
_CORRECTS = (
    r"(?:а |или |хотя )?(?:лучше|точнее|вернее|нет(?! ли)|то есть)"
    r"|no|wait(?=,)|actually|sorry|(?:or )?rather|i mean|make (?:it|that)"
)
_ANYWHERE = (
    rf"(?:^|[,.(] ?|\bа )(?:{_CORRECTS})\b,? (?:\w+ ){{0,2}}(?:\d|{_DAY})",
    rf"\bза (?:пол ?)?(?:(?:\d+|{w.SPELLED}|пару) ?)?(?:минут\w*|мин|час\w*|сутки)(?: до \w+)?\W*$",
    rf"(?:\d|\ban?|{w.SPELLED}) ?{w.UNIT} (?:before(?:hand)?|earlier|ahead|early|in advance)\W*$",
)
_IF_REPEATED = (
    r"\b(?:until|till|except|excluding|starting|до|кроме|начиная) "
    rf"(?:\w+ ){{0,3}}(?:\d|{_DAY}|{_PERIOD})",
    rf"\b(?:for (?:the next |an? |\d+ |{w.SPELLED} )|в течение |всю |весь |ближайшие )(?:\w+ )?{_PERIOD}",
    rf"\b(?:between|from) \d\S* (?:and|to) \d|{_PERIOD} (?:in a row|подряд)",
)
_IF_ONCE = (
    r"\b(?:repeat\w*|and then|повтор\w+|и (?:так|потом|далее))\b,? "
    r"(?:\w+ )?(?:every|daily|weekly|кажд|еже)",
    r"\b(?:bi|semi)-?(?:weekly|monthly|annually)\b(?= to |\W*$)",
)
_IF_NO_HOUR = (r"\b(?:same|this) time\b|\bто ?же (?:самое )?время|это же (?:самое )?время|\bв районе \d",)
_IF_DATED = (r"\bnext year\W*$|\bследующем году\W*$",)
_IF_NO_MONTH = (rf"^(?:in|в) {w.MONTH}|\b(?:in|в) {w.MONTH}\W*$",)
_IF_CLOCKED = (
    r"\bпо (?:\w+ времени|времени \w+)|\b(?:мск|msk|utc|gmt)\b",
    r"^\(?(?:eastern|central|mountain|pacific|[cm][sd]?t|[ijk]st|ae[sd]t|ees?t|sgt|hkt)"
    r"(?: time|\)|,? to\b|$)",
    r"^по (?:екб|нск|спб|питеру|владику)\b",
    r"^(?:[ap]|веч|утр|мин\w*)\b\.?(?: to\b| [а-я])",
)
_PLACE = re.compile(r"^in ([a-z]+(?: [a-z]+)?) (?:to|about)\b|\b([a-z]+) time\b|\b([a-z]+ [a-z]+) time\b")


def unread(when: When, text: str) -> str | None:
    """In folded text: from the first such words on."""
    patterns = [*_ANYWHERE, *(_IF_REPEATED if when.every else _IF_ONCE)]
    patterns += _IF_DATED if when.dates else ()
    patterns += _IF_NO_MONTH if _lacks_month(when) else ()
    patterns += () if when.has_hour else _IF_NO_HOUR
    is_local = when.clocks and not when.zone
    patterns += _IF_CLOCKED if is_local else ()
    found = [one for pattern in patterns if (one := re.search(pattern, text))]
    if is_local:
        found += [one for one in _PLACE.finditer(text) if _is_zone(one[one.lastindex or 1])]
    return text[found[0].start() :] if found else None


def _lacks_month(when: When) -> bool:
    return not any(one.month for one in when.dates) if when.dates else bool(when.weekdays and not when.which)


def _is_zone(words: str) -> bool:
    return bool(zone_named(words) or zone_named(words.split()[-1]))
