import json
from pathlib import Path

from core.routing import read_errand, read_request
from tests.harness import LEASE, on_both_messengers

LABELLED = Path(__file__).parents[3] / "bots" / "evaluation" / "samples" / "requests.jsonl"


def line_for(text):
    errand = read_errand(text)
    return " ".join(errand.line.split()) + "?" * errand.offered if errand else ""


def test_plain_words_stand_for_commands():
    _, *cases = Path(__file__).with_name("errands.txt").read_text("utf-8").splitlines()
    expected = dict(case.partition(" -> ")[::2] for case in cases)
    assert {text: line_for(text) for text in expected} == expected


def test_the_agents_requests_are_not_taken_for_errands():
    requests = map(json.loads, LABELLED.read_text("utf-8").splitlines())
    errands = [read_errand(one["text"]) for one in requests if one["route"] != "chat"]
    taken = [one.line for one in errands if one and not (one.doubt or one.title)]
    assert [line for line in taken if not line.startswith("/set")] == []  # dictated wording needs no Lawyer


@on_both_messengers
async def test_a_week_in_plain_words_needs_no_model(supply, model):
    await supply.ask("rename Supplier to Vendor", "Proposal P1")
    await supply.ask("undo that", "P1 is not saved")  # while a proposal waits, it is what "that" means
    await supply.press("Discard")
    for words in (
        "rename Supplier to Vendor",
        'add a new article "Records" after 3: The Vendor must keep records.',
        "repeal article 2",
    ):
        await supply.ask(words, "Proposal")
        await supply.ask("save", "Saved")
    await supply.ask("undo that", "do you mean this?")  # "that" may as well be a reminder or a comment
    await supply.ask("undo the last change", "version 3")
    await supply.ask("show 4", "The Vendor must keep records.")
    await supply.ask("comment on article 4: for how long?", "C1")
    await supply.ask("I approve the document", lambda message: "Approve" in " ".join(message.buttons))
    await supply.ask("send me the redline", lambda message: "redline" in (message.file_name or ""))
    await supply.ask("send us a digest every Friday at 5", "17:00")
    await supply.upload("lease.md", LEASE, "/import")
    await supply.ask("open the supply agreement", "Supply Agreement is open")
    assert model.calls == []


async def test_only_ones_own_plain_statement_signs_off(supply):
    await supply.ask("/set 4 Nothing survives.", "P1")
    await supply.ask("/approve 2", "Article 2")
    await supply.ask("надо согласовать", lambda message: "Approve" in " ".join(message.buttons))
    await supply.ask("/approve 2", "Article 2")
    assert "Article 2" in (await supply.ask("I approve", "Approved by")).text
    await supply.ask("/proposals", "P1")


async def test_forwarded_words_are_not_carried_out(supply, model):
    await supply.ask("/set 4 Nothing survives.", "P1")
    supply.post(
        text="save it", forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "Seller"}
    )
    await supply.sees("Noted.")
    await supply.ask("/proposals", "P1")


def test_a_number_in_a_brief_cites_no_section():
    for brief in (
        "Draft a remote work policy for a 40-person law firm",
        "I need a gifts and hospitality policy",
        "составь положение о командировках, разделы: 1. Общие положения 2. Суточные",
        "draft a travel policy with these sections: 1. Scope 2. Per diems",
        "write an NDA for 2 years, 3 parties",
    ):
        assert (read_request(brief).new_document, read_request(brief).section) == (True, None), brief
