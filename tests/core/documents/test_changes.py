import pytest

from adapters.terminal.screen import plain
from core.documents.adopting import adopted
from core.documents.change_views import changes_view
from core.documents.changes import reworded
from core.documents.parsing import parse
from core.documents.tree import Markup

OURS = """# Deal

## Article 1. Price

1.1 The price is in the [list](https://example.org/2026).

1.2 The Seller is **not** liable for
    delay. It indemnifies the Buyer.

## Article 2. Other

Nothing else is agreed.
"""


def adopt(old, new):
    ours = parse(OURS, Markup.MARKDOWN)
    theirs = parse(OURS.replace("for\n    delay", "for delay").replace(old, new), Markup.MARKDOWN)
    mixed = adopted(ours, theirs).mixed
    return mixed.source, "\n".join(map(plain, changes_view(reworded(ours, mixed), "en")))


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("**not** ", "", "[-not -]"),
        ("1.2 The", "1.7 The", "1.7 (it was 1.2)"),
        ("2. Other", "2. Other (repealed in 2025)", "repealed in 2025"),
        ("org/2026", "org/2019", "{+https://example.org/2019+}"),
        ("Nothing else", "~~Nothing else~~", "~~"),
    ],
)
def test_no_change_of_meaning_is_hidden(old, new, shown):
    assert shown in adopt(old, new)[1]


def test_their_layout_is_no_change_and_their_word_leaves_ours_alone():
    assert adopt("**not**", "not") == (OURS, "")
    assert adopt("the Buyer", "the Agent")[0] == OURS.replace("the Buyer", "the Agent")


def test_their_blank_lines_and_bullets_do_not_replace_ours():
    ours = parse("Article 1. Rights\nYou may:\n* read\n* copy it\n\nArticle 2. End\nNone.\n", Markup.TEXT)
    theirs = "## Article 1. Rights\n\nYou may:\n\n- read\n\n- sell it\n\n## Article 2. End\n\nNone.\n"
    assert adopted(ours, parse(theirs, Markup.MARKDOWN)).document().source == ours.source.replace(
        "copy", "sell"
    )
