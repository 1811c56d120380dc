import pytest

from core.documents.parsing import parse
from core.documents.readable import heading, readable
from core.documents.tree import Markup


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('## <span id="a"></span>**§ 3.1 Scope.**\nAll *of* it.', "§ 3.1 Scope.\n\nAll of it."),
        (
            r"See [§ 3.5\(c\)](https://example.org/a_(b)) and <https://example.org/a_b_c>.",
            "See § 3.5(c) and https://example.org/a_b_c.",
        ),
        ("**Section 1. ++Name.++**&nbsp;&nbsp;***Ours*** and __theirs__", "Section 1. Name. Ours and theirs"),
        ("3. Three\n5. Five\n\n- (a) first\n- plain", "3. Three\n5. Five\n\n(a) first\n- plain"),
        ("* one\n+ two\n•three\n* (a) four", "- one\n- two\n- three\n(a) four"),
        ("испол\xadнение и по&shy;ставка", "исполнение и поставка"),
        (
            "1. A\n1. B\n   1. C\n   1. D\n1. E\n\nThen\n\n1. F",
            "1. A\n2. B\n1. C\n2. D\n3. E\n\nThen\n\n1. F",
        ),
        ("1. A\n\n1\\. B", "1. A\n\n1. B"),
        ("1.\nПервая часть.", "1. Первая часть."),
        ("Статья 12<sup>1</sup>", "Статья 12¹"),
        (r"2 \* 3 \_not\_ `a*b*c`", "2 * 3 _not_ a*b*c"),
        ("---\ntitle: T\n---\n<!-- a\n\nremark -->\n<div>\n\n> Text.\n\n---\n", "Text."),
        ("| a | b |\n|---|---|\n|1| 2 |", "| a | b |\n| 1 | 2 |"),
    ],
)
def test_markdown(source, expected):
    assert readable(source, Markup.MARKDOWN) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Paid to ____ by [name] on «__» ______ 20__ г., «__» ______",
        "<a party> and <name>",
        "a_b_c, 2 * 3 * 4, [***]",
    ],
)
def test_blanks_and_plain_signs_are_kept(text):
    assert readable(text, Markup.MARKDOWN) == text


def test_hard_wraps_are_joined_and_items_are_not():
    source = (
        "   You may copy the work, provided that you give each\n"
        "   Recipient *all* of:\n   (a) this\n   text.\n\n   End."
    )
    assert readable(source, Markup.TEXT) == (
        "You may copy the work, provided that you give each Recipient *all* of:\n(a) this text.\n\nEnd."
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("## **§ 3.10 Data retention.**\nText.", ["§ 3.10 Data retention"]),
        (
            "### Статья 5. Принципы (в ред. Закона от 01.02.2020)\n1. Текст один.",
            ["Статья 5. Принципы", "5(1)"],
        ),
        ("1. **Fees.** All are due.\n1. **Term.** It is a year.", ["1. Fees", "2. Term"]),
        ("Article 2\nScope\n\n(a) *Fruit.* All of it.", ["Article 2 Scope", "2(a) Fruit"]),
    ],
)
def test_heading(source, expected):
    assert [heading(section) for section in parse(source, Markup.MARKDOWN).walk()] == expected
