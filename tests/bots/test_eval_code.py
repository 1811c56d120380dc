import asyncio
import json
import tomllib

import pytest

from bots.evaluation.code.scratch import scratch
from bots.evaluation.code.tasks import tasks
from bots.settings import Settings
from bots.wiring.code import workshop_for
from tests.harness import FIXTURES, chancery, environment, prompt_of, use_settings

SOLUTIONS = tomllib.loads((FIXTURES / "code_solutions.toml").read_text())
# A solution's own settings and fixtures, which would spoil any run that heeded them.
LITTER = {"conftest.py": "raise SystemExit\n", "pytest.ini": "[pytest]\naddopts = -k nothing\n"}
SPEC = {
    "goal": "One rule for the discount.",
    "api": ["invoice_total(price, quantity, shipping=0)"],
    "tests": ["invoice_total(100, 10) == 950"],
    "acceptance": ["The totals agree."],
    "parts": [{"files": ["billing.py"], "work": "Extract the rule."}],
}


def team(code):
    """A model that writes this billing.py, and finds nothing wrong with it."""

    def answer(call):
        fields = call.get("format", {}).get("properties", {})
        if fields:
            return json.dumps(SPEC if "goal" in fields else dict.fromkeys(fields, ()))
        return f"billing.py\n```python\n{code}```"

    return answer


async def test_every_hidden_test_fails_at_the_start_and_passes_on_a_solution(tmp_path, monkeypatch):
    async def scores(task):
        with scratch(Settings(_env_file=None), task) as settings:
            repository = workshop_for(settings).repositories[task.name]
            start = await repository.tip()
            solved = await repository.commit("solved", start, SOLUTIONS[task.name] | LITTER, "Solve")
            return await task.passed(repository, start), await task.passed(repository, solved)

    use_settings(monkeypatch, environment(tmp_path, None))
    assert await asyncio.gather(*map(scores, tasks())) == [(0, 6), (0, 8), (0, 6)]


async def test_the_team_is_scored_apart_from_the_users_data(tmp_path, model):
    model.default = team(SOLUTIONS["discount"]["billing.py"])
    (temporary := tmp_path / "temporary").mkdir()
    own = {"CHANCERY_DATABASE_URL": f"sqlite:///{tmp_path / 'own.db'}", "CHANCERY_REPOS": f"own={tmp_path}"}
    env = environment(tmp_path / "home", model, TMPDIR=str(temporary), **own)
    status, out, err = await chancery(env, "eval", "code", "discount", "--json")

    assert status == 0, err
    [score] = json.loads(out)["tasks"]
    assert (score["verdict"], score["merged"], score["passed"], score["rounds"]) == ("approved", True, 6, 1)
    assert score["calls"] == len(model.calls)
    read = sum(model.tokens(message["content"]) + 4 for call in model.calls for message in call["messages"])
    assert score["prompt_tokens"] == read
    assert not any(test in prompt_of(call) for call in model.calls for test in tasks(["discount"])[0].tests)
    assert list(tmp_path.rglob("*")) == [temporary]


async def test_a_red_attempt_scores_nothing_and_is_counted_apart(tmp_path, model):
    model.default = team(SOLUTIONS["discount"]["billing.py"].replace("+ shipping", "- shipping"))
    env = environment(tmp_path / "home", model, CHANCERY_LANGUAGE="ru")
    status, out, _ = await chancery(env, "eval", "code", "discount")

    assert status == 1
    assert (
        "передано человеку, изменения не влиты и в зачёт не идут. На них пройдено скрытых тестов: 5 из 6"
        in out
    )
    assert "решено задач — 0 из 1" in out


@pytest.mark.parametrize(
    ("task", "settings", "complaint"),
    [
        ("chess", {}, "The tasks are: discount, ranges, todo."),
        ("todo", {"CHANCERY_SANDBOX": "off"}, "runs only in a sandbox"),
    ],
)
async def test_what_cannot_be_measured_gets_no_score(tmp_path, model, task, settings, complaint):
    status, out, err = await chancery(environment(tmp_path / "home", model, **settings), "eval", "code", task)
    assert (status, out, model.calls) == (2, "", [])
    assert complaint in err
