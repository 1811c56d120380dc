"""Tells the stop of an abbreviation from one that ends a title or a sentence."""

import re

# Those with a vowel. "etc." is left out, since titles do end with it.
_KNOWN = frozenset(
    """
    approx apr assn assoc aug ave bros chap co corp dec dept esp est excl feb fig govt hon inc incl jan jul
    jun max messrs min no nos nov oct para paras prof pty reg regs rev secs sep sept subcl subpara subs
    subsec tel viz vol
    абз авг адм апр вкл гос дек доб дол долл доп зав зам им исп каб ком коп корп куб лит макс мес мин напр
    наб нояб обл ок окт оф пер подп подразд пом пос прил прим просп разд раб ред рег руб сент табл тел тыс
    ул утв уч февр экз эл эт юр янв
    """.split()  # noqa: SIM905
)
_BEFORE_NUMBER = frozenset({"app", "art", "arts", "sec", "час"})  # elsewhere words: "Prior Art. The"
_LAST_WORD = re.compile(r"(?<!\w)[^\W\d_]+\Z")
_NO_VOWEL = re.compile(r"[^\Waeiouyаеёиоуыэюя]+")  # пп, млн, Ltd, Mr; but not НДС or SLA
_GOES_ON = re.compile(r"\s++[a-zа-яё][a-zа-яё-]*+(?![\w)]|\.\s)")  # not "eBay", nor the label "a)"
_LONGEST = 12


def is_abbreviated(text: str, stop: int) -> bool:
    """Whether the full stop at this offset only shortens the word before it."""
    if _GOES_ON.match(text, stop + 1):
        return True
    last = _LAST_WORD.search(text, max(stop - _LONGEST, 0), stop)
    if last is None:
        return False
    word = last[0].lower()
    if len(word) == 1:
        return True
    if word in _BEFORE_NUMBER:
        return text[stop + 1 :].lstrip()[:1].isdigit()
    return word in _KNOWN or (not last[0].isupper() and bool(_NO_VOWEL.fullmatch(word)))
