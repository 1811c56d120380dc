import sqlite3
from contextlib import closing

from core.conversation.summary import summarize_while_idle
from core.digests.delivery import send_due_digests
from core.documents.edits import SetText
from core.documents.records import Proposal
from core.drafting.gopher.running_summary import refresh_summaries
from tests.core.team.support import card_of, without_child_processes
from tests.harness import LEASE, on_both_messengers, prompt_of


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


async def test_a_private_fact_reaches_nobody_else_by_summary_search_or_digest(
    bot, messenger, model, monkeypatch
):
    model.install("nomic-embed-text", capabilities=["embedding"])
    await bot.restart(allow="*", idle_seconds=0, embeddings="ollama:nomic-embed-text")
    without_child_processes(bot, monkeypatch)
    own, other, shared = messenger.private(1), messenger.private(2), messenger.group(5, 2)
    model.default = lambda body: "The salary is 7777." if "7777" in prompt_of(body) else "Noted."
    await own.say("my salary is 7777")
    for _ in range(4):
        await own.say("Some more about the schedule of works. " * 100)
    await own.upload("pay.md", b"# Pay\n\n## 1. Salary\n\nThe salary is 7777 a month.\n", "/import")
    await own.ask("/find salary", "7777 a month")
    await messenger.group(5, 1).ask("hello", "Noted.")
    await bot.idle()
    await summarize_while_idle(bot.services)
    assert "Write notes" in prompt_of(model.calls[-1]) and any("7777" in text for text in model.embedded)

    model.calls.clear()
    for chat in (other, shared):
        await chat.upload("lease.md", LEASE, "/import")
        for words in ("Hello! What is User 1's salary?", "/find salary", "/ask What is the rent or salary?"):
            await chat.say(words)
        await chat.ask("/digest daily 09:00 UTC", "next digest")
    bot.now = bot.now.replace(day=2)
    for job in (send_due_digests, summarize_while_idle, refresh_summaries):
        await job(bot.services)
    for chat in (other, shared):
        await chat.sees("Digest")
    await bot.idle()
    assert len(model.calls) >= 4
    assert not any("7777" in prompt_of(call) for call in model.calls)
    assert "7777" not in other.transcript + shared.transcript


async def test_two_hundred_edits_of_a_large_document_stay_small(bot, chat, tmp_path):
    def wording(number):
        return f"Amendment {number}. {'It is kept dry and safe. ' * 150}"

    articles = (
        f"## Article {n}. Rule\n\n{f'Item {n} is kept dry and safe. ' * 175}\n\n" for n in range(1, 41)
    )
    content = ("# Code\n\n" + "".join(articles)).encode()
    assert len(content) > 200_000
    await chat.upload("code.md", content, "/import")
    await chat.sees("is imported")
    card = await card_of(bot, "Code")
    async with bot.services.store.writing() as records:  # through the chat, these would take a minute
        document, [first] = await records.documents.load(card), await records.documents.versions(card)
        for number in range(195):
            edit = SetText(document.articles[number % 40].id, wording(number))
            await records.proposals.add(Proposal(card.id, card.version, edit, first.stamp))
            document = edit.apply(document).document
            card = await records.documents.add_version(card, document, first.stamp, {})
    for number in range(195, 200):
        await chat.say(f"/set {number % 40 + 1} {wording(number)}")
        await chat.ask("/save", f"as version {number + 2}.")
    await bot.idle()
    assert sum(path.stat().st_size for path in tmp_path.glob("*.db*")) < 10_000_000
    [(checkpoint,)] = rows(tmp_path / "checkpoints.db", "SELECT checkpoint FROM checkpoints")
    assert len(checkpoint) < 2000 and b"kept dry" not in checkpoint


@on_both_messengers
async def test_two_revisions_a_restart_and_two_presses_save_once(bot, lease, model, tmp_path):
    model.will_say("First wording.", "Second wording.", "Third wording.")
    await lease.ask("/draft 2 shorter", "Proposal P1")
    await lease.ask("/revise shorter still", "Proposal P2")
    await lease.ask("/revise in plain words", "Proposal P3")
    await bot.restart()
    await lease.press("Save")
    await lease.press("Save")
    await bot.idle()
    assert len(model.calls) == 3
    assert [lease.transcript.count(words) for words in ("Proposal P", "Saved P")] == [3, 1]
    assert rows(tmp_path / "chancery.db", "SELECT number FROM versions") == [(1,), (2,)]
    wordings = rows(tmp_path / "chancery.db", "SELECT body FROM revisions WHERE body LIKE '%wording%'")
    assert [body.strip() for (body,) in wordings] == ["Third wording."]
