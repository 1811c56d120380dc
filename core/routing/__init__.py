"""The Coordinator's rules: what a plain request in Russian or English asks for, and of which section."""

from core.routing.reading import Reading, Route

__all__ = ["Reading", "Route", "read_request"]


def read_request(text: str) -> Reading:
    return Reading(Route.CHAT)
