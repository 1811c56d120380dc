from collections import Counter
from datetime import UTC, datetime, timedelta

from core.events import Address
from core.replies import Reply
from core.richtext import RichText
from tests.core.drafting.support import objections, outline, section_of, task_of
from tests.harness import chancery, environment, eventually, running


async def test_workers_finish_what_waited_in_a_backup_from_sqlite(
    bot, chat, model, messenger, new_postgres_database, tmp_path
):
    def answer(call):
        words = call["messages"][-1]["content"]
        if len(model.calls) == 3:  # the job's second section
            model.hold()
        if task_of(call) == "objections":
            return objections()
        return f"This is about {section_of(call)[0][3:]}." if "<text>" in words else f"You said {words}."

    model.default, bot.now = answer, datetime.now(UTC) - timedelta(days=2)
    await chat.upload("plan.md", outline("Scope", "Fees", "Term"), "/import")
    await chat.ask("/digest daily 09:00 UTC", "09:00")
    await chat.ask("/comment 1 Too wide", "C1")
    await chat.ask("/draft all", "has started")
    await eventually(lambda: len(model.calls) == 3)
    for words in ("one", "two"):
        await chat.say(words)
    await messenger.settled()
    async with bot.services.store.writing() as records:
        [waiting, _] = await records.inbox.waiting()
        await records.outbox.add(Address(waiting.event.conversation), Reply(RichText.of("Left unsent.")))
    old, backup = environment(tmp_path, model, messenger), tmp_path / "backup.zip"
    assert (await chancery(old, "backup", backup))[0] == 0
    await bot.stop()
    model.release()

    new = environment(
        tmp_path / "new",
        model,
        messenger,
        CHANCERY_DATABASE_URL=new_postgres_database(),
        CHANCERY_RUN_WORKS="off",
    )
    assert (await chancery(new, "restore", backup))[0] == 0
    expected = ("Left unsent.", "You said one.", "You said two.", "P1–P3", "Digest")

    def places():
        return [[at for at, one in enumerate(chat.messages) if words in one.text] for words in expected]

    async with running(new, "run"), running(new, "worker"), running(new, "worker"):
        await chat.room.changes.until(lambda: all(places()), 60)
    assert list(map(len, places())) == [1] * len(expected), chat.transcript
    assert places()[1] < places()[2]
    written = Counter(
        section_of(call)[0] for call in model.calls if "<text>" in str(call) and task_of(call) == "prose"
    )
    assert written["1. Scope"] == 1
