import asyncio
from collections import Counter

import pytest

from core.interruption import Interrupted
from core.model import hints, host, scheduler
from core.model.roles import Agent
from tests.core.model.support import House, Joined, Worker, begun, compose, settle
from tests.harness import eventually


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(host, "LULL", 0.01)
    monkeypatch.setattr(hints, "GATHER", 0)


async def test_people_go_before_jobs_and_jobs_before_background_work():
    house = House()
    worker = Worker(house, concurrency=2)
    summary = await worker.background("s")
    job = await worker.job("j")
    turns = [await worker.turn(words) for words in "abc"]
    assert [call.words for call in house.running] == ["a", "b"]
    assert not worker.caller.idle
    for refused in (summary, await worker.background("t")):
        with pytest.raises(Interrupted):
            await refused
    await house.drain(job, *turns)
    assert house.order == "s j a b c j"
    assert worker.caller.idle


async def test_a_chat_with_many_threads_or_jobs_gets_one_share_and_all_know_their_place():
    house = House()
    worker = Worker(house)
    turns = [await worker.turn(words) for words in ("a1", "a2", "a3", "a4", "b", "c")]
    places = {words: claim.ahead() for words, claim in worker.claims.items()}
    turns.pop(2).cancel()
    await house.drain(*turns)
    assert places == {"a1": 0, "b": 1, "c": 2, "a2": 3, "a3": 4, "a4": 5}
    assert house.order == "a1 b c a2 a4"

    house.calls.clear()
    jobs = [await worker.job(words, steps=3, calls=2) for words in ("x1", "x2", "x3", "y")]
    assert [worker.claims[words].ahead() for words in ("x1", "y", "x2", "x3")] == [0, 1, 2, 3]
    await house.drain(*jobs)
    order = house.order.split()
    assert order[::2] == order[1::2]  # a step's calls stay together
    assert [words[0] for words in order[:12:2]] == list("xyxyxy")


@pytest.mark.parametrize("pauses", [False, True])
async def test_a_job_ends_in_a_busy_house(pauses):
    house = House()
    worker = Worker(house)
    job, turns = await worker.job("j"), []
    while not job.done():
        assert len(turns) < scheduler.LETS_PASS + 5
        turns.append(await worker.turn(f"p{len(turns)}"))
        await house.finish(house.running[0].words)
        if pauses and not job.done() and not house.running:
            await house.runs("j")
    await house.drain(job, *turns)
    assert len(turns) >= scheduler.GIVES_WAY


async def test_a_job_that_is_slow_to_read_leaves_people_time_to_go_on():
    house = House()
    worker = Worker(house)
    job = await worker.job("j")
    worker.claims["j"].reading = 15
    await house.drain(await worker.turn("a"))
    await asyncio.sleep(5 * host.LULL)
    await house.drain(await worker.turn("b"))
    assert house.order == "j a b"
    worker.claims["j"].reading = 0
    await house.drain(await worker.turn("c"), job)


async def test_calls_that_share_a_prefix_go_together_but_starve_nobody():
    house = House()
    worker = Worker(house)
    turns = [await worker.turn(words, opening="y" if words == "b" else "x") for words in "abcdefg"]
    await house.drain(*turns)
    assert house.order == "a c d e b f g"


async def test_a_turns_next_call_keeps_its_place_a_few_times(monkeypatch):
    monkeypatch.setattr(host, "HOLD", 60)
    house = House()
    worker = Worker(house)

    async def in_parts():
        for _ in range(5):
            await worker.caller.ask(None, compose("a"), print, agent=Agent.LAWYER, claim=worker.claim("a"))

    await house.drain(await begun(in_parts()), await worker.turn("b"))
    assert house.order == "a a a a b a"


async def test_calls_are_grouped_by_model_and_go_where_theirs_is_loaded():
    house = House()
    worker = Worker(house, concurrency=4)
    turns = [await worker.turn(chr(97 + n), "other" if n % 2 else None) for n in range(26)]
    await house.drain(*turns)
    assert 1 < house.swaps <= 4
    assert house.order.split().index("b") <= 1 + host.MODEL_PASSES

    house = House("AB")
    worker = Worker(house)
    for n in range(12):
        await house.drain(await worker.turn(chr(97 + n), "other" if n % 2 else None))
    assert house.swaps == 1


