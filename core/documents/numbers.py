"""Citations as people type them: from one to its section, and back."""

import re
from collections.abc import Iterable, Iterator

from core.documents.parsing.labels import Key, normalised, order, readings
from core.documents.parsing.markers import WORDS, read_marker
from core.documents.tree import Document, Kind, Section

_SPELLINGS = {spelling.rstrip("."): word for spelling, word in WORDS.items()} | {
    "ch": "chapter", "гл": "chapter", "ч": "part", "разд": "раздел", "прил": "annex", "s": "section",
    "§§": "§", "cl": "clause", "para": "clause", "paragraph": "clause", "point": "clause",
    "п": "clause", "пп": "clause",
}  # fmt: skip
_STEMS = {
    "стат": "article", "глав": "chapter", "част": "part", "раздел": "раздел", "приложени": "annex",
    "пункт": "clause", "подпункт": "clause", "параграф": "§",
}  # fmt: skip
_INFLECTED = re.compile(rf"({'|'.join(_STEMS)})(?:ь[яиею]|ь[её]й|[аыеуиьяю]|ой|ом|ем)?")
_NAMED = {
    "preamble": Kind.PREAMBLE,
    "преамбула": Kind.PREAMBLE,
    "преамбулу": Kind.PREAMBLE,
    "closing": Kind.CLOSING,
}
_LABEL = (
    r"[\"«]?\(?[^\W_]{1,12}(?:[-.][^\W_]{1,6}){0,12}[\"»)]?\.?(?: ?\([^\W_]{1,6}(?:[-.]\d{1,3})?\)){0,12}"
)
_WORD = re.compile(r"(§§?|[^\W\d_]++)\.? ?(?:№ ?|no?\.? ?(?=\d))?")
_STEP = re.compile(rf"({_LABEL})(?:,? (?:of )?|$)")
_LONGEST = 300  # characters


def find(document: Document, cited: str) -> list[Section]:
    """The sections that `cited` may mean: one as a rule, several where the source has duplicates."""
    cited = " ".join(normalised(cited[: 2 * _LONGEST]).casefold().split()).strip(" ,:;")
    if choice := re.fullmatch(r"(.*?) ?# ?([0-9]{1,6})", cited):
        found = find(document, choice[1]) if choice[1] and "#" not in choice[1] else []
        place = int(choice[2])
        return (found if choice[1] else document.articles)[place - 1 : place]
    if cited in _NAMED and (
        named := [section for section in document.walk() if section.kind is _NAMED[cited]]
    ):
        return named
    return _by_number(document, cited) or _by_title(document, cited)


def split_citation(document: Document, words: str) -> tuple[list[Section], str]:
    """The sections cited at the start of `words`, and the words that follow."""
    words = words.strip()
    for token in reversed(list(re.finditer(r"\S+", words[:_LONGEST]))):
        if found := find(document, words[: token.end()]):
            return found, words[token.end() :].lstrip().removeprefix("- ").removeprefix("— ")
    return [], words


def citation(document: Document, section: Section) -> str:
    """The shortest text that `find` resolves to this section alone, by number where it has one."""
    names = list(_names(document, section))
    for name in names:
        if [found.id for found in find(document, name)] == [section.id]:
            return name
    for name in names:
        if section.id in (ids := [found.id for found in find(document, name)]):
            return f"{name}#{ids.index(section.id) + 1}"
    raise ValueError(f"Section {section.id} is not in the document")


def own_label(section: Section) -> str:
    """The last step of a section's number: "a" for 6(1)(a)."""
    return section.number.removesuffix(")").rpartition("(")[2]


def unit_word(section: Section) -> str:
    marker = read_marker(section.head.lstrip())
    return marker.word if marker else ""


def unit_spelling(section: Section) -> str:
    """The unit's word as the document has it: "глава", "schedule"."""
    word = unit_word(section)
    head = section.head.casefold()
    spellings = [spelling for spelling, meaning in WORDS.items() if meaning == word and spelling in head]
    return min(spellings, key=head.index, default="")


def _names(document: Document, section: Section) -> Iterator[str]:
    if section.kind is Kind.CLAUSE:
        yield section.number
        for outer in document.walk():
            if (
                outer.kind is Kind.ANNEX
                and outer.number
                and any(inner.id == section.id for inner in outer.walk())
            ):
                yield f"{unit_spelling(outer)} {outer.number} {section.number}"
    elif section.kind is Kind.ARTICLE:
        yield section.number or f"#{[article.id for article in document.articles].index(section.id) + 1}"
    elif section.kind in (Kind.PREAMBLE, Kind.CLOSING):
        yield section.kind.value
    else:
        if section.number:
            yield f"{unit_spelling(section) or section.kind.value} {section.number}"
        elif section.title and len(section.title) < _LONGEST and section.kind is not Kind.ANNEX:
            yield section.title
        yield section.kind.value


def _by_title(document: Document, cited: str) -> list[Section]:
    title = cited.strip('"«»“”.')
    return _foremost(
        section for section in document.walk() if title and normalised(section.title).casefold() == title
    )


