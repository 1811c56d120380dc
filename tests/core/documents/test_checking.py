import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from core.documents.checking import Rules, Severity, blanks, check
from core.documents.parsing import parse
from core.documents.tree import Markup
from core.texts import LANGUAGES

SALE = """\
# Sale Agreement

Acme Trading Ltd (the "Seller") and Birch LLC (the "Buyer") make this Agreement in New York on 1 May.

## 1. Delivery

1.1 The Seller delivers within ten (10) days, under the Sale of Goods Act.

1.2 The Buyer pays as Section 2 (Payment) says.

## 2. Payment

The Buyer pays by bank transfer.

## 3. Notices

[Repealed]
"""
SUPPLY = """\
# Договор поставки

ООО «Ромашка» (далее - Поставщик) и ООО «Берёза» (далее - Покупатель) заключили настоящий Договор в Москве.

## 1. Поставка

1.1. Поставщик передаёт товар Покупателю в течение 10 (десяти) дней.

1.2. Споры решает Арбитражный суд по Гражданскому кодексу Российской Федерации.

## 2. Оплата

Покупатель платит в срок, указанный в пункте 1.1 настоящего Договора.
"""


def found(text, **rules):
    document = parse(text, Markup.MARKDOWN)
    return [(one.rule, document.get(one.section).number) for one in check(document, Rules(**rules))]


def rules_broken_by(sentence):
    return [rule for rule, _ in found(SALE.replace("The Buyer pays by bank transfer.", sentence))]


@pytest.mark.parametrize("text", [SALE, SUPPLY])
def test_a_sound_document_has_no_findings(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "old", "new", "rule", "number", "severity", "quotes"),
    [
        (SALE, "1.2 The", "1.1 The", "numbering", "1.1", "error", "1.1"),
        (SALE, "## 3.", "## 5.", "numbering", "5", "error", "5"),
        (SALE, "Section 2 (Payment)", "Section 9", "dead-reference", "1.2", "error", "Section 9"),
        (SALE, "Section 2 (Payment)", "Section 1.7", "dead-reference", "1.2", "error", "Section 1.7"),
        (SALE, "Section 2 (Payment)", "Section 3", "repealed-reference", "1.2", "warning", "Section 3"),
        (SALE, "(Payment)", "(Liability)", "caption", "1.2", "warning", "Liability"),
        (
            SALE,
            "by bank transfer",
            "the Unit Price, and each Unit Price",
            "undefined-term",
            "2",
            "warning",
            "Unit Price",
        ),
        (
            SALE,
            "by bank transfer",
            "with Service Credits",
            "undefined-term",
            "2",
            "warning",
            "Service Credits",
        ),
        (SALE, "transfer.", 'transfer. "Goods" means the goods.', "unused-term", "2", "warning", "Goods"),
        (
            SALE,
            "transfer.",
            'transfer. "Seller" means Cedar.',
            "twice-defined-term",
            "2",
            "warning",
            "Seller",
        ),
        (SALE, "The Buyer pays by bank transfer.", "", "empty-section", "2", "warning", ""),
        (SALE, "bank transfer", "[insert method]", "blank", "2", "warning", "[insert method]"),
        (SALE, "(10)", "(15)", "number-mismatch", "1.1", "error", "ten (15) days"),
        (SUPPLY, "пункте 1.1", "пункте 4.1", "dead-reference", "2", "error", "4.1"),
        (
            SUPPLY,
            "платит в",
            "платит в Личном кабинете в",
            "undefined-term",
            "2",
            "warning",
            "Личный кабинет",
        ),
        (SUPPLY, "товар", "товар (далее - Груз)", "unused-term", "1.1", "warning", "Груз"),
        (SUPPLY, "10 (", "15 (", "number-mismatch", "1.1", "error", "15 (десяти) дней"),
    ],
    ids=lambda value: value[:20],
)
def test_a_planted_fault_is_found_in_its_place(text, old, new, rule, number, severity, quotes):
    document = parse(text.replace(old, new), Markup.MARKDOWN)
    [finding] = check(document)
    assert (finding.rule, document.get(finding.section).number) == (rule, number)
    assert finding.severity is Severity(severity)
    assert all(quotes in finding.message.plain(language) for language in LANGUAGES)


def test_findings_come_in_document_order():
    text = (
        SALE.replace("## 3.", "## 5.").replace("ten (10)", "TBD").replace("Section 2 (Payment)", "Section 9")
    )
    assert found(text) == [("blank", "1.1"), ("dead-reference", "1.2"), ("numbering", "5")]


