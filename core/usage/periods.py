"""The days that a report is about."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta

from core.commands.table import split_word
from core.texts import Refusal
from core.usage.ledger import KEPT_DAYS

_LAST_DAYS = {
    **dict.fromkeys(("today", "day", "сегодня", "день"), 1),
    **dict.fromkeys(("week", "неделя", "неделю"), 7),
    **dict.fromkeys(("month", "месяц"), 30),
    **dict.fromkeys(("year", "год"), 365),
    **dict.fromkeys(("all", "все", "всё"), KEPT_DAYS),
}
_LEAD = re.compile(r"(?:(?:for|за) )?(?:(?:the )?(?:last|past) (?=\d)|последн(?:ие|юю|ий) )?")


def split_period(words: str) -> tuple[str, str]:
    """The period as one word, and what follows: "за последние 7 дней 2" gives "7d" and "2"."""
    words = _LEAD.sub("", " ".join(words.lower().split()), count=1)
    words = re.sub(r"^([0-9]+) ?(?:days?|дн(?:я|ей)|день)\b", r"\1d", words)
    return split_word(re.sub(r"^(all|вс[её]) (?:time|время)\b", r"\1", words) or "month")


def read_period(word: str, today: date) -> tuple[date, date]:
    """Its first day and its last."""
    word = word.lower()
    if word in ("yesterday", "вчера"):
        return today - timedelta(1), today - timedelta(1)
    counted = re.fullmatch(r"([0-9]{1,3})[dд]?", word)
    if days := int(counted[1]) if counted else _LAST_DAYS.get(word):
        return today - timedelta(min(days, KEPT_DAYS) - 1), today
    with suppress(ValueError):
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}", word):
            first = date.fromisoformat(f"{word}-01")
            return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])
        return date.fromisoformat(word), date.fromisoformat(word)
    raise Refusal("usage-periods")
