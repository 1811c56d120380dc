"""Real processes, on copies and stand-ins of the checkout."""

import asyncio
import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest

from adapters.code.testing import Bench
from adapters.sandbox.choice import sandbox_for
from bots.self_change import guardian
from bots.self_change.guardian import Journal
from bots.self_change.repositories import OwnRepository
from bots.settings import Settings
from bots.wiring.code import workshop_for
from core.code.workshop import Approver, Outcome
from core.events import Address, Conversation
from core.texts import Refusal
from tests.adapters.code.support import git, make_repository, write_files
from tests.harness import environment

ROOT = Path(__file__).parents[2]
TESTS = {
    "pytest.ini": "[pytest]\naddopts = --disable-plugin-autoload\n",
    "tests/test_old.py": "def test_old(): pass\n",
    ".gitignore": "__pycache__/\n",
}
BOT = """
import os, pathlib, sys
print("running", {version}, flush=True)
if "CHANCERY_GUARDIAN" in os.environ:
    pathlib.Path(sys.argv[1], "healthy").touch()
    sys.stdin.read()
"""


def own(path, home, command="", **settings):
    settings = Settings(_env_file=None, home=home, self_change=True, self_watch_seconds=0, **settings)
    return OwnRepository("chancery", path, settings, Bench(sandbox_for("bubblewrap"), command=command))


async def approve(repository, files, approver=None, *, is_tested=False):
    """One real run of the tests is enough: the others are only noted as green."""
    commit = await repository.commit("code/1", await repository.tip(), files, "Change")
    if is_tested:
        assert (await repository.test("code/1", commit)).outcome is Outcome.GREEN
    else:
        repository._proof(commit).mkdir(parents=True)
    assert await repository.land(commit, approver)
    return commit


def everything(path):
    files = (one for one in path.rglob("*") if not {".git", "__pycache__"} & set(one.parts))
    found = {one: (one.stat().st_mode, one.is_file() and one.read_bytes()) for one in files}
    return found, git(path, "rev-parse", "HEAD"), git(path, "status", "--short")


async def start(path, *arguments, env=os.environ):
    pipe, env = asyncio.subprocess.PIPE, {**env, "PYTHONPATH": str(path)}
    return await asyncio.create_subprocess_exec(
        sys.executable, *arguments, env=env, cwd=path.parent, stdin=pipe, stdout=pipe, stderr=pipe
    )


@pytest.mark.parametrize(
    "fate", ["kept", "exited", "unhealthy", "killed", "killed-applying", "stopped", "overtaken"]
)
async def test_a_change_stays_only_if_the_restarted_bot_is_healthy(tmp_path, fate):
    recovery = ("bots/__init__.py", "bots/self_change/__init__.py", "bots/self_change/guardian.py")
    files = {name: (ROOT / name).read_text() for name in recovery}
    files |= {"bots/cli.py": BOT.format(version=1), "old/gone.txt": "gone", "notes.txt": ""} | TESTS
    path, folder = make_repository(tmp_path / "checkout", files), tmp_path / "home/self-change"
    write_files(path, {"notes.txt": "unsaved"})
    (path / "bots/cli.py").chmod(0o640)
    hanging = "import time\nprint('hanging', flush=True)\ntime.sleep(60)\n"
    code = {"kept": BOT.format(version=2), "exited": "import no_such_module\n"}.get(fate, hanging)
    repository = own(path, tmp_path / "home", "true", self_start_seconds=1 if fate == "unhealthy" else 60)
    change = {"bots/cli.py": code, "new/deep/a.py": "", "old/gone.txt": None}
    commit = await approve(repository, change, is_tested=fate == "kept")
    if fate == "overtaken":
        write_files(path, {"old/gone.txt": "edited"})
    if fate == "killed-applying":  # a git that gets halfway
        half = "touch .git/index.lock; : > bots/cli.py; rm -r old; touch ../begun; exec sleep 60"
        write_files(
            tmp_path,
            {"bin/git": f'#!/bin/sh\n[ $3 = merge ] && {{ {half}; }}\nexec {shutil.which("git")} "$@"\n'},
        )
        (tmp_path / "bin/git").chmod(0o755)
        journal = Journal.read(folder)
        journal.git["PATH"] = f"{tmp_path / 'bin'}:{journal.git['PATH']}"
        journal.write(folder, journal.stage)
    before, bot = everything(path), ["-S", "-m", "bots.cli", folder]
    set_aside = ["mine"] if fate == "killed" else []

    process = await start(path, "-IS", guardian.__file__, folder, sys.executable, *bot)
    if fate == "kept":
        while Journal.read(folder).stage != guardian.KEPT:
            await asyncio.sleep(0.02)
        assert (await process.communicate(b"."))[0] == b"running 2\n"
        assert git(path, "rev-parse", "HEAD") == commit and git(path, "status", "-s") == " M notes.txt"
        return
    if fate in ("killed", "killed-applying", "stopped"):
        if fate != "killed-applying":
            await process.stdout.readline()
        while fate == "killed-applying" and not (tmp_path / "begun").exists():
            await asyncio.sleep(0.02)
        process.send_signal(signal.SIGTERM if fate == "stopped" else signal.SIGKILL)
        await process.communicate()
        if fate == "killed":
            write_files(path, {"new/mine.txt": "mine"})
        process, fate = await start(path, *bot), "interrupted"
    assert (await process.communicate())[0].endswith(b"running 1\n")
    assert everything(path) == before
    assert [one.read_text() for one in folder.rglob("mine.txt")] == set_aside
    assert (Journal.read(folder).stage, Journal.read(folder).cause) == (guardian.UNDONE, fate)
    (folder / guardian.JOURNAL).unlink()
    with pytest.raises(Refusal, match="uncommitted work" if fate == "overtaken" else "rolled back"):
        await repository.land(commit)


