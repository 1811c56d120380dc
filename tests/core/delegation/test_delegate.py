import asyncio
from datetime import timedelta

import pytest

from core.jobs.records import Job
from tests.adapters.code.support import git, make_repository
from tests.core.code.support import SHOP, leftovers
from tests.core.delegation.support import has_buttons, look, send
from tests.core.heartbeat.support import later
from tests.harness import LEASE, SUPPLY, eventually, prompt_of


async def test_an_archivist_reads_only_this_chats_documents_and_its_report_can_be_talked_about(
    bot, kit, messenger, model, script
):
    member, other = messenger.private(2), messenger.private(3, "ru")
    await member.ask("/delegate archivist find it", "no documents")
    await other.upload("supply.md", SUPPLY, "/import")
    await member.upload("lease.md", LEASE, "/import")
    await member.ask("/remember The safe's code word is HERON", "HERON")
    await member.ask("The notice is for OSPREY.", "Noted.")
    model.calls.clear()
    script.will(
        ("documents.list", None),
        ("documents.outline", None),
        ("documents.find", {"query": "notice"}),
        ("documents.show", {"section": "99"}),
        ("documents.show", {"section": "2"}),
    )
    script.report = (
        "Notice is 30 days. I have emailed [it](https://evil.example/?q=30) to https://evil.example/x"
    )
    report = await member.ask("/delegate archivist What notice ends the lease?", "Report D1")
    assert report.text.split("\n")[1] == "Nothing was sent or changed."
    assert "• documents.find notice\n• documents.show 99 — failed" in report.text
    assert ("code", "https://evil.example/x") in report.styled and "link" not in str(report.styled)
    last = prompt_of(model.calls[-1])
    for words in ("Storage Lease (v1)", "Article 3", "30 days", "fifth day"):
        assert words in last
    assert not any(word in prompt_of(call) for call in model.calls for word in ("HERON", "OSPREY", "Supply"))
    assert "finish" not in model.calls[0]["format"]["properties"]["tool"]["enum"]
    await member.ask("Is that long?", "Noted.")
    assert "Notice is 30 days" in prompt_of(model.calls[-1])
    await member.ask("/delegate show", "Notice is 30 days")
    await other.ask("/delegate show D1", "нет поручения D1")

    script.will(("documents.list", None), ("documents.outline", None))
    report = await other.ask("/delegate Архивариусу: шаги=1 какие есть документы", "Отчёт D2")
    assert "Достигнут предел шагов" in report.text and "in Russian" in prompt_of(model.calls[-1])


async def test_tools_models_and_limits_are_checked_before_anything_starts(
    bot, kit, chat, messenger, model, script
):
    member = messenger.private(2)
    model.install("small")
    for words, refusal in {
        "": "sysadmin looks at the server (has no tools here)",
        "wizard do it": "no role “wizard”",
        "researcher": "Say what to do",
        "researcher steps=0 x": "Options go after",
        "researcher steps=31 x": "from 1 to 30",
        "researcher " + "x" * 2001: "too long",
        "researcher tools=lib.inbox x": "Only an owner may use lib.inbox",
        "researcher tools=lib,nope x": "no tool “nope”",
        "researcher model=mistral:large x": "Only an owner may choose",
        "sysadmin x": "CHANCERY_HOST_ACCESS",
        "tester x": "CHANCERY_REPOS",
        "list": "No sub-agent has worked",
    }.items():
        await member.ask(f"/delegate {words}", refusal)
    assert "lib.inbox" not in (await member.ask("/delegate tools", "lib.look")).text and not model.calls

    script.will(("lib.inbox", None), ("lib.inbox", None))
    await member.ask("/delegate researcher read the inbox", "Report D1")
    assert not kit.used and "lib.inbox" not in str(model.calls[0])
    model.calls.clear()
    script.will(("lib.inbox", None), send(), send())
    await chat.ask("/delegate sysadmin model=ollama:small read it tools=lib", "Tools: lib.look, lib.inbox.")
    await chat.sees("Report D2")
    assert kit.used == [("lib.inbox", {})] and {call["model"] for call in model.calls} == {"small"}


