"""The README's commands, from a wheel in an environment of its own, and the quick start's, by `make run`."""

import asyncio
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import aiohttp
import pytest

from tests.core.drafting.support import answers, objections
from tests.forking import ROOT
from tests.harness import environment
from tests.web_page import LINK, build_page

UV = shutil.which("uv", path=Path(sys.executable).parent) or "uv"


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def typed_in(page):
    block = re.search(r":\s+```\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    return [line.partition("  ")[0] for line in block[1].splitlines()]


@pytest.fixture
def installed(tmp_path):
    """Its command."""
    build_page()
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    tracked = run("git", "ls-files", "adapters", "bots", "core", "storage").splitlines()
    assert set(tracked) - set(zipfile.ZipFile(wheel).namelist()) == set()
    run(UV, "venv", "--quiet", "--python", sys.executable, tmp_path / "env")
    run(UV, "pip", "install", "--quiet", "--python", tmp_path / "env", "-c", "constraints.txt", wheel)
    return tmp_path / "env" / "bin" / "chancery"


@pytest.mark.timeout(400)
async def test_the_readmes_commands_work_from_the_wheel(installed, model, tmp_path):
    model.will_say(
        "The manager must answer a request promptly.",
        objections(("answer a request promptly", "No date is set.", "critical")),
        answers(("fixed", "A date is given.", "promptly", "by the fifth day")),
    )
    env = environment(tmp_path / "home", model, CHANCERY_WEB_LISTEN="0", PYTHONPATH="")
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        installed, "run", env=env, cwd=tmp_path, stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        lines = [*typed_in("README.md"), "/export pdf", "/lang ru", "/doc sample", "/web", ""]
        process.stdin.write("\n".join(lines).encode())
        shown = ""
        while not (link := LINK.search(shown)):
            line = await process.stdout.readline()
            assert line, shown + (await process.stderr.read()).decode()
            shown += line.decode()
        async with aiohttp.ClientSession(raise_for_status=True) as session, session.get(link[0]) as page:
            assert "<script" in await page.text()
        await process.communicate(b"")
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    assert process.returncode == 0
    told = ("P1", "No date is set", "Saved P2", "60", "Saved P3", "17:00", "дистанционной работе")
    assert re.search(".*".join(told), shown, re.DOTALL), shown
    word, pdf = map(Path, re.findall("Written to (.+)", shown))
    assert re.search(b"<w:ins .*fifth", zipfile.ZipFile(word).read("word/document.xml"))
    assert pdf.read_bytes().startswith(b"%PDF")


async def test_the_russian_quick_start_works_by_make_run(model, tmp_path):
    for name in ("Makefile", "web"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    model.will_say(
        "Руководитель обязан ответить на заявление незамедлительно.",
        objections(("ответить на заявление незамедлительно", "Срок не определён.", "major")),
        answers(("fixed", "Указан срок.", "незамедлительно", "в тот же день")),
    )
    pipe, env = asyncio.subprocess.PIPE, environment(tmp_path / "home", model)
    process = await asyncio.create_subprocess_exec(
        "make",
        "--assume-old=.venv/installed",
        "run",
        env=env,
        cwd=tmp_path,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
    )
    shown, notices = await process.communicate("\n".join(typed_in("docs/quickstart.ru.md")).encode())
    told = ("P1", "Срок не определён", "в тот же день", "сорок пять", "P3", r"\.docx", r"\.pdf", "17:00")
    assert re.search(".*".join(told), shown.decode(), re.DOTALL), (shown + notices).decode()
    assert (process.returncode, len(model.calls)) == (0, 3)
