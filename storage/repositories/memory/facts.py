"""One chat's facts. Each change takes the chat's next revision, which is how indexes follow."""

import uuid
from collections.abc import Collection, Sequence
from dataclasses import astuple, fields, replace
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    delete,
    func,
    insert,
    select,
    text,
    true,
    update,
)

from core.conversation.withholding import WHOLE
from core.memory.records import Change, Chore, Fact, Kind, Name, Sort, Stamp, State, vector_scope
from storage.prepared import Prepared
from storage.repositories.memory.history import SqlChatHistory, in_batches
from storage.tables import vectors
from storage.tables.memory import fact_uses, facts, memories

_f = facts.c
_STAMP = Prepared(select(memories.c.birth, memories.c.revision).where(memories.c.scope == bindparam("scope")))
_LISTED = _f.state.in_((State.CURRENT, State.OUTDATED))
_EMPTY: dict[str, Any] = {
    "state": State.FORGOTTEN,
    "chore": Chore.NONE,
    **dict.fromkeys(("kind", "text", "author", "author_name", "conversation", "platform_id"), ""),
    **dict.fromkeys(("at", "message", "successor")),
    **dict.fromkeys(("names", "relations", "sources"), ()),
}


class SqlChatMemory(SqlChatHistory):
    async def stamp(self) -> Stamp | None:
        rows = await self._connection.run(_STAMP, scope=self._scope)
        return Stamp(*rows[0]) if rows else None

    async def changes(self, after: int, most: int) -> list[Change]:
        query = select(*_f["revision", "id", "kind", "state", "text", "names"])
        query = query.where(_f.scope == self._scope, _f.revision > after).order_by(_f.revision)
        return [Change(*row) for row in await self._rows(query.limit(most))]

    async def get(self, ids: Collection[int]) -> dict[int, Fact]:
        found = {}
        for batch in in_batches(ids):
            # The scope is checked here, so that no planner prefers its index to the ids'.
            for row in await self._rows(select(facts).where(_f.id.in_(batch))):
                if row.scope == self._scope and row.state != State.FORGOTTEN:
                    found[row.id] = _fact(row)
        return found

    async def latest(self, most: int, skip: int = 0, kind: Kind | None = None) -> list[Fact]:
        return await self._facts(
            self._own(_LISTED, _of(kind)).order_by(_f.id.desc()).limit(most).offset(skip)
        )

    async def count(self, kind: Kind | None = None, author: str | None = None) -> int:
        query = self._own(_LISTED, _of(kind), _by(author)).with_only_columns(func.count())
        return int(await self._connection.scalar(query))

    async def ids(self, through: int, author: str | None = None) -> list[int]:
        query = self._own(_f.state != State.FORGOTTEN, _f.id <= through, _by(author))
        return [row.id for row in await self._rows(query.with_only_columns(_f.id))]

    async def from_message(self, conversation: str, platform_id: str) -> list[Fact]:
        query = select(facts).where(_f.conversation == conversation, _f.platform_id == platform_id)
        rows = await self._rows(query) if platform_id else []
        return [_fact(row) for row in rows if row.scope == self._scope]

    async def awaiting(self, chore: Chore, most: int) -> list[Fact]:
        return await self._facts(self._own(text("chore > 0"), _f.chore == chore).order_by(_f.id).limit(most))

    async def add(self, new: Sequence[Fact], /) -> list[Fact]:
        if not new:
            return []
        revisions = await self._connection.run_sync(_revisions, self._scope, len(new))
        rows = [
            {**_values(fact), "scope": self._scope, "revision": revision}
            for fact, revision in zip(new, revisions, strict=True)
        ]
        stored = await self._connection.execute(insert(facts).returning(_f.revision, _f.id), rows)
        return [replace(fact, id=row.id) for fact, row in zip(new, sorted(stored), strict=True)]

    async def update(self, fact: Fact) -> None:
        if not await self.get([fact.id]):
            return
        [revision] = await self._connection.run_sync(_revisions, self._scope, 1)
        values = {name: _values(fact)[name] for name in ("names", "relations", "state", "successor")}
        await self._changed(update(facts).where(_f.id == fact.id).values(revision=revision, **values))
        if fact.state is State.OUTDATED:
            await self.forget(await self._connection.run_sync(reflections_on, self._scope, {fact.id}))

    async def set_chore(self, ids: Collection[int], chore: Chore) -> None:
        await self._changed(update(facts).where(_f.id.in_(list(await self.get(ids)))).values(chore=chore))

    async def with_dependants(self, ids: Collection[int]) -> list[Fact]:
        found, new = dict[int, Fact](), await self.get(ids)
        while new:
            found |= new
            linked = {one.successor for one in new.values() if one.state is State.MERGED and one.successor}
            for batch in in_batches(new):
                merged = select(_f.id).where(_f.successor.in_(batch), _f.state == State.MERGED)
                linked |= {row.id for row in await self._rows(merged)}
            new = await self.get(linked - found.keys())
        derived = await self._connection.run_sync(reflections_on, self._scope, set(found))
        return list((found | await self.get(derived)).values())

    async def forget(self, ids: Collection[int]) -> None:
        await self._connection.run_sync(empty, self._scope, list(await self.get(ids)))

    async def note_use(self, ids: Collection[int], answer: int) -> None:
        if len(await self.get(ids)) < len(ids):
            await self.withhold({answer: [WHOLE]}, None)
        elif ids:
            rows = [{"fact": one, "answer": answer, "scope": self._scope} for one in ids]
            await self._connection.execute(self._insert(fact_uses).on_conflict_do_nothing(), rows)

    async def answers_using(self, ids: Collection[int]) -> set[int]:
        own = select(fact_uses.c.answer).where(fact_uses.c.scope == self._scope)
        queries = (own.where(fact_uses.c.fact.in_(batch)) for batch in in_batches(ids))
        return {row.answer for query in queries for row in await self._rows(query)}

    def _own(self, *conditions: Any) -> Select[Any]:
        return select(facts).where(_f.scope == self._scope, *conditions)

    async def _facts(self, query: Select[Any]) -> list[Fact]:
        return list(map(_fact, await self._rows(query)))


