import json

from core.commands.catalog import built_in
from tests.core.drafting.support import edits, outline, section_of, task_of
from tests.harness import LEASE, chancery, environment, exported, on_both_messengers, prompt_of


async def test_plain_words_draft_continue_and_save_with_no_call_of_their_own(chat, model):
    await chat.upload("plan.md", outline("Scope", "Fees", "Term"), "/import")
    model.will_say("All staff are covered.", "Fees are due monthly in advance.", "Fees are due monthly.")
    await chat.ask("write 1", "P1")
    await chat.ask("напиши вторую", "P2")
    await chat.ask("make it shorter", "P3")
    assert section_of(model.calls[-1]) == ("2. Fees", "Fees are due monthly in advance.")
    await chat.ask("Не сохраняй", "P3 is not saved")
    await chat.ask("save", "Saved P3")
    await chat.ask("show me section 2", "Fees are due monthly.")
    await chat.ask("scrap the draft of 1", "Discarded P1")
    assert len(model.calls) == 3

    model.will_say("The term follows the fees.", "They are monthly.", "Hello.")
    await chat.ask("align 3 with 2", "P4")
    assert section_of(model.calls[-1])[0] == "3. Term"
    assert "For reference, 2. Fees: Fees are due monthly." in prompt_of(model.calls[-1])
    await chat.ask("summarize section 2", "They are monthly.")
    await chat.ask("hi", "Hello.")
    assert len(prompt_of(model.calls[-1])) < 500
    assert b"All staff" not in (text := await exported(chat)) and b"follows" not in text


async def test_an_unnamed_section_is_chosen_by_a_constrained_call_or_asked_for(lease, model):
    model.will_say('{"route": "save", "section": "3"}', edits(("30 days", "60 days")))
    question = await lease.ask("change the notice period to 60 days from receipt", "which section")
    offered = model.calls[0]["format"]["properties"]
    assert "3" in offered["section"]["enum"] and "save" not in offered["route"]["enum"]
    assert "3" in question.buttons
    await lease.ask("3", "P1")
    assert "notice period to 60 days from receipt" in prompt_of(model.calls[-1])
    await lease.ask("/discard", "Discarded")


async def test_the_models_reading_leads_only_to_a_proposal(lease, model):
    model.will_say('{"route": "draft", "section": "3"}', edits(("30 days", "60 days")))
    await lease.ask("change the notice period to 60 days from receipt", "P1")
    assert list(map(task_of, model.calls)) == ["route", "edits"]
    assert await exported(lease) == LEASE


@on_both_messengers
async def test_a_group_is_obeyed_only_when_it_addresses_the_bot(bot, messenger, model):
    group = messenger.group(4, 1)
    await group.upload("lease.md", LEASE, "/import")
    model.will_say("Rent is due monthly.", edits(("monthly", "weekly")))
    await group.ask("/draft 2 shorter", "P1")
    await group.say("looks good, save it", addressed=False)
    messenger.fail("views.open", "expired_trigger_id")
    await group.press("Revise")
    await group.sees("What should change in P1")
    await group.ask("/revise weekly, please", "P2")
    assert len(model.calls) == 2
    assert await exported(group) == LEASE


def test_a_plain_request_that_opens_with_a_commands_name_is_not_that_command():
    commands = built_in()
    assert all(map(commands.is_command, ("save", "save P3", "draft 5 shorter", "review all")))
    assert not any(map(commands.is_command, ("save it", "fix per the remarks", "review the whole document")))


async def test_after_revise_the_next_words_are_the_instruction(lease, model):
    model.will_say("Rent is due monthly.", edits(("monthly", "weekly")))
    await lease.ask("/draft 2 shorter", "P1")
    await lease.press("Revise")
    await lease.sees("What should change")
    await lease.ask("weekly, please", "P2")
    await lease.ask("thanks", "Noted.")
    await lease.ask("delete article 1", "P3")
    assert len(model.calls) == 3


async def test_the_route_command_prints_a_line_for_each_line(tmp_path):
    lines = ["align 8 with 2", "", "Сохраняй"]
    status, out, _ = await chancery(environment(tmp_path / "home", None), "route", lines=lines)
    assert status == 0
    assert list(map(json.loads, out.splitlines())) == [
        {"route": "draft", "section": "8"},
        {"route": "chat", "section": None},
        {"route": "save", "section": None},
    ]
