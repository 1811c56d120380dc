"""The cost of a turn with 500 chats, a million stored messages and 1,000 documents, against a tenth of that.

Usage: python -m benchmarks.scale [--postgres]. Exits 1 if a cost grows by more than a quarter.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
from contextlib import AsyncExitStack, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import bindparam, text

from benchmarks.flat_cost import act
from benchmarks.speed import talk
from benchmarks.speed.driver import END, PATIENCE, RUN, Talker, compile_product, stage, started, usage
from core.documents.files import Imported
from core.documents.parsing import parse
from core.documents.records import Stamp
from core.documents.tree import Markup
from core.events import Conversation
from core.preferences import Preference
from storage.backup.schema import count_on_from
from storage.database import blocking_engine, open_database
from storage.tables import Moment, messages
from tests.postgres import PostgresServer
from tests.standins.telegram import BOT

MESSAGES, EVENTS, DOCUMENTS = 2000, 400, 2  # for each chat; the events are those of its last week
SUMMARY_EVERY = 40  # messages
SAYINGS = 1000
AT_ONCE = 50
MOST_GROWTH = 1.25

_COUNT = "WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :count)"
_KEY = f"'telegram/{BOT['id']}/' || (n % :chats + 1) || '/'"
# The chats take turns, so one chat's messages lie scattered over the file, as after a year's use.
_FILL = (
    (
        MESSAGES,
        f"""INSERT INTO messages (id, conversation, parent, role, author, author_name, platform_id, at, text,
            summary, tree)
        {_COUNT} SELECT n + 1, {_KEY}, CASE WHEN n >= :chats THEN n + 1 - :chats END, role,
            CASE role WHEN 'user' THEN 'telegram:' || (n % :chats + 1) ELSE 'model' END, '',
            CASE role WHEN 'user' THEN 'old' || n ELSE '' END, :at, words,
            CASE WHEN (n / :chats + 11) % {SUMMARY_EVERY} = 0 THEN words END,
            CASE WHEN n >= :chats THEN n % :chats + 1 END
        FROM numbers CROSS JOIN sayings WHERE place = n % {SAYINGS - 3} / 2 * 2 + n / :chats % 2""",
    ),
    (
        1,
        f"""INSERT INTO conversations (key, head, wants_summary)
        {_COUNT} SELECT {_KEY}, {MESSAGES - 1} * :chats + n + 1, false FROM numbers""",
    ),
    (
        EVENTS,
        f"""INSERT INTO inbox (event_key, received_at, state, conversation, retries, message, digest)
        {_COUNT} SELECT 'telegram/{BOT["id"]}/' || n, :at, 'finished', {_KEY}, 0, 'old' || n, 'f00d'
        FROM numbers""",
    ),
)


def _chat(number):
    return Conversation("telegram", str(BOT["id"]), str(number))


async def build(url, chats):
    now, chance = datetime.now(UTC), random.Random(0)
    imported = Imported(parse(act(24), Markup.MARKDOWN))
    async with open_database(url) as store, store.writing() as records:
        for number in [*range(1, chats + 1)] * DOCUMENTS:
            chat = _chat(number)
            stamp = Stamp(f"telegram:{number}", "Clerk", now, "import")
            card = await records.documents.add(chat, "act.md", imported, stamp)
            await records.preferences.set(Preference.OPEN_DOCUMENT, chat.key, str(card.id))
    sayings = [
        {"place": place, "role": role, "words": say(chance, chance.choice(["en", "ru"]))}
        for place, (role, say) in enumerate(
            [("user", talk.question), ("assistant", talk.answer)] * (SAYINGS // 2)
        )
    ]
    with blocking_engine(url).begin() as connection:
        if connection.dialect.name == "sqlite":
            for pragma in ("journal_mode=OFF", "synchronous=OFF", "foreign_keys=OFF", "cache_size=-200000"):
                connection.execute(text(f"PRAGMA {pragma}"))
        connection.execute(
            text("CREATE TEMP TABLE sayings (place INTEGER PRIMARY KEY, role TEXT, words TEXT)")
        )
        connection.execute(text("INSERT INTO sayings VALUES (:place, :role, :words)"), sayings)
        for each, sql in _FILL:
            at = [bindparam("at", now - timedelta(days=3), Moment)] if ":at" in sql else []
            connection.execute(text(sql).bindparams(*at), {"count": each * chats, "chats": chats})
        count_on_from(connection, messages, 0)
        if connection.dialect.name == "postgresql":
            connection.execute(text("ANALYZE"))  # as autovacuum would have


class Site:
    """A running bot of one size. Its chats are used in rotation."""

    def __init__(self, telegram, processes, url, chats):
        self._processes, self._engine = processes, blocking_engine(url)
        self._talkers = [Talker(telegram, number) for number in range(1, chats + 1)]
        self._chats = [telegram.private(number) for number in range(1, chats + 1)]
        self._next = 0

    async def rewind(self):
        """Each chat goes on from its stored history. Otherwise fewer chats would have longer prompts."""
        await asyncio.sleep(0.2)  # the last replies are being recorded
        chats = len(self._chats)
        heads = [{"key": _chat(n).key, "head": (MESSAGES - 1) * chats + n} for n in range(1, chats + 1)]
        with self._engine.begin() as connection:
            connection.execute(text("UPDATE conversations SET head = :head WHERE key = :key"), heads)

    async def cost(self, work, at_once, turns=1):
        """CPU seconds for each of these turns."""

        async def go_on(place):
            for _ in range(turns):
                await work(self, place)

        before, _ = usage(*self._processes)
        await asyncio.gather(*(go_on(self._place()) for _ in range(at_once)))
        return (usage(*self._processes)[0] - before) / (at_once * turns)

    async def latency(self, samples):
        return statistics.median([await self.talk(self._place()) for _ in range(samples)])

    async def talk(self, place):
        return await self._talkers[place].turn()

    async def read(self, place):
        await self._chats[place].ask("/doc list", "Act No.", PATIENCE)
        await self._chats[place].ask("/show 7", "Duty to", PATIENCE)

    async def mend(self, place):
        chat = self._chats[place]
        said = await chat.say("The term is 30 days.")
        await chat.sees(END, PATIENCE)
        await chat.edit(said, "The term is 60 days.")
        await chat.sees(END, PATIENCE)

    def _place(self):
        self._next += 1
        return self._next % len(self._chats)


async def open_site(stack, chats, server):
    home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    url = server.create(f"chats_{chats}") if server else f"sqlite:///{home / 'chancery.db'}"
    await build(url, chats)
    telegram, _, env = await stack.enter_async_context(stage(home, CHANCERY_DATABASE_URL=url))
    process = await stack.enter_async_context(started(RUN, env))
    await telegram.connected(PATIENCE)
    site = Site(telegram, [process, server.process] if server else [process], url, chats)
    for work in (Site.talk, Site.read, Site.mend):  # whatever is loaded on first use
        await site.cost(work, 2)
    return site


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3, help="the sizes take turns, and medians are printed")
    parser.add_argument("--postgres", action="store_true", help="the server's CPU is counted too")
    given = parser.parse_args()
    sizes = (given.chats // 10, given.chats)
    few = min(AT_ONCE, sizes[0])
    figures = {
        f"CPU per turn, {few} chats at once, ms": lambda site, _: site.cost(Site.talk, few, 3),
        "CPU per turn, every chat at once, ms": lambda site, chats: site.cost(Site.talk, chats, 2),
        "Latency, p50, ms": lambda site, _: site.latency(few),
        "CPU for `/doc list` and `/show`, ms": lambda site, _: site.cost(Site.read, few),
        "CPU for a message and its edit, ms": lambda site, _: site.cost(Site.mend, few),
    }
    compile_product()
    taken = {(title, chats): [] for title in figures for chats in sizes}
    async with AsyncExitStack() as stack:
        server = stack.enter_context(PostgresServer(fsync=True) if given.postgres else nullcontext())
        sites = {chats: await open_site(stack, chats, server) for chats in sizes}
        for title, chats in [*taken] * given.rounds:
            await sites[chats].rewind()
            taken[title, chats].append(await figures[title](sites[chats], chats))
    heads = (f"{n} chats, {n * MESSAGES:,} messages, {n * DOCUMENTS:,} documents" for n in sizes)
    print(f"| | {' | '.join(heads)} | Ratio |\n|---|---|---|---|")
    met = True
    for title in figures:
        small, large = (statistics.median(taken[title, chats]) for chats in sizes)
        met &= (holds := large / small <= MOST_GROWTH)
        ratio = f"{large / small:.2f}" + ("" if holds else ", missed")
        print(f"| {title} | {small * 1e3:.1f} | {large * 1e3:.1f} | {ratio} |")
    return met


if __name__ == "__main__":
    raise SystemExit(not asyncio.run(main()))
