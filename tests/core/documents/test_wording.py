import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from core.documents.parsing import parse
from core.documents.tree import Markup
from core.documents.wording import replace_text
from core.texts import Refusal

HEAD = "# Lease\n\n## 1. Rent\n\n"
TAIL = "\n\n## 2. Repairs\n\nNone.\n"
LEASE = """\
# Lease of a Shop

## 1. Rent of the Shop

1.1 Rent for the Shop is due in 2 days.

1.2 Interest runs after 2 days.

## 2. Repairs

The Shop is repaired in 2 days.
"""


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        (
            "Pay in thirty\nworking days.",
            "thirty working days",
            "ten working days",
            "Pay in ten\nworking days.",
        ),
        ("Pay in 30\xa0days.", "30 days", "45 days", "Pay in 45\xa0days."),
        ("Pay in 30&nbsp;days.", "30 days", "45 days", "Pay in 45&nbsp;days."),
        (r"See \(a\) and \[b\].", "(a) and [b]", "(c) and [b]", r"See \(c\) and \[b\]."),
        ("The “Shop” isn’t let.", '"Shop" isn\'t', '"Flat" isn\'t', "The “Flat” isn’t let."),
        ("Pay **within 30** days.", "30 days", "two weeks", "Pay **within two** weeks."),
        ("Pay at **once in cash**.", "at once", "promptly", "Pay promptly **in cash**."),
        ("Pay *in cash* today.", "cash today", "", "Pay *in*."),
        ("Pay **promptly** in cash.", "promptly", "", "Pay in cash."),
        ("Pay [the rent](https://x.org/rent) now.", "rent", "fee", "Pay [the fee](https://x.org/rent) now."),
        ("Pay [rent](#rent) now.", "rent now", "", "Pay."),
        ('Pay <span class="rent">rent</span>.', "rent", "fee", 'Pay <span class="rent">fee</span>.'),
        ("Pay 30, 130, 30.5 or 30,000.", "30", "45", "Pay 45, 130, 30.5 or 30,000."),
        ("A 30-day term, 30 000 in all.", "30", "45", "A 45-day term, 30 000 in all."),
        ("The rent, the rental, the ground-rent.", "rent", "fee", "The fee, the rental, the ground-rent."),
        ("Write to rent@x.org on rent.", "rent", "fees", "Write to rent@x.org on fees."),
        ("Write to rent@x.org.", "rent@x.org", "fee@y.org", "Write to fee@y.org."),
        ("Pay the rent.", "the rent", "the monthly rent", "Pay the monthly rent."),
        ("Pay the rent.", "rent", "ground rent in full", "Pay the ground rent in full."),
        ("Pay the rent.", "the rent", "2 * the rent", r"Pay 2 \* the rent."),
        ("Pay the rent.", "rent", "fee\n## 3. More", "Pay the fee ## 3. More."),
        ("Счёт выставляет банк.", "Счет", "Акт", "Акт выставляет банк."),
    ],
)
def test_words_are_found_as_read_and_the_marks_stay_sound(text, old, new, expected):
    document = parse(HEAD + text + TAIL, Markup.MARKDOWN)
    assert replace_text(document, old, new).source == HEAD + expected + TAIL


def test_labels_are_not_wording():
    replaced = replace_text(parse(LEASE, Markup.MARKDOWN), "2", "5")
    assert replaced.source == LEASE.replace("2 days", "5 days")


def test_titles_follow_their_headings():
    replaced = replace_text(parse(LEASE, Markup.MARKDOWN), "Shop", "Flat")
    assert replaced == parse(LEASE.replace("Shop", "Flat"), Markup.MARKDOWN)


def test_a_section_limits_the_change_to_itself_and_its_clauses():
    document = parse(LEASE, Markup.MARKDOWN)
    replaced = replace_text(document, "2 days", "a week", within=document.articles[0].id)
    assert replaced.source == LEASE.replace("2 days", "a week", 2)


@pytest.mark.parametrize(
    ("old", "within", "phrase"),
    [
        ("deposit", None, "term-not-found"),
        ("shop", None, "term-other-case"),
        (" ", None, "term-no-words"),
        ("Shop", 999, "section-gone"),
    ],
)
def test_refusals(old, within, phrase):
    with pytest.raises(Refusal) as refusal:
        replace_text(parse(LEASE, Markup.MARKDOWN), old, "x", within)
    assert refusal.value.phrase.name == phrase


PIECES = [
    "rent",
    "**rent**",
    "_rent_",
    "[rent](#top)",
    "<u>rent</u>",
    "due",
    "срок",
    r"\*",
    "&amp;",
    "“due”",
    "____",
]


@seed(1)
@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", "\n", "\r\n", "\xa0", ", ", "\n\n"]))),
    st.sampled_from(Markup),
)
def test_ids_and_every_other_byte_stay(pieces, markup):
    text = HEAD + "The rent " + "".join(word + gap for word, gap in pieces) + TAIL
    document = parse(text.replace("_rent_", "rent") if markup is Markup.TEXT else text, markup)
    replaced = replace_text(document, "rent", "fee")
    assert replaced.source == document.source.replace("rent", "fee")
    assert [(one.id, one.number) for one in replaced.walk()] == [
        (one.id, one.number) for one in document.walk()
    ]
