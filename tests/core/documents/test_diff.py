from hypothesis import given
from hypothesis import strategies as st

from core.documents.diff import marked_up, word_diff

texts = st.text("ab в1.,\n ", max_size=60)


@given(texts, texts)
def test_the_pieces_give_back_both_texts(old, new):
    pieces = word_diff(old, new)
    assert ("".join(p.old for p in pieces), "".join(p.new for p in pieces)) == (old, new)


def test_a_changed_phrase_is_one_change_of_whole_words():
    pieces = word_diff("Pay 1,500 within ten working days.", "Pay 1,600 within thirty calendar days.")
    changed = [(piece.old, piece.new) for piece in pieces if not piece.same]
    assert changed == [("1,500", "1,600"), ("ten working", "thirty calendar")]


def test_a_figure_changes_whole_and_a_cell_is_shown_with_its_row_alone():
    table = "| Item | Sum |\n| Sheet | 700 000 |\n| Angle | 500 000 |"
    assert (
        marked_up(word_diff(table, table.replace("700", "750"))).plain == "…\n| Sheet | 700 000750 000 |\n…"
    )
