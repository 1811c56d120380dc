"""What 200 one-section edits of a document add to the data folder: `python -m benchmarks.edits FILE`."""

import asyncio
import random
import sys
from pathlib import Path

from adapters.formats import read
from benchmarks.conversation import size_of, world
from core.documents.numbers import citation
from core.documents.readable import readable
from tests.harness import edit, running

EDITS = 200


async def main(path):
    content, chance = path.read_bytes(), random.Random(1)
    document = read(path.name, content).document
    async with world() as (telegram, _, home, env), running(env, "run"):
        await telegram.connected()
        chat = telegram.private(1)
        await chat.upload(path.name, content, "/import")
        await chat.sees("is imported")
        before = size_of(home)
        for number in range(EDITS):
            article = chance.choice(document.articles)
            text = readable(article.content, document.markup)[:3000]
            await edit(chat, f"/set {citation(document, article)} Amendment {number}. {text}")
        grown = size_of(home) - before
    print(f"{EDITS} edits of a {len(content) / 1e3:.0f} KB document: data folder +{grown / 1e6:.1f} MB")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
