import numpy as np

from core.search import growing
from core.search.service import Search
from core.search.stored import StoredVectors
from storage.database import open_database
from tests.harness import on_both_databases

VECTORS = np.random.default_rng(0).standard_normal((300, 100))


class Numbered:
    """A text is the number of its vector. A question's is near that one."""

    at_hand, made = True, 0

    async def open(self):
        return "numbered"

    async def embed(self, texts, *, questions):
        self.made += 0 if questions else len(texts)
        return [VECTORS[int(text) if text.isdigit() else 0] + questions * VECTORS[-1] / 2 for text in texts]


@on_both_databases
async def test_the_nearest_is_found_as_a_scope_outgrows_each_way_of_comparing(database_url, monkeypatch):
    for name, value in {"MOST_IN_DATABASE": 20, "_BLOCK": 64}.items():
        monkeypatch.setattr(growing, name, value)

    async def texts(numbers):
        return {number: str(number) for number in numbers}

    async def best(question):
        near = await vectors.nearest(str(question), 5, patience=60)
        return max(near.scores, key=near.scores.get)

    async with open_database(database_url) as store:
        search = Search(embedder := Numbered(), StoredVectors(store))
        vectors = search.growing("numbers", texts)
        for count in (10, 40, 290):
            for number in range(1, count + 1):
                vectors.want(number)
            await vectors.filled()
            assert [await best(one) for one in (3, count // 2, count)] == [3, count // 2, count]
        vectors.drop(3)
        assert await best(3) != 3
        assert embedder.made == 290
        await search.close()
