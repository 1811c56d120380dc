"""Tells a title from the opening words of a provision."""

import re

from core.documents.parsing.abbreviations import is_abbreviated
from core.documents.parsing.markers import REACH, Marker
from core.documents.readable import inline
from core.documents.tree import Markup

NOTE = re.compile(
    r"^утратила? силу|\(\s?(?:в ред|введен|с изм|утратил|наименование|дополнен"
    r"|(?:статья|глава|раздел|часть|пункт) )"
    r"|[(\[](?:as )?(?:amended|inserted|added|substituted)\b",
    re.IGNORECASE,
)
CONTENTS_HEADING = re.compile(r"(?:(?:table of )?contents|содержание|оглавление)\W*", re.IGNORECASE)
_VERB = re.compile(
    r"\b(?:shall|must|may|will|is|are|was|has|have|means|does|agrees?|applies|includes|can(?:not)?"
    r"|обязан\w?|обязуе\w+|вправе|долж(?:ен|н\w)|\w{3,}(?:[еиюя]тся|[аяу][ею]т)|утратил\w?|исключен\w?)\b"
)
_SMALL_WORDS = "a an and as at by for from in into of on or per the this to under upon with without"
_DANGLING = frozenset(f"{_SMALL_WORDS} see that в во и или к на о об по с со для из от".split()) - {"a"}
_LOWER_CASE = frozenset(f"{_SMALL_WORDS} etc not no is are be its your our against after than".split())
_OPENER = re.compile(r"\*{1,3}|__?|\+\+|<(span|u|b|strong|em|i)\b[^<>]{0,200}>")
_SENTENCE_END = re.compile(r"\.(?<!\b[A-Z]\.)(?<!\bNo\.)(?:\s++|[—–]|--)(?=\S)")
_SEPARATOR = re.compile(r"(?::|\s[-–—]{1,2})\s++(?=[A-Z][a-z\s])")
_VALUE = re.compile(r":\s|\s[-–—]\s\d")
_AFTER_TITLE = re.compile(r"(?:[.:]|\*{1,3}|\+\+|</\w{1,6}>|&nbsp;|\s|[—–]|-(?=\s))*+")


def clean(source: str, markup: Markup) -> str:
    """A title without markup, amendment notes or closing punctuation."""
    text = inline(source, markup)
    if note := NOTE.search(text):
        text = text[: note.start()]
    text = re.sub(r"\{#[\w-]+\}|\[\^\w+\]|\*\*|\+\+|^_(?!_)|(?<!_)_$", "", text)
    return text.strip(" *#").rstrip(" .:—–")


def is_caption(text: str, limit: int = 150) -> bool:
    """Whether these readable words, alone on their line, look like a heading and not a sentence."""
    if not text or len(text) > limit or text[0].islower() or text[-1] in ",;|" or "___" in text:
        return False
    if dangles(text) or not any(map(str.isalpha, text)):
        return False
    if text[-1] in ":—" and (reads_as_sentence(text) or text.endswith(("ить:", "ать:"))):
        return False
    if text[-1] == "—":
        return _is_title_case(text)
    if text[-1] in ".:":
        return _is_title_case(text) and len(text.split()) <= 12
    return not _SENTENCE_END.search(text) or _is_title_case(text) or text.count(" ") < 8


def dangles(text: str) -> bool:
    """Whether the text stops on a word that no sentence or title ends with."""
    return text.rpartition(" ")[2] in _DANGLING or text.endswith((". The", ". This"))


def is_phrase(text: str, words: int) -> bool:
    """A few words with no verb, which is enough where a title is expected."""
    return text[:1].isupper() and len(text.split()) <= words and not _VERB.search(text)


def gives_particulars(text: str) -> bool:
    """Whether a few words with no verb still provide something: "Место поставки: г. Москва."."""
    stops = re.finditer(r"\.(?!\S)", text)
    return bool(_VALUE.search(text)) or any(is_abbreviated(text, stop.start()) for stop in stops)


def reads_as_sentence(text: str) -> bool:
    return bool(_VERB.search(text))


def run_in(line: str, marker: Marker, markup: Markup) -> tuple[str, int] | None:
    """The title that shares a line with its text, and the offset at which that text begins."""
    line = line[:REACH]
    if markup is Markup.MARKDOWN and (end := _emphasis_end(line, marker)):
        after = _AFTER_TITLE.match(line, end)
        assert after
        title = clean(line[marker.rest : end], markup)
        punctuated = any(mark in line[end - 1 : after.end()] for mark in ".:—–")
        follows = line[after.end() : after.end() + 1]
        set_apart = punctuated or not follows or (follows.isupper() and line[end] == "*")
        if set_apart and title[:1].isupper() and len(title) <= 250:
            return title, _text_start(line, after)
    stops = _SENTENCE_END.finditer(line, marker.rest, marker.rest + 120)
    if stop := next((one for one in stops if not is_abbreviated(line, one.start())), None):
        title = clean(line[marker.rest : stop.start()], markup)
        if _is_run_in_title(title):
            return title, stop.end()
    if "A" <= line[marker.rest : marker.rest + 1] <= "Z" and (
        stop := _SEPARATOR.search(line, marker.rest, marker.rest + 80)
    ):
        title = clean(line[marker.rest : stop.start()], markup)
        if is_english_title(title) and line[stop.end() :].count(" ") > 5:
            return title, stop.end()
    return None


def is_english_title(text: str) -> bool:
    """Capitals on every word tell a title from a short sentence, which Russian has no way to do."""
    return "A" <= text[:1] <= "Z" and _is_title_case(text) and not _VERB.search(text)


def _is_run_in_title(text: str) -> bool:
    if not text[:1].isupper() or len(text.split()) > 12:
        return False
    if gives_particulars(text):
        return is_english_title(text) and not text[-1].isdigit()  # "Payments to Acme Inc. and Affiliates"
    return _is_title_case(text) or is_phrase(text, 4)


def _emphasis_end(line: str, marker: Marker) -> int | None:
    """Where the emphasis that is open at the first word closes."""
    opened: list[str] = []
    for match in _OPENER.finditer(line, 0, marker.rest):
        closer = f"</{match[1]}>" if match[1] else match[0]
        is_bullet = closer == "*" and line[match.end() : match.end() + 1] == " " and not opened
        if match[1] and closer in line[match.end() : marker.rest]:
            continue
        if closer in opened:
            opened.remove(closer)
        elif not is_bullet:
            opened.append(closer)
    end = line.find(opened[-1], marker.rest) if opened else -1
    return end if end > 0 else None


def _text_start(line: str, after: re.Match[str]) -> int:
    """Emphasis that opens the text is the text's, not the title's."""
    opening = re.search(r"\s(\*{1,3}|\+\+)$", after[0]) if after.end() < len(line) else None
    return after.start() + opening.start(1) if opening else after.end()


def _is_title_case(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'’-]*", text) if word not in _LOWER_CASE]
    return bool(words) and all(word[0].isupper() for word in words)
