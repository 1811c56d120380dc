import pytest

from adapters.models import catalogue
from adapters.models.hardware import GIB, Hardware, from_nvidia_report
from adapters.models.setup import NoRoom, require_room
from core.model.port import ModelDown, ModelFailure, ModelNotReady
from tests.adapters.models.support import ask, described, until

SMALL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
BEST = "qwen3.5:4b"  # for the fixture's machine


def nvidia(mebibytes, driver="570.86.10"):
    return from_nvidia_report(f"NVIDIA GeForce, {mebibytes}, {driver}\n", 32 * GIB)


@pytest.mark.parametrize(
    ("hardware", "version", "build", "tag"),
    [
        (nvidia(8188), (0, 24, 0), "cuda", "qwen3.5:4b"),
        (nvidia(16380), (0, 24, 0), "cuda", "qwen3.5:9b"),
        (nvidia(16380), (0, 30, 3), "cuda", "gemma4:12b"),
        (nvidia(24564), (0, 24, 0), "cuda", "gemma4:26b"),
        (nvidia(24564), (0, 17, 0), "cuda", "gemma3:27b"),
        (nvidia(24564, "470.256.02"), (0, 24, 0), "cpu", "qwen3.5:4b"),
        (Hardware(16 * GIB, apple=True), (0, 24, 0), "metal", "qwen3.5:9b"),
        (Hardware(36 * GIB, apple=True), (0, 24, 0), "metal", "gemma4:26b"),
        (from_nvidia_report("", 64 * GIB), (0, 24, 0), "cpu", "qwen3.5:4b"),
        (Hardware(8 * GIB), (0, 24, 0), "cpu", "gemma3:4b"),
        (Hardware(2 * GIB), (0, 24, 0), "cpu", "qwen2.5:1.5b"),
    ],
)
def test_the_choice_fits_the_hardware_and_the_server(hardware, version, build, tag):
    assert hardware.build == build
    assert catalogue.suitable(catalogue.LIBRARY, hardware, version, 8192)[0].tag == tag
    assert hardware.describe().plain("en") != hardware.describe().plain("ru")


def test_a_download_larger_than_the_disk_is_refused(tmp_path):
    with pytest.raises(NoRoom, match="disk space"):
        require_room(tmp_path, 10**18, "ollama:huge")


@pytest.fixture
def unset(registry, ollama):
    ollama.models.clear()
    return lambda **changes: registry(default=None, ollama_hosts=(), usual_ollama=ollama.url, **changes)


async def test_a_good_local_model_is_used_and_kept(unset, ollama):
    ollama.install("huge:cloud", size=4 * 10**9)
    ollama.install("relay", size=4 * 10**9, remote_host="cloud")
    ollama.install("vectors", size=4 * 10**9, capabilities=["embedding"])
    ollama.install("llama3.2:3b", size=2 * 10**9)
    for newcomer in (BEST, "another"):
        async with unset() as models:
            assert (await models.open(None)).name == "ollama:llama3.2:3b"
        ollama.install(newcomer)
    assert ollama.pulls == []


async def test_a_download_is_announced_asked_about_and_followed(unset, ollama, screen):
    ollama.library[BEST] = 3_400_000_000
    screen.attentive.clear()
    async with unset(patience=0) as models:
        models.start(None)
        await until(lambda: screen.questions)
        with pytest.raises(ModelNotReady, match="waits for a yes"):
            await models.open(None)
        ollama.hold(after=3)
        screen.attentive.set()
        await until(lambda: len(screen.bars) == 2)
        with pytest.raises(ModelNotReady, match=r"50% of 3\.4 GB"):
            await models.open(None)
        assert not await models.available(None)
        ollama.release()
        await until(lambda: "on the GPU" in screen.text)
        assert (await ask(models)).text == "Noted."
    assert "3.4 GB to download" in screen.text
    assert screen.bars[-1] == (3_400_000_000, 3_400_000_000)


async def test_a_no_is_remembered(unset, ollama, screen):
    ollama.library[BEST] = 3_400_000_000
    screen.agrees = False
    async with unset() as models:
        for _ in range(2):
            with pytest.raises(ModelFailure, match="Restart Chancery"):
                await models.open(None)
    assert (screen.questions, screen.bars) == (1, [])


async def test_without_the_library_the_hub_stands_in_until_it_is_back(unset, ollama, hub, screen, tmp_path):
    hub.publish(SMALL)
    hub.publish("HuggingFaceTB/SmolLM2-135M-Instruct")
    async with unset() as models:
        assert (await models.open(None)).name == f"hf:{SMALL}"
        assert "weak" in await described(models)
        assert "better" not in await described(models)
    assert ollama.created[0]["template"].endswith("<|im_start|>assistant\n")
    assert "<|im_end|>" in ollama.created[0]["parameters"]["stop"]
    assert not list(tmp_path.rglob("*.safetensors"))

    await hub.stop()
    ollama.library[BEST] = 3_400_000_000
    async with unset() as models:
        assert (await models.open(None)).name == f"hf:{SMALL}"
        await until(lambda: f"/model ollama:{BEST} all" in screen.text)
    assert screen.questions == 1


async def test_with_nothing_to_download_the_way_out_is_named(unset):
    async with unset() as models:
        with pytest.raises(ModelDown, match="CHANCERY_MODEL"):
            await models.open(None)


async def test_an_interrupted_download_resumes(registry, hub, screen):
    hub.publish(SMALL)
    hub.stall_after = 400_000
    async with registry() as models:
        models.start(f"hf:{SMALL}")
        await until(lambda: screen.bars and screen.bars[-1][0] > 400_000)
    hub.stall_after = None
    async with registry() as models:
        assert (await ask(models, name=f"hf:{SMALL}")).text == "Noted."
    assert hub.ranges == [0, 400_000]


async def test_damaged_weights_are_never_imported(models, ollama, hub):
    hub.publish(SMALL)
    hub.damaged = True
    with pytest.raises(ModelDown, match="damaged"):
        await models.open(f"hf:{SMALL}")
    assert ollama.created == []
    hub.damaged = False
    assert (await ask(models, name=f"hf:{SMALL}")).text == "Noted."


@pytest.mark.parametrize(
    ("oddity", "words"), [({"template": ""}, "chat format"), ({"weights": "a.gguf"}, "GGUF")]
)
async def test_an_unusable_repository_is_refused_before_any_download(models, hub, oddity, words):
    hub.publish("some/model", **oddity)
    for attempt in (models.check, models.open):
        with pytest.raises(ModelFailure, match=words):
            await attempt("hf:some/model")
    assert hub.ranges == []
