"""Meetings and their captions, as stored."""

from typing import Protocol


class Meetings(Protocol): ...
