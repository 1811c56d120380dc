import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.documents.parsing import parse
from core.documents.tree import Markup
from core.drafting.lawyer import intent
from core.drafting.lawyer.facts import as_blanks, unsupported
from core.drafting.lawyer.losses import losses
from core.drafting.lawyer.numbering import in_own_numbers
from core.drafting.lawyer.targeted import Misplaced, edited, with_insertion, with_own_paragraphs
from core.drafting.parts import in_parts
from core.model.window import Window
from tests.core.drafting.support import edits, outline, task_of
from tests.harness import LEASE, exported, prompt_of

TEXT = "(a) The **Tenant** must pay\nwithin ten days.\n\n(b) The Landlord must reply within ten days."


async def test_a_small_change_leaves_every_other_character_and_a_wrong_edit_is_asked_for_again(lease, model):
    model.will_say(edits(("ninety days", "60 days")), edits(("on 30 days", "on 60 days")))
    proposal = await lease.ask("/draft 3 allow 60 days", "P1")
    assert "⚠" not in proposal.text
    assert proposal.buttons == ["Save", "Revise", "Review", "Discard"]
    assert "“ninety days” is not in the text" in prompt_of(model.calls[1])
    assert list(map(task_of, model.calls)) == ["edits", "edits"]
    model.will_say(json.dumps({"words": "Notice is free of charge.", "after": "may end this lease"}))
    await lease.ask("add that notice is free", "P2")
    await lease.ask('in article 3 replace "60 days" with "45 days"', "No model was used")
    assert len(model.calls) == 3
    await lease.ask("save", "Saved P3")
    assert await exported(lease) == LEASE.replace(
        b"30 days' notice.", b"45 days' notice. Notice is free of charge."
    )


async def test_a_rewrite_that_retells_the_other_sections_is_asked_for_again_without_them(chat, model):
    await chat.ask("/doc sample", "is imported")
    own = "An employee must ask in writing. The manager must answer within ten working days, with reasons."
    model.will_say(
        f"{own} The Company provides a laptop. It may withdraw an approval on thirty days' notice.", own
    )
    proposal = await chat.ask("/draft 2 make it shorter", "P1")
    assert "laptop" in prompt_of(model.calls[0]) and "laptop" not in prompt_of(model.calls[1]) + proposal.text
    model.will_say("Employees ask in writing, and the Company's manager answers within 24 hours.")
    proposal = await chat.ask("/draft 2 make it shorter still", "P2")
    assert len(model.calls) == 3 and "“24 hours”" in proposal.text.partition("⚠")[2]


async def test_a_loss_and_a_broken_reference_are_flagged_and_stay_with_the_proposal(bot, lease, model):
    model.will_say("See Article 9.")
    await lease.ask("/draft 2 reword it", "Much of the text is gone")
    await bot.restart()
    shown = await lease.ask("/show P1", "Much of the text is gone")
    assert "Article 9" in shown.text.partition("⚠")[2]
    await lease.ask("/discard", "Discarded")
    assert b"discarded" in (log := await exported(lease, "history")) and b"See Article 9" in log


async def test_a_new_section_gets_blanks_for_invented_figures_and_its_own_clause_numbers(chat, model):
    await chat.upload("plan.md", outline("Scope", "Records", "End"), "/import")
    model.will_say("1.1. Records are kept for 6 years.\n\n1.2. They are shown within 3 days.")
    await chat.ask("write 2: six years at least", "P1")
    await chat.ask("save", "Saved")
    assert b"2.1. Records are kept for 6 years.\n\n2.2. They are shown within [3 days?]." in await exported(
        chat
    )
    await chat.ask("/check", "[3 days?]")
    model.will_say(
        "Here is the text:\n1. It binds staff.\n2. It binds guests.\n\n2. Records\n\nNone are kept."
    )
    await chat.ask("write 1", "P2")
    await chat.ask("save", "Saved")
    assert (
        b"Scope\n\n1.1. It binds staff.\n\n1.2. It binds guests.\n\n## 2. Records\n\n2.1"
        in await exported(chat)
    )


async def test_a_section_that_does_not_exist_is_proposed_as_an_insertion(lease, model):
    model.will_say('{"title": "4. keys"}', "The Tenant gets the keys at once.", "The Tenant gets the keys.")
    await lease.ask("add a new article after article 1 about keys", "P1")
    await lease.ask("make it shorter", "P2")
    await lease.ask("save", "Saved P2")
    assert b"## Article 2. Keys\n\nThe Tenant gets the keys.\n\n## Article 3. Rent" in await exported(lease)


def test_an_edit_keeps_markup_and_wraps_and_needs_one_place():
    new = edited(TEXT, Markup.MARKDOWN, "the Tenant must pay within ten", "the Tenant must pay within five")
    assert new == TEXT.replace("ten", "five", 1)
    with pytest.raises(Misplaced, match="2 times"):
        edited(TEXT, Markup.MARKDOWN, "ten days", "five days")
    assert edited(TEXT, Markup.MARKDOWN, "ten", "five", everywhere=True) == TEXT.replace("ten ", "five ")


