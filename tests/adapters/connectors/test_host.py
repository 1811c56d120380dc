import os
from types import SimpleNamespace

import psutil

from tests.harness import eventually
from tests.plugins import plugged
from tests.refusals import refused

CLAUSE = "Арендатор обязан своевременно вносить плату за пользование имуществом."


def host(tmp_path, access, *folders, **settings):
    variables = {"CHANCERY_HOST_ACCESS": access}
    variables |= {"CHANCERY_HOST_FOLDERS": ",".join(map(str, folders))} if folders else {}
    return plugged("host", tmp_path / "files/home", variables, **settings)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


async def test_metrics_need_no_sandbox_and_a_full_disk_is_news_once_a_day(tmp_path, monkeypatch):
    async def disks(percent):
        monkeypatch.setattr(psutil, "disk_usage", lambda _: SimpleNamespace(percent=percent, free=10**8))
        return [item for item in await plugin.poll("host.health") if item.text.startswith("Disk")]

    async with host(tmp_path, "metrics", sandbox="off") as plugin:
        assert list(plugin.toolbox.tools) == ["host.metrics"]
        report = await plugin.use("host.metrics")
        assert "Disk /: " in report and f"on {psutil.cpu_count()} cores" in report
        assert not await disks(89)
        full, fuller, critical = [(await disks(percent))[0] for percent in (91, 92, 99)]
        assert (full.priority, critical.priority) == ("high", "critical")
        assert "91% used, 100 MB free" in full.text and full.id == fuller.id != critical.id
        assert "занято 91%, свободно 100 МБ" in full.ru
        plugin.now = plugin.now.replace(day=2)
        assert (await disks(92))[0].id != full.id

    async with host(tmp_path, "read", tmp_path, sandbox="off") as plugin:
        await eventually(lambda: plugin.problems)
        assert "only in a sandbox" in plugin.problems["host"]
        assert "only in a sandbox" in await refused(plugin.use("host.list", path="."))
    async with host(tmp_path, "write") as plugin:
        assert plugin.state == "broken" and "needs CHANCERY_HOST_FOLDERS" in plugin.problems["host"]


async def test_reading_reaches_neither_secrets_nor_anything_outside_the_folders(tmp_path):
    files = tmp_path / "files"
    hidden = ("home/notes.txt", "app/prod.env", "app/.ssh/config", "app/server.key")
    write(
        files, dict.fromkeys((*hidden, "../outside.txt"), "needle") | {"a b.txt": "The Needle", "empty": ""}
    )
    (files / "old.txt").write_bytes(CLAUSE.encode("cp1251"))
    os.mkfifo(files / "pipe")
    for name, target in (("out", "../outside.txt"), ("data", "home/notes.txt"), ("same", "a b.txt")):
        (files / name).symlink_to(target)
    async with host(tmp_path, "read", files) as plugin:
        assert {tool.effect for tool in plugin.toolbox.tools.values()} == {"reads"}
        assert await plugin.use("host.list") == str(files)
        assert "a b.txt" in await plugin.use("host.list", path=str(files))
        assert "notes.txt" not in await plugin.use("host.list", path="home")
        texts = [await plugin.use("host.read", path=name) for name in ("same", "old.txt", "empty")]
        assert texts == ["The Needle", CLAUSE, "It is empty."]
        assert await plugin.use("host.search", phrase="needle") == f"{files}/a b.txt:1:The Needle"
        assert "DOCX files are not searched" in await plugin.use(
            "host.search", phrase="--help", path="a b.txt"
        )
        for path in (*hidden, "data", "pipe", "app", "missing"):
            assert "kept secret" in await refused(plugin.use("host.read", path=path))
        for path in ("out", "../outside.txt", str(tmp_path / "outside.txt")):
            assert "outside the folders" in await refused(plugin.use("host.read", path=path))
        assert not plugin.problems

    for access, folder, cause in (("read", files / "home", "Chancery's data"), ("write", files, "overlaps")):
        async with host(tmp_path, access, folder) as plugin:
            await eventually(lambda plugin=plugin: plugin.problems)
            assert cause in plugin.problems["host"]
    assert (files / "home/notes.txt").read_text() == "needle"


async def test_writing_and_commands_need_approval_and_change_only_the_folders(tmp_path):
    work = tmp_path / "work"
    write(tmp_path, {"work/run.sh": "old", "work/.env": "needle", "files/home/notes.txt": "needle"})
    (work / "run.sh").chmod(0o750)
    (work / "data").symlink_to(tmp_path / "files/home")
    async with host(tmp_path, "commands", work, sandbox_output_mb=1) as plugin:
        tools = plugin.toolbox.tools
        assert [name for name in tools if tools[name].effect == "writes"] == ["host.write", "host.run"]
        assert all(tool.private for tool in tools.values())
        for path in ("run.sh", "new/-договор $x.md"):
            await plugin.use("host.write", path=path, text=CLAUSE)
            assert (work / path).read_text() == CLAUSE
        assert (work / "run.sh").stat().st_mode & 0o777 == 0o750
        for path in (".env", "data/notes.txt", "new"):
            await refused(plugin.use("host.write", path=path, text="changed"))

        said = await plugin.use(
            "host.run", command="cat .env data/notes.txt; env; mv run.sh moved.sh; exit 7"
        )
        assert said.startswith("Exit status 7") and "needle" not in said and "CHANCERY" not in said
        assert sorted(path.name for path in work.iterdir()) == [".env", "data", "moved.sh", "new"]
        assert (work / ".env").read_text() == (work / "data/notes.txt").read_text() == "needle"
        assert (await plugin.use("host.run", command="yes")).startswith("Stopped at the limit on output")
