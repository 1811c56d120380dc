import pytest

from core.documents.checking import Position, Rules, check
from core.documents.parsing import parse
from core.documents.tree import Markup
from core.style.files import shipped
from core.style.house import positions_for

CONTRACT = """# Supply

## 1. Payment

1.1. The buyer shall pay within sixty (60) calendar days, with interest at 12%.

1.2. The workers' fee is $25,000, due on a Business Day.

## 2. Ending

Either party may terminate at its sole discretion on ten days' notice. Goods are returned in 90 days.
"""
RUSSIAN = """# Договор

## 1. Порядок оплаты

Покупатель платит в течение 45 (сорока пяти) рабочих дней, а сотрудникам сообщает о коммерческой тайне.
"""


def found(text, **rules):
    document = parse(text, Markup.MARKDOWN)
    usual = [finding.message.plain() for finding in check(document)]
    return [
        (finding.section and document.get(finding.section).number, finding.message.plain())
        for finding in check(document, Rules(**rules))
        if finding.message.plain() not in usual
    ]


def test_required_words_are_found_in_any_form():
    words = ("buyers", "warranty", "use employee, not worker", "Business Day, not day")
    assert found(CONTRACT, required_words=words) == [
        (None, "The house style requires “warranty”, which occurs nowhere."),
        ("1.1", "Write “Business Day”, not “days”."),
        ("1.2", "Write “employee”, not “workers”."),
        ("2", "Write “Business Day”, not “days”."),
    ]
    assert found(RUSSIAN, required_words=("коммерческая тайна", "работник, а не сотрудник")) == [
        ("1", "Write “работник”, not “сотрудникам”.")
    ]


@pytest.mark.parametrize(
    ("text", "topic", "checks", "places"),
    [
        (CONTRACT, "Payment", {"at_most": 30, "unit": "days"}, ["1.1"]),
        (CONTRACT, "Payment", {"at_most": 60, "unit": "days"}, []),
        (CONTRACT, "Payment", {"at_most": 8, "unit": "percent"}, ["1.1"]),
        (CONTRACT, "Fees", {"at_most": 20000, "unit": "USD"}, ["1.2"]),
        (CONTRACT, "Termination", {"at_least": 30, "unit": "day"}, ["2"]),
        (CONTRACT, "Termination", {"at_most": 30, "unit": "days"}, []),
        (CONTRACT, "Termination", {"must_not_say": ("sole discretion",), "must_say": ("notices",)}, ["2"]),
        (CONTRACT, "Payment", {"must_say": ("VAT",), "must_not_say": ("sole discretion",)}, ["1"]),
        (CONTRACT, "Liability", {"required": True, "must_say": ("cap",)}, [None]),
        (CONTRACT, "Expiry", {"required": True, "keywords": ("termination",)}, []),
        (RUSSIAN, "Оплата", {"at_most": 30, "unit": "дней"}, ["1"]),
    ],
    ids=range(11),
)
def test_a_position_is_checked_where_its_topic_is_treated(text, topic, checks, places):
    assert [place for place, _ in found(text, playbook=(Position(topic, "-", **checks),))] == places


def test_a_long_sentence_is_quoted():
    [(place, message)] = found(CONTRACT, longest_sentence=12)
    assert (place, message[:53]) == ("1.1", "A sentence has 13 words; the limit is 12: “The buyer ")


def test_the_expert_gets_the_positions_that_concern_a_section():
    def topics(language, heading, text, limit=3):
        return [one.topic for one in positions_for(shipped("contract", language), heading, text, limit)]

    assert topics("en", "7. Terminating early", "Unpaid invoices stay due.") == ["Termination", "Payment"]
    assert topics("en", "7. Terminating early", "Unpaid invoices stay due.", 1) == ["Termination"]
    assert topics("en", "Force majeure", "Floods excuse delay.") == []
    assert topics("ru", "3. Порядок расчётов", "") == ["Оплата"]
