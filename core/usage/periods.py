"""The days that a report is about."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta

from core.texts import Refusal
from core.usage.ledger import KEPT_DAYS

_LAST_DAYS = {
    **dict.fromkeys(("today", "day", "сегодня", "день"), 1),
    **dict.fromkeys(("week", "неделя", "неделю"), 7),
    **dict.fromkeys(("month", "месяц"), 30),
    **dict.fromkeys(("year", "год"), 365),
    **dict.fromkeys(("all", "все", "всё"), KEPT_DAYS),
}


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