@pytest.mark.parametrize(
    ("after", "words", "place", "put"),
    [
        ("must reply", "in writing", "must reply", " in writing"),
        ("must pay", "Cash is refused.", "within ten days.", " Cash is refused."),
        ("must pay", "(a1) Cash is refused.", "within ten days.", "\n\n(a1) Cash is refused."),
        ("nowhere", "cash is refused", "reply within ten days.", "\n\nCash is refused."),
    ],
)
def test_an_insertion_goes_where_it_reads_well(after, words, place, put):
    assert with_insertion(TEXT, Markup.MARKDOWN, after, words) == TEXT.replace(place, place + put, 1)


def test_a_rewrite_keeps_the_source_of_the_paragraphs_it_did_not_change():
    new = "(a) The Tenant must pay within ten days.\n\n(b) No reply is due."
    assert with_own_paragraphs(TEXT, new, Markup.MARKDOWN) == TEXT.split("(b)")[0] + "(b) No reply is due."


@pytest.mark.parametrize(
    ("text", "told", "expected"),
    [
        ("Pay $1,500 within thirty (30) days.", "1500 dollars", "Pay $1,500 within [thirty (30) days?]."),
        ("Ask hr@acme.org by 1 March 2027.", "", "Ask [hr@acme.org?] by [1 March 2027?]."),
        (
            "See Article 5 on the first day, in [10 days].",
            "",
            "See Article 5 on the first day, in [10 days].",
        ),
        (
            "Пеня 0,1% в течение двадцати пяти рабочих дней.",
            "срок 25 дней",
            "Пеня [0,1%?] в течение двадцати пяти рабочих дней.",
        ),
        ("Keep it for 7 years and 4 days.", "", "Keep it for 7 years and [4 days?]."),
    ],
)
def test_only_facts_that_nobody_gave_become_blanks(text, told, expected):
    assert as_blanks(text, unsupported(text, told, "4. Records are kept for seven years.")) == expected


@pytest.mark.parametrize(
    ("new", "instruction", "flagged"),
    [
        ("The fee must be paid within 15 working days, with 5% interest.", "make it 15", ""),
        ("The fee must be paid within 15 days, with 5% interest.", "make it 15", "“working”"),
        ("The fee may be paid within 10 working days, with 5% interest.", "name the bank", "“must”"),
        ("Pay within 10 working days.", "shorten it", "“5%”"),
        (
            "The fee must be paid within 10 working days, with 5% interest. [rest of the text]",
            "x",
            "[rest of",
        ),
    ],
)
def test_what_is_lost_unasked_is_named(new, instruction, flagged):
    old = "The fee must be paid within 10 working days, with 5% interest."
    said = " ".join(phrase.plain() for phrase in losses(old, new, instruction))
    assert flagged in said if flagged else not said


def test_the_kind_of_change_is_read_from_the_instruction():
    for words in ("make it shorter", "сократи вдвое", "rewrite 4 in plain English", "shorten article 5"):
        assert intent.rewrites(words)
    for words in (
        "shorten the notice period to 10 days",
        "сократи срок до 5 дней",
        "add a duty to improve",
        "no longer than 10 days",
        "name the plaintiff",
        "сократи штраф до 5%",
    ):
        assert not intent.rewrites(words)
    assert intent.replacement("слова «десяти дней» заменить словами «пяти дней»") == (
        "десяти дней",
        "пяти дней",
    )
    assert not intent.replacement('replace "a" with "b" and add a penalty')
    assert not intent.replacement('do not change "a" to "b"')


@given(st.text("ab .\n1я", max_size=3000))
def test_parts_join_up_to_the_text_and_each_fits(text):
    window = Window("", 1024)
    parts = in_parts(text, window)
    assert "".join(parts) == text
    assert all(window.count(part.strip()) <= 300 for part in parts)


async def test_a_draft_whose_references_have_been_renumbered_under_it_is_not_saved(lease):
    await lease.ask("/set 1 The locker is let, subject to Article 3.", "P1")
    await lease.ask("/insert after 1 Keys | Two keys.", "P2")
    await lease.ask("/save P2", "Saved")
    await lease.ask("/save P1", "P1 cannot be saved")


@pytest.mark.parametrize(
    ("others", "answer", "expected"),
    [
        ("## 1. Scope\n\n", "1. One.\n3. Two:\n1) a list.", "2.1. One.\n\n2.2. Two:\n1) a list."),
        ("## 1. Scope\n\n1.1 A.\n\n1.2 B.\n\n", "7.1. One.\n7.1.1. Deep.", "2.1 One.\n\n2.1.1. Deep."),
        ("## 1. Scope\n\n(a) A.\n\n(b) B.\n\n", "1. One.\n\n2. Two.", "(a) One.\n\n(b) Two."),
        ("## 1. Scope\n\n", "30 days are allowed.\n3. End\nNo.", "30 days are allowed.\n3. End\nNo."),
    ],
)
def test_a_new_sections_clauses_are_numbered_as_the_documents_are(others, answer, expected):
    document = parse(f"# Plan\n\n{others}## 2. Fees\n\n## 3. End\n", Markup.MARKDOWN)
    assert in_own_numbers(document, document.articles[1], answer) == expected
