import asyncio

from core.model.port import PromptMessage, Request


def request(text="hi"):
    return Request([PromptMessage("system", "Be brief."), PromptMessage("user", text)], 10, 0)


async def ask(models, text="hi", name=None, on_text=lambda _: None):
    return await (await models.open(name)).answer(request(text), on_text)


async def described(models, name=None):
    return "\n".join(line.plain() for line in await models.describe(name))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)
