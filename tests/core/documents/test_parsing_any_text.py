import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from core.documents.parsing import parse
from core.documents.parsing.clauses import MAX_DEPTH
from core.documents.tree import Markup


@pytest.mark.parametrize("text", ["", "\n", "Be kind to each other.\n\nClose the door.\n"])
def test_text_without_structure_is_one_article(text):
    document = parse(text, Markup.TEXT, "rules")
    assert (document.title, [article.body for article in document.articles]) == ("rules", [text])


def test_depth_is_bounded():
    document = parse(
        "Article 1 Depth\n" + "".join(f"{'  ' * depth}(a) text;\n" for depth in range(300)), Markup.TEXT
    )
    assert max(section.number.count("(") for section in document.walk()) == MAX_DEPTH


PIECES = [
    "\n", "\n", "\n\n", "\r\n", " ", "    ", "# ", "### ", "**", "- ", "> ", "```", "---",
    ":", '"', "«", "»", "Title",
    "Article 1", "Article 2", "Статья 2¹.", "Глава I", "Section", "§ 3.1", "ANNEX",
    "Приложение 1", "1.", "2.", "1.1",
    "(a)", "(b)", "(i)", "(1)", "а)", "A.", "II.", "the text.", "<span id='a'>", "</span>",
    "УТВЕРЖДЕНО", "Done at ",
]  # fmt: skip


@seed(1)
@settings(max_examples=500, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=80).map("".join), st.sampled_from(Markup)
)
def test_any_text_survives_whole(text, markup):
    document = parse(text, markup)
    assert document.source == text
    assert document.articles
    ids = [section.id for section in document.walk()]
    assert ids == list(range(1, len(ids) + 1))
