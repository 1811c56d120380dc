"""Tells the lines that are filled in with a pen, at signing, from blanks that the drafter must fill in."""

import re
from collections.abc import Iterator

from core.documents.prose import Span

_RULE = re.compile(r"_{3,}+|[.…]{5,}+|…{2,}+")
_BETWEEN_LABELS = re.compile(rf"«[\s_]*+»|{_RULE.pattern}|[|\n]")
_WHO = r"[^.;:]{0,120}?(?:\.?:|\b[A-ZА-ЯЁ][\w.»”)-]*+)"  # "the Supplier:", but not "on" or "in"
_SIGNS = re.compile(
    r"\b(?:By|BY|[Ss]ignature|SIGNATURE|Signed|SIGNED|Witness|[Ss]ignatory|[Пп]одпись"
    rf"|(?:Signed|SIGNED|Signature|Executed|EXECUTED|(?:For and on|On) behalf|Подпис[ьи]|От имени)\s{_WHO}"
    r")\W{0,3}\Z"
    # With a colon, an office asks for its holder's name.
    r"|\b(?:Генеральный директор|Директор|Руководитель|Главный бухгалтер|Председатель|Секретарь)"
    r"(?:\s[^.;:,\d]{1,60})?\Z"
)
_FOR_PARTY = re.compile(r"\b(?:For(?: the)?|От|За) [A-ZА-ЯЁ][^.;:,]{1,50}:?\Z")
_ABOUT_SIGNING = re.compile(r"\bsign|execut|witness|подпис", re.IGNORECASE)
_SIGNER = re.compile(
    r" */(?! *_{1,4} */)|\s*\(\s*(?i:подпись|signature)"
    r"| +\(?(?:[А-ЯЁ]\. ?[А-ЯЁ]\. ?[А-ЯЁ][а-яё]|[А-ЯЁ][а-яё-]+ [А-ЯЁ]\. ?[А-ЯЁ]\.)"
)
_SENTENCE_GOES_ON = re.compile(r"[,.;]| +[a-zа-яё]")
_DETAIL = re.compile(
    r"\b(?:(?:Print|Printed|Full) name|Name|Title|Its|Position|Capacity|Dated?"
    r"|Должность|Ф\.?И\.?О|Дата)\W{0,3}\Z"
    r"|\A(?:/|20)\Z"  # the name between strokes, and the year of a date
)
_REACH = 300  # characters


def signature_lines(text: str) -> Iterator[Span]:
    """The rules on which somebody signs."""
    return (rule.span() for rule in _RULE.finditer(text) if _is_signed_on(text, *rule.span()))


def is_for_a_pen(text: str, start: int, end: int) -> bool:
    """Whether this rule is a signature's, or that of the name, office or date that goes with one."""
    if _is_signed_on(text, start, end):
        return True
    above = _RULE.finditer(text, max(start - _REACH, 0), start)
    return bool(_DETAIL.search(_label(text, start))) and any(
        _is_signed_on(text, *one.span()) for one in above
    )


def _is_signed_on(text: str, start: int, end: int) -> bool:
    if _SIGNER.match(text, end):
        return True
    label = _label(text, start)
    if _SENTENCE_GOES_ON.match(text, end) and not label.endswith(":"):
        return False
    if _SIGNS.search(label):
        return True
    if not _FOR_PARTY.search(label):
        return False
    # After "Notices go to:", the same words ask for an address.
    others = [one for one in _labels(text, start) if not _FOR_PARTY.search(one)]
    return not others or not others[-1].endswith(":") or bool(_ABOUT_SIGNING.search(others[-1]))


def _label(text: str, start: int) -> str:
    """The nearest words before the rule: on its line, in the head of its row, or on the line above."""
    return next(reversed(_labels(text, start)), "")


def _labels(text: str, start: int) -> list[str]:
    return list(filter(None, map(str.strip, _BETWEEN_LABELS.split(text[max(start - _REACH, 0) : start]))))
