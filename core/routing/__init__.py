"""The Coordinator's rules: what a plain request in Russian or English asks for, and of which section.

`tokens`, `numbers`, `quantities`, `citations` and `clauses` take a message apart. `requests`, `objects` and
`consent` read each clause with the word lists in words/. `weights` orders the requests, `targets` picks the
section, `relevance` sets ordinary talk aside, and `rules` settles on one reading or leaves it to `guessing`.
"""

from core.routing.reading import Reading, Route
from core.routing.rules import is_mere_talk, read_request

__all__ = ["Reading", "Route", "is_mere_talk", "read_request"]
