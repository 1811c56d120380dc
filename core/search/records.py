"""Stored vectors."""

from typing import Protocol


class Vectors(Protocol):
    pass
