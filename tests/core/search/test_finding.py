import asyncio
from dataclasses import replace

from sqlalchemy import func, select

from core.documents.parsing import parse
from core.documents.tree import Markup
from core.search import meaning
from storage.tables import vectors
from tests.harness import eventually, on_both_databases

MODEL = "ollama:nomic-embed-text"


async def stored(bot):
    async with bot.services.store.engine.connect() as connection:
        return await connection.scalar(select(func.count()).select_from(vectors))


def passages(model):
    return [text for text in model.embedded if text.startswith("search_document: ")]


@on_both_databases
async def test_find_goes_by_meaning_and_embeds_each_wording_once(bot, lease, model):
    model.install("nomic-embed-text", capabilities=["embedding"])
    model.synonyms = {"cupboard": "locker"}
    await lease.ask("/find", "Say what to look for")
    await lease.ask("/find cupboard", "Nothing like that")
    await bot.restart(embeddings=MODEL)
    await lease.ask("/find cupboard", "lets locker 14")
    await lease.ask("/find Who scored in the football match?", "Nothing like that")
    assert len(passages(model)) == await stored(bot) == 5
    await bot.restart(embeddings=MODEL)
    found = await lease.ask("/find in writing", "must be in writing")
    assert found.text.startswith("Article 3. Notice · 3(b)")
    assert len(passages(model)) == 5
    assert not model.calls


async def test_a_long_document_is_searched_by_words_until_its_vectors_are_made(bot, model, monkeypatch):
    model.install("nomic-embed-text", capabilities=["embedding"])
    model.synonyms = {"cupboard": "locker"}
    monkeypatch.setattr(meaning, "SPARE", 1)
    monkeypatch.setattr(meaning, "_PATIENCE", 0.2)
    await bot.restart(embeddings=MODEL)
    search = bot.services.search
    text = "".join(f"## Article {n}. Shelf\n\nThe shelf holds {n} boxes.\n\n" for n in range(1, 61))
    document = parse(f"# Store\n\n{text}## Article 61. Keys\n\nEach locker has keys.\n", Markup.MARKDOWN)

    model.hold()
    assert [hit.unit.number for hit in await search.find(7, document, "keys")] == ["61"]
    assert await search.find(7, document, "cupboard") == []
    monkeypatch.setattr(meaning, "_PATIENCE", 20)
    model.release()
    await eventually(lambda: len(passages(model)) == 61)
    assert (await search.find(7, document, "cupboard"))[0].unit.number == "61"

    for wording in ("A locker is spare.", "This locker is wide.", "That locker is tall."):
        copy = document.replacing(replace(document.articles[4], body=wording))
        hits = await search.find(7, copy, "cupboard", limit=2)
        assert {hit.passage for hit in hits} == {wording, "Each locker has keys."}
    assert len(passages(model)) == 64
    assert await stored(bot) == 62

    model.hold()
    await search.prepare(8, document)
    await asyncio.wait_for(search.close(), 10)


async def test_without_its_model_search_says_so_once_and_later_tries_again(
    bot, lease, model, monkeypatch, caplog
):
    monkeypatch.setattr(meaning, "RETRY_SECONDS", 0)
    model.synonyms = {"cupboard": "locker"}
    await bot.restart(embeddings=MODEL)
    await lease.ask("/find rent", "must pay the rent")
    model.install("nomic-embed-text")  # a chat model, which gives no vectors
    await lease.ask("/find notices", "Article 3")
    assert caplog.text.count("Search goes by words alone for now. There is no model called") == 1
    assert caplog.text.count("words alone") == 1
    model.install("nomic-embed-text", capabilities=["embedding"])
    await lease.ask("/find cupboard", "lets locker 14")
