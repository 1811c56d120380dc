"""A run that waits, through a backup, an export and an erasure; and runs on Chancery itself."""

import asyncio
import json

import pytest

from core.code.workshop import Outcome, Report, Transient, Workshop
from storage.backup.restoring import restore
from storage.backup.saving import back_up
from tests.adapters.code.support import git
from tests.core.code.support import file, leftovers, record, spec
from tests.core.privacy.test_personal_data import tables_with, unpacked

ROUNDED = file("cart.py", "def total(prices):\n    return round(sum(prices), 2)")


@pytest.fixture
def command():
    return "true"


async def test_a_waiting_run_is_restored_from_a_backup_and_merged_from_the_owners_chat(
    team, shop, messenger, script, database_url, tmp_path
):
    member, owner = messenger.private(2), messenger.private(1)
    script.will(spec=spec(), code=ROUNDED + file("NOTES.md", "A long line. " * 200))
    repository = team.services.workshop.repositories["shop"]
    test = repository.test

    async def timed_out(*_):
        return Report(Outcome.OVER_LIMIT, (), (), (), "", 0)

    repository.test = timed_out
    script.will(mend=["1. disagree: nothing loops"] * 3)
    await member.say("/code round the total")
    await member.sees(lambda one: one.content is not None)
    await team.idle()
    assert not (await record(team)).mergeable
    repository.test = test  # the machine was at fault, so the same commit passes
    await member.say("/code revise G1")
    shown = await member.sees(lambda one: one.content is not None)
    assert shown.file_name == "G1.diff" and b"+    return round" in shown.content
    await team.idle()
    await asyncio.to_thread(back_up, database_url, tmp_path / "backup.zip")
    restored = f"sqlite:///{tmp_path / 'restored.db'}"
    await asyncio.to_thread(restore, restored, tmp_path / "backup.zip", tmp_path)
    await team.restart(database_url=restored)
    await owner.ask("/code merge G1", "not shown here")
    await owner.ask("/code show G1", lambda one: "Merge" in one.buttons)
    await owner.press("Merge")
    await member.sees("is merged into main")
    assert "round" in git(shop, "show", "main:cart.py")


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_persons_runs_are_exported_and_erased_with_their_branches(team, shop, messenger, script):
    member, owner = messenger.private(424242), messenger.private(1)
    await member.ask("/code round MARKER-WORD", "is not approved")  # the model gives no spec
    assert leftovers(shop)
    await member.say("/mydata export")
    data = json.loads((await unpacked(member))["data.json"])
    assert [run["task"] for run in data["code_runs"]] == ["round MARKER-WORD"]
    assert "MARKER-WORD" in json.dumps(data["code_papers"])
    assert await tables_with(team, "MARKER-WORD") == {"code_runs", "code_papers", "code_checkpoints"}
    await team.idle()
    async with team.services.store.writing() as records:
        await records.personal.erase("telegram:424242", "(erased)")
    assert not await tables_with(team, "MARKER-WORD", "/424242/", "telegram:424242", "User 424242")
    await owner.ask("/code merge G1", "already rejected")
    await owner.ask("/code anything", "is not approved")
    await owner.ask("/code reject", "is rejected")
    assert not leftovers(shop) and (await record(team)).usage["architect"].calls == 2


async def test_only_an_operator_changes_chancery_itself_and_only_in_so_many_attempts(team, messenger, script):
    repository, locks = team.services.workshop.repositories["shop"], [Transient("index.lock")] * 2
    repository.is_self, commit = True, repository.commit
    vars(team.services)["workshop"] = Workshop({"shop": repository}, operators=frozenset({"telegram:2"}))

    async def locked_at_first(*arguments):
        if locks:
            raise locks.pop()
        return await commit(*arguments)

    repository.commit = locked_at_first
    operator, owner = messenger.group(7, 2), messenger.group(7, 1)
    await owner.ask("/code shop: round the total", "Only an operator")
    script.will(spec=spec(), code=[ROUNDED + "DELETE tests/test_cart.py::test_empty"] * 3)
    script.will(mend=["1. disagree: it is not needed"] * 3)
    await operator.ask("/code round the total", "Which repository")
    await operator.press("shop")
    shown = await operator.sees("test_empty is removed")
    assert "Merge" not in shown.buttons and not locks
    await owner.ask("/code revise G1 keep it", "Only an operator")
    await operator.ask("/code merge G1", "cannot be merged")
    for _ in range(2):
        await operator.ask("/code revise G1", "is not approved")
    await operator.ask("/code revise G1", "has had its 3 attempts")
