"""From a request to a rollback, with real processes on a copy of the checkout."""

import shutil

import pytest

from tests.adapters.code.support import git, make_repository
from tests.bots.test_self_change import ROOT, TESTS, start
from tests.core.code.support import file, spec
from tests.harness import environment


@pytest.mark.timeout(240)
async def test_an_approved_change_that_breaks_the_start_is_rolled_back(tmp_path, model, messenger, script):
    path = tmp_path / "checkout"
    for package in ("adapters", "bots", "core", "storage"):
        shutil.copytree(ROOT / package, path / package, ignore=shutil.ignore_patterns("static"))
    before = git(make_repository(path, TESTS), "rev-parse", "HEAD")
    operator = {"CHANCERY_SELF_CHANGE": "on", "CHANCERY_OPERATORS": "telegram:1"}
    env = environment(tmp_path / "home", model, messenger, CHANCERY_SELF_WATCH_SECONDS="0", **operator)
    script.will(
        spec=spec(("bots/cli.py", "all"), api="greet()"),
        tests=file("", "def test_nothing_much():\n    assert 'greet'"),
        code=file("bots/cli.py", "import no_such_module"),
    )
    process = await start(path, "-c", "from bots.cli import main; main()", "run", env=env)
    try:
        await messenger.connected()
        chat = messenger.private(1)
        await chat.ask("/code chancery: greet people at the start", "is approved", timeout=90)
        await chat.press("Merge")
        await chat.sees("is accepted")
        await chat.sees("is rolled back", timeout=90)
        await chat.ask("/code list", "— rolled back")
    finally:
        process.terminate()
        await process.communicate()
    assert (git(path, "rev-parse", "HEAD"), git(path, "status", "--short")) == (before, "")
