import asyncio
import os
import shutil

import pytest

from core.code.workshop import Change, Moved, Outcome, Transient
from core.texts import Refusal
from tests.adapters.code.support import commit_files, git, make_repository, open_repository, write_files

FILES = {"shop.py": "RATE = 1\n", "notes.txt": "one\n", ".gitignore": "local.txt\n"}


@pytest.fixture
def path(tmp_path):
    return make_repository(tmp_path / "shop", FILES)


@pytest.fixture
def repository(path, tmp_path):
    return open_repository(path, tmp_path / "home")


async def refusal(work):
    with pytest.raises(Refusal) as caught:
        await work
    assert caught.value.phrase.plain("ru") != str(caught.value)
    return caught.value.phrase.name


async def test_landing_leaves_the_users_work_alone(path, repository):
    def state():
        return [git(path, *words.split()) for words in ("status -s", "stash list", "diff", "diff --cached")]

    tip = await repository.tip()
    write_files(path, {"notes.txt": "stashed\n"})
    git(path, "stash")
    write_files(path, {"staged.txt": "staged\n", "shop.py": "RATE = 9\n", "local.txt": "mine\n"})
    git(path, "add", "staged.txt")
    before = state()
    change = await repository.commit("code/1", tip, {"shop.py": "RATE = 2\n"}, "Raise the rate")
    ignored = await repository.commit("code/2", tip, {"local.txt": "theirs\n"}, "Add")
    for commit in (change, ignored):
        assert await refusal(repository.land(commit)) == "workshop-checkout-dirty"
    assert (state(), await repository.tip(), (path / "local.txt").read_text()) == (before, tip, "mine\n")
    (path / "shop.py").unlink()
    assert await refusal(repository.land(change)) == "workshop-checkout-dirty"

    git(path, "checkout", "shop.py")
    write_files(path, {"notes.txt": "unsaved\n", ".git/index.lock": ""})
    with pytest.raises(Transient):
        await repository.land(change)
    (path / ".git/index.lock").unlink()
    before, mask = state(), os.umask(0o077)
    path.chmod(0o755)
    try:
        assert await repository.land(change)
    finally:
        os.umask(mask)
    assert (state(), (path / "shop.py").read_text()) == (before, "RATE = 2\n")
    assert (path / "shop.py").stat().st_mode & 0o777 == 0o644
    assert not await repository.land(change)
    with pytest.raises(Moved):
        await repository.land(ignored)

    later = await repository.commit("code/1", change, {"shop.py": "RATE = 3\n"}, "Again")
    git(path, "bisect", "start")
    assert await refusal(repository.land(later)) == "workshop-checkout-busy"
    git(path, "bisect", "reset")
    git(path, "revert", "--no-commit", "HEAD")
    assert await refusal(repository.land(later)) == "workshop-checkout-busy"
    git(path, "revert", "--quit")
    git(path, "checkout", "HEAD", "shop.py")
    git(path, "switch", "-c", "mine")
    await repository.land(later)
    assert (git(path, "rev-parse", "main", "HEAD").split(), state()) == ([later, change], before)

    await repository.remove("code/1")
    await repository.remove("code/1")
    await repository.remove("code/2")
    assert git(path, "branch", "--format=%(refname:short)").split() == ["main", "mine"]
    assert len(git(path, "worktree", "list").splitlines()) == 1
    assert await refusal(repository.commit("mine", tip, {}, "Take")) == "workshop-branch-in-use"
    assert await refusal(repository.remove("main")) == "workshop-bad-branch"


