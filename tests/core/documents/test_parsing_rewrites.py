from dataclasses import replace

import pytest

from core.documents.numbers import find
from core.documents.parsing import cut_at_other_unit, parse, with_content
from core.documents.tree import Markup

LAW = parse(
    "# Garden Act\n\n## Chapter 1. Care\n\n### Article 1. Watering\n\n1. Water daily.\n2. Use rain water:\n"
    "(a) in spring;\n(b) in summer.\n\n### Article 2. Pruning\n\nPrune yearly.\n\n"
    "## Chapter 2. End\n\n### Article 3",
    Markup.MARKDOWN,
)
CONTRACT = parse(
    "1. **Service**\n    1. **Access.** Log in.\n    2. **Support.** Ask us.\n2. **Fees**\n    1. Pay.\n",
    Markup.MARKDOWN,
)


def one(document, cited):
    (section,) = find(document, cited)
    return section


def without_ids(section):
    return replace(section, id=0, children=tuple(map(without_ids, section.children)))


@pytest.mark.parametrize("document", [LAW, CONTRACT])
def test_its_own_content_changes_nothing(document):
    for section in document.walk():
        assert with_content(document, section, section.content) == section


def test_clauses_keep_their_ids_by_text_then_by_number():
    old = one(LAW, "1")
    new = with_content(LAW, old, "1. Buy a can.\n2. Water daily.\n3. Use rain water:\n(a) in spring;\n\n")
    fresh = max(section.id for section in LAW.walk()) + 1
    kept = [one(LAW, cited).id for cited in ("1(1)", "1(2)", "1(2)(a)")]
    assert [section.id for section in new.walk()] == [old.id, fresh, *kept]
    assert with_content(LAW, old, "1. Water weekly.\n\n").children[0].id == kept[0]


@pytest.mark.parametrize(
    ("document", "cited", "content"),
    [
        (LAW, "2", "1. Prune:\n(a) apples;\n(b) pears.\n\n"),
        (LAW, "1(2)(a)", "in spring:\n(i) early;\n(ii) late;\n"),
        (CONTRACT, "1.2", "Ask us:\n        a. by mail;\n        b. by phone.\n"),
        (LAW, "chapter 2", "### Article 3. Repeal\n\n### Article 4. Force\n"),
    ],
)
def test_it_agrees_with_parsing_the_edited_text(document, cited, content):
    old = one(document, cited)
    edited = parse(document.source.replace(old.source, old.head + content), document.markup)
    assert without_ids(with_content(document, old, content)) == without_ids(one(edited, cited))


def test_content_that_opens_another_unit_stays_whole():
    content = "1. Prune.\n\n### Article 9. Stray\n\n1. Text."
    assert with_content(LAW, one(LAW, "2"), content).content == content


def test_content_is_not_glued_to_a_head_that_ends_the_file():
    assert with_content(LAW, one(LAW, "3"), "It is law.").source == "### Article 3\n\nIt is law."


@pytest.mark.parametrize(
    "head",
    [
        "",
        "### Article 1. Watering\n\n",
        "**ARTICLE 1 — Irrigation**\n",
        "Article 1\nWatering\n\n",
        "**Watering**\n\n",
        "Watering.\n",
        "## Chapter 1. Care\n\nArticle 1. Watering\n",
    ],
)
@pytest.mark.parametrize(
    "tail", ["", "\n\nArticle 2. Pruning\nNever.", "\n\n## Chapter 2", "\n\n**Article 7**\nNew."]
)
def test_rewrite_loses_the_repeated_head_and_other_units(head, tail):
    content = "1. Water weekly.\n2. Article 2 applies.\nArticle 3 of the Water Act does not."
    assert cut_at_other_unit(LAW, one(LAW, "1"), head + content + tail) == content


@pytest.mark.parametrize(
    ("document", "cited", "text", "expected"),
    [
        (
            CONTRACT,
            "1",
            "1. **Service**\n    1. Log in.\n    2. Ask.\n2. **Fees**\n",
            "    1. Log in.\n    2. Ask.",
        ),
        (CONTRACT, "1", "1. Log in.\n2. Ask.", "1. Log in.\n2. Ask."),
        (CONTRACT, "1.1", "1.1 **Access.** Sign in.\n1.2 **Support.** None.", "Sign in."),
        (CONTRACT, "1.1", "**Access.** Sign in.", "Sign in."),
        (LAW, "1(2)(a)", "(a) in May;\n(b) in June.", "in May;"),
    ],
)
def test_rewrites_of_lists_and_clauses(document, cited, text, expected):
    assert cut_at_other_unit(document, one(document, cited), text) == expected
