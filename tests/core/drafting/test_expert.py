import json

import pytest
from rapidfuzz.distance import Prefix

from core.documents.quotes import quoted_words
from core.drafting.expert.stances import stance_in
from tests.core.drafting.support import answers, objections, section_of, task_of
from tests.harness import exported, prompt_of

DRAFT = "The Tenant must pay the rent promptly. The Landlord may raise it."


async def test_objections_are_verified_answered_and_kept_on_one_shared_prefix(lease, model):
    model.will_say(
        DRAFT,
        objections(
            ("may raise it", "No limit is set.", "minor"),
            ("a deposit of two months", "Too high.", "major"),
            ("PAY THE RENT  promptly", "No date is set.", "critical"),
        ),
        answers(
            ("fixed", "A date is given.", "promptly", "by the fifth day"),
            ("disagree", "It is agreed.", "", ""),
        ),
    )
    await lease.ask("rewrite article 2, it is our secret plan", "P1")
    review = (await lease.ask("/review as the other side", "Expert on proposal P1")).text
    assert "1. Critical. No date is set.\n“pay the rent promptly”" in review
    assert "2. Minor" in review and "deposit" not in review and "Left out: one" in review
    fixed = (await lease.ask("fix per the remarks", "P2")).text
    assert "Fixed: A date is given." in fixed and "disagrees: It is agreed." in fixed

    writing, reviewing, fixing = map(prompt_of, model.calls)
    assert "secret plan" not in reviewing and "other side" in reviewing
    assert Prefix.similarity(writing, reviewing) > writing.rindex("<text>")
    assert DRAFT in fixing[: Prefix.similarity(reviewing, fixing)]
    assert "No date is set." in fixing

    await lease.ask("/save", "Saved P2")
    assert b"pay the rent by the fifth day. The Landlord may raise it." in await exported(lease)
    model.will_say(
        objections(("the fifth day", "Of what?", "major"), ("may raise", "When?", "minor")), objections()
    )
    await lease.ask("/review 2", "Of what?")
    await lease.ask("/keep 9", "keeps the last review")
    await lease.ask("/keep 1 document", "Kept as comments on the document: 1")
    await lease.ask("/review 2", "No objections")
    await lease.ask("/export docx remarks", "remarks included: 1")


async def test_an_expert_that_cannot_copy_chooses_among_the_texts_sentences(lease, model):
    def chooses(call):
        choices = call["format"]["properties"]["objections"]["items"]["properties"]["quote"]["enum"]
        return objections((choices[0], "Too short.", "major"))

    model.will_say(objections(("words of another section", "Too short.", "major")), chooses)
    assert "“Either party may end this lease" in (await lease.ask("/review 3(a)", "Too short.")).text


async def test_an_answer_out_of_form_is_asked_for_once_more_and_never_passes_for_verified(lease, model):
    model.will_say("It names no account.", "Still prose.", '{"objections": [', '{"objections": 3}')
    review = await lease.ask("/review 2", "It names no account.")
    assert "none of this is verified" in review.text
    await lease.ask("/review 2", "twice failed")
    assert len(model.calls) == 4


async def test_a_review_of_everything_reuses_unchanged_sections_and_all_can_be_fixed(lease, model):
    def answer(call):
        words = section_of(call)[1].split()[-1]
        if task_of(call) == "answers":
            return answers(("fixed", "Done.", words, f"{words} Agreed."))
        return objections(*[(words, f"Flaw in {section_of(call)[0]}", "major")] * ("Agreed" not in words))

    model.default = answer
    await lease.ask("review the whole document", "3 objections")
    await lease.ask("/set 1 The locker is let.", "P1")
    await lease.ask("/save", "Saved")
    report = await lease.ask("/review all", "2 of them unchanged")
    assert "3. Major. Flaw in Article 3" in report.text
    assert len(model.calls) == 4
    await lease.ask("fix per the remarks", "several sections")
    await lease.press("Fix all")
    await lease.sees("P2–P4")
    await lease.ask("accept all", "Saved P2–P4")
    assert (await exported(lease)).count(b" Agreed.") == 3


async def test_a_question_is_answered_with_the_documents_words_or_not_at_all(lease, model):
    def says(answer, *quotes):
        return json.dumps({"quotes": quotes, "answer": answer})

    invented = says("90 days.", "on 90 days' notice")
    model.will_say(
        says("Thirty days.", "end this lease on 30 days' notice"), says("Unknown."), invented, invented
    )
    answer = await lease.ask("/ask how much notice ends the lease?", "Thirty days.")
    assert "Article 3. Notice, 3(a): “end this lease on 30 days' notice”" in answer.text
    await lease.ask("/ask may the rent be paid in advance?", "is silent")
    assert (
        "90" not in (await lease.ask("/ask what notice ends the lease?", "no answer that I can support")).text
    )
    await lease.ask("/ask who won at football?", "is silent")
    assert len(model.calls) == 4


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("the tenant must pay … ten days", "The Tenant must pay the agreed monthly rent within ten days"),
        (
            "Tenant must pay agreed monthly rent within ten days",
            "Tenant must pay the agreed monthly rent within ten days",
        ),
        ("Tenant must pay the agreed monthly rent within two days", ""),
        ("Tenant must not pay the agreed monthly rent within ten days", ""),
        ("…", ""),
    ],
)
def test_a_quotation_may_slip_in_form_but_not_in_substance(quote, found):
    assert quoted_words("The Tenant must pay the agreed monthly rent within ten days.", quote) == found


def test_a_stance_is_read_from_the_request():
    assert stance_in("проверь глазами контрагента") == "opponent"
    assert stance_in("review it as our house counsel") == "counsel"
    assert stance_in("critique 12 as if you were the regulator") == "the regulator"
    assert stance_in("is it fair to the other side?") == ""
