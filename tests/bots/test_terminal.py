import asyncio
import os
import pty
import re
import stat
from pathlib import Path

import pytest

from bots.reference import reference
from tests.harness import CHANCERY, FIXTURES, LEASE, chancery, environment, eventually, prompt_of, running


@pytest.fixture
def env(tmp_path, model):
    return environment(tmp_path / "home", model)


async def test_a_piped_script_drafts_and_exports(env, model, tmp_path):
    (tmp_path / "core").mkdir()
    (tmp_path / "core" / "__init__.py").write_text("raise SystemExit('the wrong core')")
    (tmp_path / "my lease.md").write_bytes(LEASE)
    model.will_say("Either party may end this lease on 60 days' notice.", "1. Too long a wait.")
    script = [
        "/import nowhere.md",
        "/import 'my lease.md'",
        "/draft 3(a) 60 days",
        "/review",
        "/save",
        "/export md",
    ]
    status, out, _ = await chancery(env, "run", lines=script, cold=True)
    assert status == 0
    assert re.search(
        r"No such file.*3 sections.*\[-30-\]\{\+60\+\}.*Too long a wait.*Saved P1", out, re.DOTALL
    )
    assert Path(re.search("Written to (.+)", out)[1]).read_bytes() == LEASE.replace(b"30 days", b"60 days")
    assert stat.S_IMODE((tmp_path / "home").stat().st_mode) == 0o700


async def test_a_message_beyond_the_window_is_reduced_and_the_reply_says_so(env, model):
    model.will_say("Да.\x1b[2J")
    _, out, _ = await chancery(env, "chat", lines=["Код FIG-42. " + "положение " * 2400 + "Какой код?"])
    [prompt] = map(prompt_of, model.calls)
    assert "FIG-42" in prompt and "Какой код?" in prompt and model.tokens(prompt) < 8192
    assert "слишком длинное" in out
    assert "\x1b" not in out


async def test_documents_work_with_the_model_down_and_a_second_process_is_refused(env, model):
    await model.stop()
    async with running(env, "chat") as first:
        first.stdin.write(f"/import {FIXTURES / 'lease.md'}\n".encode())
        assert b"Storage Lease" in await first.stdout.readline()
        status, _, err = await chancery(env, "chat")
        assert (status, "Another Chancery process" in err) == (1, True)
        out, _ = await first.communicate(b"hello\n/show 1\n")
    assert first.returncode == 0
    assert re.search(rb"request is kept.*locker 14", out, re.DOTALL)


@pytest.mark.parametrize(
    ("name", "value"),
    [("CHANCERY_OWNERS", "@someone"), ("CHANCERY_CONTEXT_TOKENS", "8k"), ("TELEGRAM_BOT_TOKEN", "hush")],
)
async def test_a_bad_setting_is_named(env, name, value):
    status, _, err = await chancery(env | {name: value}, "run")
    assert status == 1
    assert name in err and "Traceback" not in err and "hush" not in err


async def test_a_real_terminal_streams_and_ctrl_c_stops(env, model, tmp_path):
    ours, theirs = pty.openpty()
    shown = bytearray()
    process = await asyncio.create_subprocess_exec(
        CHANCERY,
        "chat",
        env=env | {"TERM": "xterm"},
        cwd=tmp_path,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
    )
    asyncio.get_running_loop().add_reader(ours, lambda: shown.extend(os.read(ours, 65536)))
    try:
        await eventually(lambda: "›".encode() in shown, timeout=60)
        model.will_say("Alpha beta gamma.")
        model.hold(after=1)
        os.write(ours, b"recite\r")
        await eventually(lambda: b"Alpha" in shown)
        os.write(ours, b"\x03")
        await eventually(lambda: b"not finished" in shown and b"Stopped." in shown)
        os.write(ours, b"/command add zebra_facts Count stripes\r")
        await eventually(lambda: b"is added" in shown)
        os.write(ours, b"/zeb")
        await eventually(lambda: b"zeb" in shown.rpartition(b"is added")[2])
        os.write(ours, b"\t")
        await eventually(lambda: b"ra_facts" in shown.rpartition(b"is added")[2])
        os.write(ours, b"\x15\x04")
        assert await asyncio.wait_for(process.wait(), 20) == 0
    finally:
        if process.returncode is None:
            process.kill()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    assert b"gamma" not in shown


def test_the_reference_is_current():
    assert (Path(__file__).parents[2] / "docs" / "reference.md").read_text("utf-8") == reference(), (
        "run `make docs`"
    )
