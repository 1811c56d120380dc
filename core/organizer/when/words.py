"""The vocabulary, as fragments of regular expressions over text that `folded` has prepared."""

import re
from collections.abc import Sequence

END = r"(?![\w%°'’/]|[-.,:]\d|-\w)"
INFINITIVE = r"[а-я]{2,}(?:[аеиоуыя]ть|сть|зть|[йзс]ти|чь)(?:ся|сь)?(?<!ость)(?<!часть)\b"

WEEKDAYS = (
    r"mon(?:days?)?|понедельник(?:ам|[ау])?|пн",
    r"tue(?:sdays?|s)?|вторник(?:ам|[ау])?|вт",
    r"wed(?:nesdays?)?|сред(?:ам|[ауые])|ср",
    r"thu(?:rsdays?|rs?)?|четверг(?:ам|[ау])?|чт",
    r"fri(?:days?)?|пятниц(?:ам|[ауые])|пт",
    r"sat(?:urdays?)?|суббот(?:ам|[ауые])|сб",
    r"sun(?:days?)?|воскресень(?:ям|[еяю])|вс",
)
MONTHS = (
    r"jan(?:uary)?|янв(?:ар[яье])?",
    r"feb(?:ruary)?|фев(?:рал[яье]|р)?",
    r"mar(?:ch)?|мар(?:т[ае]?)?",
    r"apr(?:il)?|апр(?:ел[яье])?",
    r"may|ма[яйе]",
    r"june?|июн[яье]?",
    r"july?|июл[яье]?",
    r"aug(?:ust)?|авг(?:уст[ае]?)?",
    r"sep(?:tember|t)?|сен(?:тябр[яье]|т)?",
    r"oct(?:ober)?|окт(?:ябр[яье])?",
    r"nov(?:ember)?|ноя(?:бр[яье]|б)?",
    r"dec(?:ember)?|дек(?:абр[яье])?",
)
UNITS = {
    "second": r"sec(?:ond)?s?|s|сек(?:унд[уы]?)?",
    "minute": r"min(?:ute)?s?|m|мин(?:ут(?:[уы]|ку)?)?|м",
    "hour": r"h(?:ou)?rs?|h|час(?:а|ов|ик)?|ч",
    "day": r"days?|d|день|дн(?:я|ей)?|сут(?:ки|ок)",
    "week": r"weeks?|wks?|w|нед(?:ел[юиь])?",
    "fortnight": r"fortnights?",
    "month": r"months?|мес(?:яц(?:а|ев)?)?",
    "quarter": r"quarters?|квартала?",
    "year": r"years?|года?|лет",
}
PARTS = {
    "morning": r"mornings?|утр(?:ом|ам|а|о|у)",
    "afternoon": r"afternoons?|after lunch|днем|после (?:обеда|полудня)",
    "evening": r"evenings?|вечер(?:ом|ам|а|у)?",
    "night": r"nights?|ноч(?:ью|ам|и|ь)",
}
_ORDINAL_STEMS = (
    "перв втор трет четверт пят шест седьм восьм девят десят одиннадцат двенадцат тринадцат четырнадцат"
    " пятнадцат шестнадцат семнадцат восемнадцат девятнадцат двадцат"
)
_ORDINAL_WORDS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
    " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
ORDINALS = tuple(
    rf"{english}|{stem}(?:ого|ый|ой|ую|ое|ий|ью|ье|ьего)"
    for english, stem in zip(_ORDINAL_WORDS.split(), _ORDINAL_STEMS.split(), strict=True)
)
_SMALL = (
    "one один одну одна,two два две двух,three три трех,four четыре четырех,five пять пяти,six шесть шести,"
    "seven семь семи,eight восемь восьми,nine девять девяти,ten десять десяти,eleven одиннадцать,"
    "twelve двенадцать,thirteen тринадцать,fourteen четырнадцать,fifteen пятнадцать,sixteen шестнадцать,"
    "seventeen семнадцать,eighteen восемнадцать,nineteen девятнадцать"
)
_TENS = "twenty двадцать,thirty тридцать,forty сорок,fifty пятьдесят,sixty шестьдесят"
_VALUES = {word: n for n, words in enumerate(_SMALL.split(","), 1) for word in words.split()}
_VALUES |= {word: 10 * n for n, words in enumerate(_TENS.split(","), 2) for word in words.split()}


def any_of(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def _numbers(low: int, high: int) -> str:
    return any_of(*(word for word, value in _VALUES.items() if low <= value <= high)) + r"\b"


WEEKDAY, MONTH, ORDINAL = (any_of(*table) + r"\b" for table in (WEEKDAYS, MONTHS, ORDINALS))
UNIT, PART = (any_of(*table.values()) + r"(?![^\W\d])" for table in (UNITS, PARTS))
SPELLED = any_of(f"{_numbers(20, 60)}(?:[ -]{_numbers(1, 9)})?", _numbers(1, 19))


def folded(text: str) -> str:
    """In lower case, and as long as it was, so that places in it are places in the original."""
    return re.sub(r"[^\S\n]", " ", text.replace("İ", "I").lower().replace("ё", "е"))


def masked(text: str) -> str:
    """Folded, with what stands in quotes blanked out: that is only text."""
    return re.sub(r'"[^"]*"|«[^»]*»|“[^”]*”', lambda quoted: "_" * len(quoted[0]), folded(text))


def number(words: str) -> int:
    return int(words) if words.isdigit() else sum(_VALUES[word] for word in re.split("[ -]", words))


def place_in(table: Sequence[str], word: str) -> int:
    return next(place for place, pattern in enumerate(table) if re.fullmatch(pattern, word))


def name_in(table: dict[str, str], word: str) -> str:
    return next(name for name, pattern in table.items() if re.fullmatch(pattern, word))
