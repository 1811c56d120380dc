"""Makes this release's archive: `make release-archive`. Run it once, on the code that is released."""

import asyncio
import io
import logging
import re
import shutil
import socket
import sqlite3
import sys
import tempfile
import tomllib
import zipfile
from collections import namedtuple
from contextlib import AsyncExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import get_args

import pytest

from core.documents.edits import Edit
from core.jobs.catalog import KINDS
from core.preferences import Preference
from storage.tables import metadata
from tests.adapters.code.support import git, make_repository
from tests.core.code.support import SHOP
from tests.forking import ROOT
from tests.harness import OWNERS, chancery, environment
from tests.release import past, present
from tests.release.archive import ARCHIVES, Release, go_on, unpack
from tests.release.expected import steps_for
from tests.release.interface import interface
from tests.release.office import SAVED, office_in
from tests.release.script import EMBEDDER, ScriptedModel
from tests.release.stored import as_released
from tests.standins.image_service import ImageServer
from tests.standins.model_hosted import CloudServer
from tests.web_page import build_page

FIRST_DAY = datetime(2027, 1, 4, 12, tzinfo=UTC)
SECOND_DAY = FIRST_DAY + timedelta(hours=18)
# Logs and locks, and the code team's checkouts, which name this machine's paths and are made anew.
LEFT_OUT = shutil.ignore_patterns("*.log", "*.lock", "*.serving", "__pycache__", "worktrees")

Usage = namedtuple("Usage", "day calls prompt_tokens answer_tokens")


async def generate(scratch, monkeypatch):
    build_page()
    lived, packed = scratch / "lived", scratch / "packed"
    release = await _live(lived, packed, monkeypatch)
    _assert_complete(as_released(packed / "home" / "chancery.db"))
    release.interface = sorted(await interface(scratch / "empty", monkeypatch))
    unpack(_zipped(packed, release), scratch / "rehearsed")
    release.forms = sorted(await go_on(scratch / "rehearsed", release, monkeypatch, recording=True))
    archive = _zipped(packed, release)
    _assert_anonymous(archive.name, archive.read_bytes(), scratch)
    return archive


async def _live(folder, packed, monkeypatch):
    make_repository(folder / "shop", SHOP)
    async with AsyncExitStack() as stack:
        office = await stack.enter_async_context(office_in(folder, FIRST_DAY))
        cloud, painter = [await stack.enter_async_context(one) for one in (CloudServer(), ImageServer())]
        await _set_up(office)
        office.env |= {"OPENAI_BASE_URL": f"{cloud.url}/v1", "OPENAI_API_KEY": f"refused-key,{cloud.key}"}
        office.env |= {"CHANCERY_IMAGE_URL": painter.url}
        async with office.open(monkeypatch, idle_seconds=0):
            await past.live(office)
        usage, office.now = _usage(office.home), SECOND_DAY
        async with office.open(monkeypatch):
            secrets = await present.leave_open(office)
            await office.idle()
        steps = steps_for(office, secrets, usage)

        # A host serves one job at a time, so each stalled one needs its own.
        stalled, stalls = set(), present.STALLS.values()
        hosts = [await stack.enter_async_context(ScriptedModel(stalls, stalled)) for _ in stalls]
        office.env["OLLAMA_HOST"] = ",".join(one.url for one in hosts)
        async with office.open(monkeypatch, idle_seconds=0):
            await present.cut_off(office, stalled)

        shutil.copytree(office.home, packed / "home", ignore=LEFT_OUT)
        await _command(office.env, "backup", packed / "backup.zip")
        git(folder / "shop", "bundle", "create", packed / "shop.bundle", "--branches")
        (packed / "uploads").mkdir()
        for name, content in office.telegram.files.items():
            (packed / "uploads" / name).write_bytes(content)
    return Release(office.now.isoformat(), [past.MOVED], steps, interface=[])


async def _set_up(office):
    values = (OWNERS, "Europe/Berlin", f"ollama:{EMBEDDER}", f"ollama:{office.model.name}")
    env = environment(office.home, office.model, **dict.fromkeys(SAVED, ""))
    await _command(env, "setup", lines=map("=".join, zip(SAVED, values, strict=True)))
    with (office.home / "settings.env").open("a") as settings:
        settings.write("# The plugin's own.\nCHANCERY_DOCKET_COURT=Leeds Court\n")
    (office.home / "plugins").mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("docket.py"), office.home / "plugins")


async def _command(env, *arguments, lines=()):
    status, *said = await chancery(env, *arguments, lines=lines)
    assert status == 0, said


def _usage(home):
    sums = "SELECT day, sum(calls), sum(prompt_tokens), sum(answer_tokens) FROM usage"
    with closing(sqlite3.connect(home / "chancery.db")) as database:
        return Usage(*database.execute(sums).fetchone())


def _assert_complete(rows):
    """Whatever kind is added to the product has to be added to `past` or `present`."""
    pending = [one for one in rows["proposals"] if one["state"] == "pending"]
    missing = {
        "tables": set(metadata.tables) - {name for name in rows if rows[name]},
        "edits": {one.kind for one in get_args(Edit)} - {one["edit"]["kind"] for one in pending},
        "jobs": set(KINDS) - {one["kind"] for one in rows["jobs"]},
        # Only a leader on PostgreSQL stores the owner's code, and each start replaces it.
        "preferences": set(Preference) - {one["name"] for one in rows["preferences"]} - {"owner-code"},
    }
    assert not any(missing.values()), f"The folder lacks {missing}"


def _zipped(folder, release):
    release.write(folder)
    return Path(shutil.make_archive(folder, "zip", folder))


def _assert_anonymous(name, content, scratch):
    if not content.startswith(b"PK"):
        places = (scratch, ROOT, sys.prefix, f"{Path.home()}/", "127.0.0.1", f"@{socket.gethostname()}")
        found = re.search(b"|".join(re.escape(str(one).encode()) for one in places), content)
        assert not found, (
            f"{name} names this machine: {content[max(found.start() - 80, 0) : found.end() + 80]}"
        )
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for member in archive.namelist():
            _assert_anonymous(member, archive.read(member), scratch)


def main():
    logging.disable(logging.WARNING)  # the failures of the messengers are staged
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    ARCHIVES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as monkeypatch:
        print(shutil.copy(asyncio.run(generate(Path(scratch), monkeypatch)), ARCHIVES / f"{version}.zip"))


if __name__ == "__main__":
    main()
