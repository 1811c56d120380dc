import socket
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta

import httpx
from prometheus_client.parser import text_string_to_metric_families

from bots.monitoring import health as probing
from bots.monitoring.endpoints import monitored
from bots.settings import Settings
from core.tally import Counted, Timed
from tests.harness import eventually, on_both_databases


@asynccontextmanager
async def endpoints(bot):
    async with (
        monitored(Settings(_env_file=None, health="0"), bot.services, lambda _: None) as url,
        httpx.AsyncClient(base_url=url, trust_env=False, timeout=30) as client,
    ):
        yield client


async def health_when(client, **wanted):
    for _ in range(200):
        response = await client.get("/health")
        if wanted.items() <= response.json().items():
            return response
    raise AssertionError(response.json())


@on_both_databases
async def test_health_and_metrics_show_the_backlog_and_name_no_chat(bot, messenger, chat, model):
    await chat.ask("hello", "Noted.")
    await bot.idle()
    model.hold()
    await chat.say("a private matter")
    await eventually(lambda: len(model.calls) == 2)
    bot.now += timedelta(seconds=90)
    bot.services.tally.count(Counted.THROTTLED, "telegram")
    bot.services.tally.time(Timed.MODEL_CALL, "failed", 2.5)
    async with endpoints(bot) as client:
        response = await health_when(client, status="ok")
        metrics = (await client.get("/metrics")).text
        assert (await client.get("/healthz")).status_code == response.status_code == 200
    health = response.json()
    assert health["inbox"] == {"waiting": 1, "kept": 0, "oldest_seconds": 90}
    assert health["outbox"] == {"waiting": 0, "set_aside": 0}
    assert health["platforms"] == {"telegram": {"listening": True}}
    samples = [one for family in text_string_to_metric_families(metrics) for one in family.samples]
    values = {(one.name, *one.labels.values()): one.value for one in samples}
    assert values["chancery_inbox", "waiting"] == values["chancery_throttled_total", "telegram"] == 1
    assert values["chancery_model_call_seconds_sum", "failed"] == 2.5
    assert values["chancery_refused_total", "telegram"] == 0
    assert {label for one in samples for label in one.labels} == {"platform", "outcome", "state"}


async def test_health_answers_without_a_model_and_with_a_locked_database(bot, model, tmp_path, monkeypatch):
    for name, seconds in {"PATIENCE": 0.1, "STUCK": 0.3, "MODEL_SECONDS": 0}.items():
        monkeypatch.setattr(probing, name, seconds)
    async with endpoints(bot) as client:
        await health_when(client, status="ok")
        with closing(sqlite3.connect(tmp_path / "chancery.db", timeout=20)) as other:
            other.execute("BEGIN EXCLUSIVE")
            locked = await health_when(client, database="unavailable")
        assert (locked.status_code, locked.json()["inbox"]["waiting"]) == (503, 0)
        await health_when(client, status="ok")
        await model.stop()
        assert (await health_when(client, status="degraded", model="unavailable")).status_code == 200


async def test_a_taken_port_is_only_a_warning(bot):
    said = []
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(_env_file=None, health=str(taken.getsockname()[1]))
        async with monitored(settings, bot.services, said.append) as url:
            assert url is None
    assert "Cannot listen on 127.0.0.1" in said[0].plain() and "CHANCERY_HEALTH" in said[0].plain("ru")