@pytest.mark.parametrize(
    ("text", "word", "numbers"),
    [
        (SALE, "deliver", ["1.1"]),
        (SALE, "bank transfers", ["2"]),
        (SALE, "live", []),
        (SUPPLY, "спор", ["1.2"]),
        (SUPPLY, "платить", ["2"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_banned_words_match_in_any_form(text, word, numbers):
    assert found(text, banned_words=(word, " ")) == [("banned-word", number) for number in numbers]


def test_a_list_that_is_too_deep_is_reported_once():
    text = SALE.replace("says.\n", "says:\n\n(a) in cash; or\n\n(b) in kind.\n")
    assert found(text, max_depth=3) == []
    assert found(text, max_depth=2) == [("nesting", "1.2(a)")]


def test_a_section_may_redefine_a_term_for_itself():
    assert rules_broken_by('In this section, "Seller" means the carrier.') == []


def test_capitals_are_not_terms_where_terms_are_in_lower_case():
    assert found("'buyer' means one who buys. A buyer may write to the Panel.") == []


@pytest.mark.parametrize(
    "blank",
    [
        "____",
        r"\_\_\_\_",
        "[●]",
        "[insert name]",
        "[DATE]",
        "{field}",
        "{{ field }}",
        "TBD",
        "«___»",
        "<name>",
    ],
)
def test_blanks(blank):
    assert len(blanks(parse(f"It is paid to {blank} in cash.", Markup.MARKDOWN))) == 1


@pytest.mark.parametrize(
    "text",
    [
        "See [the policy](https://example.org) and [terms][t].\n\n[t]: https://example.org",
        "It is due.[^1] So is this.[2]",
        "[Intentionally omitted]",
        "It is __due__ to snake_case.",
        "It is due, as above.\n\n________\n\nBelow.",
        "Rent .......... 12",
        "Signature: ________",
        "- [ ] Pay",
    ],
)
def test_not_blanks(text):
    assert blanks(parse(text, Markup.MARKDOWN)) == []


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("twenty-one ({}) days", "21", "20"),
        ("{} (thirty) days", "30", "31"),
        ("thirty days ({})", "30", "60"),
        ("one hundred and five ({}) units", "105", "150"),
        ("two million, five hundred thousand dollars (${})", "2,500,000", "2,050,000"),
        ("ten and 50/100 dollars (${})", "10.50", "11.50"),
        ("${} (five thousand US dollars)", "5,000.00", "500"),
        ("fifty percent ({}%)", "50", "15"),
        ("one and one-half percent ({}%)", "1.5", "2.5"),
        ("two-thirds ({})", "2/3", "3/4"),
        ("the twenty-third ({}) day", "23rd", "22nd"),
        ("between one and two ({}) days", "2", "3"),
        ("{} (двадцати одного) дня", "21", "12"),
        ("сорока пяти ({}) дней", "45", "54"),
        ("{} (Один миллион двести тысяч) рублей", "1 200 000", "1 020 000"),
        ("{} руб. (пять тысяч рублей 00 копеек)", "5\xa0000,00", "500"),
        ("{}% (ноль целых одна десятая процента)", "0,1", "0,01"),
        ("{} (полутора) процентов", "1,5", "2"),
        ("до {}-го (пятого) числа", "5", "6"),
        ("{}-х (трех) дней", "3", "4"),
        ("{} (восьмисот) штук", "800", "80"),
    ],
)
def test_words_and_digits_must_agree(template, right, wrong):
    assert "number-mismatch" not in rules_broken_by(f"It is {template.format(right)}.")
    assert "number-mismatch" in rules_broken_by(f"It is {template.format(wrong)}.")


@pytest.mark.parametrize(
    "text",
    ["Within ten days (1) pay and (2) report.", "See section two (3).", "In 2020 (one of the worst years)."],
)
def test_brackets_that_repeat_no_number(text):
    assert "number-mismatch" not in rules_broken_by(text)


@seed(1)
@settings(max_examples=60, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *'"«»()[]*_|:-.\n ',
                "\n\n## 1. ",
                " means ",
                "(далее ",
                "Под ",
                " понимается",
                "Term ",
                "Срок ",
                "ten ",
                "1/0",
                "²",
            ]
        ),
        max_size=40,
    ),
    st.sampled_from(Markup),
)
def test_any_text_can_be_checked(pieces, markup):
    document = parse("".join(pieces), markup)
    assert all(document.get(one.section) and one.message.plain("ru") for one in check(document))


def messages(source):
    return [one.message.plain() for one in check(parse(source, Markup.MARKDOWN))]


@pytest.mark.parametrize("entry", ["Know-How: Sensitive", "**Know-How** – Sensitive", "Know-How. The secret"])
def test_a_term_that_is_a_clauses_title_can_be_defined_twice(entry):
    source = (
        f"## 1. Definitions\n\n1.1. {entry} information that is held by either of the parties.\n\n"
        "1.2. Headings: Headings do not affect how any of the clauses is read.\n\n"
        '## 2. Secrecy\n\nEach party guards the Know-How. "Know-How" means any recipe.\n'
    )
    [message] = messages(source)
    assert message.startswith("“Know-How” is") and "information that is held" in message


def test_a_cover_page_is_read_by_its_cells_and_their_lines():
    source = SALE + (
        "\n## 4. Order\n\n| **CARRIER: Elm** | Terms |\n|---|---|\n| Pilot Period | {period} |\n"
        "| Start | Choose one<br>( x ) Date of the last signature by the Carrier |\n"
        "| **Other Changes to Terms**<br>**List any that are agreed** | none |\n"
    )
    assert messages(source) == ["A blank is not filled in: “Pilot Period · {period}”."]
