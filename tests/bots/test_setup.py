import asyncio
import json
import os
import pty
import sys

import pytest
from typer.testing import CliRunner

from bots.cli import app
from bots.settings import Settings
from bots.settings.file import save_settings, saved_settings
from bots.settings.language import terminal_language
from bots.settings.search import SearchSettings
from bots.setup import answers
from core.texts import Refusal
from tests.harness import CHANCERY, ROOT, environment, use_settings
from tests.standins.model_hosted import CloudServer
from tests.standins.slack import SlackServer
from tests.standins.telegram import TelegramServer


def without_tokens(home, *servers, **extra):
    env = environment(home, None, *servers, CHANCERY_OWNERS="", **extra)
    return {name: value for name, value in env.items() if not name.endswith(("BOT_TOKEN", "APP_TOKEN"))}


async def test_piped_answers_are_checked_and_only_the_good_ones_are_saved(tmp_path, monkeypatch):
    async def set_up(*lines):
        result = await asyncio.to_thread(CliRunner().invoke, app, ["setup"], "\n".join(lines))
        return result.exit_code, result.output

    home = tmp_path / "home"
    monkeypatch.chdir(tmp_path)
    async with TelegramServer() as telegram, SlackServer() as slack:
        use_settings(monkeypatch, without_tokens(home, telegram, slack))
        status, out = await set_up(
            "1:wrong-telegram", slack.bot_token, slack.app_token, "slack:U1", "CHANCERY_LANGUAGE=en"
        )
        assert status == 1 and "Not saved: TELEGRAM_BOT_TOKEN" in out
        assert '"socket_mode_enabled": true' in out and "wrong-tele" not in out and slack.bot_token not in out
        first = saved_settings(home)
        assert set(first) == {"SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "CHANCERY_OWNERS", "CHANCERY_LANGUAGE"}
        status, out = await set_up(telegram.token, "xoxb-wrong-slack")
    assert status == 1 and "Not saved: SLACK_BOT_TOKEN" in out
    assert saved_settings(home) == first | {"TELEGRAM_BOT_TOKEN": telegram.token}
    assert [path.stat().st_mode & 0o777 for path in (home, *home.iterdir())] == [0o700, 0o600]


async def test_at_a_terminal_secrets_are_not_shown_and_a_refused_one_is_asked_for_again(tmp_path):
    async def answer(question, line):
        while question.encode() not in shown[seen[0] :]:
            shown.extend(await asyncio.to_thread(os.read, terminal, 4096))
        seen[0] = len(shown)
        os.write(terminal, f"{line}\n".encode())

    (terminal, theirs), shown, seen = pty.openpty(), bytearray(), [0]
    async with CloudServer() as cloud:
        env = without_tokens(tmp_path / "home", OPENAI_BASE_URL=f"{cloud.url}/v1", PYTHONPATH=str(ROOT))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        process = await asyncio.create_subprocess_exec(
            CHANCERY, "setup", env=env, cwd=tmp_path, start_new_session=True, **streams
        )
        os.close(theirs)
        try:
            await answer("Bot token (Enter skips):", "not-a-token")
            await answer("Bot token (Enter skips):", "")
            await answer("xoxb-… (Enter skips):", "")
            await answer("U456 (Enter skips):", "telegram:7")
            await answer("Model (Enter skips):", "openai:large")
            await answer("OPENAI_API_KEY (Enter skips):", cloud.key)
            await answer("Done.", "")
            assert await process.wait() == 0
        finally:
            if process.returncode is None:
                process.kill()
            os.close(terminal)
    text = shown.decode()
    assert "should look like" in text and "not-a-token" not in text and cloud.key not in text
    saved = {"CHANCERY_OWNERS": "telegram:7", "CHANCERY_MODEL": "openai:large", "OPENAI_API_KEY": cloud.key}
    assert saved_settings(tmp_path / "home") == saved


def test_the_saved_file_ranks_last_and_keeps_what_it_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    use_settings(monkeypatch, {"CHANCERY_KEEP_MESSAGES": "1"})
    (tmp_path / ".env").write_text(
        f"CHANCERY_HOME={tmp_path}\nCHANCERY_KEEP_MESSAGES=2\nCHANCERY_IDLE_SECONDS=2"
    )
    file = tmp_path / "settings.env"
    file.write_text("# ours\nCHANCERY_KEEP_MESSAGES=3\nCHANCERY_MODEL=old\nCHANCERY_IDLE_SECONDS=3")
    awkward = r"openai:it's \a #1"
    save_settings(tmp_path, {"CHANCERY_MODEL": awkward, "OLLAMA_HOST": "a,b", "CHANCERY_LANGUAGE": "ru"})
    settings = Settings()
    assert (settings.keep_messages, settings.idle_seconds, settings.model) == (1, 2, awkward)
    assert (SearchSettings().ollama_host, terminal_language()) == (("a", "b"), "ru")
    assert file.read_text().startswith("# ours\n") and "old" not in file.read_text()
    file.write_bytes(b"\xff")
    with pytest.raises(Refusal, match="cannot be read"):
        Settings()


def test_a_pipe_left_open_does_not_hang_it_and_a_stray_line_is_not_shown(monkeypatch):
    monkeypatch.setattr(answers, "SILENCE", 0.5)
    reading, writing = os.pipe()
    os.write(writing, b"ollama:small\n")
    with os.fdopen(reading) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        piped = answers.Piped(answers.piped_lines())
        os.close(writing)
    assert piped.unasked(["CHANCERY_MODEL", "TELEGRAM_BOT_TOKEN"]) == {"CHANCERY_MODEL": "ollama:small"}
    with pytest.raises(Refusal, match=r"^Line 2 of the input is not understood"):
        answers.Piped(["", "TELEGRAM_TOKEN=1:abc"])


def test_the_manifest_alone_is_json():
    result = CliRunner().invoke(app, ["setup", "--manifest", "--aliases", "--url", "https://bot.example"])
    commands = {one["command"]: one["url"] for one in json.loads(result.stdout)["features"]["slash_commands"]}
    assert commands["/draft"] == commands["/chancery"] == "https://bot.example/slack/events"
    assert CliRunner().invoke(app, ["setup", "--manifest", "--url", "nonsense"]).exit_code == 1
