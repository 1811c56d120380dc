import asyncio
import json
import socket
import sys
from pathlib import Path

import psutil
import pytest

from adapters.sandbox.choice import sandbox_for
from adapters.sandbox.terms import MEGABYTE, WORK, Command, Limit, Limits
from core.texts import Refusal
from tests.adapters.code.support import write_files

PYTHON = Path(sys.executable)


async def test_a_command_sees_no_secret_and_no_network_and_writes_only_in_its_folder(tmp_path, monkeypatch):
    files = ("work/.git", "shared/data/token", "shared/.env", "private")
    write_files(tmp_path, dict.fromkeys(files[1:], "hush") | {files[0]: "link", "shared/open": "public"})
    monkeypatch.setenv("SOME_TOKEN", "hush")
    sandbox = sandbox_for("bubblewrap", hidden=[tmp_path / "shared/data", tmp_path / "shared/.env"])
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"""
            cat /shared/open /shared/data/token /shared/.env {tmp_path}/private; env
            for file in kept .git /shared/new /new; do echo > $file && echo wrote $file; done
            python -c "import socket; socket.create_connection({server.getsockname()})"
        """
        views = {"readable": {"/shared": tmp_path / "shared"}, "frozen": [".git"], "python": PYTHON}
        result = await sandbox.run(Command(["sh", "-c", script], tmp_path / "work", **views))
    assert "public" in result.output and "hush" not in result.output
    assert [line for line in result.output.splitlines() if line.startswith("wrote")] == ["wrote kept"]
    assert "ConnectionRefusedError" in result.output and (tmp_path / "work/kept").exists()


async def test_each_limit_and_a_cancellation_end_everything_that_was_started(tmp_path):
    async def run(name, script, **limits):
        (tmp_path / name).mkdir()
        command = Command(["sh", "-c", script], tmp_path / name, Limits(**limits), python=PYTHON)
        return (await sandbox.run(command)).exceeded

    sandbox, linger = sandbox_for("bubblewrap"), "sleep 77.125"
    hoard = "python -c 'import time; held = b\"x\" * 80_000_000; time.sleep(60)'"
    assert await asyncio.gather(
        run("time", f"setsid {linger} & {linger}", seconds=0.3),
        run("memory", hoard, memory=64 * MEGABYTE),
        run("output", "yes", output=MEGABYTE),
        run("processes", f"for n in $(seq 12); do {linger} & done; wait", processes=8),
        run("disk", "head -c 3000000 /dev/zero > big", disk=MEGABYTE),
        run("none", f"setsid {linger} &"),
    ) == [*Limit, None]
    assert (tmp_path / "disk/big").stat().st_size == MEGABYTE
    running = asyncio.create_task(run("stopped", f"setsid {linger} & touch begun; {linger}"))
    while not (tmp_path / "stopped/begun").exists():
        await asyncio.sleep(0.01)
    running.cancel()
    await asyncio.wait([running])
    assert linger.split() not in [one.info["cmdline"] for one in psutil.process_iter(["cmdline"])]


async def test_docker_is_asked_for_the_same_and_with_neither_nothing_runs(tmp_path, monkeypatch):
    """Against a stand-in for its client: no engine is involved."""
    monkeypatch.setenv("PATH", str(tmp_path))
    for kind in ("auto", "off"):
        with pytest.raises(Refusal, match="only in a sandbox"):
            await sandbox_for(kind, "tests:1").run(Command(["true"], tmp_path))
    (tmp_path / "docker").write_text(
        f"#!{PYTHON} -S\nimport json, sys, time\n"
        f"print(json.dumps(sys.argv[1:]), file=open('{tmp_path}/calls', 'a'), flush=True)\n"
        "if sys.argv[1] == 'run': print('x' * 200, flush=True); time.sleep(60)\n"
    )
    (tmp_path / "docker").chmod(0o755)
    (lent := tmp_path / "lent").mkdir()
    limits = Limits(output=100, memory=MEGABYTE)
    command = Command(["pytest"], tmp_path, limits, frozen=[".git"], writable=[lent])
    assert (await sandbox_for("auto", "tests:1").run(command)).exceeded is Limit.OUTPUT
    _, run, removal = map(json.loads, (tmp_path / "calls").read_text().splitlines())
    assert {"--network=none", "--read-only", "--cap-drop=ALL", f"--memory={MEGABYTE}", "tests:1"} <= set(run)
    assert [word.replace('"', "") for word in run if word.startswith("--mount")] == [
        f"--mount=type=bind,source={tmp_path},target={WORK}",
        f"--mount=type=bind,source={tmp_path}/.git,target={WORK}/.git,readonly",
        f"--mount=type=bind,source={lent},target={lent}",
    ]
    assert (run[-1], removal) == ("pytest", ["rm", "--force", run[2]])
