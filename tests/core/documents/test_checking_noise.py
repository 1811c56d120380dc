"""What only looks like a fault, and what is less than an error."""

import pytest

from core.documents.checking import Severity, blanks, check
from core.documents.numbers import find
from core.documents.parsing import parse
from core.documents.restructuring import delete
from core.documents.tree import Markup

LAW = """Закон о прудах

Статья 1. Сведения

1. Владелец сообщает:

1) имя;

2) адрес;

3) - 5) утратили силу;

6) площадь.

Статья 2. Надзор

{}

Статья 3. Споры

Споры решает суд.
"""
RULE = """Pond Rule

§ 12.1 Scope.

{}

§ 12.2 Dues.

Dues are paid yearly.
"""
SALE = """# Sale Agreement

Acme Ltd (the "Seller") makes this Agreement.

## 1. Delivery

The Seller delivers. {}

## 2. Price List

The price is fixed.
"""


def found(template, words):
    markup = Markup.MARKDOWN if template is SALE else Markup.TEXT
    return [(one.rule, one.severity) for one in check(parse(template.format(words), markup))]


@pytest.mark.parametrize(
    ("template", "words", "rule", "severity"),
    [
        (LAW, "См. пункт 4 части 1 статьи 1.", "repealed-reference", Severity.WARNING),
        (LAW, "См. пункт 9 части 1 статьи 1.", "dead-reference", Severity.ERROR),
        (RULE, "See Section 12.77.", "dead-reference", Severity.ERROR),
        (RULE, "See Section 977.", "stray-reference", Severity.WARNING),
        (SALE, "See Section 409 of the Tax Code, as Section 409 says.", "stray-reference", Severity.WARNING),
        (SALE, "It charges one-quarter of one percent (0.5%).", "number-mismatch", Severity.ERROR),
        (SALE, "It charges the Late Fee.", "undefined-term", Severity.WARNING),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_fault_has_the_severity_that_can_be_proved(template, words, rule, severity):
    assert found(template, words) == [(rule, severity)]


@pytest.mark.parametrize(
    "words",
    [
        "It charges one-quarter of one percent (0.25%).",
        "It follows the Price List.",
        "It follows the [Acme Returns Policy](https://example.org), and the Returns Policy may change.",
        "It charges the Late Fee.\n\n| Key | Value |\n|---|---|\n| **Late Fee** | $5 |",
        "It charges the Late Fee. Capitalised terms not defined here have the meanings given in the order.",
        "It asks the Centre for Dispute Resolution.",
        "It is paid.\n\n**Payment Based on Usage** Some Service features are billed.",
    ],
)
def test_a_sound_contract_has_no_findings(words):
    assert found(SALE, words) == []


def test_a_repealed_division_accounts_for_the_articles_it_names():
    note = "Надзор ведёт инспекция.\n\n§ 2. (Статьи 3 - 5)\n(Параграф утратил силу - Закон от 01.02.2003 № 4)"
    text = LAW.format(note).replace("Статья 3.", "Статья 6.")
    assert [one for one in check(parse(text, Markup.TEXT)) if one.severity is Severity.ERROR] == []


def test_lists_may_share_one_count():
    lists = "It must:\n\n(1) pack;\n\n(2) ship.\n"
    text = SALE.format(lists).replace("is fixed.", "covers:\n\n({}) tax;\n\n({}) duty.")
    assert check(parse(text.format(3, 4), Markup.MARKDOWN)) == []
    assert [one.rule for one in check(parse(text.format(2, 3), Markup.MARKDOWN))] == ["numbering"]


@pytest.mark.parametrize(
    "words",
    ["See Section 2.", "See **Section 2**.", "See _Section 2_.", "See Section\n2", "See Section 2 / it."],
)
def test_the_reference_that_a_deletion_empties_is_a_blank(words):
    document = parse(SALE.format(words) + "\n## 3. Law\n\nIt applies.\n", Markup.MARKDOWN)
    [price] = find(document, "2")
    assert len(blanks(delete(document, section=price.id).document)) == 1


def test_russian_terms_are_found_inside_longer_brackets_and_with_hyphens():
    text = (
        "# Договор\n\nООО «Луг» (ИНН 1, далее – Исполнитель) ведёт программу (далее - Чат-бот).\n\n"
        "## 1. Предмет\n\nУслуги оказываются Исполнителем через Чат-бота.\n"
    )
    assert check(parse(text, Markup.MARKDOWN)) == []
