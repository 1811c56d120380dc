"""Recognises the label that opens a line, through whatever markup surrounds it."""

import re
from typing import NamedTuple

from core.documents.parsing.labels import SPELLED, Style, normalised, readings
from core.documents.readable import SUPERSCRIPTS, TAG

# Each word that names a unit, with its spellings. Divisions come widest first.
DIVISIONS = {
    "book": "book книга",
    "division": "division",
    "title": "title",
    "subtitle": "subtitle",
    "part": "part часть",
    "subpart": "subpart",
    "раздел": "раздел",
    "подраздел": "подраздел",
    "chapter": "chapter глава",
    "subchapter": "subchapter",
}
_UNITS = {
    "article": "article art. статья ст.",
    "section": "section sec.",
    "§": "§ параграф",
    "clause": "clause пункт",
    "rule": "rule правило",
    "regulation": "regulation",
    "annex": "annex annexure appendix schedule exhibit attachment amendment приложение",
}
WORDS = {spelling: word for word, spellings in (DIVISIONS | _UNITS).items() for spelling in spellings.split()}

STATUTORY = ("article", "§")  # under these words 12.1 stands beside 12; under any other it lies inside

REACH = 1000  # labels and titles lie within this many characters of a line's start

_NOISE = rf"(?:[\s*\ufeff\u200b]|_{{1,2}}(?!_)|\+\+|&nbsp;|&#160;|&e[mn]sp;|(?!<sup>)(?i:{TAG}))*+"
_LEAD = re.compile(rf"{_NOISE}(?:#{{1,6}}\s|[-+•]\s)?{_NOISE}(?:\[(?=\(|[^\]]++\]\())?{_NOISE}")
_INDEX = r"\([0-9]{1,2}\)(?=\.\s++[А-Я])"  # Russian decrees type 5¹ as "5(1)."
_RAISED = rf"(?:\.?[{SUPERSCRIPTS}]{{1,3}}|<sup>[-.\d]{{1,6}}</sup>|\^[0-9]{{1,2}}\^?|{_INDEX})"
_ARABIC = rf"[0-9]{{1,5}}+(?:\\?[-.–‑][0-9]{{1,5}}+|{_RAISED}|-?[A-Za-zа-я]{{1,2}}(?![^\W\d])){{0,8}}+"
_INSERTION = rf"[-.]?[0-9]{{1,3}}|{_RAISED}|(?<=[IVX])-?[A-D]"
_LETTERS = rf"(?:[IVXLCХ]{{1,8}}|[ivxlc]{{1,8}}|[^\W\d_]{{1,2}})(?:{_INSERTION}){{0,4}}"
_SPELLINGS = "|".join(re.escape(spelling) for spelling in sorted(WORDS, key=len, reverse=True))
_WORDED = re.compile(
    rf"(?P<word>(?i:{_SPELLINGS}))(?:(?<=[.§])|(?![^\W\d]))\.?{_NOISE}(?:(?:№|N[o°]?\.?(?=\s?\d)){_NOISE})?"
    r"(?P<quote>[\"“«](?=[A-Z\d]{1,3}[\"”»]))?"
    rf"(?:(?P<label>{_ARABIC}(?:\s?(?:bis|ter|quater)\b)?|(?i:{'|'.join(SPELLED)})|{_LETTERS})(?![^\W_]))?"
    r"(?(quote)[\"”»])(?P<stop>\\?[.:)])?"
)
_BARE = re.compile(rf"(?P<open>\\?\()?(?P<label>{_ARABIC}|{_LETTERS})(?:\*\*)?(?P<stop>\\?\)\.?|\\?\.\)?)?")
_GAP = re.compile(rf"{_NOISE}(?P<dash>(?:[-–—]{{1,2}}|:){_NOISE})?")
_REFERENCE = re.compile(r"[,;]|\\?\(\w{1,4}\\?\)[ ,(.]*+[a-z]")
_FIRST_WORDS = re.compile(r"[\"«“‘\[]|\(1\)|1°")
_CAPITALISED = re.compile(r"[A-Z][a-z]{2}")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_INITIALS = re.compile(r"[^\W\d_]\.|[А-Я][а-я]++\s*+$")
_MONTH = re.compile(
    r"(?i:jan|febr)uary|(?:March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber) \d"
)


