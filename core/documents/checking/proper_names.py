"""Tells names that are capitalised in any text from words that a drafter capitalised on purpose."""

import re
from collections.abc import Sequence

from core.documents.terms import english, russian

_DATES = """
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday
"""
_TEXTS = """
    article section clause paragraph chapter part annex appendix schedule exhibit attachment recital
    subsection preamble title table figure version
    act code regulation directive convention treaty constitution statute rule amendment charter
    статья пункт раздел глава часть приложение закон кодекс конституция конвенция указ постановление устав
"""
_BODIES = """
    inc llc ltd limited corporation corp gmbh plc foundation institute university association society
    court tribunal government ministry department commission parliament congress senate council bureau
    agency office chamber treasury authority board
    правительство министерство дума совет суд арбитражный банк союз
"""
_PEOPLE = """
    president treasurer secretary chair chairman chairperson director officer commissioner mr mrs ms dr
    президент директор генеральный вы ваш
"""
_PLACES = """
    federal national international united union republic kingdom federation state county district city
    commonwealth street avenue road suite english russian french german european american british swiss
    internet web dollar euro
    федерация федеральный российский россия республика государственный интернет
"""
# Any of these words makes its phrase a name.
_NAMING = frozenset((_DATES + _TEXTS + _BODIES + _PEOPLE + _PLACES).split())
_PROPER_TAGS = ("Geox", "Name", "Surn", "Patr", "Orgn", "Trad", "Abbr")
_OF_A_NAME = re.compile(
    r"\s+(?:(?:of|on|for)\s+(?:the\s+)?[A-Z]|(?:\w+\s+){0,3}?(?:Российской|РФ|России)|с\s+ограниченной)"
)


def is_proper_name(words: Sequence[str], before: str, after: str) -> bool:
    if any(not word.istitle() and not word.islower() for word in words) or len(words[-1]) < 3:
        return True  # GitHub, ISO 9001, Class A
    if _OF_A_NAME.match(after):
        return True
    if not russian.CYRILLIC.match(words[0]):
        return bool(re.search(r"[а-я]", before)) or any(
            english.singular(word.lower()) in _NAMING for word in words
        )
    readings = [russian.parses(word) for word in words]
    return not all(readings) or any(
        not found[0].is_known
        or found[0].tag.POS not in ("NOUN", *russian.ADJECTIVES)
        or any(mark in found[0].tag for mark in _PROPER_TAGS)
        or any(parse.normal_form in _NAMING for parse in found[:2])
        for found in readings
    )
