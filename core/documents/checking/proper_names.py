"""Tells names that are capitalised in any text from words that a drafter capitalised on purpose."""

import re
from collections.abc import Sequence

from core.documents.instruments import ENACTMENTS
from core.documents.references.words import WORD
from core.documents.terms import english, russian

_DATES = """
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday
"""
_TEXTS = """
    recital preamble table figure version amendment
    закон кодекс конституция конвенция указ постановление устав
"""
_BODIES = """
    inc llc ltd limited corporation corp gmbh plc foundation institute university association society
    court tribunal government ministry department commission parliament congress senate council bureau
    agency office chamber treasury authority board centre center
    правительство министерство дума совет суд арбитражный банк союз
"""
_PEOPLE = """
    president treasurer secretary chair chairman chairperson director officer commissioner mr mrs ms dr
    президент директор генеральный вы ваш
"""
_PLACES = """
    federal national international united union republic kingdom federation state county district city
    commonwealth street avenue road suite english russian french german european american british swiss
    internet web dollar euro europe america asia africa caribbean pacific atlantic
    федерация федеральный российский россия республика государственный интернет
"""
# Any of these words makes its phrase a name.
_NAMING = frozenset(" ".join((_DATES, _TEXTS, _BODIES, _PEOPLE, _PLACES, *ENACTMENTS)).lower().split())
_PROPER_TAGS = ("Geox", "Name", "Surn", "Patr", "Orgn", "Trad", "Abbr")
_OF_A_NAME = re.compile(
    r"\s+(?:(?:of|on|for)\s+(?:the\s+)?[A-Z]|(?:\w+\s+){0,3}?(?:Российской|РФ|России)|с\s+ограниченной)"
)
_INSIDE_A_NAME = re.compile(r"\b([A-Z]\w+)\s+(?:for|on|(?<=Terms\s)and)\s+\Z")
_PLACE_BEFORE = re.compile(r"\b(?:ул|г|пер|пос|наб|пл)\.?\s\Z")
_PLACE_AFTER = re.compile(r"\s(?:р-н|район|област|улиц|проезд|проспект|переул|шоссе|бульвар)")


def _is_naming(word: str) -> bool:
    return word in _NAMING or bool(WORD.fullmatch(word))


def is_proper_name(words: Sequence[str], before: str, after: str) -> bool:
    if any(not word.istitle() and not word.islower() for word in words) or len(words[-1]) < 3:
        return True  # GitHub, ISO 9001, Class A
    if _OF_A_NAME.match(after) or _PLACE_AFTER.match(after) or _PLACE_BEFORE.search(before):
        return True
    if (outer := _INSIDE_A_NAME.search(before)) and outer[1].lower() in _NAMING | {"terms"}:
        return True  # the Centre for Dispute Resolution, Terms and Conditions
    if not russian.CYRILLIC.match(words[0]):
        return bool(re.search(r"[а-я]", before)) or any(
            _is_naming(english.singular(word.lower())) for word in words
        )
    readings = [russian.parses(word) for word in words]
    return not all(readings) or any(
        not found[0].is_known
        or found[0].tag.POS not in ("NOUN", *russian.ADJECTIVES)
        or any(mark in found[0].tag for mark in _PROPER_TAGS)
        or any(_is_naming(parse.normal_form) for parse in found[:2])
        for found in readings
    )
