"""One erasure under way: what each table's rule is given to work with."""

from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Column, ColumnElement, Connection, Table, delete, select, update

from storage import tables as t
from storage.privacy.echoes import Echoes
from storage.privacy.trail import Trail

ERASED = "erased"  # an inbox entry's state, and what stands for the person's key


@dataclass(frozen=True)
class Erasure:
    connection: Connection
    trail: Trail
    mark: str
    spare: int

    def drop(self, table: Table, condition: ColumnElement[bool]) -> None:
        self.connection.execute(delete(table).where(condition))

    def change(self, table: Table, condition: ColumnElement[bool], **values: object) -> None:
        self.connection.execute(update(table).where(condition).values(values))

    def drop_with_documents(self, table: Table) -> None:
        self.drop(table, table.c.document.in_(self.trail.documents))

    def unname(self, key: Column[str], name: Column[str]) -> None:
        self.change(key.table, key == self.trail.key, **{key.name: ERASED, name.name: self.mark})

    def unsign(self, name: Column[str]) -> None:
        self.change(name.table, self.trail.signed(name), **{name.name: self.mark})

    @property
    def exchanges(self) -> ColumnElement[bool]:
        """Their messages, and the answers to those, which repeat them."""
        c, asked = t.messages.c, t.messages.alias()
        answers = c.parent.in_(select(asked.c.id).where(asked.c.author == self.trail.key))
        return (c.author == self.trail.key) | (answers & (c.role == "assistant"))

    @cached_property
    def echoes(self) -> Echoes:
        """Of what they have said where others read. Ask before the messages and comments are gone."""
        m, c = t.messages.c, t.comments.c
        said = select(m.text).where(self.exchanges, ~self.trail.private(m.conversation))
        return Echoes(self.connection.scalars(said.union(select(c.text).where(c.person == self.trail.key))))