class Marker(NamedTuple):
    word: str  # a key of DIVISIONS or _UNITS; empty for a bare number
    label: str
    shape: str  # the punctuation of a bare number: ".", ")", "()" or none
    end: int  # the offset in the line just past the label and its punctuation
    rest: int  # where the words after it begin

    @property
    def form(self) -> tuple[str, str, bool]:
        """What the members of one list have in common, beside their style."""
        return self.word, self.shape, self.label[:1].isupper()


def read_marker(line: str) -> Marker | None:
    line = line[:REACH]
    lead = _LEAD.match(line)
    assert lead
    if match := _WORDED.match(line, lead.end()):
        return _worded(line, match)
    if match := _BARE.match(line, lead.end()):
        return _bare(line, match)
    return None


def _label(match: re.Match[str]) -> str:
    label = match["label"] or ""
    return normalised(label.replace("(", ".").replace(")", ""))


def _worded(line: str, match: re.Match[str]) -> Marker | None:
    word, label = WORDS[match["word"].lower()], _label(match)
    gap = _GAP.match(line, match.end())
    assert gap
    rest = line[gap.end() :]
    if match["word"][0].islower() or _REFERENCE.match(line, match.end()):
        return None
    if label == "к" or (label == "to" and rest[:1].isupper()):  # a sole annex: "Appendix to Part 5"
        is_annex = word == "annex" and match["word"].lower() != "amendment"
        return Marker(word, "", "", match.start("label"), match.start("label")) if is_annex else None
    if label and not readings(label):
        return None
    annex_to = word == "annex" and rest.startswith(("к ", "to "))
    if rest[:1].islower() and not (annex_to or match["stop"] or gap["dash"]):
        return None  # a sentence: "Section 5 applies"
    if not label and not _stands_unnumbered(
        match["word"], bool(gap["dash"] or match["stop"]), rest, annex_to
    ):
        return None
    return Marker(word, label, "", match.end(), gap.end())


def _stands_unnumbered(spelling: str, punctuated: bool, rest: str, annex_to: bool) -> bool:
    """A sole annex has no number, but "Schedule", "Amendment" and "Приложение" are ordinary words too."""
    if WORDS[spelling.lower()] != "annex":
        return punctuated and spelling[-1] not in ".§" and rest[:1].isupper()
    if spelling.lower() == "amendment" or (spelling in ("Schedule", "Attachment") and not annex_to):
        return False
    return annex_to or not rest or (punctuated and (spelling.isupper() or spelling.isascii()))


def _bare(line: str, match: re.Match[str]) -> Marker | None:
    label, stop = _label(match), match["stop"] or ""
    shape = "()" if match["open"] else ")" if ")" in stop else "." if stop else ""
    if not (found := readings(label)) or (match["open"] and ")" not in stop):
        return None
    gap = _GAP.match(line, match.end())
    assert gap
    rest = line[gap.end() :]
    arabic = label[0].isdigit()
    # Typists drop the space: "2.Стороны", "а)наименование".
    may_touch = (shape == ")" and rest[:1].isalpha()) or (stop and arabic and rest[:1].isupper())
    # So does a page copied from a browser: "1Short title", "(1)A person".
    is_copied = (shape == "()" and rest[:1].isalpha()) or (arabic and _CAPITALISED.match(rest))
    if gap.end() == match.end() and rest and not (may_touch or is_copied or rest[0] in '(["«“'):
        return None
    if arabic and (max(found[0].key) > 1899 or (label.count(".") == 2 and label[0] == "0")):
        return None  # a year or a date
    if not shape:
        dotted = "." in label
        begins = rest[:1].isupper() or bool(_FIRST_WORDS.match(rest)) or (dotted and rest[:1] in ("", "("))
        if not ((arabic or dotted) and (begins or (dotted and arabic and rest[:1].isalpha()))):
            return None
        if _MONTH.match(rest) or _ORDINAL.fullmatch(label):
            return None
    if shape == "." and found[0].style is not Style.ARABIC and _is_initial(label, rest):
        return None
    # "4.2" and "4.2." are one list, often in one document.
    return Marker("", label, shape or ("." if "." in label else ""), match.end(), gap.end())


def _is_initial(label: str, rest: str) -> bool:
    """A signatory's "В. Путин" or "J. R. Smith", or a town's "г. Москва"."""
    if label.isascii():
        return label.isupper() and rest[1:2] == "." and rest[0].isupper()
    return bool(_INITIALS.match(rest)) or (label == "г" and rest[:1].isupper())
