"""The first look at every plain message. One that is not the organizer's costs no query and no import."""

import re
from datetime import timedelta

from core.organizer.requests import request_in
from core.turn import Turn

LONGEST = 1100
LONGEST_ANSWER = 60
ANSWERED_WITHIN = timedelta(hours=1)  # a question's buttons work for longer

_TOPIC = re.compile(
    r"remind|task|to-?do|hypothes|evidence|snooze|me forget|ping me|забыть|time ?zone|напом"
    r"|задач|спис\w+ дел|гипотез|свидетельств"
    r"|доказательств|улик|отложи|пояс|\b[trhтн]\d"
)
_TIME_WORD = re.compile(
    r"\d.*|[ap]\.?m\.?|at|in|on|the|an?|of|and|to|past|one|this|next|last|every|each|other|option|after|half"
    r"|please|make|it|давай|лучше|пожалуйста"
    r"|quarter|noon|mid\w+|to(?:day|night|morrow)|morning|afternoon|evening"
    r"|night|(?:week)?days?|weeks?|months?"
    r"|hours?|min\w*|sec\w+|daily|first|third|fourth|earlier|later|former"
    r"|latter|coming|o.clock|two|three|four"
    r"|five|six|seven|eight|nine|ten|eleven|twelve|(?:mon|tues?|wed(?:nes)?"
    r"|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:days?)?"
    r"|(?:jan|feb)\w*|march|april|may|ju(?:ne|ly)|august|\w+ber|во?|на|по|и|через|мая|ма[йе]|эт(?:о[тй]|[уа])"
    r"|(?:сегодня|завтра|послезавтра|утр|вечер|дн[еёя]|день|ноч|час|мин|сек"
    r"|недел|месяц|пол|кажд|следующ|ближайш"
    r"|последн|перв|втор|трет|четвер|понедельн|сред|пят|суббот|воскрес|будн"
    r"|январ|феврал|март|апрел|ию[нл]|август"
    r"|сентябр|октябр|ноябр|декабр|вариант|шесть|семь|восемь|девять|десять|дв[ае]|три|четыре|числ)\w*"
)


async def understand(turn: Turn) -> bool:
    """False if the words ask for nothing of this kind."""
    text = turn.event.text.strip()
    if len(text) > LONGEST:
        return False
    lower = text.lower()
    if _TOPIC.search(lower, 0, 200) and (request := request_in(text, is_about_time)):
        from core.organizer.spoken import carry_out

        return await carry_out(turn, request)
    if len(text) > LONGEST_ANSWER or turn.event.edited or not is_about_time(lower):
        return False
    async with turn.services.store.reading() as records:
        since = turn.services.now() - ANSWERED_WITHIN
        asked = await records.organizer.question(turn.conversation, turn.event.sender.key, since)
    if not asked:
        return False
    from core.organizer.reminders import take_answer

    return await take_answer(turn, asked, text)


def is_about_time(words: str) -> bool:
    return all(_TIME_WORD.fullmatch(word.strip(",.!)")) for word in words.lower().split())
