"""A messenger that the rest of the code has never heard of, added to a copy of it as one folder."""

import asyncio
import shutil
import sys

from tests.harness import ROOT, environment

MESSENGER = """
from pydantic import Field, SecretStr

from adapters.messengers import Messenger, revealed
from core.texts import Phrase

class PigeonMessenger(Messenger):
    name, title, id_shape, example_id = "pigeon", "Pigeon Post", "[a-z]+", "ann"
    about, tokens = Phrase("pigeon-about"), {"CHANCERY_PIGEON_KEY": r"coo-\\S+"}

    key: SecretStr | None = Field(None, description="From the loft.")
    sender: str = Field("", description="Who writes.")

    @property
    def is_set_up(self):
        return bool(self.key)

    def ask_tokens(self, ask):
        return {"CHANCERY_PIGEON_KEY": ask("CHANCERY_PIGEON_KEY", self.about)}

    def platform(self, commands, server):
        from adapters.pigeon.platform import Pigeon

        return Pigeon(revealed(self.key), self.sender)
"""
PLATFORM = """
import asyncio

from core.events import Address, Conversation, Event, Person
from core.findings import Finding, Verdict
from core.texts import Phrase

class Pigeon:
    name, preview_gap, listening = "pigeon", 0, True

    def __init__(self, key, sender):
        self.key, self.sender, self.answered = key, Person("pigeon", sender, sender), asyncio.Event()

    async def listen(self, receive):
        here = Address(Conversation("pigeon", "", self.sender.id))
        await receive([Event("1", here, self.sender, "/people", private=True)])
        await self.answered.wait()

    async def send(self, to, text, buttons, replacing):
        print(f"To {to.conversation.chat}: {text.plain}")
        self.answered.set()

    async def examine(self):
        return [Finding(Verdict.FINE, Phrase("pigeon-fine", key=self.key))]

    def fits(self, text): return True
    def pause(self, to): return 0
    async def close(self): pass
"""
TEXTS = "pigeon-about = Ask at the loft.\npigeon-fine = The loft takes { $key }.\n"
USE = """
import sys
from bots.cli import app
from bots.reference import reference

print(reference())
assert "adapters.pigeon.platform" not in sys.modules
for subcommand in ("setup", "run"):
    assert not app([subcommand], standalone_mode=False)
assert not {"aiogram", "slack_sdk", "slack_bolt"} & sys.modules.keys()
"""


async def test_one_folder_is_set_up_listed_owned_and_answered(tmp_path, model, migrated):
    code, home = tmp_path / "code", tmp_path / "home"
    for package in ("adapters", "bots", "core", "storage"):
        shutil.copytree(ROOT / package, code / package, ignore=shutil.ignore_patterns("static"))
    (folder := code / "adapters" / "pigeon").mkdir()
    files = {"__init__.py": "", "messenger.py": MESSENGER, "platform.py": PLATFORM, "en.ftl": TEXTS}
    for name, text in files.items():
        (folder / name).write_text(text)
    home.mkdir()
    shutil.copy(migrated, home)

    own = {"CHANCERY_PIGEON_SENDER": "bob", "CHANCERY_OWNERS": "", "PYTHONPATH": str(code)}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", USE, env=environment(home, model, **own), cwd=tmp_path, **streams
    )
    try:
        out, err = map(bytes.decode, await process.communicate(b"pigeon:bob\ncoo-12345678\n"))
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0, err
    assert "| `CHANCERY_PIGEON_KEY` | From the loft. |" in out and "slack:U456,pigeon:ann`" in out
    assert "Pigeon Post\n  ok    The loft takes [secret].\nSaved" in out and "Serving Pigeon Post." in out
    assert "pigeon:bob" in out.partition("To bob: ")[2]  # only an owner is given the list
