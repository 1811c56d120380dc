import json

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
