import json
import os
import signal
import sys
from contextlib import asynccontextmanager

import psutil
import pytest

from tests.harness import eventually
from tests.plugins import plugged
from tests.refusals import refused
from tests.standins import mcp_server
from tests.standins.mcp_server import KEY, TOOLS, reserved_port, served


@asynccontextmanager
async def connected(home, **servers):
    (file := home / "mcp.json").write_text(json.dumps({"mcpServers": servers}))
    async with plugged("mcp", home, {"CHANCERY_MCP_FILE": file}) as plugin:
        yield plugin


@pytest.fixture
def port():
    with reserved_port() as reserved:
        yield reserved


def remote(port, key=KEY, **more):
    return {
        "url": f"http://127.0.0.1:{port.getsockname()[1]}/mcp",
        "headers": {"Authorization": f"Bearer {key}"},
    } | more


async def test_a_program_gets_only_its_own_secrets_and_is_restarted(tmp_path, monkeypatch):
    monkeypatch.setenv("CHANCERY_GITHUB_TOKEN", "ours-alone")
    monkeypatch.setenv("LEDGER", KEY)
    env = {"LEDGER_KEY": "${LEDGER}", "REGION": "${UNSET_REGION:-north-western}"}
    program = {"command": sys.executable, "args": ["-P", mcp_server.__file__], "env": env}
    async with connected(tmp_path, books=program) as mcp:
        assert mcp.state == "on" and not mcp.toolbox.tools  # start-up has not waited
        await eventually(lambda: mcp.toolbox.tools, 60)
        pid, folder, variables = (await mcp.use("mcp.books.surroundings")).split(" ", 2)
        assert "ours-alone" not in variables and folder.startswith(str(tmp_path))
        assert "'LEDGER_KEY': '[secret]'" in variables and "north-western" in variables

        os.kill(int(pid), signal.SIGKILL)
        new, _ = (await mcp.use("mcp.books.surroundings")).split(" ", 1)
        assert new != pid and not mcp.problems
    assert not psutil.pid_exists(int(new))


async def test_tools_wait_for_approval_unless_the_owner_says_otherwise(tmp_path, port):
    names, calls = list(TOOLS), []
    own = remote(port, tools=["add", "sum"], readOnly=["add"], ownService=True, roles=["coder"])
    async with (
        served(names, calls, port),
        connected(
            tmp_path, books=remote(port, readOnly=["add"]), own=own, hasty=remote(port, seconds=1)
        ) as mcp,
    ):
        tools = mcp.toolbox.tools
        await eventually(lambda: len(tools) == 2 * len(TOOLS) + 1)
        assert {name: tool.effect for name, tool in tools.items() if tool.effect != "writes"} == {
            "mcp.books.add": "asks",
            "mcp.own.add": "reads",
        }
        assert tools["mcp.own.add"].roles == {"coder"} and "does not have: sum" in mcp.problems["mcp.own"]
        assert all(
            tool.private and len(tool.about) < 170 and "\n" not in tool.about for tool in tools.values()
        )

        assert await mcp.use("mcp.books.add", a=2, b=3) == "5"
        assert "'b' is a required" in await refused(mcp.use("mcp.books.add", a=2))
        assert await mcp.use("mcp.books.picture") == '[image/png, not shown]\n{"подпись": "схема"}'
        assert await mcp.use("mcp.books.two_words") == "Done, with nothing to show."
        assert await refused(mcp.use("mcp.books.fail")) == "fail failed: No quota for [secret]"
        assert "No such ledger" in await refused(mcp.use("mcp.books.reject"))
        said = await refused(mcp.use("mcp.hasty.hang"))
        assert "within 1 s" in said and "may have been done" in said
        assert calls == ["add", "picture", "two words", "fail", "reject", "hang"]

        names[1] = "archive"
        await mcp.use("mcp.books.add", a=1, b=1)
        assert "mcp.books.archive" in tools and "mcp.books.erase" not in tools


async def test_a_server_that_is_down_is_reported_and_picked_up_later(tmp_path, port):
    async with connected(
        tmp_path,
        books=remote(port),
        locked=remote(port, key="another-key"),
        absent={"command": str(tmp_path / "absent")},
        quits={"command": "sh", "args": ["-c", "echo No licence >&2"]},
        mute={"command": "sleep", "args": ["60"], "disabled": True},
        vague={"args": []},
        keyless=remote(port, key="${UNSET_KEY}"),
        old=remote(port, type="sse"),
    ) as mcp:
        await eventually(lambda: len(mcp.problems) == 7)
        for name, words in {
            "books": "cannot be reached",
            "absent": "cannot be started",
            "quits": "has ended. What it wrote is in",
            "vague": "either a command or",
            "keyless": "set UNSET_KEY",
            "old": "type: Input should be",
        }.items():
            assert words in mcp.problems[f"mcp.{name}"]
        async with served(TOOLS, [], port):
            await eventually(
                lambda: "mcp.books.add" in mcp.toolbox.tools and "credentials" in mcp.problems["mcp.locked"]
            )
            assert "mcp.books" not in mcp.problems
        assert "ничего не сделано" in await refused(mcp.use("mcp.books.add", a=1, b=1), "ru")


async def test_a_wrong_file_is_named(tmp_path):
    async with plugged("mcp", tmp_path) as mcp:
        assert mcp.state == "off"
    for content, words in [
        (None, "No such file"),
        ('{"mcpServers": {,}}', "line 1 column 17"),
        ("[]", "mcpServers"),
    ]:
        if content:
            (tmp_path / "mcp.json").write_text(content)
        async with plugged("mcp", tmp_path, {"CHANCERY_MCP_FILE": tmp_path / "mcp.json"}) as mcp:
            assert words in mcp.problems["mcp"]