async def test_a_patch_stays_among_the_repositorys_text_files(path, repository, tmp_path):
    (path / "out").symlink_to(tmp_path)
    files = {"dos.txt": "a\r\nb\r\n", "logo.png": b"\x89\0", "big.txt": "x" * 2**21, "run.sh": "true\n"}
    write_files(
        path, files | {"lib/a.py": "", os.fsdecode(b"caf\xe9"): "", ".gitattributes": "*.key filter=crypt\n"}
    )
    (path / "run.sh").chmod(0o755)
    (path / "vendor").mkdir()
    git(path, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    tip = commit_files(path, {})
    for reason, names in {
        "outside": ["../x", str(tmp_path / "x"), "a/../../x", "a//b", "", "a\\b", "C:x", "a\nb", "x" * 300],
        "git": [".git", ".git/config", "a/.GIT/hooks/x", ".git./x", ".g\u200cit/x", "GIT~1/x"],
        "link": ["out", "out/x", "OUT/x", "vendor/x"],
        "taken": ["lib", "shop.py/x", "Shop.py"],
        "not-text": ["logo.png", "big.txt"],
        "filtered": ["a.key"],
    }.items():
        for name in names:
            assert await refusal(repository.commit("b", tip, {name: "x"}, "")) == f"workshop-path-{reason}"
    for name in ("out", "logo.png", "big.txt", "lib", "../x", "*.py"):
        assert await repository.read(tip, name) is None

    odd = '-данные/a "b" *.txt'
    assert await repository.read(tip, "dos.txt") == "a\nb\n"
    edits = {"dos.txt": "a\nc\n", "run.sh": "false\n", odd: "да\n", "big.txt": None, "absent": None}
    commit = await repository.commit("b", tip, edits, "Edit")
    diff = await repository.diff(tip, commit)
    assert set(diff.changes) == {
        Change(odd, None, "да\n"),
        Change("big.txt", "", None),
        Change("dos.txt", "a\nb\n", "a\nc\n"),
        Change("run.sh", "true\n", "false\n"),
    }
    assert "данные" in diff.patch and len(diff.patch) < 2000
    git(path, "init", "--separate-git-dir", tmp_path / "apart.git")
    repository = open_repository(path, tmp_path / "home")
    await repository.land(commit)
    assert (path / "dos.txt").read_bytes() == b"a\r\nc\r\n" and os.access(path / "run.sh", os.X_OK)
    assert len(await repository.map(commit)) == 9


async def test_merging_runs_none_of_the_users_programs(path, repository, tmp_path):
    program = tmp_path / "program"
    program.write_text(f"#!/bin/sh\necho $0 $* >> {tmp_path / 'ran'}\n")
    program.chmod(0o755)
    tip = commit_files(path, {".gitattributes": "* merge=own diff=own\n"})
    for hook in ("post-checkout", "post-merge", "reference-transaction", "post-index-change"):
        (path / ".git/hooks").mkdir(exist_ok=True)
        (path / ".git/hooks" / hook).symlink_to(program)
    programs = ("core.fsmonitor", "merge.own.driver", "diff.own.textconv", "diff.external", "gpg.program")
    for key in (*programs, "filter.own.smudge", "filter.own.clean"):
        git(path, "config", key, str(program))
    git(path, "config", "commit.gpgSign", "true")
    git(path, "config", "branch.main.mergeoptions", "--squash")
    ours, theirs, third = await asyncio.gather(
        repository.commit("a", tip, {"shop.py": "RATE = 2\n", "notes.txt": None}, "A"),
        repository.commit("b", tip, {"shop.py": "RATE = 3\n", "notes.txt": "two\n"}, "B"),
        repository.commit("c", tip, {".gitattributes": "* filter=own merge=own\n"}, "C"),
    )
    clash = await repository.combine("a", ours, theirs, "Merge")
    assert clash.conflicts == ("notes.txt", "shop.py")
    assert "RATE = 2\n=======\nRATE = 3" in await repository.read(clash.commit, "shop.py")
    solved = await repository.commit("a", clash.commit, {"shop.py": "RATE = 5\n"}, "Solve")
    whole = await repository.combine("c", third, solved, "Merge")
    assert not whole.conflicts and (await repository.diff(tip, whole.commit)).patch
    assert (await repository.combine("b", theirs, whole.commit, "Merge")).commit == whole.commit
    await repository.land(whole.commit)
    assert (await repository.tip(), (path / "shop.py").read_text()) == (whole.commit, "RATE = 5\n")
    assert not (tmp_path / "ran").exists()


async def test_a_bare_repository_and_what_a_crash_leaves(path, tmp_path):
    bare, home = tmp_path / "bare.git", tmp_path / "home"
    git(path, "branch", "-m", "trunk")
    git(tmp_path, "clone", "--bare", path, bare)
    repository = open_repository(bare, home)
    tip = await repository.tip()
    await repository.commit("a", tip, {"a.txt": "1"}, "A")
    [record] = (bare / "worktrees").iterdir()
    write_files(bare, {"refs/heads/a.lock": "", f"worktrees/{record.name}/index.lock": ""})
    await repository.commit("a", tip, {"a.txt": "2"}, "A")
    shutil.rmtree(home)
    commit = await repository.commit("a", tip, {"a.txt": "3"}, "A")
    await repository.land(commit)
    assert git(bare, "show", "trunk:a.txt") == "3"
    (path / "inner").mkdir()
    for place in (path / "inner", tmp_path / "absent"):
        assert await refusal(open_repository(place, home).ready()) == "workshop-no-repository"
    assert await refusal(open_repository(path, home, "main").ready()) == "workshop-no-branch"
    assert await refusal(open_repository(path, home, python=path / "python").ready()) == "workshop-bad-python"


async def test_the_map_has_symbols_and_the_repositorys_own_imports(path, repository):
    files = {
        "src/pay/__init__.py": "",
        "src/pay/tax.py": "import os\nfrom . import cart\nclass Tax(Base):\n async def of(self, n=0): ...\n",
        "src/pay/cart.py": "def total(items) -> int:\n    import shop\n",
        "tests/test_tax.py": "from pay.tax import Tax\n",
        "broken.py": "def half(n):\n    return (\n",
        "web/a.ts": "import { b } from './b'\nexport function draw(x: number) {}\n",
        "web/b.ts": "",
    }
    found = {one.path: one for one in await repository.map(commit_files(path, files))}
    assert {name: (found[name].symbols, found[name].imports) for name, text in files.items() if text} == {
        "src/pay/tax.py": (("class Tax(Base)", "async def Tax.of(self, n=0)"), ("src/pay/cart.py",)),
        "src/pay/cart.py": (("def total(items) -> int",), ("shop.py",)),
        "tests/test_tax.py": ((), ("src/pay/tax.py",)),
        "broken.py": (("def half(n)",), ()),
        "web/a.ts": (("export function draw(x: number)",), ("web/b.ts",)),
    }
    assert [name for name, one in found.items() if one.is_test] == ["tests/test_tax.py"]


async def test_only_tests_that_ran_to_their_end_are_green(path, tmp_path):
    async def run(branch, body, command=""):
        repository = open_repository(path, tmp_path / "home", command=command)
        return await repository.test(branch, tip, {"test_it.py": f"import os, pytest, shop\n{body}\n"})

    tip = commit_files(path, {"pytest.ini": "[pytest]\naddopts = --disable-plugin-autoload\n"})
    passing = "def test_a(): open('shop.py', 'w'); os.mkdir('left', 0)\n"
    green, red, early, stopped, own, nothing = await asyncio.gather(
        run("green", f"{passing}def test_b(): pytest.skip()"),
        run("red", "def test_a(): assert shop.RATE == 2"),
        run("early", "os._exit(0)"),
        run("stopped", f"{passing}def test_b(): pytest.exit('enough', 0)"),
        run("own", f"{passing}def test_b(): os._exit(0)", "python -m pytest"),
        run("nothing", ""),
    )
    assert (green.outcome, green.passed, green.skipped) == (
        "green",
        ("test_it.py::test_a",),
        ("test_it.py::test_b",),
    )
    assert (red.outcome, red.failed) == ("red", ("test_it.py::test_a",)) and "assert 1 == 2" in red.output
    assert "site-packages" not in red.output  # or the Reviewer objects to a plugin's warning
    for report in (early, stopped, own):
        assert report.outcome is Outcome.RED and "ended before" in report.output
    assert nothing.outcome is Outcome.NO_TESTS
    litter = "mkdir -p $(yes out/ | head -1100 | tr -d '\\n'); chmod 500 ."
    assert (await run("shell", "", f"{litter}; grep -q RATE shop.py")).outcome is Outcome.GREEN
    assert (await run("shell", "", "grep -q TAX shop.py")).outcome is Outcome.RED
    [worktree] = (tmp_path / "home/worktrees/shop").glob("green-*")
    assert not git(worktree, "status", "--short", "--ignored") and not (worktree / "left").exists()
