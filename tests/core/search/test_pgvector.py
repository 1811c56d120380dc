"""The same search, whether this process or PostgreSQL compares the vectors."""

import zlib
from datetime import UTC, datetime

import numpy as np
import pytest
from sqlalchemy import make_url, text

from core.documents.files import Imported
from core.documents.parsing import parse
from core.documents.records import Stamp
from core.documents.tree import Markup
from core.events import Conversation
from core.search.clauses import Clauses
from core.search.ranking import Sense
from core.search.service import Search
from core.search.stored import StoredVectors
from storage.backup.restoring import restore
from storage.backup.saving import back_up
from storage.database import blocking_engine, open_database
from storage.examination import examine_database
from tests.harness import SUPPLY

DOCUMENT = parse(SUPPLY.decode(), Markup.MARKDOWN)
INDEX = Clauses(DOCUMENT).index
QUESTIONS = ("When is the price due?", "late delivery of the goods", "who may end this", "football scores")


def vector_of(words):
    seeds = (zlib.crc32(word.encode()) for word in words.lower().split())
    total = sum(np.random.default_rng(seed).standard_normal(384, np.float32) for seed in seeds)
    return total / np.linalg.norm(total)


class Embedder:
    at_hand = True

    def __init__(self):
        self.passages = 0

    async def open(self):
        return "words"

    async def embed(self, texts, *, questions):
        self.passages += 0 if questions else len(texts)
        return [vector_of(one) for one in texts]


async def import_document(store):
    stamp = Stamp("telegram:2", "Owner", datetime(2027, 1, 1, tzinfo=UTC), "import")
    async with store.writing() as records:
        await records.documents.add(Conversation("telegram", "1", "2"), "a.md", Imported(DOCUMENT), stamp)


def new_search(store):
    embedder = Embedder()
    return Search(embedder, StoredVectors(store), patient=True), embedder


async def results(search):
    hits = [hit for question in QUESTIONS for hit in await search.find(1, DOCUMENT, question, limit=100)]
    return [(hit.clause.id, hit.passage, hit.related, pytest.approx(hit.score, abs=1e-5)) for hit in hits]


def sql(url, statement):
    with blocking_engine(url).begin() as connection:
        result = connection.execute(text(statement))
        return result.scalar() if result.returns_rows else None


def doctor_says(url):
    findings = []
    examine_database(url, findings.append, seconds=20, vectors=True)
    [finding] = [one for one in findings if "pgvector" in one.what.plain("ru")]
    return " ".join(one.plain("en") for one in (finding.what, finding.fix) if one)


@pytest.fixture
async def expected(database_url):
    """What SQLite finds. It is left with the document and its vectors."""
    async with open_database(database_url) as store:
        await import_document(store)
        return await results(new_search(store)[0])


async def test_vectors_move_into_pgvector_and_back_and_rank_alike(
    expected, database_url, new_postgres_database, tmp_path
):
    url, backup = new_postgres_database(), tmp_path / "backup.zip"
    back_up(database_url, backup)
    restore(url, backup, tmp_path)
    sql(url, r"INSERT INTO vectors VALUES ('document:1', 'words', 'torn', '\x010203')")
    assert "will use pgvector" in doctor_says(url)
    async with open_database(url) as store:
        search, embedder = new_search(store)
        assert await results(search) == expected
        assert embedder.passages == 0
        assert all(one is None for _, scope in search._recent.values() for one in scope.vectors.values())
        assert (
            sql(url, "SELECT count(embedding) FROM vectors") == sql(url, "SELECT count(*) FROM vectors") > 5
        )
        assert "the database compares" in doctor_says(url)

        few = "DELETE FROM vectors WHERE digest IN (SELECT digest FROM vectors ORDER BY digest LIMIT 2)"
        sql(url, few)  # as another worker's pruning would
        stored, question, other = StoredVectors(store), vector_of(QUESTIONS[0]), vector_of(QUESTIONS[-1])
        left = await stored.of("document:1", "words")
        held = [vector_of(entry.text) if entry.digest in left else None for entry in INDEX.entries]
        groups = [[entry.digest for entry in group] for group in INDEX.groups]
        there = await stored.compare("document:1", "words", groups, question.tobytes(), other.tobytes())
        for one, same in zip(
            INDEX._nearness(there), INDEX._nearness(Sense(question, other, held)), strict=True
        ):
            assert one == pytest.approx(same, abs=1e-5)
        assert await results(search) == expected
        assert embedder.passages == 2

        back_up(url, backup)
        async with store.writing() as records:
            await records.personal.erase("telegram:2", "erased")
        assert sql(url, "SELECT count(*) FROM vectors") == 0

    for target in (url, f"sqlite:///{tmp_path / 'back.db'}"):
        restore(target, backup, tmp_path)
        async with open_database(target) as store:
            search, embedder = new_search(store)
            assert (await results(search), embedder.passages) == (expected, 0)


async def test_without_the_extension_or_the_right_to_it_search_works_as_on_sqlite(
    expected, new_postgres_database
):
    admin = new_postgres_database()
    name = make_url(admin).database
    sql(admin, f"CREATE ROLE {name} LOGIN; GRANT ALL ON SCHEMA public TO {name}")
    url = admin.replace("//test@", f"//{name}@")
    async with open_database(url) as store:
        await import_document(store)

    for change, said in (
        (f"ALTER ROLE {name} SET extension_control_path = '/'", "Install pgvector"),
        (f"ALTER ROLE {name} RESET extension_control_path", "CREATE EXTENSION vector"),
        ("CREATE SCHEMA apart; CREATE EXTENSION vector SCHEMA apart", "search_path"),
        ("ALTER EXTENSION vector SET SCHEMA public", "the database compares"),
    ):
        sql(admin, change)
        async with open_database(url) as store:
            assert await results(new_search(store)[0]) == expected
        assert said in doctor_says(url)
