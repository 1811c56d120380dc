import asyncio

import pytest

from adapters.models.ollama import host
from core.events import Conversation
from core.model.caller import Caller
from core.model.calls import Claim
from core.model.port import ModelDown
from tests.adapters.models.support import ask, described, request, until
from tests.standins.model import ModelServer


@pytest.fixture
async def second():
    async with ModelServer() as server:
        yield server


@pytest.fixture
async def caller(registry, ollama, second):
    async with registry(ollama_hosts=(ollama.url, second.url), check_seconds=0.02) as models:
        models.start(None)
        await until(lambda: ollama.loads and second.loads)
        yield Caller(models, idle_after=0)


async def say(caller, chat, name=None):
    claim = Claim(Conversation("telegram", "", str(chat)))
    return (await caller.ask(name, lambda _: request(str(chat)), lambda _: None, claim=claim)).text


def chats_of(server):
    return [int(call["messages"][-1]["content"]) for call in server.calls]


async def test_a_host_that_dies_is_passed_over_and_is_warmed_and_used_when_it_returns(caller, ollama, second):
    for chat in (1, 2, 2, 1):
        await say(caller, chat)
    assert (chats_of(ollama), chats_of(second)) == ([1, 1], [2, 2])
    await second.stop()
    assert await say(caller, 2) == "Noted."
    report = await described(caller.models)
    assert f"{second.url[7:]}: does not answer" in report and f"{ollama.url[7:]}: loaded, 100%" in report
    await second.start()
    await until(lambda: len(second.loads) == 2)
    for chat in (1, 2, 3):
        await say(caller, chat)
    assert (chats_of(ollama), chats_of(second)) == ([1, 1, 2, 1, 2], [2, 2, 3])
    assert len(ollama.loads) == 1
    await asyncio.gather(ollama.stop(), second.stop())
    with pytest.raises(ModelDown):
        await say(caller, 1)
    assert not await caller.models.available(None)


async def test_a_model_that_was_unloaded_between_two_checks_is_loaded_again(caller, ollama):
    await until(lambda: ollama.requests.count("/api/ps") > 3)
    ollama.unload()
    await until(lambda: len(ollama.loads) == 2)
    assert ollama.calls == []


async def test_a_host_that_keeps_failing_is_left_alone(caller, ollama, second):
    ollama.will_fail(500, times=100)
    assert {await say(caller, chat) for chat in range(10)} == {"Noted."}
    assert len(ollama.calls) == host.STRIKES
    assert "have been failing" in await described(caller.models)


async def test_a_call_does_not_wait_for_a_host_that_has_frozen(caller, ollama, second, monkeypatch):
    await say(caller, 1)
    monkeypatch.setattr(host, "_LOOK", 0.2)
    ollama.frozen = True
    assert await say(caller, 1) == "Noted."
    assert chats_of(second) == [1]


async def test_a_host_serves_only_the_models_that_it_has_itself(caller, ollama, second):
    second.install("rare")
    second.install("twin")
    ollama.install("twin", remote_host="https://cloud.invalid")
    for chat in range(3):
        await say(caller, chat, "ollama:rare")
        await say(caller, chat, "ollama:twin")
    assert (ollama.calls, ollama.pulls) == ([], [])
    assert f"{ollama.url[7:]}: does not have" in await described(caller.models, "ollama:rare")
    ollama.install("rare")
    model = await caller.models.open("ollama:rare")
    await until(lambda: len(model.hosts) == 2)
    del second.models["rare:latest"]
    assert await say(caller, 0, "ollama:rare") == "Noted."
    assert chats_of(ollama) == [0]


async def test_a_host_that_is_changing_models_is_not_sent_the_old_one_again(registry, ollama):
    async with registry() as models:
        await models.open(None)
        [server] = models.ollama.hosts
        server.is_cold = False
        await ask(models)
        await server.check()
        ollama.unload()  # Ollama lists nothing between unloading one model and starting the next
        for _ in range(host.EMPTY_CHECKS):
            assert not server.is_cold
            await server.check()
        assert server.is_cold


async def test_a_host_on_which_the_tag_becomes_a_clouds_is_left_out(caller, ollama, second):
    second.install(second.name, remote_host="https://cloud.invalid")
    model = await caller.models.open(None)
    await until(lambda: len(model.hosts) == 1)
    for chat in range(3):
        await say(caller, chat)
    assert (chats_of(ollama), second.calls) == ([0, 1, 2], [])


async def test_an_ollama_that_starts_after_us_is_warmed(registry, ollama, screen):
    await ollama.stop()
    async with registry(check_seconds=0.02) as models:
        models.start(None)
        await until(lambda: screen.lines)
        await ollama.start()
        await until(lambda: ollama.loads)
