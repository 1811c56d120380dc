"""What a turn costs and how a restart recovers, on a loopback Telegram and an instant model."""

import asyncio
import random
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.harness import environment, eventually, prompt_of, running, shared_prefix
from tests.standins.model import ModelServer
from tests.standins.telegram import TelegramServer

WORDS = {
    "English": "the tenant shall pay rent within ten days of written notice unless otherwise agreed",
    "Russian": "арендатор обязан вносить плату в течение десяти дней после письменного уведомления",
}


def prose(chance, language, characters):
    return " ".join(chance.choices(WORDS[language].split(), k=characters))[:characters].strip()


@asynccontextmanager
async def world(**settings):
    with tempfile.TemporaryDirectory() as folder:
        async with TelegramServer() as telegram, ModelServer() as model:
            home = Path(folder, "home")
            yield telegram, model, home, environment(home, model, telegram, CHANCERY_ALLOW="*", **settings)


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


async def greeting():
    async with world() as (telegram, model, _, env), running(env, "run"):
        await telegram.connected()
        await telegram.private(1).ask("hi", "Noted.")
        print(f'"hi": {len(model.calls)} call of {len(prompt_of(model.calls[0]))} characters')


async def long_chat(turns, characters, language):
    """The model's answers and summaries are as long as the messages."""
    chance = random.Random(1)
    async with world() as (telegram, model, home, env), running(env, "run"):
        model.default = lambda _: [
            {"message": {"content": prose(chance, language, characters)}, "done": True}
        ]
        await telegram.connected()
        before = size_of(home)
        for _ in range(turns):
            await telegram.private(1).ask(prose(chance, language, characters), lambda message: True)
        grown = size_of(home) - before
    prompts = list(map(prompt_of, model.calls))
    shared = shared_prefix(prompts)
    print(
        f"{turns} turns of {characters} characters, {language}: {len(prompts)} calls, "
        f"{shared:.1%} shared prefix, largest prompt {max(map(model.tokens, prompts))} tokens, "
        f"data folder +{grown / 1e6:.1f} MB"
    )


async def kill(streaming):
    """With the default settings: send pacing on, four calls in flight."""
    async with world(CHANCERY_RATE_LIMITS="on") as (telegram, model, _, env):
        chats = [telegram.private(user) for user in range(1, 21)]
        model.default = "The answer is here."
        model.hold(after=2 if streaming else 0)
        async with running(env, "run") as process:
            await telegram.connected()
            for chat in chats:
                await chat.say("A question.")
            await telegram.settled()
            await eventually(
                lambda: sum(bool(chat.messages) for chat in chats) >= 4 if streaming else model.calls
            )
            await asyncio.sleep(1)
            process.kill()
        model.release()
        polls = len(telegram.called("getUpdates"))
        async with running(env, "run"):
            await eventually(lambda: len(telegram.called("getUpdates")) > polls, timeout=120)
            started = time.monotonic()
            await asyncio.gather(*(chat.sees("is here.") for chat in chats))
            took = time.monotonic() - started
            await asyncio.sleep(2)
        once = sum([message.text for message in chat.messages] == [model.default] for chat in chats)
        moment = "mid-stream" if streaming else "while waiting"
        print(
            f"kill -9 {moment}: {once} of 20 chats hold exactly one answer, {took:.1f} s after polling again"
        )


async def main():
    await greeting()
    for streaming in (False, True):
        await kill(streaming)
    for turns, characters, language in [
        (30, 300, "English"),
        (30, 300, "Russian"),
        (1000, 1024, "English"),
        (1000, 1024, "Russian"),
    ]:
        await long_chat(turns, characters, language)


if __name__ == "__main__":
    asyncio.run(main())