def _foremost(sections: Iterable[Section]) -> list[Section]:
    """Articles win over clauses, and clauses over everything else."""
    found = list(sections)
    for kind in (Kind.ARTICLE, Kind.CLAUSE):
        if preferred := [section for section in found if section.kind is kind]:
            return preferred
    return found


def _by_number(document: Document, cited: str) -> list[Section]:
    steps = _steps(cited)
    if not steps:
        word = _meaning(cited)
        return [
            section
            for section in document.walk()
            if section.kind.value == word != "article" and word != "clause"
        ]
    if len(steps) > 1 and steps[-1][0] in ("article", "annex") and steps[0][0] != "annex":
        steps.reverse()  # Russian cites from small to large: "пункт 2 части 1 статьи 6"
    (word, label), *inner = steps
    if word == "annex":
        annexes = [section for section in document.walk() if section.kind is Kind.ANNEX]
        spelled = [annex for annex in annexes if unit_spelling(annex) in cited]
        found = _numbered(spelled, label) or _numbered(annexes, label)
    else:
        found = _in_body(document, word, label)
    for _, label in inner:
        found = [match for outer in found for match in _within(outer, label)]
    return found


def _meaning(word: str) -> str:
    return _STEMS[match[1]] if (match := _INFLECTED.fullmatch(word)) else _SPELLINGS.get(word, "")


def _steps(cited: str) -> list[tuple[str, str]]:
    """The words and labels of a citation; nothing if any of it is something else."""
    steps: list[tuple[str, str]] = []
    position = 0
    while position < len(cited):
        named = _WORD.match(cited, position)
        word = _meaning(named[1]) if named and named.end() < len(cited) else ""
        step = _STEP.match(cited, named.end() if named and word else position)
        if not step or not _pieces(step[1]) or not readings(_pieces(step[1])[0]):
            return []
        if steps and not word and not (steps[-1][0] == "annex" and not step[1].isalpha()):
            return []  # in "5 a shorter text" the citation is "5"
        steps.append((word, step[1].strip('"«».')))
        position = step.end()
    return steps


def _pieces(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", label.casefold())


def _in_body(document: Document, word: str, label: str) -> list[Section]:
    if (word, label) == ("", "i"):  # more often the pronoun than another way to write 1
        return [article for article in document.articles if article.number == "I"]
    body = [
        inner for section in document.sections if section.kind is not Kind.ANNEX for inner in section.walk()
    ]
    units = [section for section in body if section.kind in (Kind.ARTICLE, Kind.CLAUSE)]
    divisions = [section for section in body if section.kind in (Kind.PART, Kind.CHAPTER)]
    named = [section for section in divisions if word and unit_word(section) == word]
    if word in ("", "article", "section", "§", "clause", "rule", "regulation"):
        is_division = named and not any(unit_word(article) == word for article in document.articles[:1])
        found = (
            (_numbered(named, label) if is_division else [])
            or _numbered(units, label)
            or _run_in(units, label)
        )
        if found or word not in ("", "clause"):
            return found
        annexed = [
            inner for section in document.sections if section.kind is Kind.ANNEX for inner in section.walk()
        ]
        return _numbered(divisions, label) or _numbered(
            [one for one in annexed if one.kind is Kind.CLAUSE], label
        )
    of_kind = [section for section in divisions if section.kind.value == word and not named]
    articles = [
        article
        for article in document.articles
        if unit_word(article) == word or (word == "раздел" and not divisions)
    ]
    return _numbered(named, label) or _numbered(of_kind, label) or _numbered(articles, label)


def _numbered(sections: list[Section], label: str) -> list[Section]:
    """By the number as written; else by its steps, so 6.1 is 6(1); else by value, so 4 is IV."""
    label = label.replace(" ", "")
    if exact := _foremost(section for section in sections if section.number.casefold() == label):
        return exact
    pieces = _pieces(label)
    alike = [section for section in sections if len(_pieces(section.number)) == len(pieces)]
    if "(" in label:  # 12(1) is never the inserted article 12.1
        alike = [section for section in alike if section.kind is Kind.CLAUSE]
    if same := _foremost(section for section in alike if _pieces(section.number) == pieces):
        return same
    return _foremost(
        section
        for section in alike
        if not section.number.startswith("(")
        and _value(section.number) == _value(label) != ()
        and _pieces(section.number)[1:] == pieces[1:]
    )


def _value(number: str) -> Key:
    first = _pieces(number)[0]
    is_letter = len(first) == 1 and first not in "ivx" and not first.isdigit()
    return () if is_letter else order(first)


def _run_in(sections: list[Section], label: str) -> list[Section]:
    """A point enumerated inside a sentence is no section, so the paragraph that holds it answers for it."""
    outer, bracket, point = label.rpartition("(")
    holders = _numbered(sections, outer) if outer else []
    return [section for section in holders if bracket + point in section.body.casefold()]


def _within(outer: Section, label: str) -> list[Section]:
    inside = [section for child in outer.children for section in child.walk()]
    own = [child for child in outer.children if own_label(child).casefold() == label.strip("()")]
    return own or _numbered(inside, label) or _numbered(inside, f"{outer.number.casefold()}({label})")
