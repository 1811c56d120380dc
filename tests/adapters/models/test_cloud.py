import asyncio

import pytest

from core.model.port import ModelDown, ModelFailure, PromptMessage, PromptTooLong, Request
from tests.adapters.models.support import ask, described, until


async def test_an_answer_streams(hosted, cloud, ollama, provider):
    async with hosted() as models:
        pieces = []
        answer = await ask(models, on_text=pieces.append)
        assert (pieces, answer.text, answer.prompt_tokens) == (["Hello", " there."], "Hello there.", 12)
        assert "Be brief." in str(cloud.calls[0])
        cloud.ending = "length"
        assert (await ask(models)).cut_off
        assert ("leaves this machine" in await described(models)) == (provider != "openai")
        assert await models.available(None)
    assert ollama.requests == []


async def test_a_schema_reaches_the_provider(hosted, cloud):
    schema = {"type": "object", "properties": {"verdict": {"type": "string"}}, "required": ["verdict"]}
    async with hosted() as models:
        request = Request([PromptMessage("user", "Judge.")], 50, 0.0, schema)
        await (await models.open(None)).answer(request, lambda _: None)
    [call] = cloud.calls
    sent = call.get("generationConfig", {}).get("responseJsonSchema")
    assert (sent or call["response_format"]["json_schema"]["schema"]) == schema


async def test_each_failure_is_typed_and_costs_one_call(hosted, cloud):
    cases = [
        ((503, "overloaded"), "stop", ModelDown, "model-server-error"),
        ((400, "over the maximum context length"), "stop", PromptTooLong, "model-prompt-too-long"),
        (None, "blocked", ModelFailure, "model-blocked"),
        (None, "dropped", ModelDown, "model-broke-off"),
        (None, "garbage", ModelFailure, "model-garbled"),
    ]
    async with hosted() as models:
        for failure, ending, kind, phrase in cases:
            cloud.failure, cloud.ending = failure, ending
            with pytest.raises(ModelFailure) as caught:
                await ask(models)
            assert (type(caught.value), caught.value.phrase.name) == (kind, phrase)
        assert len(cloud.calls) == len(cases)
        await cloud.stop()
        with pytest.raises(ModelDown):
            await ask(models)
        assert not await models.available(None)


async def test_a_wrong_key_is_never_repeated(hosted):
    async with hosted("wrong-key-456") as models:
        with pytest.raises(ModelFailure, match="key") as caught:
            await ask(models)
    assert "456" not in str(caught.value)


@pytest.mark.parametrize("provider", ["mistral", "gemini"])
async def test_check_asks_the_provider(hosted, cloud, provider):
    async with hosted() as models:
        await models.check(f"{provider}:{cloud.model}")
        with pytest.raises(ModelFailure, match="no model called"):
            await models.check(f"{provider}:nope")


async def test_cancelling_ends_the_generation(hosted, cloud):
    cloud.ending = "hang"
    async with hosted() as models:
        pieces = []
        call = asyncio.create_task(ask(models, on_text=pieces.append))
        await until(lambda: len(pieces) == 2)
        call.cancel()
        await until(lambda: cloud.cancelled)
        assert cloud.cancelled == 1
