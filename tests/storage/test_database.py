import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, inspect, select, text

from core.digests.survey import Audience, survey
from core.documents.edits import SetText
from core.documents.files import Imported
from core.documents.parsing import parse
from core.documents.records import Stamp
from core.documents.tree import Markup
from core.events import Conversation
from core.preferences import Preference
from core.texts import Refusal
from storage.database import blocking_engine, migration_config, open_database
from storage.engines import async_engine
from storage.repositories.base import to_json
from storage.tables import metadata, revisions
from storage.upgrading import is_current
from tests.harness import LEASE, on_both_databases

pytestmark = on_both_databases
CHAT = Conversation("telegram", "1", "2")
STAMP = Stamp("telegram:2", "Owner", datetime(2027, 1, 1, tzinfo=UTC), "import")


@pytest.fixture
async def store(database_url):
    async with open_database(database_url) as database:
        yield database


async def test_the_migrations_give_the_tables(database_url):
    """A new SQLite file is made straight from the tables, so there they must agree to the letter."""

    def schema(connection):
        seen = inspect(connection)
        made = dict(connection.execute(text("SELECT name, sql FROM sqlite_master")).all())
        return {
            table: (
                {one["name"]: repr(one) for one in seen.get_columns(table)},
                seen.get_pk_constraint(table),
                sorted(map(repr, seen.get_foreign_keys(table) + seen.get_unique_constraints(table))),
                sorted(made[one["name"]] for one in seen.get_indexes(table)),
                "AUTOINCREMENT" in made[table],
            )
            for table in seen.get_table_names()
        }

    with blocking_engine(database_url).begin() as connection:
        command.upgrade(migration_config(connection), "head")
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert is_current(connection)
        if connection.dialect.name == "sqlite":
            async with open_database("sqlite://") as fresh:
                assert await fresh.look(schema) == schema(connection)
                assert await fresh.look(is_current)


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


FIRST_ROWS = (
    "documents (chat, title, file_name, newline, bom, version, deleted, rules) VALUES "
    """(:chat, 'Lease', 'lease.md', '', false, 1, false, '{"banned_words": ["hereby"], "max_depth": 3}')""",
    "revisions VALUES (1, 1, 1, 'article', '1', 'Rent', '## 1. Rent ', 'It is due.')",
    "versions (document, number, person, name, at, action, reason, model, saved_by, note, title, markup, "
    "in_force, touched, names, layout) VALUES "
    "(1, 1, 'telegram:2', 'Owner', :at, 'import', '', '', '', '', 'Lease', 'markdown', "
    "false, '{}', '[]', '[1]')",
    "proposals (document, base, edit, person, name, at, action, reason, model, saved_by, note, state) VALUES "
    "(1, 1, :edit, 'telegram:3', 'Clerk', :at, 'set', '', '', '', '', 'pending')",
    "comments (document, section, author, at, text, quote, model) VALUES "
    "(1, 1, 'Expert', :at, 'When?', '', 'm')",
    "schedules VALUES (:chat, 'telegram', '', '0 9 * * *', 'UTC', 'en', :at)",
    """preferences VALUES (:chat, 'digest-sent', '{"1": 1}')""",
)


async def test_the_first_releases_rows_come_through_the_migrations(database_url):
    values = {
        "chat": CHAT.key,
        "at": "2027-01-01 00:00:00.000000",
        "edit": json.dumps(to_json(SetText(1, "No."))),
    }
    engine = async_engine(database_url)
    async with engine.begin() as connection:
        await connection.run_sync(lambda sync: command.upgrade(migration_config(sync), "0001"))
        for row in FIRST_ROWS:
            await connection.execute(text(f"INSERT INTO {row}"), values)
    await engine.dispose()

    async with open_database(database_url) as store, store.writing() as records:
        [card] = await records.documents.cards(CHAT)
        assert (card.rules.banned_words, card.shared_as) == (("hereby",), None)
        assert (await records.documents.load(card)).source == "## 1. Rent It is due."
        assert [one.edit for one in await records.proposals.pending(CHAT)] == [SetText(1, "No.")]
        assert [(one.text, one.resolved, one.outside) for one in await records.comments.of(card)] == [
            ("When?", False, "")
        ]
        assert [one.name for one in await records.members.of([CHAT.key])] == ["Owner", "Clerk"]
        old = await records.schedules.get(CHAT)
        await records.schedules.set(replace(old, person="telegram:3"))
        assert await records.schedules.claim(old, old.due + timedelta(days=9))
        assert [one.person for one in await records.schedules.due(old.due, ["telegram"])] == ["telegram:3"]
        [news] = await survey(records, Audience(CHAT, "UTC", "en"), Preference.DIGEST_SENT, [], always=True)
        assert ([one.text for one in news.comments], news.versions) == (["When?"], [])  # the old mark holds


async def test_a_database_from_a_later_release_is_left_alone(store, database_url):
    async with store.engine.begin() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="newer Chancery"):
        async with open_database(database_url):
            pass
