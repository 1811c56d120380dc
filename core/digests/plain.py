"""Reads "send me a digest every Friday at 5" as the command that schedules it."""

import re

from core.digests.timing import TIMED, read_schedule, with_clock_times, with_usual_time
from core.texts import Refusal

LONGEST = 160  # characters

_DIGEST = re.compile(
    r"\b(?:digests?|(?:summary|report) of (?:the |all )?changes|дайджест\w*|сводк\w(?: изменений)?"
    r"|отч[её]т об изменениях|roundup)(?: (?:of (?:the )?(?:changes|edits)|правок|изменений))?",
    re.IGNORECASE,
)
_RECURS = re.compile(
    r"\b(?:every|each|daily|weekly|monthly|weekdays|(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
    r"|кажд\w+|еже\w+|по \w+[ая]м|раз в)\b",
    re.IGNORECASE,
)
_ONE_NOW = re.compile(
    r"\bthe \w+ digest\W*(?:please\W*)?\Z|digest for \w+day\b|^пришли\w* еже", re.IGNORECASE
)
_OWN = re.compile(r"\b(?:me|мне)\b", re.IGNORECASE)
_ASKING = re.compile(
    r"\b(?:send|give|post|schedule|set|up|get|want|need|i|i['’]d|we|can|could|you|would|like|me|us|an?|the|here"
    r"|please|for|to|this|chat|time|присыла\w+|пришли\w*|отправля\w+|настро\w+|включи\w*|с?дела\w+|хочу|нуж\w+"
    r"|можешь|получать|мне|нам|сюда|пожалуйста|времени)(?![\w/'’])",
    re.IGNORECASE,
)


def schedule_in(text: str) -> str | None:
    """The words for `/digest`, if that is all that the text asks. The reply names the time that was taken."""
    if len(text) > LONGEST or not (_DIGEST.search(text) and _RECURS.search(text)):
        return None
    if _ONE_NOW.search(text) and not TIMED.search(text):
        return None
    when = with_clock_times(_ASKING.sub(" ", _DIGEST.sub(" ", text.rstrip(".!?"))))
    try:
        read_schedule(with_usual_time(when) or when, "UTC")
    except Refusal:
        return None
    return f"me {when}" if _OWN.search(text) else when
