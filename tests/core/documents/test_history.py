from tests.harness import SUPPLY, edit, exported, on_both_databases


@on_both_databases
async def test_the_log_says_who_when_why_and_whether_a_model_wrote_it(bot, supply, messenger, model):
    await edit(supply, '/replace 2 "30 days" "45 days"')
    model.will_say("Everything survives.", "Nothing survives.")
    await edit(supply, "/draft 4 widen it")
    await supply.ask("/draft 4 narrow it", "Proposal")
    await supply.ask("/discard", "Discarded")
    lines = (await supply.ask("/history", "History of")).text.splitlines()
    [second, third] = [line for line in lines if line.startswith(("v2", "v3"))]
    assert "2027-01-01 12:00" in second and "30 days → 45 days" in second and "Price" in second
    assert "written by" not in second and "“widen it”, written by ollama:standin:latest" in third
    assert "v3" not in (await supply.ask("/history 2", "History of")).text
    log = (await exported(supply, "history")).decode()
    for expected in ("## v1", "~~30~~**45**", "widen it", "P3, discarded", "Nothing"):
        assert expected in log


async def test_a_colleagues_proposal_is_logged_under_both_names(bot, messenger):
    await bot.restart(allow="*")
    proposer, saver = messenger.group(4, 1), messenger.group(4, 2)
    await proposer.upload("supply.md", SUPPLY, "/import")
    await proposer.ask("/retitle 2 Payment", "P1")
    await saver.ask("/save P1 because the client asked", "Saved")
    assert "because the client asked" in (await saver.ask("/history", "saved by")).text


async def test_undo_walks_back_and_loses_nothing(supply):
    await edit(supply, "/retitle 2 Payment")
    second = await exported(supply)
    await edit(supply, "/delete 4")
    third = await exported(supply)
    await supply.ask("/undo", "as it was in version 2")
    assert await exported(supply) == second
    await supply.ask("/undo", "as it was in version 1")
    assert await exported(supply) == SUPPLY
    await supply.ask("/undo", "nothing to undo")
    await supply.ask("/restore 3", "saved as version 6")
    assert await exported(supply) == third
    await supply.ask("/undo", "as it was in version 5")
    assert await exported(supply) == SUPPLY


@on_both_databases
async def test_named_versions_are_compared_exported_and_restored(supply):
    await supply.ask("/version Sent to client", "Version 1")
    await edit(supply, '/replace 2 "30 days" "45 days"')
    await supply.ask("/version sent to CLIENT", "already names version 1")
    await supply.ask("/version Second reading", "Version 2")
    await edit(supply, "/retitle 4 Afterwards")
    between = await supply.ask("/compare sent to client second reading", "from version 1 to version 2")
    assert ("strikethrough", "30") in between.styled and "Afterwards" not in between.text
    await supply.ask("/compare", "Afterwards")
    await supply.ask("/compare 1 9", "from 1 to 3")
    assert await exported(supply, "md Sent to client") == SUPPLY
    await supply.ask("/restore Sent to client", "version 1")
    assert await exported(supply) == SUPPLY
