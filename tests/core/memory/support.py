import json

from core.memory.idle import tend_memory
from tests.harness import prompt_of

EMBEDDER = "ollama:nomic-embed-text"


def task_of(call):
    return next(iter(call.get("format", {}).get("properties", {})), "talk")


def pointing_at(*facts, verdict="different", summary="", talk="Noted."):
    """A model that finds these facts in any lines, whether they are there or not."""
    found = [one if isinstance(one, tuple) else (one, "", "") for one in facts]
    statements = [
        dict(zip(("subject", "relation", "object"), one, strict=True), fact=" ".join(one)) for one in found
    ]
    answers = {
        "facts": {"facts": statements, "entities": []},
        "verdict": {"verdict": verdict},
        "summary": {"summary": summary},
    }
    return lambda call: json.dumps(answers[task_of(call)]) if task_of(call) in answers else talk


async def tended(bot):
    await bot.idle()
    for _ in range(10):
        await tend_memory(bot.services)
        async with bot.services.store.reading() as records:
            if not await records.memory.with_work():
                return
    raise AssertionError("The idle job does not come to an end")


async def prompt_for(bot, model, chat, text):
    await chat.say(text)
    await bot.idle()
    return prompt_of(model.calls[-1])
