"""The verbs that take their meaning from their object: "give me the gist", "give me your comments"."""

from core.routing.reading import Route
from core.routing.vocabulary import ends, find, has, only, starts, without

CARRIERS = ("write", "show", "enumerate", "read", "give", "tell", "find", "need")


def route_by_object(kind: str, before: str, phrase: str, rest: str) -> Route | None:
    """None if the object leaves the verb its usual meaning."""
    topic = find("topic", rest)
    thing = before + (rest[: topic.start()] if topic else rest)
    route: Route | None
    if kind in ("write", "need"):
        route = _to_be_made(kind, before, phrase, rest, thing)
    else:
        route = _to_be_handed_over(kind, before, phrase, rest, thing)
    is_advice = route is Route.DRAFT and has("hands_off", rest)  # "suggest something, without rewriting it"
    return Route.REVIEW if is_advice else route


def _to_be_made(kind: str, before: str, phrase: str, rest: str, thing: str) -> Route:
    if has("placed", thing) if kind == "write" else ends("placed", before) or rest.startswith("§ to "):
        return Route.DRAFT  # in "make 3 say that a summary is sent" the summary is a part of the text
    if not has("remarks", before + rest):
        for name, route in (("summary", Route.SUMMARIZE), ("critique", Route.REVIEW)):
            if _names(name, thing):
                return route
    if has("listing", thing) and not phrase.startswith("§"):
        return Route.REVIEW if _names("faults", thing) else Route.SUMMARIZE
    if kind == "need" and thing == before + rest:
        for name, route in (("verbatim", Route.SHOW), ("faults", Route.REVIEW)):
            if _names(name, thing):
                return route
    return Route.DRAFT


def _to_be_handed_over(kind: str, before: str, phrase: str, rest: str, thing: str) -> Route | None:
    if kind in ("tell", "find") or (only("glue", thing) and "§" not in thing):
        thing = before + rest
    for name, route in (("summary", Route.SUMMARIZE), ("faults", Route.REVIEW), ("briefly", Route.SUMMARIZE)):
        if _names(name, thing):
            return route
    if _names("verbatim", before + rest):
        return Route.SHOW
    is_other_thing = "§" in rest and not only("glue", rest.partition("§")[0])  # "get a line on fees into 9"
    is_receiver = phrase == "give " and rest.startswith("§")  # "give 4 a title"
    if kind == "give" and (is_other_thing or is_receiver or has("style", rest) or has("newness", thing)):
        return Route.SUMMARIZE if has("briefly", rest) else Route.DRAFT
    if kind == "show" and has("style", rest) and has("version", rest):  # "show me a softer version"
        return Route.DRAFT
    is_doubted = "§" in rest and has("doubting", rest) and not has("saying", rest)
    if kind == "tell" and (has("complaint", rest) or has("quality", rest) or is_doubted):
        return Route.REVIEW
    return Route.SUMMARIZE if _names("briefly", rest) else None


def _names(name: str, text: str) -> bool:
    """Whether the text names such a thing, unlike "the review clause" and "not a summary"."""
    match = find(name, text)
    return bool(
        match
        and not (match[0].isascii() and starts("compound", text[match.end() :]))
        and not is_negated(text[: match.start()], "")
    )


def is_negated(before: str, rest: str) -> bool:
    """Whether the words around a verb or a noun say no to it."""
    if has("no_negation", before + "_ " + rest):
        return False
    near = " ".join(without("glue", before).split()[-3:]) + " "
    refusal = find("refusal", rest)
    return (
        has("negation", near)
        or before.endswith("no ")
        or ends("privative", before)
        or bool(refusal and only("glue", rest[: refusal.start()] + rest[refusal.end() :]))
    )
