"""Which of a template's questions a brief leaves open, and which of them a message answers."""

import re
from collections.abc import Sequence

from core.briefs.brief import has_subject, kind_of
from core.documents.checking.topics import names_of_topic, stems, treats
from core.style.house import Question

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|march|april|june|july|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?|(?:январ|феврал|апрел|июн|июл|сентябр|октябр|ноябр|декабр)[ьяею]"
    r"|(?:март|август)[аеу]?|ма[йяею])"
)
_DETAILS = {
    "date": rf"\b{_MONTH}\b|\b\d\d? (?:may|mar|apr|jun|jul)\b|\bmay \d"
    r"|\b\d{1,4}[./-]\d\d?[./-]\d{2,4}\b|\b(?:from|in|by|с|в|к|до|q[1-4]) 20\d\d\b",
    "amount": r"[$€£₽]\s?\d|\b(?:usd|eur|gbp|rub|chf)\s?\d|(?:\d[km]?|million|thousand|тыс\w*\.?|млн\.?)"
    r"\s?(?:[$€£₽]|usd|eur|gbp|chf|rub|dollar|pound|руб|евро|доллар)",
    "period": r"\b(?:\d{1,3}|one|two|three|four|five|six|nine|ten|twelve|for a|один|два|три|пять|шесть|на)"
    r"\)?[ -](?:years?|months?|месяц(?:а|ев)?|года?|лет)\b",
}
_CAPITALISED = re.compile(r"[A-ZА-ЯЁ][\w&'-]*(?:\.?\s[«\"“]?[A-ZА-ЯЁ][\w&'-]*)*")
_NO_NAME = re.compile(
    rf"(?i:{_MONTH}|may|i|hr|it|ai|ии|usd|eur|gbp|gdpr|saas|english|russian|\w+day|title|название)|[IVX]+"
)
_NUMBER = re.compile(
    r"(?:^|(?<=\s)|(?<=[;,]))(\d{1,2})(?:[.):](?!\d)|\s[-–—])\s*|^(\d{1,2})\s+(?=\D)", re.MULTILINE
)
_NO_ANSWER = re.compile(
    r"(?:[-–—?]*|skip|tb[dc]|unknown|no idea|not sure|later|(?:i |we )?(?:don'?t|don’t|do not) know(?: yet)?"
    r"|leave (?:it )?blank|(?:пока )?(?:не знаю|не знаем|неизвестно)|пропус\w+|позже|потом)",
    re.IGNORECASE,
)


def open_questions(questions: Sequence[Question], known: str) -> tuple[Question, ...]:
    words = stems(known)
    return tuple(one for one in questions if not _is_answered(one, known, words))


def read_answers(questions: Sequence[Question], text: str) -> tuple[list[str], list[str]]:
    """The facts, each a line that stands alone, and the topics that stay unknown."""
    loose, answers = _numbered(text, len(questions))
    if not answers:
        lines = [line for line in text.splitlines() if line.strip()]
        for pieces in (lines, text.split(";"), [text]):
            if len(pieces) == len(questions) and _are_in_order(questions, pieces):
                loose, answers = "", dict(enumerate(pieces))
                break
    answers = {place: " ".join(words.split()).strip(" ,;") for place, words in answers.items()}
    given = {place: words for place, words in answers.items() if not _NO_ANSWER.fullmatch(words.rstrip("."))}
    facts = [f"{questions[place].topic}: {words}" for place, words in given.items()]
    facts += [line.strip() for line in loose.splitlines() if not _NO_ANSWER.fullmatch(line.strip(" ."))]
    # In a loose answer even the first word may be a name.
    still_open = open_questions(questions, f"— {loose}") if loose else questions
    return facts, [
        one.topic for place, one in enumerate(questions) if place not in given and one in still_open
    ]


def _are_in_order(questions: Sequence[Question], pieces: Sequence[str]) -> bool:
    """False if a piece plainly answers another question than the one in its place."""
    for question, piece in zip(questions, pieces, strict=True):
        answered = {one for one in questions if one.detail in _DETAILS} - set(
            open_questions(questions, piece)
        )
        if answered and question not in answered and question in open_questions([question], f"— {piece}"):
            return False
    return True


def _numbered(text: str, count: int) -> tuple[str, dict[int, str]]:
    """The words before the first number, and the answers by their question's place."""
    marks: list[tuple[int, re.Match[str]]] = []
    for found in _NUMBER.finditer(text):
        place = int(found[1] or found[2]) - 1
        opens_line = not text[: found.start()].rpartition("\n")[2].strip()
        if found[2] and (place != len(marks) or "\n" not in text.strip()):
            continue  # "1 March 2027" alone is a date
        follows = bool(marks) and place > marks[-1][0] and bool(text[found.end() :].strip())
        if 0 <= place < count and place not in dict(marks) and (opens_line or follows):
            marks.append((place, found))
    if len(marks) == 1 and marks[0][1][2]:
        marks = []
    ends = [*(found.start() for _, found in marks), len(text)]
    return text[: ends[0]].strip(), {
        place: text[found.end() : end] for (place, found), end in zip(marks, ends[1:], strict=True)
    }


def _is_answered(question: Question, text: str, words: frozenset[str]) -> bool:
    topic = "" if question.keywords or question.detail else question.topic
    if treats(words, names_of_topic(topic, question.keywords)):
        return True
    if question.detail == "subject":
        return has_subject(text)
    if question.detail in ("name", "names"):
        return len(_names(text)) >= 1 + (question.detail == "names")
    return bool(question.detail and re.search(_DETAILS[question.detail], text, re.IGNORECASE))


def _names(text: str) -> set[str]:
    """Capitalised words that open no sentence and are not the document's own title."""
    return {
        found[0]
        for found in _CAPITALISED.finditer(text[:5000])
        if not text[: found.start()][-1:].isalnum() and not _NO_NAME.fullmatch(found[0])
        if " " in found[0] or not re.search(r"(?:\A|[.!?\n])\s*\Z", text[: found.start()][-20:])
        if not kind_of(found[0]) and not re.match(r"(?i:об?) ", found[0] + " ")
    }
