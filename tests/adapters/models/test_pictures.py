from unittest.mock import AsyncMock

import httpx
import pytest

from core.model.caller import Caller
from core.model.port import ModelBlind, ModelDown, Picture, PromptMessage, Request
from core.model.structured import Form, structured
from core.model.window import PICTURE
from core.secrecy import Secrets

PHOTO = Picture(b"\xff\xd8\xff" + bytes(range(256)), "image/jpeg")
SCAN = Picture(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "image/png")
QUESTION = Request([PromptMessage("user", "What is here?", (PHOTO, SCAN))], 50, 0.0)


class Sight(Form):
    shows: str


async def look(models, name=None):
    return await (await models.open(name)).answer(QUESTION, lambda _: None)


async def test_pictures_outlast_hiding_refitting_and_asking_again(models, ollama):
    def compose(window):
        text = "The word is hunter2222. " + "lorem ipsum " * 5000
        room = window.size - window.picture - 100
        return Request([PromptMessage("user", window.clip(text, room), (PHOTO,))], 50, 0.0)

    ollama.install(ollama.name, capabilities=("completion", "vision"))
    ollama.tokens_a_picture = 2500
    ollama.will_say("A seal.", '{"shows": "a seal"}')
    caller = Caller(models, idle_after=0, secrets=Secrets(["hunter2222"]))
    window = await caller.window(None)
    before = window.count("lorem ipsum " * 100)

    sight = await structured(lambda one: caller.ask(None, one, lambda _: None), compose, Sight)

    assert sight.shows == "a seal"
    assert len(ollama.calls) > 2 and "hunter2222" not in str(ollama.calls)
    assert ollama.seen == [PHOTO.content] * len(ollama.calls)
    assert window.picture > PICTURE and window.count("lorem ipsum " * 100) == before


async def test_ollama_is_not_asked_to_guess(registry, ollama, monkeypatch):
    async with registry(openai_url=f"{ollama.url}/v1") as models:
        for name in (None, f"openai:{ollama.name}"):
            with pytest.raises(ModelBlind) as caught:
                await look(models, name)
            assert all(word in caught.value.phrase.plain("ru") for word in (ollama.name, "vision"))
        with monkeypatch.context() as patch, pytest.raises(ModelDown):
            patch.setattr(httpx.AsyncClient, "post", AsyncMock(side_effect=httpx.ReadTimeout("busy")))
            await look(models, f"openai:{ollama.name}")
        ollama.missing.add("/api/show")
        with pytest.raises(ModelBlind, match="does not say"):
            await look(models)
    assert not ollama.calls

    async with registry(roles={"vision": f"ollama:{ollama.name}"}) as models:
        assert (await look(models)).text


async def test_a_chosen_model_leaves_pictures_to_the_role_unless_that_is_in_a_cloud(registry, ollama):
    async def ask(seeing):
        async with registry(roles={"vision": seeing}) as models:
            caller = Caller(models, idle_after=0, roles={"vision": seeing})
            return await caller.ask(f"ollama:{ollama.name}", lambda _: QUESTION, lambda _: None)

    for tag in ("eye", "eye:cloud"):
        ollama.install(tag, capabilities=("completion", "vision"))
    assert "Answered by ollama:eye" in (await ask("ollama:eye")).note.plain()
    with pytest.raises(ModelBlind, match="/model default"):
        await ask("ollama:eye:cloud")
    assert [call["model"] for call in ollama.calls] == ["eye"]


async def test_a_provider_gets_pictures_or_says_that_it_cannot_see(hosted, cloud, provider):
    refusals = {
        "mistral": [(400, "Image input is not enabled for this model")],
        "gemini": [(400, "Image input modality is not enabled for models/gemma-3-1b-it")],
        "openai": [
            (400, "Invalid content type. image_url is only supported by certain models."),
            (400, "large is not a multimodal model"),
            (404, "No endpoints found that support image input"),
            (500, "image input is not supported - hint: you may need to provide the mmproj"),
        ],
    }
    cards = {
        "mistral": {"capabilities": {"completion_chat": True, "vision": False}},
        "openai": {"architecture": {"input_modalities": ["text"]}},
    }
    async with hosted() as models:
        await look(models)
        assert cloud.seen == [PHOTO.content, SCAN.content]
        assert all(word in str(cloud.calls) for word in ("What is here?", "image/jpeg", "image/png"))
        for cloud.blind in refusals[provider]:
            with pytest.raises(ModelBlind):
                await look(models)
        if provider in cards:
            cloud.blind, cloud.card = None, cards[provider]
            with pytest.raises(ModelBlind):
                await look(models)
    assert len(cloud.calls) == 1 + len(refusals[provider])
