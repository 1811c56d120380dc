"""Tells whose numbers a citation gives: this document's, one of its units', or another act's."""

import re
from bisect import bisect_right
from collections import Counter
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from core.documents.instruments import CONTRACTS, ENACTMENTS, OTHERS
from core.documents.references.grammar import SPACE, Citation
from core.documents.references.words import WORD, Rank, Word, word_of
from core.documents.repeals import FORMER_ARTICLES
from core.documents.tree import Document, Section


class Owner(Enum):
    UNSTATED = auto()
    DOCUMENT = auto()  # "of this Regulation"
    UNIT = auto()  # "of this Article"
    OTHER = auto()


class Qualifier(NamedTuple):
    owner: Owner
    end: int
    unit: Word | None = None
    name: str = ""  # the stem of what the document calls itself here


_ACTS = "|".join(ENACTMENTS + CONTRACTS + OTHERS)
_RUSSIAN_ACTS = (
    r"кодекс[ау]|закон(?:а|у|ов)|конституции|положени[яю]|правил(?:ам)?|постановлени[яю]|указ[ау]|приказ[ау]"
    r"|распоряжени[яю]|договор[ау]|контракт[ау]|соглашени[яю]|конвенции|устав[ау]|регламент[ау]|поряд[к][ау]"
    r"|инструкции|протокол[ау]|основ|директивы|декларации|пакта|хартии|политик[ие]|перечня|требований|условий"
    r"|оферт[ые]|решени[яю]|стандарта|методики|приложения|акта"
)
_THIS = re.compile(
    rf",?{SPACE}(?:(?:of|to|in){SPACE}(?:this|these|the present)|(?:к{SPACE})?(?:настоящ|(?P<weak>данн|эт))"
    rf"(?:его|ему|ей|их|им|ого|ому|ой|ых|ым))\s{SPACE}(?P<name>(?:\w+ого\s+){{0,2}}[\w§]+)",
    re.IGNORECASE,
)
_BEFORE_QUALIFIER = re.compile(r"\](?=\sof\s)|\.(?=[ \xa0])")
_HERE = re.compile(rf",?{SPACE}(?:here(?:of|in|to|under)|above|below|выше|ниже)\b", re.IGNORECASE)
_ELSEWHERE = re.compile(
    rf",?{SPACE}(?:there(?:of|to)\b|et seq|(?:of|to),|(?:was|were) (?:inserted|amended|substituted)\b"
    rf"|\[(?:Reserved|Repealed)\]|of{SPACE}(?:that|those|such|(?:the )?(?:said|same|former))\s"
    rf"|of{SPACE}(?:this|the|that){SPACE}definition|of{SPACE}the{SPACE}(?:[a-z]+\s)?(?:{_ACTS.lower()})\b"
    rf"|(?:к{SPACE})?(?:(?:выше)?(?:указанн|названн|упомянут)(?:ого|ому|ой|ых)|то(?:го|й) же)\s{SPACE}"
    rf"(?i:(?:\w+(?:ого|ой|ых)\s+){{0,3}}(?:{_RUSSIAN_ACTS}|статьи|части|пункта|главы))\b)"
)
_ENGLISH_NAME = re.compile(
    rf",?{SPACE}(?P<link>(?i:of|to)){SPACE}(?:(?i:the|our|your|its)\s{SPACE})?(?P<name>[\"“]?(?:[A-Z]|[0-9]+\s[A-Z]))"
)
_PARTY = re.compile(r"\w+['’]s?\s+[a-z]")
_RUSSIAN_NAME = re.compile(
    rf"{SPACE}(?:к{SPACE})?(?P<name>(?:[\w-]+(?:ого|его|ому|ой|ых|их)\s+){{0,4}}(?:{_RUSSIAN_ACTS}))\b",
    re.IGNORECASE,
)
_ACRONYM = re.compile(
    rf"{SPACE}(?P<name>(?!AND\b|OR\b)[A-ZА-Я]{{2,8}}\b|КоАП|[A-Z]\.[A-Z]\.|[0-9]+-ФЗ"
    r"|(?:Directive|Regulation) [(0-9])"
)
_CODE = re.compile(r"\s(?:[А-Я]{1,2}К|КоАП|ФЗ)\s(?:РФ|Росси|[№«\"]|от\s)")
_NAMED_BEFORE = re.compile(
    rf"(?:[A-Z]{{2,}}s?|(?:[A-Z]\.){{2,}}|Stat\.|Reg\.|(?<![Tt]his )(?:{_ACTS})|its|ГК"
    r"|(?:U\.?S\.?C|C\.?F\.?R|E[CU]|[0-9]{4}/[0-9]+|ФЗ|РФ)\.?,?)\Z"
)
_GAZETTE = re.compile(r"[№N]\s*[0-9]+(?:\s*\([^()]{1,12}\))?,?\s+\(?\Z")  # "1996, № 1, ст. 16"
_MORE_OF_A_NAME = re.compile(rf"{SPACE}(?:[\"«“(№0-9]|N\b|No\b|(?:от|об?|of|on|for)\s)")
_CAPITALISED = re.compile(rf"{SPACE}(?:[A-Z]|Росси|РФ|РСФСР|СССР|Союза|Республики|\w+ского)")
# These are searched for in the whole text. Each opens with a literal, which the engine finds quickly.
_SELF = (
    re.compile(r"h(?:is|ese)\s+((?:[A-Z]\w+ ?){1,4})"),
    re.compile(r"астоящ\w{2,3}\s+((?:\w+(?:ого|ому|ый|ым|ом)\s+){0,2}\w+)"),
)
_AMENDING = (
    re.compile(
        r"amended(?<!be amended)(?<!as amended)(?: as follows|[—:]| by (?:strik|insert|add|delet)| to read)"
    ),
    re.compile(r"replaced by the following"),
    re.compile(r"following \w+ (?:is|are) (?:inserted|added)"),
    re.compile(r"Внести в "),
    re.compile(r"следующе(?:й редакции|го содержания):"),
    re.compile(r"заменить слов"),
    re.compile(r"ризнать утративш"),
    re.compile(r"исключить[.;]"),
    re.compile(r"substitute\s?[—“]"),
    re.compile(r"insert\s?[—“]"),
)
_TOKEN = re.compile(r"\w+")
_ENDING = re.compile(r"(?<=\w{3})(?:ого|его|ому|ему|ый|ий|ой|ая|ое|ые|ых|ым|ии|ия|ие|ию|ием|ом|ам|[аеиуыя])$")

