"""Carries out a request in plain words, unless a closer look shows it to be talk or drafting."""

import re

from core.organizer import items, reminders
from core.organizer.hypothesis_words import read_evidence, read_hypothesis
from core.organizer.records import Hypothesis, Task
from core.organizer.requests import Request
from core.organizer.task_words import read_task
from core.organizer.when.finding import Found, find_time, run_at, whole_time
from core.organizer.when.words import INFINITIVE, MONTH, UNIT, WEEKDAY, folded
from core.routing import Route, read_request
from core.texts import Refusal
from core.turn import Turn
from core.voice.confirming import refuse_if_dictated
from core.zones import read_zone

_FINAL = ("remind cancel", "task delete", "hypothesis delete")
_QUESTION = re.compile(
    r"(?:again,? |еще раз,? )?(?:(?:of|about|to|on|in|by|for|о|во?|на|с|про|по|до|за) )?(?:what"
    r"|which|who|whom|whose|when|where|why|how"
    r"|whether|if|is|are|was|does|do we|did|как\w*|кто|кем|ко(?:му|го|гда)|где|куда"
    r"|почему|зачем|сколько|че[мй]|чего|\w+ ли)\b"
)
_ERRAND = re.compile(rf"to \w|не забыть|(?:что )?(?:надо|нужно)\b|чтобы\b|(?:\w+ )?{INFINITIVE}")
_SOMETIME = re.compile(  # a time that is not understood, and then an errand
    rf"(?:\S+ ){{0,4}}(?:{UNIT}|{WEEKDAY}|(?:недел|месяц)\w+) (?:\S+ ){{0,3}}(?:to \w|{INFINITIVE})"
)
_OPENS_WITH_TIME = re.compile(
    rf"через \d|(?:later|soon|позже|попозже|потом)(?:$| to \w| about | про | {INFINITIVE})"
    rf"|(?:за|во?|in|on) (?:\S+ )?(?:{UNIT}|{WEEKDAY}|{MONTH}) "
    rf"(?:\S+ ){{0,3}}(?:to \w|about |про |{INFINITIVE})"
)
_HABIT = re.compile(r"(?<!не )\bнапоминай")  # the imperfective asks for more than once
_HOW_OFTEN = re.compile(r"\b(?:раза?|дважды|трижды) в ")
_TOPIC = re.compile(r"(?:about|of|об?|про|насчет)\b")
_PAST = re.compile(r"\b(?:was|were|did|had|said|agreed|discussed|был[аио]?|(?:мы|ты|вы|я) \w+л[аи]?)\b")
_PLACE = (
    r"(?:articles?|sections?|clauses?|chapters?|paragraphs?|annex|schedule|document|contract|policy|list)"
)
_INTO_DOCUMENT = re.compile(
    rf"\b(?:to|in|into|under|after|before) (?:the |this )?{_PLACE}\b"
    r"|\b(?:в|после|перед) (?:стать|раздел|пункт|глав|част|приложени|документ|договор|перечень|текст)"
)
_HEADED = re.compile(r"\s*(?:task|задача) ?:", re.IGNORECASE)
_NO_TASK = re.compile(r"(?:of|for the|force|list|description|that|which|requiring|section|clause)\b")


async def carry_out(turn: Turn, request: Request) -> bool:
    if request.command == "remind":
        if found := reminder_in(request.words, turn.event.text):
            await reminders.add(turn, found)
        return found is not None
    if not request.is_sure and not await _is_meant(turn, request):
        return False
    command = turn.services.commands.commands[request.command]
    if turn.event.edited and not command.mendable and request.words:
        raise Refusal("edit-not-run")
    words = re.sub(r"^to ", "", request.words) if request.command == "task add" else request.words
    if request.command in _FINAL:
        refuse_if_dictated(turn, f"/{request.command} {words}")
    await command.run(turn, words)
    return True


