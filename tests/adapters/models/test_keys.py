import asyncio
import json
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest

from adapters.models import ModelSettings
from adapters.models.cloud import keys
from adapters.models.cloud.refusals import Refused
from adapters.models.examination import ModelExaminer
from core.model.fallback import may_stand_in
from core.model.port import ModelDown, ModelFailure, ModelResting
from tests.adapters.models.support import ask, described, until
from tests.core.model.support import Joined


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(skipped=0)
    monkeypatch.setattr(keys, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + clock.skipped))
    return clock


async def used_by(models, cloud, calls=1):
    cloud.used.clear()
    for _ in range(calls):
        assert (await ask(models)).text == "Hello there."
    return "".join(key[-1] for key in cloud.used)


async def test_keys_take_turns_rest_and_are_dropped(hosted, cloud, clock):
    cloud.keys, lost = {"key-a", "key-b", "key-d"}, []
    async with hosted("key-a", "key-b", "key-c", "key-d") as models:
        models.watch_keys(lost.append)
        assert await used_by(models, cloud, 5) == "abcdab"
        assert [one.news.plain()[:5] for one in lost] == ["Key 3"]

        later = format_datetime(datetime.now(UTC) + timedelta(seconds=600), usegmt=True)
        cloud.limited = {"key-d": 300, "key-a": later}
        assert await used_by(models, cloud, 2) == "dabb"
        shown = await described(models)
        assert "1 of 4" in shown and shown.count("rests until") == 2 and "key-" not in shown

        cloud.limited = {"key-b": None}
        for kind in (ModelDown, ModelResting):
            with pytest.raises(kind, match=r"holds until \d\d:\d\d:\d\d \(UTC\)"):
                await ask(models)
        assert len(cloud.used) == 5 and not await models.available(None)

        cloud.limited = {}
        for clock.skipped, free in ((200, "b"), (400, "bd"), (700, "abd")):
            assert set(await used_by(models, cloud, 3)) == set(free)

        cloud.denied = set(cloud.keys)
        with pytest.raises(ModelFailure, match="denies access"):
            await ask(models)
        cloud.denied = {"key-a", "key-b"}
        await ask(models)
        assert await used_by(models, cloud, 2) == "dd"
        assert len(lost) == 4


@pytest.mark.parametrize("provider", ["openai"])
async def test_workers_share_what_they_learn(hosted, cloud):
    cloud.keys, cloud.limited, everyone = {"key-b", "key-c"}, {"key-b": 300}, []
    listed = ("key-a", "key-b", "key-c", "key-я")
    async with hosted(*listed, peers=Joined(everyone)) as one, hosted(*listed, peers=Joined(everyone)) as two:
        assert await used_by(one, cloud) == "abc"
        await asyncio.sleep(0)
        assert await used_by(two, cloud, 2) == "cc"


@pytest.mark.parametrize(
    ("status", "error", "rejects"),
    [
        (400, {"message": "API key expired.", "details": [{"reason": "API_KEY_INVALID"}]}, True),
        (403, {"message": "Your API key was reported as leaked. Please use another API key."}, True),
        (403, {"message": "Permission denied", "details": [{"reason": "CONSUMER_SUSPENDED"}]}, True),
        (403, {"message": "Your API key has no access to this model"}, False),
        (403, {"message": "Country, region, or territory not supported", "details": 7}, False),
        (400, {"message": "Bad input: 'why is my API key not valid?'"}, False),
    ],
)
def test_only_a_refusal_of_the_key_itself_drops_it(status, error, rejects):
    assert Refused(status, json.dumps({"error": error}), {}).rejects_key is rejects


def test_an_account_without_credit_is_not_taken_for_a_rate_limit():
    def denies(code):
        return Refused(429, json.dumps({"error": {"code": code}}), {}).denies_model

    assert denies("insufficient_quota") and not denies("rate_limit_exceeded") and not denies(429)


async def test_a_cloud_does_not_stand_in_for_a_chosen_server_of_ones_own(
    registry, ollama, cloud, monkeypatch
):
    monkeypatch.setattr("adapters.models.cloud.base.is_loopback", lambda _: False)  # as if in the office
    ollama.install("big:cloud")
    async with registry(openai_url=f"{cloud.url}/v1", openai_keys=(cloud.key,)) as models:
        office, abroad = await models.open("openai:large"), await models.open("ollama:big:cloud")
    assert not may_stand_in(abroad, office, chosen=True)
    assert may_stand_in(office, abroad, chosen=True) and may_stand_in(abroad, office, chosen=False)


def test_a_wait_is_read_by_the_providers_clock_and_nonsense_is_ignored():
    def wait(header):
        return Refused(
            429, "<html>", {"Retry-After": header, "Date": "Fri, 01 Jan 2021 10:00:00 GMT"}
        ).retry_after

    assert [*map(wait, ("Fri, 01 Jan 2021 10:02:00 GMT", "1.5", "nan", "soon", ""))] == [
        120,
        1.5,
        *[None] * 3,
    ]


def test_a_spent_daily_quota_rests_until_midnight_in_california():
    def wait(quota):
        details = [{"violations": [{"quotaId": f"GenerateRequests{quota}PerProject"}]}, {"retryDelay": "45s"}]
        said = json.dumps({"error": {"details": details}})
        return Refused(429, said, {"Date": "Fri, 01 Jan 2021 06:00:00 GMT"}).retry_after

    assert (wait("PerDay"), wait("PerMinute")) == (2 * 3600, 45)


async def test_the_doctor_tries_each_key_the_fallback_and_the_sight(tmp_path, cloud, ollama, screen):
    cloud.keys, findings = {"key-a", "key-b"}, []
    settings = ModelSettings(
        tmp_path,
        "openai:large",
        (ollama.url,),
        openai_keys=("key-a", "key-b", "key-c"),
        openai_url=f"{cloud.url}/v1",
        usual_ollama=None,
        roles={"vision": f"ollama:{ollama.name}"},
        fallback="openai:absent",
    )
    async with ModelExaminer(settings, screen) as examiner:
        await examiner.examine(None, findings.append)
    faults = [one.what.plain() for one in findings if one.fix]
    for fault, words in zip(faults, ("Key 3 of", "cannot see", "no model called openai:absent"), strict=True):
        assert words in fault


async def test_the_start_says_where_the_fallback_sends_text(registry, ollama, screen):
    ollama.install("big:cloud")
    async with registry(fallback="ollama:big:cloud") as models:
        models.start(None)
        await until(lambda: "on this machine" in screen.text and "Fallback" in screen.text)
    assert "cannot answer. Model: ollama:big:cloud. Text leaves this machine" in screen.text
    assert "no text is sent" not in screen.text