async def test_the_model_cannot_choose_skip_or_disarm_the_tests(tmp_path):
    def plugins(**settings):
        return workshop_for(Settings(_env_file=None, home=tmp_path, **settings)).repositories["plugins"]

    write_files(tmp_path / "plugins", TESTS)
    with pytest.raises(Refusal, match="changing that is off"):
        await plugins(repos=f"plugins={tmp_path / 'plugins'}").ready()
    repository = plugins(self_change=True)
    tip = await repository.tip()
    judges = ("tests/a/conftest.py", "tests/test_old/__init__.py", "adapters/code/testing.py")
    undoers = ("bots/__init__.py", "bots/self_change/guardian.py")
    for name in (*list(TESTS)[:2], *judges, "sitecustomize.py", "json.py", *undoers):
        with pytest.raises(Refusal, match="cannot be changed from a chat"):
            await repository.commit("a", tip, {name: "# nothing\n"}, "Disarm")
    skipping = {"tests/test_new.py": "import pytest\ndef test_new(): pytest.skip()\n"}
    for files, reason in (({"unused.py": "def ("}, "does not compile"), (skipping, "No test may be skipped")):
        commit = await repository.commit("a", tip, files, "Try")
        report = await repository.test("a", commit)
        assert report.outcome is Outcome.RED and reason in report.output
        with pytest.raises(Refusal, match="has not passed the full tests"):
            await repository.land(commit)
    write_files(tmp_path / "plugins", {"by_hand.py": "A = 1\n"})
    assert await repository.read(await repository.tip(), "by_hand.py") == "A = 1\n"


async def test_tests_that_cannot_pass_are_refused_at_once_with_a_fix_that_works(tmp_path):
    downloading = "def test_page(): build_page()\n"
    files = {"tests/offline.py": (ROOT / "tests/offline.py").read_text(), "tests/test_page.py": downloading}
    files["pyproject.toml"] = "project.optional-dependencies.dev = ['pytest>=8', 'no-such-package']"
    path, home = make_repository(tmp_path / "checkout", TESTS | files), tmp_path / "home"
    with pytest.raises(Refusal, match="no network") as refused:
        await own(path, home).ready()
    repository = own(path, home, re.search('CHANCERY_REPO_TESTS="chancery=(.+)"', str(refused.value))[1])
    with pytest.raises(Refusal, match=r"not installed: no-such-package\."):
        await repository.ready()
    report = await repository.test("a", await repository.tip())
    assert (report.outcome, report.passed) == (Outcome.GREEN, ("tests/test_old.py::test_old",))
    assert "need a download: 1" in report.output


async def test_the_real_bot_restarts_and_tells_the_approver(tmp_path, model, migrated):
    path, home = tmp_path / "checkout", tmp_path / "home"
    for package in ("adapters", "bots", "core", "storage"):
        shutil.copytree(ROOT / package, path / package, ignore=shutil.ignore_patterns("static"))
    make_repository(path, TESTS)
    texts = "bots/self_change/ru.ftl"
    reworded = (path / texts).read_text().replace("» действует", "» уже действует")
    approver = Approver(Address(Conversation("terminal", "", "local")), "ru")
    commit = await approve(own(path, home, "true"), {texts: reworded}, approver)
    shutil.copy(migrated, home)
    env = environment(home, model, CHANCERY_SELF_CHANGE="on", CHANCERY_SELF_WATCH_SECONDS="0")
    process = await start(path, "-c", "from bots.cli import main; main()", "chat", env=env)
    out, err = await process.communicate(b"\n")
    assert "«chancery» уже действует" in out.decode(), err.decode()
    assert (process.returncode, git(path, "rev-parse", "HEAD"), git(path, "status", "-s")) == (0, commit, "")
    assert not Journal.read(home / "self-change")