def reminder_in(words: str, message: str) -> Found | None:
    """From the words after "remind me" or, behind a colon, after "set a reminder". None if they are talk."""
    found = _reminder_in(words, is_question=message.rstrip().endswith("?"))
    is_habit = _HABIT.search(folded(message))
    if is_habit and (not all(when.every for when in found.whens) if found else _HOW_OFTEN.search(words)):
        raise Refusal("when-bad-repeat")
    return found


def _reminder_in(words: str, *, is_question: bool) -> Found | None:
    is_noun, words = words.startswith(":"), words.strip(" ,:")
    if is_noun:
        words = re.sub(r"^((?:\S+ ){1,3})на (?=\d\d?(?::\d\d)?\b)", r"\1в ", words)  # "на завтра на 9"
        words = f"at {words}" if re.match(r"\d\d?(?: |$)", words) and not run_at(folded(words), 0) else words
    text = folded(words)
    lead, is_errand = run_at(text, 0), bool(_ERRAND.match(text))
    if lead and not lead.is_doubtful:
        is_recalling = (
            _QUESTION.match(text[lead.end :].lstrip(" ,")) and not lead.when.has_hour and is_question
        )
        return None if is_recalling else find_time(words)
    if _QUESTION.match(text) or (is_noun and _INTO_DOCUMENT.search(text)) or "\n" in text.strip()[:60]:
        return None
    is_errand = is_errand or bool((_SOMETIME.match(text) or _OPENS_WITH_TIME.match(text)) and not is_question)
    if is_errand or (is_noun and not text) or (lead and lead.when.clocks and text[lead.end :].count(" ") > 1):
        return find_time(words)
    try:
        found = find_time(words)
    except Refusal:
        if is_question or not re.search(r"\b(?:tomorrow|завтр\w|через \d|in \d)|\d(?::\d\d| ?[ap]m)\b", text):
            return None
        raise
    if not found.whens or _PAST.search(text):
        return None
    is_timed = any(when.has_hour or when.ahead or when.every for when in found.whens)
    if re.match(r"что\b", text):  # "что завтра в 9 суд" tells, and "что у нас завтра" asks
        return found if all(when.clocks for when in found.whens) and not is_question else None
    is_about = _TOPIC.match(text) or re.match(r"that\b", text) or is_noun
    return found if is_timed or (is_about and not is_question) else None


async def _is_meant(turn: Turn, request: Request) -> bool:
    command, words = request.command, request.words
    if command == "timezone":
        return bool(read_zone(words))
    if command == "remind snooze":
        return bool(whole_time(words)) if words else turn.event.text.isascii()
    if command == "task add":
        return not _is_drafting(words) if _HEADED.match(turn.event.text) else _is_task(words)
    if command == "hypothesis add":
        return bool(read_hypothesis(words))
    kind = Task if command.startswith("task") else Hypothesis
    number, rest = items.split_label(kind, words, bare=False)
    if command == "task due" and not whole_time(rest):
        return False
    async with turn.services.store.reading() as records:  # "task 3" and "H1" may be the document's own
        chat = items.chat_of(turn)
        if number is None:
            return bool(read_evidence(words) and await records.organizer.hypotheses(chat))
        is_labelled = re.search(rf"\b{kind.letter}{number}\b", turn.event.text)
        is_in_use = await records.preferences.get(kind.counter, chat)
        return bool((is_labelled and is_in_use) or await records.organizer.get(kind, chat, number))


def _is_drafting(words: str) -> bool:
    """People also head their orders to a model with "Task:"."""
    reading = read_request(words)
    is_order = reading.sure and ((reading.route is Route.DRAFT and reading.section) or reading.new_document)
    return bool(is_order) and not read_task(words).has_marks


def _is_task(words: str) -> bool:
    text = folded(words)
    if _INTO_DOCUMENT.search(text) or _NO_TASK.match(text):
        return False
    return text.isascii() or bool(re.match(INFINITIVE, text)) or read_task(words).has_marks
