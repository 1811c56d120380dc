"""Which plain words are a request to memory. In doubt they are not: they go on to drafting or to talk."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache


class Wish(Enum):
    REMEMBER = auto()
    NOTE = auto()
    FORGET = auto()
    FORGET_ALL = auto()
    RECALL = auto()
    SHOW = auto()
    NOTES = auto()
    CARDS = auto()
    CARD = auto()
    NEW_CARD = auto()


@dataclass(frozen=True)
class Request:
    wish: Wish
    words: str = ""
    lead: str = ""  # the word before a card's name


_COURTESY = r"(?:(?:please|also|and|ok|okay|пожалуйста|и|а|ещ[её]|также)[,\s]+){0,2}"
_PLEASE = r"(?:,?\s+(?:please|пожалуйста))?"
_SHOW = r"(?:show|list|open|покажи(?:те)?|открой(?:те)?)(?:\s+(?:me|my|our|all|the|мне|мои|наши|все))*\s+"
_REMEMBER, _FORGET = rf"запомни(?:те)?{_PLEASE}", rf"забудь(?:те)?{_PLEASE}"
_REST, _END = r"(?P<words>.+)", r"[\s.!?]*"
_MAKE = r"(?:make|create|add|start|заведи|создай|сделай|добавь)(?:те)?\s+(?:an?\s+)?(?:new\s+)?"
_RULES = (
    (Wish.REMEMBER, rf"(?:remember|{_REMEMBER})(?:\s+(?:this|это))?\s*[:—]\s*{_REST}"),
    (Wish.REMEMBER, rf"(?:remember|{_REMEMBER})(?:\s+(?P<words>this|that|it|это))?{_PLEASE}[.!]*"),
    (Wish.REMEMBER, rf"(?:remember|keep in mind),?\s+that\s+(?!(?:time|day|one|when)\b){_REST}"),
    (
        Wish.REMEMBER,
        r"remember,?\s+(?P<words>(?:my|our|the|i|we)\b.*\b(?:is|are|am|have|has|prefer|live)\b.+)",
    ),
    (
        Wish.REMEMBER,
        rf"{_REMEMBER},?\s+(?!(?:это|как|чтобы)\b|(?:что\s+)?(?:надо|нужно)\s+\w+(?:ть|ти)\b)"
        rf"(?:что\s+)?{_REST}",
    ),
    (Wish.NOTE, rf"(?:make|take|add|save)\s+a\s+note(?:\s*[:—]|\s+that\b)\s*{_REST}"),
    (Wish.NOTE, rf"(?:(?:new\s+)?note|note to self|note down|заметка)\s*:\s*{_REST}"),
    (
        Wish.NOTE,
        rf"(?:запиши|сделай|добавь|создай|сохрани)(?:те)?\s+(?:заметку|в заметки)"
        rf"(?:,?\s+что\b)?[\s:,—]+{_REST}",
    ),
    (Wish.NOTE, rf"(?:запиши(?:те)?\s+себе(?:,?\s+что\b|\s*:)|note down that)\s*{_REST}"),
    (
        Wish.FORGET_ALL,
        rf"forget (?:everything|all) (?:about me|(?:that )?you (?:know|remember)(?: about me)?){_END}",
    ),
    (
        Wish.FORGET_ALL,
        rf"{_FORGET},? вс[её],? (?:обо мне|про меня|что (?:ты )?(?:обо мне )?"
        rf"(?:знаешь|помнишь)(?: обо мне)?){_END}",
    ),
    (
        Wish.FORGET,
        rf"forget\s+(?:(?:everything|all|what I (?:said|told you))\s+)?(?:about\s+|that\s+)?{_REST}",
    ),
    (Wish.FORGET, rf"{_FORGET},?\s+(?:вс[её]\s+)?(?:(?:про|об?|что)\s+)?{_REST}"),
    (Wish.SHOW, rf"what do you (?:remember(?: about me)?|know about me){_END}"),
    (Wish.SHOW, rf"что ты (?:(?:обо мне )?помнишь(?: обо мне)?|знаешь обо мне|обо мне знаешь){_END}"),
    (Wish.RECALL, rf"(?:what do you remember (?:about|of)|что ты помнишь(?=\s+(?:про|об?)\s))\s+{_REST}"),
    (Wish.NOTES, rf"(?:{_SHOW}заметки|(?:show|list)(?: me)? (?:my|our) notes|my notes|мои заметки){_END}"),
    (Wish.CARDS, rf"{_SHOW}(?:cards|карточки){_END}"),
    (Wish.CARD, rf"{_SHOW}(?:card\s+(?:for|of|on)|(?P<lead>карточку))\s+{_REST}"),
    (Wish.CARD, rf"{_SHOW}{_REST}['’]s card{_END}"),
    (Wish.NEW_CARD, rf"{_MAKE}(?:card\s+(?:for|on)|(?P<lead>карточку))(?:\s+(?:на|для))?[\s:]+{_REST}"),
    (
        Wish.NEW_CARD,
        rf"(?:add to the card (?:for|of)|(?:добавь|запиши)(?:те)? в (?P<lead>карточку))\s+{_REST}",
    ),
)
_SIGNS = ("remember", "forget", "note", "card", "in mind", "помни", "забудь", "заметк", "карточк", "запиши")
_OPENING = 60  # characters within which a sign stands
# These speak of the document or of a draft, which is the Coordinator's business.
_DRAFTING = (
    r"\b(?:articles?|sections?|clauses?|paragraphs?|chapters?|annex|art|стать\w+|ст|пункт\w*|раздел\w*|глав[аеуы])"
    r"\.?\s*(?:\d|[IVX]+\b)|§|\b[PР]\d+\b"
)
_A_DRAFT = (
    r"\b(?:drafts?|versions?|edits?|changes?|proposals?|wording|revisions?|suggestions?|amendments?|previous"
    r"|черновик\w*|вариант\w*|правк\w+|правок|редакци\w+|изменени\w+|предложени\w+|верси\w+|предыдущ\w+)\b"
)
_ANOTHER_REQUEST = (
    r"\?|(?:[.!;,]|\band|\bи)\s+(?:(?:now|then|please|so|теперь|потом|затем)\s+)*"
    r"(?:draft|write|rewrite|revise|add|tell|explain|make|напиши|перепиши|добавь|составь|расскажи|сделай)(?:те)?\b"
)


def read_request(text: str) -> Request | None:
    opening = text[:_OPENING].lower()
    if not any(sign in opening for sign in _SIGNS):
        return None
    for wish, rule in _rules():
        if found := rule.fullmatch(text.strip()):
            parts = found.groupdict("")
            request = Request(wish, parts.get("words", "").strip(), parts.get("lead", ""))
            return None if _is_for_others(request, opening) else request
    return None


def _is_for_others(request: Request, opening: str) -> bool:
    def has(pattern: str) -> bool:
        return bool(re.search(pattern, request.words, re.IGNORECASE))

    if request.wish is Wish.FORGET:
        return has(_DRAFTING) or has(_A_DRAFT) or has(_ANOTHER_REQUEST)
    if request.wish is Wish.REMEMBER and not re.match(
        r"[^\d]{0,30}?(?:remember|запомни\w*|this|это)\s*[:—]", opening
    ):
        return has(_DRAFTING) or has(_ANOTHER_REQUEST)
    return request.wish is Wish.NOTE and has(_DRAFTING) and not re.search("заметк|a note|to self", opening)


@cache
def _rules() -> list[tuple[Wish, re.Pattern[str]]]:
    return [(wish, re.compile(_COURTESY + rule, re.IGNORECASE | re.DOTALL)) for wish, rule in _RULES]
