from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from core.documents.edits import SetText
from core.documents.files import Imported
from core.documents.parsing import parse
from core.documents.records import Stamp
from core.documents.tree import Markup
from core.events import Conversation
from core.preferences import Preference
from core.texts import Refusal
from storage.database import open_database
from storage.tables import metadata, revisions
from tests.harness import LEASE, on_both_databases

pytestmark = on_both_databases
CHAT = Conversation("telegram", "1", "2")
STAMP = Stamp("telegram:2", "Owner", datetime(2027, 1, 1, tzinfo=UTC), "import")


@pytest.fixture
async def store(database_url):
    async with open_database(database_url) as database:
        yield database


async def test_the_migrations_give_the_tables(store):
    async with store.engine.connect() as connection:
        assert (
            await connection.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
            )
            == []
        )


async def test_a_failed_transaction_leaves_nothing(store):
    with pytest.raises(ZeroDivisionError):
        async with store.writing() as records:
            await records.preferences.set(Preference.LANGUAGE, "someone", "ru")
            raise ZeroDivisionError
    async with store.reading() as records:
        assert await records.preferences.get(Preference.LANGUAGE, "someone") is None


async def test_an_edit_stores_one_revision_and_the_old_version_stays(store):
    first = parse(LEASE.decode(), Markup.MARKDOWN)
    second = SetText(first.articles[1].id, "Rent is due monthly.").apply(first).document
    async with store.writing() as records:
        card = await records.documents.add(CHAT, "lease.md", Imported(first), STAMP)
        card = await records.documents.add_version(card, second, STAMP, {})
    async with store.reading() as records:
        assert [await records.documents.load(card, version) for version in (1, 2)] == [first, second]
        assert [version.stamp for version in await records.documents.versions(card)] == [STAMP, STAMP]
    async with store.engine.connect() as connection:
        assert (
            await connection.scalar(select(func.count()).select_from(revisions))
            == len(list(first.walk())) + 1
        )


async def test_a_database_from_a_later_release_is_left_alone(store, database_url):
    async with store.engine.begin() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="newer Chancery"):
        async with open_database(database_url):
            pass
