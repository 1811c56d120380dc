import asyncio
import json
import shutil

import pytest
from platformdirs import user_cache_path
from typer.testing import CliRunner

from adapters.embeddings.files import VectorFiles
from bots.cli import app
from bots.evaluation.search import SAMPLE, evaluate
from tests.harness import environment, use_settings

REAL = "Xenova/all-MiniLM-L6-v2"
TWIN = "sentence-transformers/all-MiniLM-L6-v2"  # the same weights, as safetensors


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE.with_name("search-lease.md"), "lease.md")

    def run(question, *options, embeddings="off", model=None):
        env = environment(tmp_path / "home", model, CHANCERY_EMBEDDINGS=embeddings, CHANCERY_OWNERS="broken")
        use_settings(monkeypatch, env)
        return CliRunner().invoke(
            app, ["doc", "find", "lease.md", question, *options], catch_exceptions=False
        )

    return run


@pytest.mark.timeout(600)  # the first run on a machine downloads 180 MB
def test_a_real_model_finds_by_meaning_and_its_safetensors_agree_with_its_onnx(find, tmp_path):
    (tmp_path / "home").mkdir()
    cache = user_cache_path("chancery-tests", ensure_exists=True) / "embeddings"
    cache.mkdir(exist_ok=True)
    (tmp_path / "home" / "embeddings").symlink_to(cache)
    question = "Where can we leave our cars?"
    assert json.loads(find(question, "--json").stdout) == []
    hits = json.loads(find(question, "--json", embeddings=REAL).stdout)
    assert (hits[0]["number"], hits[0]["title"], len(hits)) == ("1", "Premises", 5)
    twin = json.loads(find(question, "--json", embeddings=TWIN).stdout)
    assert [hit["score"] for hit in twin] == pytest.approx([hit["score"] for hit in hits], abs=0.001)
    silent = find("Who won the football cup?", embeddings=str(cache / REAL.replace("/", "--")))
    assert (silent.stdout, silent.stderr[:17]) == ("", "Nothing like that")


async def test_the_second_question_on_a_file_embeds_only_itself(find, model):
    model.install("vectors", capabilities=["embedding"])
    model.synonyms = {"cars": "parking"}
    for question in ("the roof", "cars"):
        result = await asyncio.to_thread(find, question, embeddings="ollama:vectors", model=model)
    assert result.stdout.startswith("Article 1. Premises\nThe Landlord lets")
    assert sum(text.startswith("Premises. ") for text in model.embedded) == 1


def test_a_model_that_cannot_be_had_leaves_the_words(find, tmp_path):
    (tmp_path / "broken").mkdir()
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / "broken" / name).write_text("nonsense")
    reasons = {"two words": "not an embedding model", "./absent": "holds no", "broken": "does not work"}
    for setting, reason in reasons.items():
        result = find("mediation", "--json", embeddings=setting)
        assert [hit["number"] for hit in json.loads(result.stdout)] == ["12"]
        assert result.stderr.count("words alone") == 1
        assert reason in result.stderr
    assert find(" ").exit_code == 2


async def test_a_file_of_vectors_survives_a_cut_off_write(tmp_path):
    files, first, second, third = VectorFiles(tmp_path), "a" * 32, "b" * 32, "c" * 32
    await files.add("scope", "model", {first: b"1234", second: b"5678"})
    [path] = tmp_path.glob("*.bin")
    path.write_bytes(path.read_bytes()[:-1])
    assert await files.of("scope", "model") == {first: b"1234"}
    await files.add("scope", "model", {third: b"9012"})
    await files.prune("scope", "model", {first})
    assert await files.of("scope", "model") == {third: b"9012"}
    assert await files.of("scope", "other") == {}


def test_the_evaluation_counts_misses_and_names_a_malformed_line(find, tmp_path):
    find("rent")
    assert ["words alone" in figure.name for figure in evaluate(None)] == [True, True, False, False]
    questions = tmp_path / "questions.jsonl"
    good = '{"file": "lease.md", "question": "Who mends the roof?", "section": 6}\n'
    questions.write_text(good + good.replace("6", "2"))
    figure = evaluate(questions)[0]
    assert (figure.value, figure.met) == ("1 of 2", False)
    assert figure.details == ("Who mends the roof? Expected 2, got 6.",)
    for bad in ("[", '{"file": "lease.md"}', good.replace("lease", "absent"), good.replace("6", "66")):
        questions.write_text(f"{good}\n{bad}")
        with pytest.raises(ValueError, match="line 3"):
            evaluate(questions)