async def test_conversations_spread_stick_and_refill_a_host_that_returns():
    house = House("ABC")
    worker = Worker(house)

    async def everyone_speaks():
        house.calls.clear()
        await house.drain(*[await worker.turn(words) for words in "abcdefghijkl"])
        return {call.words: call.host for call in house.calls}

    homes = await everyone_speaks()
    assert Counter(homes.values()) == {"A": 4, "B": 4, "C": 4}
    assert await everyone_speaks() == homes
    del house.loaded["C"]
    without = await everyone_speaks()
    assert all(without[words] == home for words, home in homes.items() if home != "C")
    house.loaded["C"] = "main"
    again = await everyone_speaks()
    assert Counter(again.values()) == {"A": 4, "B": 4, "C": 4}
    assert {home for words, home in again.items() if home != without[words]} == {"C"}
    assert await everyone_speaks() == again


async def test_jobs_and_background_work_keep_to_the_host_without_people():
    house = House("AB")
    worker = Worker(house)
    turn = await worker.turn("a")
    summary = await worker.background("s")
    assert await house.finish("s") == "B"
    await house.drain(turn, summary)
    job = await worker.job("j")
    turn = await worker.turn("b")
    assert {call.words: call.host for call in house.running} == {"j": "B", "b": "A"}
    await house.drain(turn, job)


async def test_a_job_moves_when_someone_comes_home_to_its_host():
    house = House("AB")
    worker = Worker(house)
    await house.drain(await worker.turn("a"), await worker.turn("b"))
    job = await worker.job("j")
    first = await house.runs("j")
    turn = await worker.turn({"A": "a", "B": "b"}[first.host])
    assert first.end.cancelled() and (await house.runs("j")).host != first.host
    await house.drain(turn, job)


async def test_an_uncontended_call_starts_no_task():
    house = House()
    before = len(asyncio.all_tasks())
    turn = await Worker(house).turn("a")
    assert house.running and len(asyncio.all_tasks()) == before + 1
    await house.drain(turn)


@pytest.fixture
def workers():
    made = []

    def make(house, **settings):
        peers = []
        made.extend(Worker(house, peers=Joined(peers), **settings) for _ in range(2))
        return *made, peers

    yield make
    for worker in made:
        worker.caller.scheduler.close()


async def heard():
    await asyncio.sleep(0.005)
    await settle()


async def test_two_workers_share_priorities_the_limit_and_the_queue(workers):
    house = House()
    one, other, _ = workers(house)
    summary, tasks = await one.background("s"), []
    for start in (other.job("j"), one.job("k"), one.turn("a"), other.turn("b"), one.turn("c")):
        tasks.append(await start)
        await asyncio.sleep(0.03)
    with pytest.raises(Interrupted):
        await summary
    assert [call.words for call in house.running] == ["a"]
    assert (other.claims["b"].ahead(), one.claims["c"].ahead(), one.claims["k"].ahead()) == (1, 2, 1)
    for words in "abcjk":
        await house.runs(words)
        assert len(house.running) == 1
        await house.finish(words)
    await house.drain(*tasks)


async def test_a_conversation_keeps_its_host_on_another_worker(workers):
    house = House("AB")
    one, other, _ = workers(house)
    for words in "ab":
        await house.drain(await one.turn(words))
    await heard()
    for words in "ba":
        await house.drain(await other.turn(words))
    assert [call.host for call in house.calls] == list("ABBA")


async def test_a_worker_that_falls_silent_frees_its_places_and_rubbish_is_ignored(workers, monkeypatch):
    house = House()
    one, other, peers = workers(house)
    lost = await one.turn("a")
    await heard()
    peers[0].tell(hints.TOPIC, '{"host": 5')
    peers[0].cut_off = True
    lost.cancel()
    turn = await other.turn("b")
    await heard()
    assert not house.running and not other.caller.idle
    monkeypatch.setattr(hints, "EXPIRY", 0)
    await house.drain(turn)
    await eventually(lambda: other.caller.idle)
