from datetime import timedelta

from tests.core.team.support import admit, answer


async def test_tasks_by_quadrant_with_what_they_wait_for(bot, messenger, model):
    await admit(bot, 2)
    chat, other = messenger.group(3, 1), messenger.group(3, 2)
    await chat.ask("/task remove T1", "/help task")
    await chat.ask("/task list", "no open tasks")
    await chat.ask("add an important task to draft the reply by 10 January", "Plan: important, not urgent")
    await chat.ask("/task add Sign it after T1 !urgent", "blocked by T1")
    await other.ask("задача: отправить после T2", "blocked by T2")
    await chat.ask("T1 depends on T3", "T1 → T3 → T2 → T1")
    await chat.ask("/task after T1 T9", "There is no T9")
    await chat.ask("T3 is due 03/04", "Which deadline")
    await chat.press("3 April")
    await chat.sees("due Saturday, 3 April 2027")
    await other.ask("/task delete T1", "Only its author")
    await messenger.private(1).ask("/task done T1", "There is no T1")
    async with bot.services.store.reading() as records:
        [here] = [one.chat for one in await records.personal.everyone() if one.person == "telegram:2"]
        task, *_ = await records.organizer.tasks(here)
        times = (task.due - timedelta(1), task.due)
        assert [await records.organizer.anything_due(task.chat, at) for at in times] == [False, True]
    bot.now += timedelta(days=8)
    listed = await other.ask("what are my tasks?", "Do now")
    order = [line.split()[1 if line[0] == "•" else 0] for line in listed.text.splitlines() if line]
    assert order == ["Do", "T1", "Delegate:", "T2", "Later:", "T3"]
    stale = dict(listed.actions)["✓ T1"]
    await other.press("✓ T1")
    await bot.idle()
    assert "This unblocks T2" in listed.text and "✓ T1" not in listed.buttons
    await other.ask(stale, "already done")
    await chat.ask("reopen T1", "blocks T2")
    await chat.ask("сделай T3 важной и срочной", "Do now")
    await chat.ask("delete task 1", "This unblocks T2")
    for number in range(8):
        await chat.say(f"todo: chore {number}")
    await chat.sees("T11 chore 7")
    listed = await chat.ask("/tasks", "Page 1 of 2")
    await chat.press("2 ›")
    await bot.idle()
    assert listed.buttons == ["✓ T10", "✓ T11", "‹ 1"] and not model.calls


async def test_bayes_rule_with_its_log(bot, chat, model):
    for words, expected in (
        ("/hypothesis 1 It is certain", "No evidence can move"),
        ("/hypothesis It is likely, prior 30", "“30” is not a probability"),
        ("hypothesis: the supplier is late, prior 0.3", "Probability: 0.3000"),
        ("evidence for H1: no answer, 0.9 if true and 0.2 if false", "Probability: 0.6585"),
        ("/evidence H1 0 0 a miracle", "could never be seen"),
        ("/evidence H1 1.2 0.5 too much", "not a probability"),
        ("свидетельство для Н1: 50% 0 признание", "has settled it"),
        ("/evidence 0 0,4 delivered", "Withdraw the earlier piece"),
        ("/evidence 0,1 0,4 a promise", "1.0000 → 1.0000"),
        ("withdraw evidence 2 from H1", "Probability: 0.3253"),
        ("my hypotheses", "H1 the supplier is late — 0.3253"),
    ):
        assert expected in await answer(bot, chat, words), words
    log = await answer(bot, chat, "show H1")
    assert "1. no answer (0.9 if true, 0.2 if false): 0.3000 → 0.6585" in log
    assert "withdrawn" in log and "0.6585 → 0.3253" in log
    await chat.ask("/hypothesis delete H1", "is deleted")
    await chat.ask("гипотеза: суд откажет, вероятность 25%", "H2")
    await chat.press("Withdraw")
    await chat.sees("There is no H1")
    assert not model.calls
