"""The product's memory and search on a database, with nothing else running."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

from core.events import Conversation
from core.memory.service import Memory
from core.search.service import Search
from core.search.stored import StoredVectors
from storage.database import open_database

CHAT = Conversation("telegram", "1", "1")


@asynccontextmanager
async def memory_on(url, embedder):
    async with open_database(url) as store:
        services = SimpleNamespace(
            store=store, search=Search(embedder, StoredVectors(store)), memory=Memory()
        )
        try:
            yield services
        finally:
            await services.memory.close()
            await services.search.close()
