"""A release's archive, and the product going on from it. docs/upgrades.md lists what one holds."""

import json
import shutil
import zipfile
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path

from storage.database import open_database
from tests.adapters.code.support import git
from tests.release.office import office_in
from tests.release.steps import Step, take
from tests.release.stored import as_released, assert_nothing_lost, watching_reads

ARCHIVES = Path(__file__).with_name("archives")


@dataclass
class Release:
    stopped: str
    moved: list[str]  # the groups that have a new id
    steps: list[Step]
    interface: list[str]
    forms: list[str] = field(default_factory=list)  # the fields and fixed words of stored values

    @classmethod
    def of(cls, archive):
        with zipfile.ZipFile(archive) as files:
            stored = json.loads(files.read("release.json"))
        return cls(**stored | {"steps": [Step(**one) for one in stored["steps"]]})

    def write(self, folder):
        (folder / "release.json").write_text(json.dumps(asdict(self), ensure_ascii=False, indent=1), "utf-8")


def unpack(archive, folder):
    shutil.unpack_archive(archive, folder)
    git(folder, "init", "--quiet", "--template=", "--initial-branch", "main", "shop")
    git(folder / "shop", "fetch", "--quiet", "--update-head-ok", "../shop.bundle", "refs/*:refs/*")
    git(folder / "shop", "reset", "--quiet", "--hard")


async def go_on(folder, release, monkeypatch, *, recording=False):
    """Starts the product at the moment of the stop, and takes the steps. Gives the forms that it reads."""
    released = as_released(folder / "home" / "chancery.db")
    async with office_in(folder, datetime.fromisoformat(release.stopped), first_id=10**6) as office:
        office.telegram.files |= {one.name: one.read_bytes() for one in (folder / "uploads").iterdir()}
        for step in release.steps:
            if step.chat.startswith(("telegram:", "slack:")):
                office.chat(step.chat)  # the stand-ins know only the chats that have been named
        for name in release.moved:
            await office.chat(name).migrate(announced=False)
        async with open_database(f"sqlite:///{office.home / 'chancery.db'}") as store:
            await assert_nothing_lost(released, store)
        with watching_reads(released, monkeypatch) as forms:
            async with office.open(monkeypatch), office.page():
                for step in release.steps:
                    await take(office, step, recording=recording)
    return forms
