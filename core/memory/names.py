"""Finds names in a text without a model, and gives every form of a name the same key."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.documents.passages import folded
from core.documents.terms.russian import parses
from core.memory.records import Name, Sort
from core.search.words import stems

MOST_NAMES, MOST_WORDS = 24, 600

_WORD = re.compile(r"[^\W\d_]\w*(?:[-&]\w+|['’](?![sS]\b)\w+)*")
_FIRMS = "ооо оао зао пао ао ип нко ано гуп муп фгуп llc llp ltd inc corp gmbh plc ag co"
_BODIES = "компания фирма банк фонд завод суд министерство company firm bank corporation ministry court group"
_TITLES = "mr mrs ms dr prof господин госпожа г-н г-жа"
_CALENDAR = """monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december"""
_LEGAL_FORMS, _KINDS_OF_BODY = frozenset(_FIRMS.split()), frozenset(_BODIES.split())
_PERSONAL, _DATES = frozenset(_TITLES.split()), frozenset(_CALENDAR.split())
_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфыэ", "abvgdeziiklmnoprstufie", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia"}
    | {"ь": "", "ъ": "", "y": "i", "x": "ks", "’": "'"}
)
_OF_A_PERSON = frozenset({"Name", "Surn", "Patr"})
_PROPER = _OF_A_PERSON | {"Orgn", "Geox", "Trad"}
_DOER = re.compile(
    r"['’]s\b|\s+(?:works|lives|heads|leads|runs|manages|owns|prefers|represents|reports|said|wants)\b"
)


@dataclass(frozen=True)
class Word:
    text: str
    lemma: str  # in the nominative, of the same gender
    start: int
    end: int
    opens: bool  # a sentence
    reading: Any = None  # pymorphy's

    @property
    def key(self) -> str:
        return self.lemma.translate(_LATIN)

    @property
    def marks(self) -> frozenset[str]:
        return frozenset(self.reading.tag.grammemes) if self.reading else frozenset()


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    found = [*_WORD.finditer(text)][:MOST_WORDS]
    for place, one in enumerate(found):
        gap = text[words[-1].end : one.start()] if words else "."
        is_short = bool(words) and (len(words[-1].text) == 1 or words[-1].lemma in _PERSONAL)
        opens = "\n" in gap or (bool(re.search(r"[.!?:]\W*$", gap)) and not is_short)
        before = words[-1] if words and not gap.strip(' «"“') else None
        after = found[place + 1][0] if place + 1 < len(found) else ""
        reading = _reading(one[0], before, after)
        words.append(Word(one[0], folded(_nominative(one[0], reading)), *one.span(), opens, reading))
    return words


def names_in(text: str, words: Sequence[Word] | None = None) -> list[Name]:
    words = words_of(text) if words is None else words
    is_shouted = text.isupper() and len(words) > 2
    runs: list[list[int]] = []
    for place, word in enumerate(words):
        if _is_name(text, word, is_shouted):
            is_joined = runs and runs[-1][-1] == place - 1 and _go_together(text, words[place - 1], word)
            if is_joined:
                runs[-1].append(place)
            else:
                runs.append([place])
    found: dict[str, Name] = {}
    for run in runs:
        around = [words[place].lemma for place in (run[0] - 1, run[-1] + 1) if 0 <= place < len(words)]
        name = _name(text, [words[place] for place in run], around)
        if name.key not in found or found[name.key].sort is Sort.DOUBTFUL:
            found[name.key] = name
    return list(found.values())[:MOST_NAMES]


def name_of(text: str, sort: Sort | None = None) -> Name | None:
    """For words that are known to be one name."""
    words = words_of(text)
    own = [one for one in words if one.lemma not in _LEGAL_FORMS | _PERSONAL and stems(one.text)]
    if not (own := [one for one in own if len(one.text) > 1] or own):
        return None
    name = _name(text, own, [one.lemma for one in words])
    return Name(name.key, name.shown, sort or (Sort.OTHER if name.sort is Sort.DOUBTFUL else name.sort))


def _is_name(text: str, word: Word, is_shouted: bool) -> bool:
    if len(word.text) < 2 or word.lemma in _LEGAL_FORMS | _PERSONAL | _DATES or not stems(word.text):
        return False
    if re.fullmatch(r"(?:I|We|He|She|It|They|You)['’]\w+|\w+n['’]t", word.text):
        return False
    if word.text[0].islower() or is_shouted:  # people write names so in chats
        return bool(word.marks & _OF_A_PERSON) and word.reading.is_known and len(word.text) > 3
    return (
        not (word.opens and word.reading) or bool(word.marks & {"NOUN", *_PROPER}) or _is_quoted(text, word)
    )


def _go_together(text: str, first: Word, second: Word) -> bool:
    if text[first.end : second.start] not in (" ", " & "):
        return False
    if first.reading and second.reading and first.marks & {"NOUN"}:  # "Директор Иванов", "Петрову Ромашка"
        return bool(first.marks & _OF_A_PERSON) == bool(second.marks & _OF_A_PERSON) and (
            not first.opens or bool(first.marks & _PROPER) or _is_quoted(text, first)
        )
    return True


def _name(text: str, run: Sequence[Word], around: Sequence[str]) -> Name:
    first, lemmas = run[0], {word.lemma for word in run}
    marks = frozenset[str]().union(*(word.marks for word in run))
    if {*around} & _LEGAL_FORMS or "Orgn" in marks or (len(run) > 1 and lemmas & _KINDS_OF_BODY):
        sort = Sort.ORGANISATION
    elif _is_quoted(text, first):
        sort = Sort.ORGANISATION if {*around} & _KINDS_OF_BODY else Sort.OTHER
    elif {*around} & _PERSONAL or (marks & _OF_A_PERSON and "Geox" not in marks):
        sort = Sort.PERSON
    else:
        is_sure = marks & _PROPER or len(run) > 1 or first.text[1:] != first.text[1:].lower()
        sort = Sort.DOUBTFUL if first.opens and not (is_sure or _DOER.match(text, first.end)) else Sort.OTHER
    shown = text[first.start : run[-1].end]
    if len(run) == 1 or sort is Sort.PERSON:
        shown = " ".join(_shown(word, sort) for word in run)
    return Name(" ".join(word.key for word in run), shown, sort)


def _shown(word: Word, sort: Sort) -> str:
    if not word.reading or word.text.isupper():
        return word.text
    lemma = _nominative(word.text, word.reading)
    return lemma.title() if sort is Sort.PERSON or word.text[0].isupper() else lemma


def _is_quoted(text: str, word: Word) -> bool:
    return text[word.start - 1 : word.start] in ("«", '"', "“")


def _nominative(word: str, reading: Any) -> str:
    if not reading or (word.isupper() and len(word) < 5):
        return word
    if reading.tag.grammemes & _OF_A_PERSON and (form := reading.inflect({"nomn"})):
        return str(form.word)
    return str(reading.normal_form)


def _reading(word: str, before: Word | None, after: str) -> Any:
    """ "Иванова" is a woman where the nominative fits, and else a man: "телефон Иванова"."""
    if not (every := parses(word)):
        return None
    personal = [one for one in every if one.tag.grammemes & _OF_A_PERSON and one.tag.number != "plur"]
    if not personal or (word[0].islower() and every[0] not in personal) or "Geox" in every[0].tag.grammemes:
        singular = (one for one in every if one.tag.POS == "NOUN" and one.tag.number == "sing")
        return next(singular, every[0]) if word[0].isupper() and every[0].tag.POS == "NOUN" else every[0]
    if before and before.marks & _OF_A_PERSON:
        agreeing = (one for one in personal if one.tag.gender == before.reading.tag.gender)
        return next(agreeing, personal[0])
    personal = [one for one in personal if "Fixd" not in one.tag.grammemes] or personal  # "Анне" is Анна's
    is_oblique = _wants_oblique(before, after)
    return next((one for one in personal if (one.tag.case != "nomn") == is_oblique), personal[0])


def _wants_oblique(before: Word | None, after: str) -> bool:
    following = frozenset(parses(after)[0].tag.grammemes) if after and parses(after) else frozenset()
    marks = before.marks if before else frozenset()
    if marks & {"PREP"}:
        return True
    if following & _OF_A_PERSON:  # "Александра Петрова" stays a woman, but not "Александра Ивановича"
        return not any({"nomn", "sing"} <= one.tag.grammemes for one in parses(after))
    if marks >= {"NOUN", "inan"}:
        return True
    if following >= {"VERB", "femn"} or marks >= {"VERB", "femn"}:
        return False
    return bool(marks & {"NOUN", "INFN"}) or (marks >= {"VERB", "tran"} and "3per" not in marks)
