import asyncio

import pytest

from adapters.models.ollama.api import host_url
from core.model.caller import Caller
from core.model.port import ModelDown, ModelFailure, PromptTooLong
from core.texts import Refusal
from tests.adapters.models.support import FORM_IN_WORDS, IN_FORM, ask, described, request, until
from tests.standins.model import ModelServer


def line(text, **rest):
    return {"message": {"content": text}, **rest}


async def test_warming_and_every_call_share_one_window(registry, ollama, screen):
    ollama.gpu_share = 0.6
    async with registry(context_tokens=16384) as models:
        models.start(None)
        await until(lambda: "60% on the GPU" in screen.text)
        assert ollama.calls == []
        ollama.requests.clear()
        answer = await ask(models)
        await ask(models, "again")
    assert (answer.text, answer.cut_off, answer.prompt_tokens) == ("Noted.", False, 12)
    assert ollama.requests == ["/api/chat"] * 2
    assert {body["options"]["num_ctx"] for body in ollama.calls + ollama.loads} == {16384}
    assert [ollama.calls[0][field] for field in ("truncate", "shift", "think")] == [False] * 3


async def test_a_smaller_window_of_the_model_wins(models, ollama):
    ollama.install(ollama.name, window=2048)
    assert (await models.open(None)).window == 2048


async def test_the_form_is_put_in_words_where_ollama_would_ignore_the_schema(models, ollama):
    ollama.install("qwen3.5:4b", capabilities=("completion", "thinking"))
    ollama.install("big:cloud")
    for tag, version, is_told in (
        (ollama.name, "0.24.0", False),
        ("qwen3.5:4b", "0.24.0", True),
        ("qwen3.5:4b", "0.31.2", False),
        ("big:cloud", "0.31.2", True),
    ):
        ollama.version = version
        await (await models.open(f"ollama:{tag}")).answer(IN_FORM, lambda _: None)
        call = ollama.calls[-1]
        assert call["messages"][-1]["content"].endswith(FORM_IN_WORDS) == is_told
        assert is_told or call["format"] == IN_FORM.schema


async def test_an_overlong_prompt_is_refused_not_cut(models):
    with pytest.raises(PromptTooLong):
        await ask(models, "я" * 24000)


@pytest.mark.parametrize(
    ("lines", "kind", "phrase"),
    [
        ([line("Half"), {"error": "runner died"}], ModelDown, "model-broke-off"),
        ([line("Half an answer")], ModelDown, "model-broke-off"),
        ([b"<html>"], ModelFailure, "model-garbled"),
        ([{"message": 5}], ModelFailure, "model-garbled"),
        ([line(" \n\u200b", done=True)], ModelFailure, "model-empty"),
        ([line("<think>never ends", done=True)], ModelFailure, "model-empty"),
        ([line("\ufffd\x01a" * 9, done=True)], ModelFailure, "model-garbled"),
        ([line("<unused7><pad>", done=True)], ModelFailure, "model-garbled"),
        ([line("G")] * 31, ModelFailure, "model-loop"),
        (
            [line("So. " + "It shall apply. " * 40, done=True, done_reason="length")],
            ModelFailure,
            "model-loop",
        ),
    ],
)
async def test_a_bad_stream_is_a_typed_failure(models, ollama, lines, kind, phrase):
    ollama.will_stream(*lines)
    with pytest.raises(ModelFailure) as caught:
        await ask(models)
    assert (type(caught.value), caught.value.phrase.name) == (kind, phrase)


@pytest.mark.parametrize(
    "text", ["я" * 9000, "Again. " * 300 + "End.", "👍", "a < b [1", "Use `<think>` tags", "In <think> tags"]
)
async def test_an_odd_but_finished_answer_passes(models, ollama, text):
    ollama.will_say(text)
    pieces = []
    assert (await ask(models, on_text=pieces.append)).text == "".join(pieces) == text


async def test_reasoning_is_hidden_however_it_is_split(models, ollama):
    ollama.will_stream(*map(line, "<think>secret</think>\n\nYes."), line("", done=True, done_reason="length"))
    pieces = []
    answer = await ask(models, on_text=pieces.append)
    assert (answer.text, "".join(pieces), answer.cut_off) == ("Yes.", "Yes.", True)


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_busy_server_is_worth_retrying(models, ollama, status):
    ollama.will_fail(status)
    with pytest.raises(ModelDown):
        await ask(models)
    assert (await ask(models)).text == "Noted."


@pytest.mark.parametrize("opened_before", [False, True])
async def test_an_outage_ends_when_the_server_is_back(models, ollama, tmp_path, opened_before):
    if opened_before:
        await ask(models)
    await ollama.stop()
    with pytest.raises(ModelDown):
        await ask(models)
    assert not await models.available(None)
    assert "does not answer" in await described(models)
    await ollama.start()
    assert await models.available(None)
    assert (await ask(models)).text == "Noted."
    assert not (tmp_path / "ollama").exists()


async def test_the_first_host_that_answers_is_used(registry, ollama):
    async with ModelServer() as first, registry(ollama_hosts=(first.url, ollama.url)) as models:
        await first.stop()
        assert (await ask(models)).text == "Noted."


async def test_silence_ends_the_call(registry, ollama):
    ollama.hold()
    async with registry(timeout=0.05) as models:
        with pytest.raises(ModelDown, match="silent"):
            await ask(models)


async def test_cancelling_drops_the_stream_and_frees_its_place(registry, ollama):
    ollama.hold(after=1)
    async with registry() as models:
        pieces, caller = [], Caller(models, idle_after=0, concurrency=2)
        calls = [asyncio.create_task(caller.ask(None, lambda _: request(), pieces.append)) for _ in range(3)]
        await until(lambda: len(pieces) >= 2)
        assert len(ollama.calls) == 2
        for call in calls[:2]:
            call.cancel()
        await until(lambda: ollama.cancelled)
        ollama.release()
        assert (await calls[2]).text == "Noted."


async def test_a_server_with_nothing_but_chat_works(models, ollama):
    ollama.missing = {"/api/version", "/api/tags", "/api/show", "/api/ps", "/api/generate"}
    assert (await ask(models)).text == "Noted."
    assert await models.available(None)


async def test_a_cloud_tag_is_named_as_one_and_not_warmed(models, ollama):
    ollama.install("big:120b-cloud")
    assert "leaves this machine" in await described(models, "ollama:big:120b-cloud")
    assert ollama.loads == []


@pytest.mark.parametrize(
    "name", ["llama3", "x:y", "ollama:", "hf:a", "hf:../b", "ollama:nope", "mistral:large"]
)
async def test_check_refuses_what_cannot_work(models, ollama, name):
    await models.check(f"ollama:{ollama.name}")
    with pytest.raises(Refusal):
        await models.check(name)


def test_hosts_are_read_as_ollama_reads_them():
    hosts = ["0.0.0.0", ":8000", "gpu", "gpu:80", "https://gpu/"]
    urls = [
        "http://127.0.0.1:11434",
        "http://127.0.0.1:8000",
        "http://gpu:11434",
        "http://gpu",
        "https://gpu",
    ]
    assert list(map(host_url, hosts)) == urls
