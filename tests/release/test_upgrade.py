"""Every release's archive against the present code. See docs/upgrades.md."""

import shutil

import pytest

from storage.database import open_database
from tests.harness import chancery, environment, on_both_databases
from tests.release.archive import ARCHIVES, Release, go_on, unpack
from tests.release.interface import interface
from tests.release.stored import as_released, assert_nothing_lost
from tests.web_page import build_page

RELEASED = sorted(ARCHIVES.glob("*.zip"))
assert RELEASED, f"There is no archive in {ARCHIVES}"

for_each_release = pytest.mark.parametrize("archive", RELEASED, ids=lambda path: path.stem)


@for_each_release
async def test_its_data_folder_opens_whole_and_its_work_goes_on(archive, tmp_path, monkeypatch, caplog):
    build_page()
    unpack(archive, tmp_path)
    release = Release.of(archive)
    forms = await go_on(tmp_path, release, monkeypatch)
    assert sorted(set(release.forms) - forms) == []
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []


@on_both_databases
@for_each_release
async def test_its_backup_restores_whole(archive, database_url, tmp_path):
    shutil.unpack_archive(archive, tmp_path)
    env = environment(tmp_path / "new", None, CHANCERY_DATABASE_URL=database_url)
    status, *said = await chancery(env, "restore", tmp_path / "backup.zip")
    assert status == 0, said
    async with open_database(database_url) as store:
        await assert_nothing_lost(as_released(tmp_path / "home" / "chancery.db"), store)


async def test_every_released_name_is_still_there(tmp_path, monkeypatch):
    build_page()
    released = {line for archive in RELEASED for line in Release.of(archive).interface}
    assert sorted(released - await interface(tmp_path, monkeypatch)) == []
