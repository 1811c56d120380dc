"""The Coordinator's rules: what a plain request in Russian or English asks for, and of which section.

`tokens`, `numbers`, `quantities`, `citations` and `clauses` take a message apart, and `vocabulary` holds the
word lists in words/. `errands`, `orders` and `hints` find the words that stand for a command. For the agents'
work, `requests`, `objects` and `consent` read each clause. `weights` orders the requests, `targets` picks the
section, `relevance` sets ordinary talk aside, and `rules` settles on one reading or leaves it to `guessing`.
"""

from core.routing.errands import read_errand
from core.routing.reading import Doubt, Errand, Reading, Route
from core.routing.rules import is_mere_talk, is_question, read_request

__all__ = [
    "Doubt",
    "Errand",
    "Reading",
    "Route",
    "is_mere_talk",
    "is_question",
    "read_errand",
    "read_request",
]