def reflections_on(connection: Connection, scope: str, ids: set[int]) -> list[int]:
    rows = connection.execute(select(_f.id, _f.sources).where(_f.scope == scope, _f.kind == Kind.REFLECTION))
    return [number for number, sources in rows if not ids.isdisjoint(sources)]


def empty(connection: Connection, scope: str, ids: Sequence[int]) -> None:
    """The ids must be of that scope."""
    if not ids:
        return
    revisions = _revisions(connection, scope, len(ids))
    connection.execute(
        update(facts).where(_f.id == bindparam("fact")).values(revision=bindparam("next"), **_EMPTY),
        [{"fact": one, "next": revision} for one, revision in zip(ids, revisions, strict=True)],
    )
    own = delete(vectors).where(vectors.c.scope == vector_scope(scope))
    for batch in in_batches(ids):
        connection.execute(own.where(vectors.c.digest.in_(list(map(str, batch)))))
        connection.execute(delete(fact_uses).where(fact_uses.c.fact.in_(batch)))


def _revisions(connection: Connection, scope: str, count: int) -> range:
    """Writers take turns, so revisions are committed in their order."""
    moved = update(memories).where(memories.c.scope == scope).values(revision=memories.c.revision + count)
    last = connection.scalar(moved.returning(memories.c.revision))
    if last is None:
        connection.execute(insert(memories).values(scope=scope, birth=uuid.uuid4().hex, revision=count))
        last = count
    return range(last - count + 1, last + 1)


def _of(kind: Kind | None) -> ColumnElement[bool]:
    return _f.kind == kind if kind else true()


def _by(author: str | None) -> ColumnElement[bool]:
    return _f.author == author if author else true()


def _values(fact: Fact) -> dict[str, Any]:
    values = vars(fact) | {"names": list(map(astuple, fact.names))}
    del values["id"]
    return values


def _fact(row: Any) -> Fact:
    values = {field.name: getattr(row, field.name) for field in fields(Fact)}
    values |= {"kind": Kind(row.kind), "state": State(row.state), "chore": Chore(row.chore)}
    values["names"] = tuple(Name(key, shown, Sort(sort)) for key, shown, sort in row.names)
    values |= {"relations": tuple(map(tuple, row.relations)), "sources": tuple(row.sources)}
    return Fact(**values)
