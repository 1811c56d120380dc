"""Passages' vectors."""

from storage.repository import Repository


class SqlVectors(Repository):
    pass