_CYRILLIC = re.compile("[а-я]")
_QUOTE = re.compile(r"(?P<opens>[«“]|(?<![^\s(])\"(?=\S))|[»”\"]")
_RUSSIAN_NOTE = re.compile(
    r"\((?:[^()]{0,80}?\b)?(?i:в\sред(?:\.|акции)|введен[аыо]?\s|утратил[аио]?\sсилу|дополнен[аыо]?\s|с\sизм"
    r"|исключен[аыо]?\s)(?:[^()]|\([^()]{0,200}\)){0,3000}+\)"
    rf"|{FORMER_ARTICLES}"
)
_ENGLISH_NOTE = re.compile(r"[(\[](?i:amended|inserted|added|substituted|repealed)\sby[^()\[\]]{0,300}+[)\]]")


class Names:
    """What a document calls itself."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.title = _stems(re.split(r"\s[(«\"]", document.title)[0])

    @cached_property
    def short(self) -> set[tuple[str, ...]]:
        """A text that says "this Agreement" may also say "the Agreement"."""
        source = self.document.source
        said = Counter(name for pattern in _SELF for name in pattern.findall(source))
        uses = Counter(map(_stems, said.elements()))
        most = max(uses.values(), default=0)
        return {name for name, count in uses.items() if 10 * count >= most}

    def opens(self, text: str, position: int) -> bool:
        tokens = list(_TOKEN.finditer(text, position, position + 200))
        stems = tuple(stem(token[0]) for token in tokens)
        if len(self.title) > 1 and stems[: len(self.title)] == self.title:
            # The Ports Act 1996 is not the Ports Act 2013.
            year = "".join(stems[len(self.title) :][:1])
            return not (year.isdigit() and len(year) == 4) or year in self.document.title
        return any(
            name
            and stems[: len(name)] == name
            and not _MORE_OF_A_NAME.match(text, end := tokens[len(name) - 1].end())
            and not _CAPITALISED.match(text, end)
            for name in (self.title, *self.short)
        )


def qualifier(text: str, citation: Citation, names: Names) -> Qualifier:
    """What the words after a citation say of it."""
    end = citation.end
    if (mark := _BEFORE_QUALIFIER.match(text, end)) and _goes_on(text, mark.end()):
        end = mark.end()
    if _ELSEWHERE.match(text, end):
        return Qualifier(Owner.OTHER, citation.end)
    if this := _THIS.match(text, end):
        unit = WORD.fullmatch(this["name"].lower())
        if unit and (word := word_of(unit[0])).name not in ("regulation", "rule"):
            return Qualifier(Owner.UNIT, this.end(), word)
        if this["weak"] and not names.opens(text, this.start("name")):
            return Qualifier(
                Owner.OTHER if _RUSSIAN_NAME.match(text, this.start("name")) else Owner.UNSTATED, end
            )
        return Qualifier(Owner.DOCUMENT, this.end(), name=_stems(this["name"])[-1])
    if here := _HERE.match(text, end):
        return Qualifier(Owner.UNSTATED, here.end())
    if (start := _name_start(text, citation, end)) is not None:
        return Qualifier(Owner.DOCUMENT if names.opens(text, start) else Owner.OTHER, citation.end)
    return Qualifier(Owner.UNSTATED, citation.end)


def _goes_on(text: str, position: int) -> bool:
    """Whether the sentence goes on after "п. 6.1.": "Закона" cannot open one, but "Положения" can."""
    if text[position - 1] == "]" or _CODE.match(text, position):
        return True
    name = _RUSSIAN_NAME.match(text, position)
    return name is not None and not name["name"].endswith(("ия", "ты"))


def _name_start(text: str, citation: Citation, end: int) -> int | None:
    if name := _ENGLISH_NAME.match(text, end):
        attaches = name["link"].lower() == "of" or citation.groups[0].word.rank is Rank.ANNEX
        return name.start("name") if attaches and not _PARTY.match(text, name.start("name")) else None
    name = _RUSSIAN_NAME.match(text, end)
    if not name and not text[citation.start : citation.start + 3].isupper():
        name = _ACRONYM.match(text, end)
    return name.start("name") if name else None


def is_named_before(text: str, start: int) -> bool:
    """As in "15 U.S.C. § 6501" and "Civil Code section 1542"."""
    if text[start : start + 3].isalpha() and text[start : start + 3].isupper():
        return False  # among capitals, every word looks like an acronym
    before = text[max(start - 30, 0) : start]
    if text.startswith(("ст.", "ч."), start) and _GAZETTE.search(before):
        return True
    words = before.rstrip()
    last = "".join(words.split()[-1:]).lstrip("(")
    return before.count("\n", len(words)) < 2 and bool(_NAMED_BEFORE.match(words, len(words) - len(last)))


def names_model_clauses(text: str) -> bool:
    """Beside the Standard Contractual Clauses, a bare "Clause 17" is one of them."""
    return any(name in text for name in ("Contractual Clauses", "Model Clauses", "SCCs"))


def gives_amendments(text: str) -> bool:
    return any(formula.search(text) for formula in _AMENDING)


def announces_amendments(section: Section) -> bool:
    """After "(1) The Act is amended as follows", the clauses beside it are instructions too."""
    return any("amended as follows" in " ".join(first.body.split()) for first in section.children[:1])


class Asides:
    """The stretches of a text that are amendment notes, or quoted for another act."""

    def __init__(self, text: str, amending: bool) -> None:
        notes = (_RUSSIAN_NOTE if _CYRILLIC.search(text) else _ENGLISH_NOTE).finditer(text)
        self.notes = [edge for note in notes for edge in note.span()]
        self.quotations: list[int] = []
        depth = 0
        for mark in _QUOTE.finditer(text) if amending else ():
            inside = depth > 0
            depth = depth + 1 if mark["opens"] else max(depth - 1, 0)
            if inside != (depth > 0):
                self.quotations.append(mark.start())

    def __contains__(self, position: int) -> bool:
        return any(bisect_right(edges, position) % 2 for edges in (self.notes, self.quotations))


def stem(word: str) -> str:
    return _ENDING.sub("", word.casefold())


@lru_cache(maxsize=256)
def _stems(name: str) -> tuple[str, ...]:
    return tuple(map(stem, _TOKEN.findall(name)))
