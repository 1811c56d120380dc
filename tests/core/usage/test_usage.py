import asyncio
from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from core.events import Conversation
from core.model.calls import Claim
from core.model.roles import Agent
from core.store import StoreUnavailable
from core.texts import Refusal
from core.usage.ledger import KEPT_DAYS, Ledger
from core.usage.periods import read_period, split_period
from core.usage.records import Spent
from core.usage.writing import bring_up_to_date, written_behind
from tests.core.model.support import Joined, compose
from tests.core.team.support import admit
from tests.harness import eventually
from tests.standins.model_hosted import CloudServer

on_one_of_each = pytest.mark.parametrize(
    ("messenger", "database_url"), [("telegram", "sqlite"), ("slack", "postgresql")], indirect=True
)


async def stored(bot):
    async with bot.services.store.reading() as records:
        return await records.usage.between(date.min, date.max, None)


@on_one_of_each
async def test_every_call_is_counted_and_shown_to_whom_it_concerns(bot, chat, messenger, model):
    member, group = messenger.private(2), messenger.group(5, 1)
    await admit(bot, 2)
    model.install("big:cloud")
    await chat.ask("/usage", "No model was called")
    await member.ask("hello", "Noted.")
    await group.ask("/model ollama:big:cloud", "cloud")
    await group.ask("hello", "Noted.")
    model.will_fail(400)
    await chat.ask("fail", "refused")
    model.hold()
    await chat.say("stopped")
    await eventually(lambda: len(model.calls) == 4)
    await chat.say("/stop")
    await bot.idle()
    model.release()
    await bot.services.caller.ask_after_people(None, compose("Work."), agent=Agent.DELEGATE, claim=Claim())
    assert await stored(bot) == {}

    own = (await member.ask("/usage today", "usage in this chat")).text
    read = sum(model.tokens(message["content"]) + 4 for message in model.calls[0]["messages"])
    assert f"In all: 1 call · {read} tokens in, 2 out" in own and "no cost" in own and "≈" not in own
    here = (await group.ask("/usage", "in private")).text
    assert "In all: 1 call" in here and "unpriced" in here and "User 2" not in here
    everything = (await chat.ask("/usage week", "usage in all chats")).text
    title = "#general (Slack)" if messenger.platform == "slack" else "Group (Telegram)"
    for part in (
        "In all: 5 calls · ≈",
        "Sub-agents: 1 call",
        f"{title}: 1 call",
        "1 failed and 1 was cancelled",
    ):
        assert part in everything

    await member.ask("again", "Noted.")
    await bot.restart(prices="ollama:big:cloud=0/500000")
    bot.now += timedelta(days=1)
    await chat.ask("/usage today", "No model was called")
    await chat.ask("/usage someday", "Name a period")
    await chat.ask("/lang ru", "усск")
    everything = (await chat.ask("/usage вчера", "Всего: 6 вызовов")).text
    assert "стоимость 1,00" in everything and "User 2" in everything

    person = next(key for key in ("telegram:2", "slack:U2") if key.startswith(messenger.platform))
    await member.ask("unwritten at the erasure", "Noted.")
    async with bot.services.store.writing() as records:
        assert [row["calls"] for row in (await records.personal.extract(person)).rows["usage"]] == [2]
        await records.personal.erase(person, "erased")
    everything = (await chat.ask("/usage", "Всего: 7 вызовов")).text
    assert "User 2" not in everything and "вне чатов: 4 вызова" in everything


async def test_tokens_are_estimated_when_unreported_and_keep_their_price(bot, chat):
    async with CloudServer() as cloud:
        hosted = {"model": "openai:large", "OPENAI_BASE_URL": f"{cloud.url}/v1", "OPENAI_API_KEY": cloud.key}
        await bot.restart(**hosted, prices="openai:large=10/20")
        await chat.ask("hello", "Hello there.")
        await bot.restart(**hosted, prices="openai:large=0/0")
        assert "12 tokens in, 3 out" in (await chat.ask("/usage", "cost 0.00018")).text
        cloud.counts = False
        await chat.ask("hello", "Hello there.")
        await chat.ask("/usage", "reported no tokens for 1 call")


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_workers_add_up_through_an_outage_and_old_days_go(bot, monkeypatch):
    def worker():
        caller = SimpleNamespace(ledger=Ledger(now=lambda: bot.now))
        return replace(bot.services, caller=caller, peers=Joined(everyone))

    def note(services):
        services.caller.ledger.note(Conversation("slack", "T", "C"), "talk", "a", Spent(1), cloud=False)

    async def fail(*_):
        raise StoreUnavailable

    everyone = []
    one, two = worker(), worker()
    note(one)
    bot.now += timedelta(days=KEPT_DAYS)
    note(one)
    with monkeypatch.context() as patched, pytest.raises(StoreUnavailable):
        patched.setattr("storage.repositories.usage.SqlUsage.forget_before", fail)
        await one.caller.ledger.write(one.store)
    note(two)
    async with written_behind(two), asyncio.timeout(10):
        await bring_up_to_date(one)
        while [*(await stored(bot)).values()] != [Spent(2)]:
            await asyncio.sleep(0.05)


def test_periods():
    today = date(2028, 3, 2)
    assert read_period("Неделя", today) == read_period("7d", today) == (date(2028, 2, 25), today)
    assert read_period("2028-02", today) == (date(2028, 2, 1), date(2028, 2, 29))
    said = ("За последние 7 дней 2", "last 90 days", "за всё время", "за неделю", "")
    assert [*map(split_period, said)] == [
        ("7d", "2"),
        ("90d", ""),
        ("всё", ""),
        ("неделю", ""),
        ("month", ""),
    ]
    for word in ("0", "2028-13", "2028-02-30", "-1", "²", "0000-01"):
        with pytest.raises(Refusal):
            read_period(word, today)
