"""The wheel, installed in an environment of its own and run away from the checkout."""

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
from tests.harness import LEASE, environment
from tests.web_page import LINK, build_page

UV = shutil.which("uv", path=Path(sys.executable).parent) or "uv"


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def typed_in_the_readme():
    block = re.search(r"In the chat:\s+```\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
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
    (tmp_path / "contract.md").write_bytes(LEASE)
    model.will_say(
        "The Tenant must pay the rent promptly.",
        objections(("pay the rent promptly", "No date is set.", "critical")),
        answers(("fixed", "A date is given.", "promptly", "by the fifth day")),
    )
    env = environment(tmp_path / "home", model, CHANCERY_WEB_LISTEN="0", PYTHONPATH="")
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        installed, "run", env=env, cwd=tmp_path, stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        lines = [*typed_in_the_readme(), "/export pdf", "/lang ru", "/doc sample", "/web", ""]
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
    told = ("is imported", "P1", "No date is set", "Saved P2", "Europe/Berlin", "дистанционной работе")
    assert re.search(".*".join(told), shown, re.DOTALL), shown
    word, pdf = map(Path, re.findall("Written to (.+)", shown))
    assert b"by the fifth day" in zipfile.ZipFile(word).read("word/document.xml")
    assert pdf.read_bytes().startswith(b"%PDF")
