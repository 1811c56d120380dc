import asyncio
from typing import Literal

from core.model.port import PromptMessage, Request
from core.model.structured import Form, bounded, schema_of


class _Finding(Form):
    quote: str = bounded(maxLength=80)
    verdict: Literal["sound", "void"]


class _Findings(Form):
    findings: list[_Finding] = bounded(maxItems=3)


IN_FORM = Request([PromptMessage("user", "Judge.")], 50, 0.0, schema_of(_Findings))
FORM_IN_WORDS = (
    '{"findings": [{"quote": string (up to 80 characters), "verdict": "sound" | "void"}, …] (0 to 3)}'
)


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
