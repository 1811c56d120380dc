import re
from pkgutil import resolve_name

from sqlalchemy import select

from core.access.records import Admitted, Standing
from core.events import Conversation
from storage.tables import documents


async def admit(bot, *numbers):
    async with bot.services.store.writing() as records:
        for number in numbers:
            key = f"slack:U{number}" if bot.server.platform == "slack" else f"telegram:{number}"
            await records.people.admit(Admitted(key, f"User {number}", Standing.MEMBER))


def without_child_processes(bot, monkeypatch):
    """Real files, a second sooner each. The formats' own tests cover the child process."""

    async def run(_, function, *arguments):
        return resolve_name(function)(*arguments)

    monkeypatch.setattr(bot.services.formats, "_run", run)


async def code_from(chat, role):
    return re.search(r"join (\w+)", (await chat.ask(f"/share {role}", "The code works once")).text)[1]


async def share(home, guest, role):
    await guest.ask(f"/join {await code_from(home, role)}", "now shared with this chat")


async def card_of(bot, title):
    """As its own chat has it."""
    async with bot.services.store.engine.connect() as connection:
        row = (await connection.execute(select(documents).where(documents.c.title == title))).one()
    async with bot.services.store.reading() as records:
        return await records.documents.card(Conversation.from_key(row.chat), row.id)


async def answer(bot, chat, text):
    """All that the chat is told in reply, with the text of any files."""
    await bot.idle()
    before = len(chat.messages)
    await chat.say(text)
    await bot.idle()
    return "\n".join(m.text + (m.content or b"").decode(errors="ignore") for m in chat.messages[before:])
