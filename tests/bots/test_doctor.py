import json
import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest

from bots.doctor.checking import shown
from bots.doctor.rounds import examine
from bots.settings.reading import usable_settings
from core.findings import Verdict
from storage.database import open_database
from storage.examination import examine_database
from tests.harness import chancery, environment, on_both_databases, use_settings
from tests.standins.model import ModelServer
from tests.standins.model_hosted import CloudServer
from tests.standins.slack import SlackServer


@pytest.fixture
def doctor(tmp_path, monkeypatch, model):
    """Each check's report, as it is printed."""

    async def consult(*servers, seconds=30, **extra):
        monkeypatch.chdir(tmp_path)
        use_settings(monkeypatch, environment(tmp_path, model, *servers, **extra))
        return printed(await examine(*usable_settings(), seconds))

    return consult


def printed(results):
    for finding in (one for findings in results.values() for one in findings):
        assert shown(finding, "ru") != shown(finding, "en")
        assert finding.verdict is Verdict.FINE or finding.fix
    return {name: "\n".join(shown(one, "en") for one in found) for name, found in results.items()}


def database_report(url):
    findings = []
    examine_database(url, findings.append, seconds=2)
    return printed({"database": findings})["database"]


async def test_a_window_that_the_server_does_not_apply_is_a_failure(tmp_path, model):
    model.forced_window, model.gpu_share = 4096, 0.6
    env = environment(tmp_path / "home", model, CHANCERY_CONTEXT_TOKENS="16384")
    status, out, err = await chancery(env, "doctor", "--json")
    findings = json.loads(out)["findings"]
    [failure] = [one for one in findings if one["verdict"] == "failure"]
    assert (status, err, failure["check"]) == (1, "", "model")
    assert "4096 tokens, not the 16384" in failure["what"] and "CHANCERY_CONTEXT_TOKENS" in failure["fix"]
    assert [call["options"]["num_ctx"] for call in model.calls] == [16384]
    assert any("60% on the GPU" in one["what"] and one["fix"] for one in findings)
    assert not (tmp_path / "home").exists()


async def test_the_window_is_compared_with_the_models_own_and_with_another_programs(doctor, model):
    async with httpx.AsyncClient(trust_env=False) as other:
        await other.post(f"{model.url}/api/generate", json={"model": model.name})
    report = (await doctor(CHANCERY_CONTEXT_TOKENS="16384", CHANCERY_MODEL=""))["model"]
    assert "4096 tokens, not 16384" in report and "100% on the GPU" in report and "FAIL" not in report
    model.install(model.name, window=2048)
    assert "is 8192, but the model allows only 2048" in (await doctor())["model"]


async def test_one_failure_hides_no_other_and_nothing_is_downloaded(doctor, model, tmp_path, monkeypatch):
    (tmp_path / "chancery.db").write_bytes(b"not a database" * 100)
    model.library |= {"absent:latest": 10**9, "vectors:latest": 10**6}
    monkeypatch.setenv("CHANCERY_OWNER", "telegram:1")
    wrong = {"CHANCERY_MODEL": "ollama:absent", "CHANCERY_EMBEDDINGS": "ollama:vectors"}
    async with SlackServer() as slack:
        report = await doctor(slack, SLACK_BOT_TOKEN="xoxb-wrong-one", CHANCERY_CONTEXT_TOKENS="9", **wrong)
    assert "FAIL  CHANCERY_CONTEXT_TOKENS" in report["settings"] and "CHANCERY_OWNERS" in report["settings"]
    assert "FAIL" in report["slack"] and "wrong-one" not in report["slack"]
    assert "not a database" in report["database"]
    assert "ollama pull absent" in report["model"] and "not downloaded" in report["embeddings"]
    assert model.pulls == []
    report = await doctor(OLLAMA_HOST="", CHANCERY_EMBEDDINGS="some/model")
    assert "No Ollama" in report["model"] and "not downloaded" in report["embeddings"]
    assert [path.name for path in tmp_path.iterdir()] == ["chancery.db"]
    report = await doctor(CHANCERY_HOME=str(tmp_path / "chancery.db"))
    assert "cannot be written" in report["folder"] and "answered in" in report["model"]


async def test_settings_that_do_not_go_together_cost_only_themselves(doctor, messenger):
    hook = {"CHANCERY_TELEGRAM_WEBHOOK_URL": "https://bot.example/hook", "CHANCERY_LISTEN": "8080"}
    report = await doctor(messenger, **hook, CHANCERY_WEB_LISTEN="8080", SLACK_BOT_TOKEN="xoxb-alone")
    assert "FAIL  Slack needs" in report["settings"] and "slack" not in report
    assert "FAIL  CHANCERY_WEB_LISTEN needs another port" in report["settings"]
    assert "accepts the token" in report["telegram"]


async def test_a_silent_a_dead_and_a_cloud_model(doctor, model):
    model.install("vectors", capabilities=["embedding"])
    assert "vectors works" in (await doctor(CHANCERY_EMBEDDINGS="ollama:vectors"))["embeddings"]
    model.hold()
    assert "did not finish in 0.5 s" in (await doctor(seconds=0.5))["model"]
    await model.stop()
    assert "ollama serve" in (await doctor())["model"]
    async with CloudServer() as cloud:
        hosted = {"CHANCERY_MODEL": "openai:large", "OPENAI_BASE_URL": f"{cloud.url}/v1"}
        assert "key for openai:large was refused" in (await doctor(OPENAI_API_KEY="no", **hosted))["model"]
        assert "answered in" in (await doctor(OPENAI_API_KEY=cloud.key, **hosted))["model"]


@on_both_databases
async def test_the_database_is_read_beside_the_bot(database_url):
    assert "set up at the first start" in database_report(database_url)
    async with open_database(database_url):
        report = database_report(database_url)
    assert "is current" in report and "Messages to answer: 0" in report and "FAIL" not in report


def test_the_databases_troubles_are_named_and_it_is_left_as_it_was(migrated, tmp_path):
    file = shutil.copy(migrated, tmp_path / "chancery.db")
    url = f"sqlite:///{file}"
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute(
            "INSERT INTO outbox (platform, conversation, reply, parts_sent, fallback, channel, refusal)"
            " VALUES ('slack', 'a', '{}', 0, '', '', 'is_archived')"
        )
        other.execute("BEGIN IMMEDIATE")
        report = database_report(url)
        assert (
            "keeps the database locked" in report and "refused: 1. The latest reason: is_archived" in report
        )
        other.execute("UPDATE alembic_version SET version_num = '9999'")
        other.execute("COMMIT")
        assert "from a newer Chancery" in database_report(url)
        other.execute("UPDATE alembic_version SET version_num = '0001'")
    before = file.read_bytes()
    assert "from an older Chancery" in database_report(url)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])
    file.write_bytes(before[:-8192] + b"\xff" * 8192)
    assert "chancery restore" in database_report(url)


async def test_every_host_and_every_roles_model_is_examined(doctor, model):
    async with ModelServer() as second, ModelServer() as gone:
        await gone.stop()
        second.install("pen")
        second.gpu_share = 0.5
        hosts = ",".join(server.url for server in (gone, model, second))
        report = (await doctor(OLLAMA_HOST=hosts, CHANCERY_ROLE_MODELS="lawyer=ollama:pen"))["model"]
    assert f"{gone.url[7:]}: does not answer" in report and "FAIL" not in report
    assert f"{second.url[7:]}: It is 50% on the GPU" in report
    assert f"{model.url[7:]}: does not have this model" in report.partition("Roles: lawyer")[2]
    assert [len(server.calls) for server in (model, second)] == [1, 2]
