"""The floor: a bare aiogram bot that forwards a message to the model and stores nothing."""

import asyncio
import os

from aiogram import Bot, Dispatcher, F
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import Message
from aiohttp import ClientSession

MODEL = os.environ["CHANCERY_MODEL"].removeprefix("ollama:")

dispatcher = Dispatcher()


@dispatcher.message(F.text)
async def forward(message: Message, ollama: ClientSession) -> None:
    body = {"model": MODEL, "messages": [{"role": "user", "content": message.text}], "stream": False}
    async with ollama.post("/api/chat", json=body) as response:
        answer = await response.json(content_type=None)
    await message.answer(answer["message"]["content"])


async def main() -> None:
    session = AiohttpSession(api=TelegramAPIServer.from_base(os.environ["CHANCERY_TELEGRAM_API_URL"]))
    async with ClientSession(os.environ["OLLAMA_HOST"]) as ollama:
        await dispatcher.start_polling(Bot(os.environ["TELEGRAM_BOT_TOKEN"], session), ollama=ollama)


if __name__ == "__main__":
    asyncio.run(main())
