"""Tells a section cited by its number alone from a quantity, a date or a count."""

import re

from core.routing.numbers import Number, Words
from core.routing.vocabulary import ends, has, starts

_OBLIQUE = ("е", "и", "ы", "ой", "ей")  # the endings of a feminine noun after "по", "из" or "с"


def may_be_section(words: Words, place: int, number: Number) -> bool:
    """Whether a number with no unit's word is more likely a section than a quantity."""
    before, following = words.behind(place), words.ahead(number.end, 2)
    if _is_measured(words, place, number) or re.match(r"0|[0-9]{4}", number.text):
        return False
    if number.ordinal:
        return _stands_alone(words, place, number)
    if number.spelled and (number.text == "1" or not words.word(place).isascii()):
        return False
    is_subject = words.word(place - 1) in ("is", "are", "about") and has("question", _opening(words, place))
    is_subject = is_subject or following.startswith(("that ", "which "))  # "it is 9 that needs work"
    if (ends("quantity", before) and not is_subject) or _is_new_value(words, place, number):
        return False
    if not number.text.isdigit() or not following[:1].isalpha() or starts("follower", following):
        return True
    return following.isascii() and not any(word.endswith("s") for word in following.split())


def _is_measured(words: Words, place: int, number: Number) -> bool:
    """Unlike "убери из девятой слова", where a measure follows but is of another gender."""
    if not words.is_measure(number.end):
        return False
    word = words.word(number.end - 1)
    previous = words.word(place - 1) + " "
    is_oblique = word.endswith(("ой", "ей")) and (
        starts("preposition", previous) or starts("inside", previous)
    )
    is_feminine = number.spelled and (word.endswith(("ую", "ью", "ая", "ья")) or is_oblique)
    return not is_feminine or _agree(word, words.word(number.end), genitive=True)


def _stands_alone(words: Words, place: int, number: Number) -> bool:
    """Whether an ordinal has no noun of its own, unlike in "the second floor" and "вторая попытка"."""
    word, following = words.word(number.end - 1), words.word(number.end)
    previous = words.word(place - 1)
    if starts("preposition", previous + " ") and word.endswith("й") and not following.endswith(_OBLIQUE):
        return True  # "по шестой черновик выкинь": the noun is not in the case that the preposition takes
    if starts("counted", words.ahead(number.end, 2)) or (not number.spelled and word.endswith("го")):
        return False  # "14-го" is a date
    if previous in ("в", "во") and (starts("legal", following + " ") or has("edit", _opening(words, place))):
        return True  # "добавь в пятую обязанность", "в шестой срок велик"
    if word.isascii():
        is_free = not following.isalpha() or following == "one" or starts("follower", following + " ")
        return previous == "the" and bool(is_free or words.word(place - 2) == "make")
    if word.endswith(("ое", "ье", "ые", "х")):
        return False
    is_verb = any(starts(name, following + " ") for name in ("edit", "remove", "cancel"))  # "пятой удали"
    # The feminine genitive looks like the plural of "поправь в пятой даты".
    return is_verb or not _agree(word, following, genitive=word.endswith("го"))


def _opening(words: Words, place: int) -> str:
    """The words from the last mark up to this one."""
    return re.split(r"[,;:.!?\n-] ", words.behind(place, 12))[-1]


def _is_new_value(words: Words, place: int, number: Number) -> bool:
    """Either number of "change 30 to 45" and "замени 30 на 45"."""
    if words.word(place - 1) in ("to", "на"):
        opening = _opening(words, place)
        if words.word(place - 2).isdigit() and has("swap", opening):
            return True
        return not has("destination", opening) and not ends("reference", opening) and number.text.isdigit()
    link = words.word(number.end)
    is_swap = link in ("to", "на") or (link == "with" and words.word(place - 1) == "replace")
    other = words.number(number.end + 1) if is_swap else None
    return bool(other) and words.word(place - 1) in (
        "change",
        "replace",
        "from",
        "замени",
        "поменяй",
        "с",
    )


def _agree(ordinal: str, noun: str, *, genitive: bool) -> bool:
    from core.documents.terms import russian  # its package takes long to import

    tags = [parse.tag for parse in russian.parses(noun)[:2]]
    nouns = [tag for tag in tags if tag.POS == "NOUN" and (genitive or tag.case != "gent")]
    forms = {
        (parse.tag.case, parse.tag.gender) for parse in russian.parses(ordinal) if parse.tag.POS == "ADJF"
    }
    return len(noun) > 2 and any(tag.number == "sing" and (tag.case, tag.gender) in forms for tag in nouns)
