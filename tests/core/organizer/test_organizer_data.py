import json

from storage.backup.restoring import restore
from storage.backup.saving import back_up
from tests.core.organizer.test_reminders import tick
from tests.core.privacy.test_personal_data import MARKER, THEM, erase_from_outside, tables_with, unpacked
from tests.core.team.support import admit, answer
from tests.harness import on_both_databases


@on_both_databases
async def test_they_are_exported_and_erased_and_other_people_s_stay(bot, messenger, database_url, tmp_path):
    await admit(bot, THEM)
    alone, they, colleague = messenger.private(THEM), messenger.group(7, THEM), messenger.group(7, 1)
    for chat, text in (
        (alone, "/timezone Berlin"),
        (alone, f"/remind at 7 {MARKER}"),
        (alone, f"/hypothesis 0.5 {MARKER}"),
        (they, f"/remind every day at 10 {MARKER}"),
        (they, f"/task {MARKER}"),
        (colleague, "/task COLLEAGUE after T1"),
        (they, f"/hypothesis 0.3 {MARKER}"),
        (they, f"/evidence H1 0.1 0.5 {MARKER}"),
        (colleague, "/evidence H1 0.9 0.2 COLLEAGUE"),
    ):
        await answer(bot, chat, text)
    await alone.say("/mydata export")
    data = json.loads((await unpacked(alone))["data.json"])
    assert [len(data[name]) for name in ("reminders", "tasks", "hypotheses", "evidence")] == [2, 1, 2, 1]
    assert "COLLEAGUE" not in str(data) and "Europe/Berlin" in str(data["preferences"])

    await bot.idle()
    await erase_from_outside(database_url, tmp_path, f"telegram:{THEM}")
    assert await tables_with(bot, MARKER, f"User {THEM}", f"/{THEM}/", f"telegram:{THEM}") == set()
    assert "H1 (erased)\nProbability: 0.6585" in await answer(bot, colleague, "/hypothesis H1")
    assert (await answer(bot, colleague, "/tasks")).endswith("• T2 COLLEAGUE")


async def test_they_go_on_after_a_restore(bot, chat, tmp_path):
    for text in (
        "/remind in 10 minutes sent already",
        "/remind every day at 10 stretch",
        "/remind tomorrow at 7 call",
        "/task draft by Friday",
        "/task sign after T1",
        "/hypothesis 0.3 late",
        "/evidence 0.9 0.2 silence",
    ):
        await answer(bot, chat, text)
    assert len(await tick(bot, chat, minutes=10)) == 1
    await bot.stop()
    restored = f"sqlite:///{tmp_path / 'restored.db'}"
    back_up(f"sqlite:///{tmp_path / 'chancery.db'}", tmp_path / "backup.zip")
    restore(restored, tmp_path / "backup.zip", tmp_path)
    await bot.start(database_url=restored)

    assert "R3 is set for Saturday, 2 January 2027, 19:00" in await answer(bot, chat, "pm")
    assert [text.split()[2] for text in await tick(bot, chat, days=2)] == ["R2", "R3"]
    assert "This unblocks T2" in await answer(bot, chat, "T1 is done")
    assert "T3" in await answer(bot, chat, "/task file")
    assert "0.6585" in await answer(bot, chat, "/hypotheses")
