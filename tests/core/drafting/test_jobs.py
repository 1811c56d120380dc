from collections import Counter

from core.drafting.gopher.running_summary import refresh_summaries
from tests.core.drafting.support import answers, around_section, objections, outline, section_of, task_of
from tests.harness import eventually, exported, on_both_databases, on_both_messengers, prompt_of

TITLES = ("Scope", "Fees", "Term")


def agreeable(call):
    if task_of(call) == "objections":
        return objections()
    return (
        f"This is about {section_of(call)[0][3:]}."
        if "<text>" in call["messages"][-1]["content"]
        else "Hello."
    )


async def test_the_loop_checks_reviews_answers_and_ends_after_three_rounds(chat, model):
    await chat.upload("plan.md", outline(*TITLES), "/import")

    fixes = iter([("due", "due monthly"), ("monthly", "monthly in advance")])

    def answer(call):
        heading, text = section_of(call)
        if task_of(call) == "objections":
            return objections(*[("Fees are", "Vague.", "major")] * ("Fees" in heading))
        if task_of(call) == "answers":
            old, new = ("Section 9", "Section 2") if "Scope" in heading else next(fixes)
            return answers(("fixed", "Our private reasoning.", old, new))
        return {"1": "All is as in Section 9.", "2": "Fees are due.", "3": "It runs for ever."}[
            heading[0]
        ] + text

    model.default = answer
    report = await chat.ask("draft everything", "P1–P3")
    assert "2. Fees; one open objection" in report.text and "1. Scope;" not in report.text
    tasks = {n: [task_of(call) for call in model.calls if section_of(call)[0][0] == n] for n in "123"}
    assert tasks["1"] == ["prose", "objections", "answers", "objections"]
    assert tasks["2"] == ["prose", "objections", *["answers", "objections"] * 2]
    assert tasks["3"] == ["prose", "objections"]
    assert not any("private reasoning" in prompt_of(call) for call in model.calls)

    await chat.ask("save", "have not looked at: 3")
    await chat.press("One by one")
    await chat.sees("All is as in Section 2.")
    await chat.ask("save", "Saved P1")
    await chat.press("Next")
    assert "Vague." in (await chat.sees("Proposal P2")).text
    await chat.ask("/set 3 Ours.", "P4")
    await chat.ask("/save", "Saved P4")
    saved = await chat.ask("/save J1", "Saved P2")
    assert "P3 cannot be saved" in saved.text
    assert (await exported(chat)).endswith(b"Fees are due monthly in advance.\n\n## 3. Term\n\nOurs.\n")


@on_both_messengers
async def test_a_job_shows_progress_gives_way_to_chat_and_can_be_stopped_and_continued(bot, chat, model):
    await chat.upload("plan.md", outline(*TITLES), "/import")

    def held_at_the_second(call):
        if len(model.calls) == 3:
            model.hold()
        return agreeable(call)

    model.default = held_at_the_second
    await chat.ask("/draft all", "has started")
    progress = await chat.sees("1 of 3 done, about 1 min left")
    await eventually(lambda: "The Lawyer is drafting 2. Fees" in progress.text)
    await chat.ask("/draft all", "already running")
    await chat.say("hi")
    await eventually(lambda: model.cancelled == 1 and len(model.calls) == 4)
    assert model.calls[-1]["messages"][-1]["content"] == "hi"
    await chat.ask("/stop", "Stopped")  # the answer to "hi"
    await chat.ask("/jobs", "1 of 3")
    await chat.press("Stop")
    await chat.sees("holds P1 for")
    assert "has stopped at 1 of 3" in progress.text
    model.release()
    await chat.press("Continue")
    await chat.sees("P2–P3")
    await chat.ask("/save all", "Saved P1–P3")
    assert (await exported(chat)).count(b"This is about") == 3


@on_both_databases
async def test_a_job_outlives_a_restart_a_model_that_is_down_and_rubbish(bot, chat, model):
    await chat.upload("plan.md", outline(*TITLES), "/import")

    def answer(call):
        if len(model.calls) == 2:
            model.hold()
        return "…" if "Term" in section_of(call)[0] else agreeable(call)

    model.default = answer
    await chat.say("/draft all")
    await eventually(lambda: len(model.calls) == 2)
    await bot.stop()
    model.release()
    model.will_fail(503)
    await bot.start()
    await chat.sees("goes on by itself")
    report = await chat.sees("P1–P2")
    assert "No draft of 3. Term" in report.text
    written = Counter(section_of(call)[0] for call in model.calls if task_of(call) == "prose")
    assert (written["1. Scope"], written["2. Fees"]) == (1, 1)


async def test_a_long_document_is_summarized_in_parts_and_its_running_summary_follows_it(bot, chat, model):
    await bot.restart(idle_seconds=0)
    words = "The Operator must keep every record safe and show it on request. " * 12
    chapters = (
        f"## Chapter {c}. Group\n\n"
        + "".join(f"### Article {n}. Topic\n\n{words}\n\n" for n in range(c * 8 - 7, c * 8 + 1))
        for c in (1, 2, 3)
    )
    await chat.upload("act.md", ("# Act\n\n" + "".join(chapters)).encode(), "/import")
    model.default = lambda call: f"Gist {len(model.calls)}."
    await chat.ask("/summarize", "Gist 4.")
    await refresh_summaries(bot.services)
    await chat.ask("/draft 2 rewrite", "P1")
    await refresh_summaries(bot.services)
    await chat.ask("/draft 20 rewrite", "P2")
    assert len(model.calls) == 6
    assert "Summary: Gist 4." in prompt_of(model.calls[-1])

    await chat.ask("/save", "Saved")
    await chat.ask("/draft 9 rewrite", "P3")
    assert "Gist 4." not in prompt_of(model.calls[-1])
    await refresh_summaries(bot.services)
    assert len(model.calls) == 9  # the chapter that changed, and the whole
    await chat.ask("/draft 10 rewrite", "P4")
    assert "Summary: Gist 9." in prompt_of(model.calls[-1])
    assert around_section(model.calls[-1]) < 8000
