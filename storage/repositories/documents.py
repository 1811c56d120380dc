"""Documents as trees of immutable revisions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import ColumnElement, func, insert, select, update

from core.documents.files import Imported
from core.documents.records import Card, Role, Stamp, Version
from core.documents.tree import Document, Kind, Markup, Section
from core.events import Conversation
from core.store import StoreUnavailable
from core.style.house import HouseStyle
from core.team.words import same_words
from storage.repositories.approvals import SqlApprovals
from storage.repositories.base import AnyRow, Repository, from_json, from_row, to_json
from storage.tables import documents, revisions, shares, versions

Layout = list[Any]  # see the `versions` table
_BATCH = 5000  # both databases limit a statement's parameters
_OWN = documents.alias("own")
_WORDING = ("section", "kind", "label", "title", "head", "body")
# The actions whose reason the text itself shows. Any other's may be an instruction to the Lawyer, or a brief.
_EVIDENT = {"import", "insert", "move", "delete", "repeal", "retitle", "replace", "rename", "undo", "restore"}


def visible_to(reader: Conversation, least: Role = Role.VIEWER) -> ColumnElement[bool]:
    """The one rule for who sees a document: its own chat, and those that share it with at least this role."""
    chat = reader.whole_chat.key
    shared = select(shares.c.document).where(shares.c.chat == chat, shares.c.role >= least.value)
    own = select(_OWN.c.id).where(_OWN.c.chat == chat)  # with OR, PostgreSQL would read every document
    return documents.c.id.in_(own.union_all(shared.correlate(None))) & ~documents.c.deleted


class SqlDocuments(Repository):
    async def add(self, owner: Conversation, file_name: str, imported: Imported, stamp: Stamp) -> Card:
        statement = insert(documents).values(
            chat=owner.whole_chat.key,
            title=imported.document.title or file_name,
            file_name=file_name,
            newline=imported.newline,
            bom=imported.bom,
            version=0,
            deleted=False,
            rules=to_json(HouseStyle()),
        )
        [row] = await self._rows(statement.returning(documents))
        return await self.add_version(_card(row, row.chat, None), imported.document, stamp, {})

    async def cards(self, reader: Conversation) -> list[Card]:
        return await self._cards(reader)

    async def card(self, reader: Conversation, document: int) -> Card | None:
        return next(iter(await self._cards(reader, documents.c.id == document)), None)

    async def load(self, card: Card, version: int | None = None) -> Document:
        stored = await self._version(card, version or card.version)
        rows = await self._revisions(card, stored.layout)

        def section(node: int | Layout) -> Section:
            number, *children = node if isinstance(node, list) else [node]
            row = rows[number]
            below = tuple(map(section, children))
            return Section(row.section, Kind(row.kind), row.label, row.title, row.head, row.body, below)

        return Document(
            stored.title, Markup(stored.markup), tuple(map(section, stored.layout)), stored.in_force
        )

    async def add_version(
        self, card: Card, document: Document, stamp: Stamp, touched: Mapping[int, str]
    ) -> Card:
        latest = update(documents).where(documents.c.id == card.id, documents.c.version == card.version)
        if not await self._changed(latest.values(version=card.version + 1)):
            raise StoreUnavailable("another writer saved a version first")
        await self._lapse_approvals(card, document, stamp)
        rows = await self._revisions(
            card, (await self._version(card, card.version)).layout if card.version else []
        )
        known = {tuple(getattr(row, name) for name in _WORDING): number for number, row in rows.items()}
        highest = await self._connection.scalar(
            select(func.max(revisions.c.number)).where(revisions.c.document == card.id)
        )
        fresh: list[dict[str, object]] = []

        def place(section: Section) -> int | Layout:
            wording = (section.id, section.kind, section.number, section.title, section.head, section.body)
            if (number := known.get(wording)) is None:
                number = (highest or 0) + len(fresh) + 1
                fresh.append(dict(zip(_WORDING, wording, strict=True), document=card.id, number=number))
            return [number, *map(place, section.children)] if section.children else number

        layout = list(map(place, document.sections))
        if fresh:
            await self._connection.execute(insert(revisions), fresh)
        card = replace(card, version=card.version + 1)
        values = {"document": card.id, "number": card.version, "title": document.title, "layout": layout}
        values |= {"markup": document.markup, "in_force": document.in_force, "touched": touched, "names": []}
        await self._changed(insert(versions).values(values | asdict(stamp)))
        return card

    async def versions(self, card: Card, after: int = 0) -> list[Version]:
        query = select(*(column for column in versions.c if column is not versions.c.layout))
        query = query.where(versions.c.document == card.id, versions.c.number > after).order_by(
            versions.c.number
        )
        found = [
            Version(
                row.number,
                from_row(Stamp, row),
                {int(key): name for key, name in row.touched.items()},
                tuple(row.names),
            )
            for row in await self._rows(query)
        ]
        return list(map(_without_notes, found)) if card.outside else found

    async def highest_section(self, card: Card) -> int:
        return (
            await self._connection.scalar(
                select(func.max(revisions.c.section)).where(revisions.c.document == card.id)
            )
            or 0
        )

    async def note_answered(self, copy: Card, sent: Card) -> None:
        await self._changed(
            update(documents)
            .where(documents.c.id == copy.id)
            .values(answers=sent.id, answers_version=sent.version)
        )

    async def name_version(self, card: Card, version: int, name: str) -> None:
        names = [*(await self._version(card, version)).names, name]
        statement = update(versions).where(versions.c.document == card.id, versions.c.number == version)
        await self._changed(statement.values(names=names))

    async def set_rules(self, card: Card, rules: HouseStyle) -> None:
        await self._changed(update(documents).where(documents.c.id == card.id).values(rules=to_json(rules)))

    async def rename(self, card: Card, title: str) -> None:
        await self._changed(update(documents).where(documents.c.id == card.id).values(title=title))

    async def set_deleted(self, owner: Conversation, document: int, deleted: bool) -> bool:
        statement = update(documents).where(
            documents.c.id == document, documents.c.chat == owner.whole_chat.key
        )
        return await self._changed(statement.values(deleted=deleted))

    async def _cards(self, reader: Conversation, *conditions: ColumnElement[bool]) -> list[Card]:
        chat = reader.whole_chat.key
        query = select(documents, shares.c.role).outerjoin(
            shares, (shares.c.document == documents.c.id) & (shares.c.chat == chat)
        )
        rows = await self._rows(query.where(visible_to(reader), *conditions).order_by(documents.c.id))
        return [_card(row, chat, Role(row.role) if row.role else None) for row in rows]

    async def _lapse_approvals(self, card: Card, edited: Document, stamp: Stamp) -> None:
        """Here, so that no way of saving can forget it, and for good, so that an undo revives nothing."""
        approvals = SqlApprovals(self._connection)
        if standing := await approvals.standing(card):
            former = await self.load(card)
            void = [one for one in standing if not same_words(former, edited, one.section)]
            await approvals.lapse(void, card.version + 1, stamp.at)

    async def _version(self, card: Card, number: int) -> AnyRow:
        [row] = await self._rows(
            select(versions).where(versions.c.document == card.id, versions.c.number == number)
        )
        return row

    async def _revisions(self, card: Card, layout: Layout) -> dict[int, AnyRow]:
        numbers, rows = list(_numbers(layout)), []
        for start in range(0, len(numbers), _BATCH):
            wanted = revisions.c.number.in_(numbers[start : start + _BATCH])
            rows += await self._rows(select(revisions).where(revisions.c.document == card.id, wanted))
        return {row.number: row for row in rows}


def _card(row: AnyRow, reader: str, shared_as: Role | None) -> Card:
    card = from_row(Card, row, rules=from_json(HouseStyle, row.rules), reader=reader, shared_as=shared_as)
    return replace(card, rules=HouseStyle(max_depth=card.rules.max_depth)) if card.outside else card


def _without_notes(version: Version) -> Version:
    made = version.stamp
    reason = made.reason if made.action in _EVIDENT and not made.model else "…"
    return replace(version, stamp=replace(made, reason=reason, note=""), names=())


def _numbers(layout: Sequence[int | Layout]) -> Iterator[int]:
    for node in layout:
        yield from _numbers(node) if isinstance(node, list) else [node]
