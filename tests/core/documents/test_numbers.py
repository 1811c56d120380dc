from itertools import pairwise

import pytest

from core.documents.checking.irregularities import irregularities
from core.documents.numbers import citation, find, split_citation
from core.documents.parsing import parse
from core.documents.parsing.labels import follows, order
from core.documents.tree import Markup

LAW = parse(
    "Закон о садах\n\nГлава I. Общее\nСтатья 1. Цели\n1. Цели:\n1) полив;\n2) уход.\n2. Иных целей нет.\n"
    "Глава II. Уход\nСтатья 2. Полив\n1. Поливают: (a) утром; (b) вечером.\nСтатья 2.1. Обрезка\n"
    "Обрезают.\n\n"
    "Приложение 1\n\n1. Яблони.\n2. Груши.\n",
    Markup.TEXT,
)
BYLAWS = parse(
    "## Article III: Board\nSection 3.1. Size. Five.\n## Article IV: Officers\nSection 4.1. Chair. One.\n"
    "(a) She presides.\nSection 4.2. Duties. Many.\nSection 4.2. Term. A year.\n## Article VI: Seal\nNone.\n",
    Markup.MARKDOWN,
)
RULE = parse("§ 9.1 Scope.\nAll.\n\n§ 9.10 Data retention.\n(a) Keep little.\n", Markup.TEXT)
POLICY = parse("# Policy\n## Cookies\nFew.\n## Rights\nMany.\n## Cookies\nAgain.\n", Markup.MARKDOWN)


@pytest.mark.parametrize(
    ("document", "cited", "expected"),
    [
        (RULE, "9.10", ["article 9.10"]),
        (RULE, "§9.10(A)", ["clause 9.10(a)"]),
        (RULE, "data retention", ["article 9.10"]),
        (RULE, "#2", ["article 9.10"]),
        (RULE, "#0", []),
        (RULE, "9", []),
        (RULE, "", []),
        (LAW, "ст. 2.1", ["article 2.1"]),
        (LAW, "статью 2¹", ["article 2.1"]),
        (LAW, "2(1)", ["clause 2(1)"]),
        (LAW, "1.2", ["clause 1(2)"]),
        (LAW, "Article 2(1)(b)", ["clause 2(1)"]),
        (LAW, "2(1)(c)", []),
        (LAW, "пункт 2 части 1 статьи 1", ["clause 1(1)(2)"]),
        (LAW, "ч. 2 ст. 1", ["clause 1(2)"]),
        (LAW, "2", ["article 2"]),
        (LAW, "глава II", ["chapter II"]),
        (LAW, "chapter 2", ["chapter II"]),
        (LAW, "приложение № 1", ["annex 1"]),
        (LAW, "annex 1, clause 2", ["clause 2"]),
        (LAW, "preamble", ["preamble "]),
        (BYLAWS, "iv", ["article IV"]),
        (BYLAWS, "4", ["article IV"]),
        (BYLAWS, "Section 4.1(a)", ["clause 4.1(a)"]),
        (BYLAWS, "4.2", ["clause 4.2", "clause 4.2"]),
    ],
)
def test_find(document, cited, expected):
    assert [f"{section.kind} {section.number}" for section in find(document, cited)] == expected


def test_a_duplicate_is_picked_by_its_place():
    assert [section.title for section in find(BYLAWS, "4.2#2")] == ["Term"]


@pytest.mark.parametrize(
    ("document", "words", "expected", "rest"),
    [
        (RULE, "§ 9.10 make it shorter", ["9.10"], "make it shorter"),
        (RULE, "9.10 a shorter text,\nplease", ["9.10"], "a shorter text,\nplease"),
        (RULE, "Data retention: be brief", ["9.10"], "be brief"),
        (RULE, "make it shorter", [], "make it shorter"),
        (LAW, "часть 1 статьи 1 сократи", ["1(1)"], "сократи"),
        (LAW, "2 в двух словах", ["2"], "в двух словах"),
        (LAW, "I want it shorter", [], "I want it shorter"),
    ],
)
def test_split_citation(document, words, expected, rest):
    found, left = split_citation(document, words)
    assert ([section.number for section in found], left) == (expected, rest)


@pytest.mark.parametrize("document", [LAW, BYLAWS, RULE, POLICY])
def test_every_section_has_a_citation_that_finds_it_alone(document):
    for section in document.walk():
        assert find(document, citation(document, section)) == [section]


def test_citations_are_short():
    assert [citation(BYLAWS, section) for section in BYLAWS.articles[1].walk()] == [
        "IV",
        "4.1",
        "4.1(a)",
        "4.2#1",
        "4.2#2",
    ]
    assert citation(POLICY, POLICY.articles[1]) == "#2"


@pytest.mark.parametrize(
    "labels",
    ["12 12.1 12.1-1 12.9 12.10 13", "A1 1 4 4ZA 4a 4b 5", "I IV V IX X XL", "а б е ж к я", "a b z aa"],
)
def test_order(labels):
    assert all(order(one) < order(two) for one, two in pairwise(labels.split()))


def test_succession():
    for pair in ["12 12.1", "12.1 12.1-1", "12.9 12.10", "12.3 13", "4 4a", "IV V", "h i", "и к", "108 201"]:
        assert follows(*pair.split()), pair
    for pair in ["12 14", "12 12", "12 12.2", "12.1 12", "VII IX", "a c", "1 b"]:
        assert not follows(*pair.split()), pair


def faults(document):
    return [(found.fault, found.previous.number, found.section.number) for found in irregularities(document)]


def test_irregularities():
    assert faults(LAW) == []
    assert faults(BYLAWS) == [("duplicate", "4.2", "4.2"), ("gap", "IV", "VI")]
    swapped = parse("".join(f"## Article {number}\nText.\n" for number in (1, 3, 2, 4)), Markup.MARKDOWN)
    assert faults(swapped) == [("gap", "1", "3"), ("disorder", "3", "2")]


def test_each_definition_may_have_its_own_list():
    text = "§ 1 Terms.\n\nFruit means:\n(1) apples;\n(2) pears.\n\nTool means:\n(1) spades;\n(2) hoes.\n"
    assert faults(parse(text, Markup.TEXT)) == []
