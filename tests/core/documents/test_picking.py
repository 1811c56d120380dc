"""Telling the other side's tracked changes from the rest, and taking only some."""

import pytest

from core.documents.adopting import adopted
from core.documents.changes import differing
from core.documents.merging import merged
from core.documents.parsing import parse
from core.documents.picking import cited_changes, picked
from core.documents.tracking import Made, Tracking
from core.documents.tree import Markup
from core.texts import Refusal

PRICE = "## 1. Price|1.1 The Buyer pays in 30 days.|1.2 Late sums bear interest at 4%."
END = "## 2. End|2.1 Either party may end it.|2.2 Section 1.2 survives."
OURS = f"{PRICE}|{END}"
AUDIT = "## 2. Audit|2.1 Books are open.|2.2 Costs are shared."
THEIRS = (
    "## 1. Price|1.1 The Buyer pays in 10 days.|1.2 No set-off is allowed.|1.3 Late sums bear interest at 4%."
    f"|{AUDIT}|## 3. End|3.1 Section 1.3 survives."
)


def source(text):
    return "# Deal\n\n" + text.replace("|", "\n\n") + "\n"


def read(text):
    return adopted(parse(source(OURS), Markup.MARKDOWN), parse(source(text), Markup.MARKDOWN)).mixed


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        ("1.1", OURS.replace("30", "10")),
        ("1.2", OURS.replace("1.2 Late", "1.2 No set-off is allowed.|1.3 Late").replace("n 1.2", "n 1.3")),
        ("2", f"{PRICE}|{AUDIT}|## 3. End|3.1 Either party may end it.|3.2 Section 1.2 survives."),
        ("1, 2 and 3", THEIRS),
    ],
    ids=range(4),
)
def test_numbers_and_references_follow_what_is_taken(cited, expected):
    ours, theirs = read(OURS), read(THEIRS)
    outcome = picked(ours, theirs, cited_changes(ours, theirs, cited))
    assert (outcome.document.source, outcome.warnings) == (source(expected), ())


def test_a_reference_to_a_number_that_was_not_taken_is_flagged():
    ours, theirs = read(OURS), read(THEIRS.replace("10 days", "10 days, despite Section 1.3"))
    [warning] = picked(ours, theirs, cited_changes(ours, theirs, "1.1")).warnings
    assert "In 1.1, “Section 1.3” meant 1.3, whose number is now 1.2" in warning.plain()


@pytest.mark.parametrize("order", [("2", ""), ("1.2", ""), ("2", "1.2", "3", "1.1")], ids=str)
def test_what_is_taken_in_several_goes_adds_up_to_their_text(order):
    ours = current = read(OURS)
    theirs = read(THEIRS)
    for cited in order:
        taken = picked(ours, theirs, cited_changes(ours, theirs, cited)).document if cited else theirs
        current = merged(ours, taken, current).document
    assert current.source == source(THEIRS)


def test_clauses_that_both_sides_add_to_one_article_get_numbers_of_their_own():
    mine = OURS.replace("1.2 Late", "1.2 It pays in euros.|1.3 Late").replace("n 1.2", "n 1.3")
    theirs = OURS.replace("4%.", "4%.|1.3 No set-off is allowed.").replace("survives", "lapses")
    both = mine.replace("4%.", "4%.|1.4 No set-off is allowed.").replace("survives", "lapses")
    assert merged(read(OURS), read(theirs), read(mine)).document.source == source(both)


@pytest.mark.parametrize("edit", [("30 days", "45 days"), ("may end it", "may end it at will")])
def test_our_newer_words_are_neither_overwritten_nor_removed_when_both_have_added_clauses(edit):
    mine = OURS.replace(*edit) + "|2.3 Notice is in writing."
    with pytest.raises(Refusal, match="the same words"):
        merged(read(OURS), read(THEIRS), read(mine))


def test_a_reference_that_automatic_numbering_left_behind_is_flagged_or_follows():
    ours, theirs = read(OURS), read(THEIRS.replace("Section 1.3 survives", "Section 1.2 still survives"))
    [warning] = merged(ours, theirs, ours).warnings
    assert "In 3.1, “Section 1.2” meant 1.2, whose number is now 1.3" in warning.plain()
    assert "Section 1.3 still survives" in picked(ours, theirs, differing(ours, theirs)).document.source


def test_an_untracked_clause_in_the_place_of_one_struck_out_does_not_pass_as_tracked():
    new = "1.2 No set-off is allowed."
    ours, theirs = read(OURS), read(OURS.replace("1.2 Late sums bear interest at 4%.", new))
    rejected = read(OURS.replace("1.2 Late", f"{new}|1.3 Late"))
    assert "set-off" not in Tracking(ours, theirs, rejected, ours).without(Made.UNTRACKED).source


def test_clauses_added_and_removed_without_tracking_are_left_out():
    ours = read(OURS)
    rejected = OURS.replace("4%.", "4%.|1.3 No set-off is allowed.").replace(
        "2.1 Either party may end it.|2.2", "2.1"
    )
    tracked = Tracking(ours, read(THEIRS), read(rejected), ours).without(Made.UNTRACKED)
    taken = picked(ours, tracked, differing(ours, tracked)).document.source
    assert "10 days" in taken and "2.2 Costs" in taken and "3.1 Either party" in taken
    assert "set-off" not in taken


def test_a_change_of_ours_that_they_rejected_is_told_from_one_left_pending():
    ours, base = read(OURS), read(OURS.replace("30", "20").replace("4%", "8%"))
    theirs = read(OURS.replace("4%", "8%"))
    tracking = Tracking(ours, theirs, base, base)
    assert tracking.without(Made.TAKEN_BACK) == ours
    assert tracking.without(Made.UNTRACKED) == theirs


@pytest.mark.parametrize(
    "tracked",
    [("days.|1.2 Late", "days. Late"), ("sums bear", "sums are due.|1.3 They bear")],
    ids=["join", "split"],
)
def test_an_untracked_word_does_not_ride_on_a_tracked_join_or_split(tracked):
    ours, rejected = read(OURS), OURS.replace("4%", "9%")
    tracking = Tracking(ours, read(rejected.replace(*tracked)), read(rejected), ours)
    without = tracking.without(Made.UNTRACKED).source
    assert "9%" not in without and "4%" in without


def test_a_clause_that_is_only_renumbered_keeps_our_markup():
    ours = parse(source(OURS.replace("bear interest", "bear\n*interest*")), Markup.MARKDOWN)
    assert (
        "1.3 Late sums bear\n*interest*"
        in adopted(ours, parse(source(THEIRS), Markup.MARKDOWN)).document().source
    )
