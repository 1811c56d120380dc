"""One run, from the first start to the verdict."""

import asyncio
import random
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass

from benchmarks.faults.evidence import Evidence, Shown, query, read_database
from benchmarks.faults.host import FULL, KILL, LOCKED, Host
from benchmarks.faults.judge import Broken, Verdict, judge
from benchmarks.faults.messengers import CALL_FAULTS, UnreliableSlack, UnreliableTelegram
from benchmarks.faults.model import SILENCE, UnreliableModel
from benchmarks.faults.people import PATIENCE, REDELIVERED, Person
from benchmarks.faults.plan import Kind, Trouble, deck, make_plan
from tests.harness import environment, eventually

SOCKET = "Slack's socket dropped"
FAULTS = (KILL, *CALL_FAULTS, SOCKET, REDELIVERED, *Trouble, LOCKED, FULL)
MESSAGES_PER = {KILL: 50, SOCKET: 50, LOCKED: 250, FULL: 250}
MOST_LISTED = 40


@dataclass
class Report:
    seed: int
    seconds: float
    evidence: Evidence
    struck: Counter
    verdict: Verdict

    def __str__(self):
        def by_cause(counts):
            return f"{counts.total()} ({counts['kill']} by a kill, {counts['lost answer']} by a lost answer)"

        evidence, verdict = self.evidence, self.verdict
        kinds, broken = (
            Counter(one.kind for one in evidence.requests),
            Counter(b for b, _ in verdict.violations),
        )
        chats = len({one.place for one in evidence.requests})
        lines = [
            f"Seed {self.seed}: {kinds.total()} messages in {chats} chats and threads, {self.seconds:.0f} s",
            "  " + ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()),
            "Faults that struck",
            *(f"{self.struck[fault]:6}  {fault}" for fault in dict.fromkeys([*FAULTS, *self.struck])),
            f"The bot's messages: {len(evidence.shown)}",
            f"Duplicates in the send window: {by_cause(verdict.duplicates)}",
            f"Previews stranded in the send window: {by_cause(verdict.stranded)}",
            f"Requests kept with a notice until the model was back: {len(verdict.kept)}",
            f"Saves on Slack sent again after an error or a warning: {evidence.repeats.total()}",
            f"Files sent again after the bot said that it could not get them: {verdict.not_fetched}",
            *(f"Tries of the message that {kind}: {tries}" for kind, tries in verdict.tries.items()),
            "Violations",
            *(f"{broken[one]:6}  {one}" for one in Broken),
            *(f"{one}: {detail}" for one, detail in verdict.violations[:MOST_LISTED]),
        ]
        return "\n".join(lines)


async def fault_run(folder, messages, seed):
    def chance(purpose):
        return random.Random(f"{purpose} {seed}")

    folder.mkdir(parents=True, exist_ok=True)
    requests, host, repeats = make_plan(messages, seed), Host(folder), Counter()
    rarity = min(messages // 2, 60)  # a short run is denser, so that it meets every fault
    async with (
        UnreliableTelegram(host, chance("telegram"), rarity) as telegram,
        UnreliableSlack(host, chance("slack"), rarity) as slack,
        UnreliableModel(host, requests) as model,
    ):
        servers = {"telegram": telegram, "slack": slack}
        redeliveries = deck(chance("redeliveries"), [True] + [False] * 15)
        people = {
            place: Person(
                servers[place.platform].open(place),
                [one for one in requests if one.place == place],
                host,
                redeliveries,
                repeats,
            )
            for place in dict.fromkeys(one.place for one in requests)
        }
        settings = {"CHANCERY_ALLOW": "*", "CHANCERY_MODEL_TIMEOUT": str(SILENCE)}
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(host.supervise(environment(host.home, model, telegram, slack, **settings)))
            await host.serving()
            started = time.monotonic()
            _poison(host.database, next(one for one in requests if one.kind is Kind.FAILS))
            await asyncio.gather(
                _strike(host, slack, messages, people.values(), chance("host")),
                *(person.write(chance(place)) for place, person in people.items()),
            )
            host.calm = True
            await _drained(host, servers.values())
            await host.end()
    shown = [
        Shown(
            place,
            one.text,
            person.chat.server.calls_for[one],
            one.thread,
            place.platform == "slack" and one.id in slack.streams,
        )
        for place, person in people.items()
        for one in person.chat.messages
    ]
    transcripts = (f"== {place}\n{person.chat.transcript}\n" for place, person in people.items())
    (folder / "transcripts.txt").write_text("".join(transcripts), encoding="utf-8")
    stored = read_database(host.database)
    evidence = Evidence(
        requests, shown, stored, host.kills, host.outages, model.calls_for, repeats, host.deaths
    )
    return Report(seed, time.monotonic() - started, evidence, host.struck, judge(evidence))


def _poison(database, request):
    """Stands for a bug: the turn raises, each time, an error that the product does not expect."""
    with closing(sqlite3.connect(database, timeout=30)) as connection:
        connection.execute(
            f"CREATE TRIGGER poison BEFORE INSERT ON messages WHEN NEW.text GLOB '*{request.mark}[^0-9]*'"
            " BEGIN SELECT RAISE(ABORT, 'poisoned'); END"
        )


async def _strike(host, slack, messages, people, chance):
    """Each fault comes a random moment after a random message, whatever else is going on then."""

    async def strike(fault, delay, linger, room):
        await asyncio.sleep(delay)
        if fault == KILL:
            await eventually(lambda: host.is_alive, PATIENCE)
            host.kill()
        elif fault == LOCKED:
            await host.lock_database(linger)
        elif fault == FULL:
            await host.fill_disk(linger, room)
        else:
            await slack.connected(PATIENCE)
            host.struck[SOCKET] += 1
            await slack.socket.disconnect(politely=False)

    moments = [
        (chance.randrange(messages * 4 // 5 if fault in (LOCKED, FULL) else messages), fault)
        for fault, per in MESSAGES_PER.items()
        for _ in range(-(-messages // per))
    ]
    async with asyncio.TaskGroup() as tasks:
        for after, fault in sorted(moments):
            await eventually(lambda after=after: sum(person.sent for person in people) >= after, timeout=None)
            tasks.create_task(
                strike(fault, chance.uniform(0, 0.5), chance.random(), chance.choice([0, 50_000]))
            )


async def _drained(host, servers):
    """Whatever is left after this is the judge's to report."""
    busy = "SELECT 1 FROM inbox WHERE state = 'waiting' UNION SELECT 1 FROM outbox WHERE refusal IS NULL"
    with suppress(AssertionError, TimeoutError):
        await asyncio.gather(*(server.settled(30) for server in servers))
        await eventually(lambda: not query(host.database, busy), 30)
