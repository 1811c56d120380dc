"""Plugins in the running product."""

import asyncio
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from bots.self_change import guardian, restarting
from bots.self_change.guardian import Journal
from bots.settings import Settings
from bots.settings.file import save_settings
from bots.wiring import Chancery
from tests.adapters.code.support import write_files
from tests.harness import chancery, environment, eventually, on_both_messengers

ROOT = Path(__file__).parents[2]
WORKDAYS = re.search(r"```python\n(.*?)```", (ROOT / "docs/plugins.md").read_text("utf-8"), re.DOTALL)[1]
HALF = """
def setup(api):
    api.command("half", "Half")(print)
    api.tool("half", "Half")(lambda: "")
    api.route("POST", "half")(print)
    api.background(lambda: (api.folder / "worked").touch())
    api.on_close(lambda: (api.folder / "closed").touch())
"""
BROKEN = {
    "typo.py": ("def setup(api:\n", "SyntaxError: '(' was never closed (typo.py, line 1)"),
    "raises.py": (HALF + "    1 / 0\n", "ZeroDivisionError: division by zero (raises.py, line 8)"),
    "exits.py": (HALF + "    raise SystemExit(3)\n", "SystemExit: 3"),
    "takes.py": (HALF + "    api.command('save', 'Mine')(print)\n", "The name /save is already taken."),
    "spaced.py": (HALF + "    api.command('My one', 'Mine')(print)\n", "“My one” cannot be a command"),
    "needs.py": ("import no_such_library\n", "the Python module no_such_library"),
    "rss.py": (HALF, "The name rss is already taken."),
    "idle.py": ("A = 1\n", "no setup(api)"),
}
VAULT = {
    "_shared.py": "WORD = 'Vault'\n",
    "tests/test_vault.py": "raise SystemExit\n",
    "vault/__init__.py": """
from pydantic import BaseModel, SecretStr
from .._shared import WORD

class Settings(BaseModel):
    key: SecretStr

def setup(api):
    key = api.settings(Settings).key.get_secret_value()

    @api.command("vault", "Open it", owners_only=True)
    async def vault(call):
        return f"{WORD} {key} for {call.sender}" if not call.arguments else int(call.arguments)
""",
}


@pytest.fixture
def plugins(tmp_path):
    """Ask for it before `bot`."""
    files = {name: source for name, (source, _) in BROKEN.items()}
    write_files(tmp_path / "plugins", {"workdays.py": WORKDAYS, **files, **VAULT})
    save_settings(tmp_path, {"CHANCERY_VAULT_KEY": "the-vault-key", "CHANCERY_ALLOW": "*"})
    return tmp_path / "plugins"


@on_both_messengers
async def test_the_plugin_in_the_docs_works_among_broken_ones(plugins, bot, chat, messenger, model, tmp_path):
    assert len(WORKDAYS.splitlines()) <= 20
    member = messenger.private(2)
    await chat.ask("/workdays 10", "The term ends on 15 January 2027.")
    await chat.ask("/workdays soon", "Give a number of days")
    assert "vault" not in (await member.ask("/help", "workdays DAYS — Count working days")).text
    await member.ask("/vault", "owner")
    await chat.ask("/vault", "Vault [secret] for ")
    await chat.ask("/vault x", "/vault failed: ValueError")
    await chat.ask("/command add workdays Count them", "workdays")
    await member.ask("/lang ru", "")
    await member.ask("/workdays 1", "Срок истекает 04.01.2027.")
    await member.ask("/workdays", "Укажите число дней")
    if hasattr(messenger, "menu"):
        await eventually(lambda: messenger.menu(language="ru").get("workdays") == "Отсчитать рабочие дни")
    assert bot.services.secrets.hide("the-vault-key") == "[secret]" and not model.calls

    listed = (await chat.ask("/plugins", "workdays: on")).text
    assert [cause for _, cause in BROKEN.values() if cause not in listed] == []
    assert re.search(r"Off until configured: .*host, .*rss, web, webhooks\.", listed)
    await chat.ask("/plugins RSS", "Settings: CHANCERY_RSS_FEEDS")
    await chat.ask("/plugins nothing", "There is no plugin")
    toolbox = bot.services.toolbox
    assert not (toolbox.tools or toolbox.routes or bot.services.commands.here().match("/half"))
    await bot.restart()
    assert {path.name for path in tmp_path.glob("plugin-data/*/*")} == {"closed"}


async def test_a_self_change_that_harms_a_plugin_is_not_healthy(plugins, bot, tmp_path, monkeypatch):
    async def glanced(_):
        glance.set()
        await asyncio.Event().wait()

    async def is_healthy(before):
        (folder / guardian.HEALTHY).unlink(missing_ok=True)
        replace(journal, plugins=before).write(folder, guardian.ON_TRIAL)
        glance.clear()
        async with restarter.watching(product, chat=True, piped=False):
            await glance.wait()
        return (folder / guardian.HEALTHY).exists()

    settings = Settings(_env_file=None, self_change=True, self_watch_seconds=0)
    folder, product, glance = settings.self_change_folder, Chancery(bot.services, bot.desk), asyncio.Event()
    monkeypatch.setenv(guardian.GUARDIAN, str(restarting.os.getppid()))
    restarter = restarting.Restarter(settings)
    folder.mkdir()
    Journal("plugins", str(plugins), "main", "a", "b", [], {}, 1).write(folder, guardian.APPROVED)
    async with restarter.watching(product, chat=True, piped=False):
        await restarter.wanted.wait()
    journal = Journal.read(folder)
    monkeypatch.setattr(restarting, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": glanced}))
    assert await is_healthy(journal.plugins | {"removed": "on"})
    assert not await is_healthy(journal.plugins | {"typo": "on"})
    assert not await is_healthy(journal.plugins | {"idle": "on"})
    assert not await is_healthy({name: state for name, state in journal.plugins.items() if name != "typo"})


async def test_the_console_and_the_doctor_report_and_no_unused_library_is_imported(tmp_path, model, migrated):
    home = tmp_path / "home"
    modules = "import sys\ndef setup(api):\n    api.command('modules', 'All')(lambda _: found())\n"
    modules += "found = lambda: f'Found: {sys.modules.keys() & LIBRARIES}'\n"
    modules += "LIBRARIES = {'trafilatura', 'feedparser', 'jsonschema', 'mcp', 'icalendar', 'imaplib'}\n"
    write_files(home / "plugins", {"modules.py": modules, "needs.py": BROKEN["needs.py"][0]})
    shutil.copy(migrated, home)
    (tmp_path / ".env").write_text("CHANCERY_RSS_MINUTES=5\nCHANCERY_RSS_FEED=a\nCHANCERY_WEB_READ=on\n")
    env = environment(home, model)
    status, out, err = await chancery(env, "chat", lines=["/modules"])
    assert (status, out.strip()) == (0, "Found: set()")
    assert "needs is skipped" in err and "half configured: set CHANCERY_RSS_FEEDS" in err

    status, out, _ = await chancery(env, "doctor", "--json")
    findings = json.loads(out)["findings"]
    assert status == 1 and [one["verdict"] for one in findings if one["check"] == "plugins"] == [
        "fine",
        "failure",
        "failure",
    ]
    [misspelt] = [one for one in findings if "CHANCERY_" in one["what"] and one["check"] == "settings"]
    assert "CHANCERY_RSS_FEEDS" in misspelt["fix"]
