from datetime import timedelta

from core.digests.delivery import send_due_digests
from tests.harness import LEASE, edit, on_both_databases, prompt_of


@on_both_databases
async def test_a_group_that_becomes_a_supergroup_keeps_its_documents_talk_and_digest(bot, messenger, model):
    group = messenger.group(1, 1)
    await group.upload("lease.md", LEASE, "/import")
    await group.ask("the code is FIG-42", "Noted.")
    await group.ask("/digest daily 09:00", "next digest")
    await group.migrate()
    await edit(group, "/set 2 Rent is due weekly.")
    await bot.restart()
    await group.ask("hello", "Noted.")
    assert "FIG-42" in prompt_of(model.calls[-1])
    bot.now += timedelta(days=1)
    await send_due_digests(bot.services)
    await group.sees("Digest")


async def test_a_digest_missed_while_blocked_is_covered_by_the_next(bot, lease, messenger):
    await lease.ask("/digest daily 09:00", "next digest")
    await edit(lease, "/set 2 Rent is due weekly.")
    await lease.block()
    await bot.restart()
    sent = len(messenger.called("send"))
    bot.now += timedelta(days=1)
    await send_due_digests(bot.services)
    await bot.idle()
    assert len(messenger.called("send")) == sent
    await lease.unblock()
    await bot.idle()
    bot.now += timedelta(days=1)
    await send_due_digests(bot.services)
    assert "Article 2. Rent" in (await lease.sees("Digest")).text