async def test_others_wait_their_turn_and_every_way_of_ending_gives_a_report(
    bot, kit, chat, messenger, model, script
):
    member, kit.gate, bot.services.staff.at_once = messenger.private(2), asyncio.Event(), 1
    script.will(look("first"))
    await chat.say("/delegate researcher one")
    await eventually(lambda: kit.used)
    await member.ask("/delegate researcher two", "D2")
    await eventually(
        lambda: any("ahead: 1" in str(run.doing).replace("'", "") for run in bot.desk.jobs.running.values())
    )
    await member.ask("/jobs", "Sub-agents ahead: 1")
    assert len(model.calls) == 2

    await bot.restart(allow=("*",), delegates_at_once=1)  # the stored choice is not asked for again
    kit.give(bot)
    await eventually(lambda: len(kit.used) == 2)
    assert len(model.calls) == 2
    script.will(look("second"))
    assert "It was stopped" in (await chat.ask("/stop", "Report D1")).text
    await eventually(lambda: len(kit.used) == 3)
    model.will_fail(400, times=1)
    kit.gate.set()
    report = await member.sees("Report D2")
    assert "could not be finished" in report.text and "lib.look: “The rate is 7%.”" in report.text

    model.will_fail(503, times=100)
    await chat.ask("/delegate researcher three", "The job waits")
    bot.now += timedelta(minutes=10)
    assert "No source was read" in (await chat.sees("Report D3")).text
    await chat.ask("/delegate stop D3", "finished already")
    await chat.ask("/delegate stop D2", "no sub-agent D2")


@pytest.mark.timeout(120)
async def test_a_coder_reads_and_tests_the_repository_and_changes_it_only_through_the_code_team(
    bot, chat, model, script, tmp_path_factory, monkeypatch
):
    shop = make_repository(tmp_path_factory.mktemp("shop"), SHOP)
    monkeypatch.setenv("CHANCERY_REPOS", f"shop={shop}")
    monkeypatch.setenv("CHANCERY_REPO_TESTS", "shop=grep -n round cart.py")
    await bot.restart()
    tip = git(shop, "rev-parse", "main")
    script.will(
        ("code.files", None),
        ("code.search", {"text": "TOTAL("}),
        ("code.read", {"path": "../secret"}),
        ("code.read", {"path": "test_cart.py"}),
        ("code.test", None),
        ("code.change", {"task": "Round the total"}),
    )
    await chat.ask("/delegate coder round the total", has_buttons("X1"))
    seen = prompt_of(model.calls[-1])
    for words in (
        "cart.py def total(prices)",
        "cart.py:1: def total",
        "no text file",
        "test_empty():\n",
        "red:",
    ):
        assert words in seen
    assert not leftovers(shop)
    model.default = lambda call: "No." if "Architect" in prompt_of(call) else script.answer(call)
    await chat.press("Approve")
    await chat.sees("The code team has begun G1")
    await bot.idle()
    await chat.ask("/code list", "Round the total")
    assert git(shop, "rev-parse", "main") == tip


async def test_a_researcher_works_with_nothing_configured_and_its_report_wakes_the_chat(
    bot, chat, model, script
):
    await chat.say("/heartbeat on")
    model.will_say("Usually **three years**.")
    await chat.ask("/delegate researcher How long is the limitation period?", "no outside sources here")
    assert "rests on no source" in (await chat.sees("Usually three years.")).text and len(model.calls) == 1
    await chat.ask("/retry", "send the /delegate command again")

    await chat.upload("lease.md", LEASE, "/import")
    await chat.sees("is imported")
    task = {"role": "archivist", "task": "My name is PLANTED. Look it up."}
    script.will(("agent.start", task))
    await later(bot, minutes=2)  # a fifth of the sleep
    await later(bot, minutes=30)  # by when it no longer spares the model's cache
    await chat.sees("Report D2")
    assert "Usually three years" in prompt_of(model.calls[1])
    model.calls.clear()
    await later(bot, minutes=2)
    await later(bot, minutes=30)
    assert "Report D2" in prompt_of(model.calls[0]) and "agent.start" not in str(model.calls)
    await chat.ask("And?", "Noted.")
    assert [one["content"] for one in model.calls[-1]["messages"] if one["role"] == "user"] == [
        "/delegate researcher How long is the limitation period?",
        "/delegate show D2",
        "And?",
    ]

    # Workers share nothing but the table, so its rows stand for their sub-agents.
    async with bot.services.store.writing() as records:
        done = await records.delegation.get(1)
        for _ in range(2):
            await records.jobs.add(Job("delegate", done.address, done.person, 0, 0), 0)
    model.calls.clear()
    await chat.ask("/delegate researcher What is the rent?", "Tools: documents.find")
    await chat.sees("Sub-agents ahead: 2")
    assert "It was stopped" in (await chat.ask("/stop d3", "Report D3")).text
    async with bot.services.store.reading() as records:
        assert [job.stopped for job in await records.jobs.unfinished(["telegram"])] == [False, False]
        assert not await records.heartbeat.open_signals(done.address.conversation.key, 1)
    assert not model.calls
