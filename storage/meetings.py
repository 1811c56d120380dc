"""Meetings and their captions."""

from storage.repository import Repository


class SqlMeetings(Repository): ...
