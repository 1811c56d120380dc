"""One run, from the first start to the verdict."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from benchmarks.faults.evidence import Evidence, Shown, query, read_database
from benchmarks.faults.host import FULL, KILL, LOCKED, Host
from benchmarks.faults.judge import Broken, Verdict, judge
from benchmarks.faults.messengers import CALL_FAULTS, UnreliableSlack, UnreliableTelegram
from benchmarks.faults.model import SILENCE, UnreliableModel
from benchmarks.faults.people import PATIENCE, REDELIVERED, Person
from benchmarks.faults.plan import Kind, Trouble, deck, make_plan
from tests.harness import environment, eventually

SOCKET = "Slack's socket dropped"
OUTSIDE = (*CALL_FAULTS, SOCKET, REDELIVERED, *Trouble)  # whichever the host
FAULTS = (KILL, *OUTSIDE, LOCKED, FULL)
SOCKET_EVERY = 50  # messages
MOST_LISTED = 40


@dataclass
class Report:
    seed: int
    seconds: float
    evidence: Evidence
    struck: Counter
    verdict: Verdict
    faults: tuple = FAULTS  # those that were planned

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
            *(f"{self.struck[fault]:6}  {fault}" for fault in dict.fromkeys([*self.faults, *self.struck])),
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


async def fault_run(folder, messages, seed, host=None, *, outside=True):
    """By default on one process and SQLite. Without `outside`, no call to a messenger or the model fails."""

    def chance(purpose):
        return random.Random(f"{purpose} {seed}")

    folder.mkdir(parents=True, exist_ok=True)
    requests, host, repeats = make_plan(messages, seed), host or Host(folder), Counter()
    if not outside:
        requests = [replace(one, trouble=one.trouble and Trouble.SLOW) for one in requests]
        host.calm = True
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
            host.poison(next(one.mark for one in requests if one.kind is Kind.FAILS))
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
    faults = (*host.kill_every, *OUTSIDE, *host.outage_every)
    return Report(seed, time.monotonic() - started, evidence, host.struck, judge(evidence), faults)


async def _strike(host, slack, messages, people, chance):
    """Each fault comes a random moment after a random message, whatever else is going on then."""

    async def strike(fault, delay, linger, room):
        await asyncio.sleep(delay)
        if fault != SOCKET:
            await host.strike(fault, linger, room)
        else:
            await slack.connected(PATIENCE)
            host.struck[SOCKET] += 1
            await slack.socket.disconnect(politely=False)

    moments = [
        (chance.randrange(messages * 4 // 5 if fault in host.outage_every else messages), fault)
        for fault, per in (host.kill_every | {SOCKET: SOCKET_EVERY} | host.outage_every).items()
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
