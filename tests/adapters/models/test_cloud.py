import asyncio
import warnings
from dataclasses import replace

import pytest

from adapters.models.cloud.account import Account
from adapters.models.cloud.openai import OpenAIModel
from adapters.models.names import ModelName
from adapters.models.streaming import Gate
from core.delegation.arguments import Parameters
from core.model.port import ModelDown, ModelFailure, PromptTooLong
from tests.adapters.models.support import FORM_IN_WORDS, IN_FORM, ask, described, until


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


async def test_a_schema_reaches_the_provider_and_is_put_in_words_if_it_is_refused(hosted, cloud):
    tool = Parameters({"properties": {"tags": {"type": "array", "uniqueItems": True}, "at": {"enum": ["a"]}}})
    async with hosted() as models:
        model = await models.open(None)
        for request in (replace(IN_FORM, schema=tool.schema), IN_FORM):
            await model.answer(request, lambda _: None)
            sent = cloud.calls[-1].get("generationConfig", {}).get("responseJsonSchema")
            assert (sent or cloud.calls[-1]["response_format"]["json_schema"]["schema"]) == request.schema
        cloud.takes_schemas = False
        assert (await model.answer(IN_FORM, lambda _: None)).text == "Hello there."
    assert [FORM_IN_WORDS in str(call) for call in cloud.calls] == [False, False, False, True]


async def test_openai_has_room_to_reason_before_a_short_answer(cloud):
    account = Account(f"{cloud.url}/v1", cloud.key, "OpenAI")
    for cloud.model, cloud.reasoning in (("gpt-5", 1400), ("gpt-4-turbo", 0)):
        model = OpenAIModel(ModelName("openai", cloud.model), account, 8192, Gate(1, 60))
        assert (await model.answer(IN_FORM, lambda _: None)).text == "Hello there."
        await model.close()
    assert cloud.calls[-1]["max_completion_tokens"] == IN_FORM.max_tokens


@pytest.mark.parametrize("provider", ["gemini"])
async def test_a_new_gemini_gets_no_temperature_and_half_an_answer_is_no_answer(hosted, cloud):
    cloud.model, cloud.ending = "gemini-3.8-flash", "OTHER"
    async with hosted() as models:
        with warnings.catch_warnings(), pytest.raises(ModelDown) as caught:
            warnings.simplefilter("error", UserWarning)
            await ask(models)
    assert caught.value.phrase.name == "model-broke-off"
    assert "temperature" not in cloud.calls[0]["generationConfig"]


async def test_each_failure_is_typed_and_costs_one_call(hosted, cloud):
    cases = [
        ((503, "overloaded"), "stop", ModelDown, "model-server-error"),
        ((400, "over the maximum context length"), "stop", PromptTooLong, "model-prompt-too-long"),
        ((400, "context_length_exceeded"), "stop", PromptTooLong, "model-prompt-too-long"),
        ((400, "longer than the maximum model length"), "stop", PromptTooLong, "model-prompt-too-long"),
        ((400, "Invalid argument."), "stop", ModelFailure, "model-refused"),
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
