"""The agents change what was asked, where it was asked, and nothing else."""

import pytest

from core.documents.parsing import parse
from core.documents.tree import Markup
from core.drafting.lawyer.cleaning import clean_draft
from core.drafting.lawyer.targeted import edited
from core.drafting.requests.new_section import place_for
from tests.core.drafting.support import answers, edits, objections, outline, section_of, task_of
from tests.harness import LEASE, SUPPLY, exported, prompt_of

DOCUMENT = parse(LEASE.decode(), Markup.MARKDOWN)


async def test_it_means_the_draft_last_seen_in_the_open_document(lease, model):
    model.will_say("The locker is let.", "Rent is due.", objections(("is let", "To whom?", "critical")))
    await lease.ask("rewrite 1", "P1")
    await lease.ask("rewrite 2", "P2")
    await lease.ask("review 1", "To whom?")
    model.will_say(answers(("disagree", "It is plain.", "", "")))
    await lease.ask("fix per the remarks, but leave the locker alone", "changed nothing")
    assert "leave the locker alone" in prompt_of(model.calls[-1])
    await lease.press("Revise")
    await lease.sees("What should change")
    await lease.ask("save", "Saved P2")
    await lease.ask("thanks", "Noted.")
    model.will_say(objections())
    await lease.ask("review 1", "No objections")
    await lease.ask("/draft 2 rewrite", "P3")
    model.will_say(objections(), '{"route": "draft", "section": "3"}', edits(("30 days", "60 days")))
    await lease.ask("review 1", "No objections")
    await lease.ask("save", "Saved P1")
    assert (
        "Article 3. Notice"
        in (await lease.ask("change the notice period to 60 days from receipt", "P4")).text
    )

    await lease.upload("supply.md", SUPPLY, "/import")
    await lease.ask("show 2", "30 days")
    await lease.ask("make it shorter", "P5 for Supply Agreement")


async def test_a_job_on_agreed_text_makes_only_the_change_and_takes_no_colleagues_draft(
    bot, messenger, model
):
    await bot.restart(allow="*")
    first, second = messenger.group(4, 1), messenger.group(4, 2)
    await first.upload("lease.md", LEASE, "/import")
    await second.ask("/set 3 Nobody may end this lease.", "P1")
    model.default = lambda call: edits(*[("30 days", "a month")] * ("30 days" in section_of(call)[1]))
    await first.ask("/draft all change days to months", "holds P2 for")
    assert list(map(task_of, model.calls)) == ["edits"] * 3
    await first.ask("/save all", "Saved P2")
    assert await exported(first) == LEASE.replace(b"30 days", b"a month")


async def test_prose_in_place_of_a_form_never_takes_the_texts_place(chat, model):
    await chat.upload("plan.md", outline("Scope"), "/import")
    model.will_say("All staff are bound, as in Section 9.", objections(), "I agree and have corrected it.")
    await chat.ask("draft everything", "one open objection")
    model.will_say("Guests are bound too.")
    await chat.ask("add a sentence on guests to section 1", "P2")
    await chat.ask("save", "Saved P2")
    assert (await exported(chat)).endswith(b"as in Section 9.\n\nGuests are bound too.\n")


@pytest.mark.parametrize(
    ("number", "words", "anchor"),
    [
        ("2", "add a clause to article 2: interest accrues after 3 days", None),
        ("2", "добавь пункт в статью 2: проценты начисляются после 3 дней", None),
        ("4", "in article 4 change 30 days to 60", None),
        ("9", "write article 9 on keys", None),
        ("4", "write article 4: the Tenant must remove all goods", "3"),
        ("1", "insert a new article after 1 on keys", "1"),
    ],
)
def test_a_section_is_inserted_only_on_request(number, words, anchor):
    insert = place_for(DOCUMENT, number, words, exists=number in "123")
    assert (insert and DOCUMENT.get(insert.anchor).number) == anchor


@pytest.mark.parametrize(
    "answer",
    [
        "Here is the revised text: Rent is due.",
        "Sure!\n\nHere is the revised section:\n\nRent is due.",
        '"The rent is payable."\n\nRevised text:\n\n<text>\nRent is due.',
        "I would say this.\n<text>\nRent is due.\n</text>",
        "Rent is due.\n\n**Changes made:**\n- It is shorter.",
        "Rent is due.\n\nЯ внёс следующие изменения: сократил текст.",
    ],
)
def test_talk_about_the_editing_is_left_out(answer):
    assert clean_draft(DOCUMENT, DOCUMENT.articles[1], answer).text == "Rent is due."


def test_a_whole_sentence_given_for_a_few_words_does_not_double_its_ends():
    text = "Either party may end it on 30 days' notice."
    assert edited(text, Markup.TEXT, "30 days", text.replace("30", "60")) == text.replace("30", "60")


async def test_a_new_clause_takes_none_of_the_models_own_numbers(chat, model):
    text = "# Deal\n\n## 1. Price\n\n1.1 It is fixed.\n\n1.2 It is net.\n\n## 2. Term\n\n2.1 One year.\n"
    await chat.upload("deal.md", text.encode(), "/import")
    model.will_say("1. A party may set off a debt.\n2. It must first give notice.")
    await chat.ask("add a clause after 1.2 about set-off", "P1")
    await chat.ask("save", "Saved")
    assert b"1.3 A party may set off a debt.\n\nIt must first give notice.\n\n## 2." in await exported(chat)
