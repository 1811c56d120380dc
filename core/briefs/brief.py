"""What code can tell from a brief: the kind of document, its language, its size and its title."""

import re
from dataclasses import dataclass

from core.briefs.outline import MOST_CHAPTERS, MOST_SECTIONS, tidied
from core.documents.checking import numerals
from core.documents.passages import folded
from core.documents.terms import russian
from core.documents.terms.names import WORD, name_of, nominative
from core.texts import Refusal

_KIND_NAMES = {
    "law": "law, act, statute, bill, ordinance, decree, закон, законопроект, кодекс, указ, постановление",
    "policy": "policy, handbook, guideline, procedure, code of conduct, rules, bylaws, положение, политика, "
    "регламент, правила, инструкция, устав, кодекс этики",
    "contract": "contract, agreement, lease, nda, dpa, sla, msa, licence, license, terms of service, "
    "terms of use, terms and conditions, договор, контракт, соглашение, оферта",
    "specification": "specification, spec, requirements, srs, statement of work, техническое задание, "
    "техзадание, тз, спецификация, технические требования",
}
_ASKING = re.compile(
    r"\A(?:(?:please|(?:can|could|would) you|let'?s|help me|i['’]d like|(?:i|we) (?:need|want)"
    r"|draft|write|create|prepare|make|start|draw up|me|us|to|an?|the|new"
    r"|пожалуйста|давай(?:те)?|мне|нам|нуж(?:ен|н[аоы])"
    r"|нов(?:ый|ая|ое|ую)|проект|с?може(?:шь|те)(?: ли)?|помоги(?:те)?"
    # How long it is to be, unlike "Simple Agreement for Future Equity" or "a short selling policy".
    r"|(?:very )?(?:short|brief|simple|concise|detailed|\w+-page)(?=,? (?-i:[a-z]|[A-Z]{2}))"
    r"(?! (?:term|form|sales?|selling|stay|notice|time)\b)"
    r"|(?:коротк|кратк|небольш|прост|подробн)(?:[иыо]й|ая|ое|ую)"
    r"|(?:напи[сш]|состав|подготов|созда|разработа|сдела)(?:[иьй](?:те)?|[аи]?ть|[ие]м))[\s,]+)+",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(
    r"[,.;:?!(\n]|\s(?:for|between|at|with|that|which|in|under|для|между|из|на \d|в \d|[-–—])\s"
    r"|\s(?:please|пожалуйста)\b"
)
_AFTER_HEAD = re.compile(r"[,.;:(\n]|\s(?:for|on|about|between|at|with|that|to|under|in)\s")
_QUOTED = r"[«“\"](?P<title>(?:[^«»“”\"\n]|«[^«»\n]{1,80}»){3,200})[»”\"]"
_NAMED = re.compile(
    r"\b(?:titled|entitled|(?:policy|law|act|contract|agreement|specification) (?:called|named)|названием)"
    rf"\s+{_QUOTED}",
    re.IGNORECASE,
)
_OPENS_WITH_TITLE = re.compile(rf"(?P<kind>(?:[\w-]+:? ){{0,6}}){_QUOTED}")
_IN_LANGUAGE = {
    "en": re.compile(r"\bin english\b(?! (?:law|courts?))|\bна английском|\bпо-английски", re.IGNORECASE),
    "ru": re.compile(
        r"\bin russian\b(?! (?:law|courts?|r[ou]+bles))|\bна русском|\bпо-русски", re.IGNORECASE
    ),
}
_UNITS = re.compile(
    r"(?<=[\s-])(?:(?P<chapter>chapters?|глав(?:[аыуе]|ах|ами)?)|(?P<part>parts|част(?:и|ей|ях))"
    r"|(?P<article>articles?|стат(?:ь[яию]|ей|ьях|ьями))|(?P<section>sections?|раздел(?:[аы]|ов|ах|ами)?)"
    r"|(?P<clause>clauses?|пункт(?:а|ов|ах)?))\b(?P<after>(?: [^\W\d]+){0,3})"
)
_ADJECTIVE = re.compile(r"(?:short|brief|numbered|main|separate|(?:коротк|кратк|основн|небольш)\w+) \Z")
_CHAPTERED = re.compile(r"\b(?:(without|no|без)|in|into|with|as|по|на|с)\s+(?:chapters|глав(?:ы|ам|ами)?)\b")


@dataclass(frozen=True)
class Size:
    sections: int = 0  # 0: not said
    chapters: int = 0
    chaptered: bool | None = None
    in_articles: bool = False  # the sections were counted as articles


def kind_of(brief: str) -> str | None:
    """The noun that heads the brief decides: "a contract review policy", "договор о правилах торговли"."""
    brief = _ASKING.sub("", brief[:2000].strip())
    if (named := _kinds_named(_AFTER_HEAD.split(brief)[0])) and not russian.CYRILLIC.search(brief):
        return max(named)[2]
    return min(named, key=lambda one: (one[0], -one[1]))[2] if (named := _kinds_named(brief)) else None


def _kinds_named(text: str) -> list[tuple[int, int, str]]:
    words = WORD.findall(folded(text))
    return [
        (place, len(forms), kind)
        for kind, names in _KIND_NAMES.items()
        for name in names.split(", ")
        if name.isascii() or not text.isascii()
        for forms in [name_of(name).forms]
        for place in range(len(words) - len(forms) + 1)
        if all(words[place + step] in own for step, own in enumerate(forms))
    ]


def has_subject(brief: str) -> bool:
    """Whether it says more than the kind of document, its language and its size."""
    for pattern in _IN_LANGUAGE.values():
        brief = pattern.sub("", brief)
    brief = _UNITS.sub(r"\g<after>", folded(_ASKING.sub("", brief.strip()))[:2000])
    names = {place + step for place, length, _ in _kinds_named(brief) for step in range(length)}
    generic = {"nda", "dpa", "sla", "lease"}.isdisjoint(words := WORD.findall(brief))
    return not generic or any(
        len(word) > 1 and word not in ("of", "in", "and", "with", "из", "на") and not numerals.lemma(word)
        for place, word in enumerate(words)
        if place not in names and not word.isdecimal()
    )


def language_asked(brief: str) -> str:
    """That of the brief, unless it names another. Russian briefs are often full of Latin names."""
    if asked := next((code for code, pattern in _IN_LANGUAGE.items() if pattern.search(brief)), None):
        return asked
    words = re.findall(r"[^\W\d_]+", brief[:5000])
    words = [word for word in words if word.islower()] or words
    return (
        "ru"
        if words and 3 * sum(bool(russian.CYRILLIC.match(word)) for word in words) >= len(words)
        else "en"
    )


def size_of(brief: str) -> Size:
    text, counts, each = " " + folded(brief), dict[str, int](), False
    for found in re.finditer(f"(?={_UNITS.pattern})", text):
        unit = next(name for name, words in found.groupdict().items() if words)
        before, after = _ADJECTIVE.sub("", text[max(0, found.start() - 60) : found.start()]), found["after"]
        count, before = _closing_count(before)
        in_passing = count < 4 and after.split()[:1] in (["on"], ["about"], ["о"], ["об"], ["про"])
        if count and not in_passing and (unit != "part" or before.endswith(("in", "into", "из", "в", "на"))):
            counts.setdefault(unit, count)
            each |= bool(re.search(r"\b(?:each|per chapter|в каждой)\b", after)) or before.endswith(" по")
    chapters = (
        counts.get("chapter") or counts.get("part") or ("article" in counts and counts.get("section", 0))
    )
    sections = counts.get("article") or counts.get("section") or counts.get("clause", 0)
    sections *= chapters if each and chapters else 1
    if sections > MOST_SECTIONS or chapters > MOST_CHAPTERS:
        raise Refusal("brief-too-many", sections=MOST_SECTIONS, chapters=MOST_CHAPTERS)
    if 0 < sections < chapters:
        raise Refusal("brief-too-few", sections=sections, chapters=chapters)
    asked = _CHAPTERED.search(text)
    chaptered = True if chapters else not asked[1] if asked else None
    return Size(sections, int(chapters), chaptered, "article" in counts)


def _closing_count(text: str) -> tuple[int, str]:
    """The number that the text ends with, in digits or words, and the text before it."""
    if found := re.search(r"(?<![\w.])(\d{1,6})(?:-?[а-я]{1,2})?[\s-]\Z", text):
        return int(found[1]), text[: found.start()].rstrip()
    words = text.replace("-", " ").split()
    for length in (3, 2, 1):
        lemmas = [numerals.lemma(word) for word in words[-length:]]
        is_ordinal = lemmas and lemmas[-1].endswith(("st", "nd", "rd", "th", "ый", "ий", "ой"))
        if lemmas and all(lemmas) and not is_ordinal and (value := numerals.value(lemmas)):
            return int(value), " " + " ".join(words[:-length])
    return 0, text


def title_given(brief: str) -> str:
    """The title that the brief puts in quotation marks. That of an act which it merely cites is not one."""
    if named := _NAMED.search(brief):
        return tidied(named["title"])
    if not (found := _OPENS_WITH_TITLE.match(_ASKING.sub("", brief.strip()))):
        return ""
    kind = found["kind"].rstrip(": ")
    if kind and (_AFTER_HEAD.search(f"{kind} ") or not _ends_in_its_kind(kind)):
        return ""
    if kind and re.match("Об?о? ", found["title"]):  # Закон «Об архивах»
        return f"{_as_subject(kind, brief)} «{found['title']}»"
    return tidied(found["title"])


def _ends_in_its_kind(words: str) -> bool:
    named = _kinds_named(words)
    heads = named if words.isascii() else [one for one in named if one[0] == min(named)[0]]
    return any(place + length == len(WORD.findall(words)) for place, length, _ in heads)


def _as_subject(words: str, brief: str) -> str:
    return tidied(nominative(words, "gent" if "проект " in folded(brief[:40]) else "accs"))


def title_guessed(brief: str) -> str:
    """The words that the brief opens with, as a title: "a remote work policy for 40 people"."""
    name = _AFTER_NAME.split(_ASKING.sub("", brief.strip()))[0]
    words = re.sub(r"^\S+-(?:section|article|chapter)\s", "", name).split()
    if not words or len(words) > 14 or not _kinds_named(name):
        return ""
    if russian.CYRILLIC.match(words[0]):
        return _as_subject(" ".join(words), brief)
    small = ("a", "an", "and", "of", "on", "or", "the", "to")
    return tidied(
        " ".join(word.capitalize() if word.islower() and word not in small else word for word in words)
    )
