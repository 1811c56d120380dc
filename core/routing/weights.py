"""Which of a message's requests is the main one: a change before a look at the text, a verb before a hint."""

from core.routing.objects import CARRIERS
from core.routing.reading import Route
from core.routing.requests import Request
from core.routing.vocabulary import has, only


def by_weight(requests: list[Request]) -> list[Request]:
    """Those that are not refused, the weightiest first, and of equals the earlier."""
    live = [request for request in requests if not request.refused]
    no_changes = any(request.refused and request.route is Route.DRAFT for request in requests)

    def weight(request: Request) -> int:
        if any(_is_wording(request, earlier) for earlier in live[: live.index(request)]):
            return 0
        return (_of_verb if request.by_verb else _of_cue)(request, live, no_changes)

    return sorted(live, key=lambda request: -weight(request))


def _of_cue(request: Request, live: list[Request], no_changes: bool) -> int:
    clause = request.clause
    if request.route is Route.DRAFT:
        if has("inviting", clause.core):
            return 5
        return 1 if no_changes else 3 if request.kind == "wish" else 2
    if not clause.is_question and not request.has_no_object and not clause.citations:
        return 1  # more likely a word of the wanted text
    if request.route is Route.SHOW:
        return 4 if clause.is_question and not any(map(_wants_it_short, live)) else 2
    return 4


def _of_verb(request: Request, live: list[Request], no_changes: bool) -> int:
    kind, route, citations = request.kind, request.route, request.clause.citations
    if _wants_it_short(request):
        return 5 if has("summary", request.phrase + request.rest) else 3
    if has("leafing", request.phrase):  # often only the way to what is asked next
        return 4
    is_vague = kind in CARRIERS and request.has_no_object and not citations
    if is_vague and kind == "write" and route is Route.DRAFT and request is live[-1]:
        return 2 if only("vague", request.phrase) else 4
    if kind in ("read", "tell") or is_vague:
        return 4 if route is Route.REVIEW else 2 if kind != "tell" else 0
    if kind in ("give", "need") and route in (Route.SHOW, Route.DRAFT):
        is_text = citations or has("document", request.rest) or has("verbatim", request.rest)
        return 3 if is_text or route is Route.DRAFT else 1
    if route is Route.DRAFT and kind not in CARRIERS:
        # "Summarize 5 and cut the jargon" is about the summary.
        opening = next(other for other in live if other.by_verb)
        is_manner = opening is not request and (opening.route is Route.SUMMARIZE or no_changes)
        return 1 if is_manner and not citations else 6
    return 5


def _wants_it_short(request: Request) -> bool:
    is_told = request.kind == "tell" and request.route is Route.SUMMARIZE
    return is_told and has("briefly", request.phrase + request.rest)


def _is_wording(request: Request, earlier: Request) -> bool:
    """Such as the "show" of "5 should require staff to keep and show receipts"."""
    if earlier.route is not Route.DRAFT or request.route is Route.DRAFT or not request.by_verb:
        return False
    if request.clause.citations or request.has_no_object or has("document", request.clause.text):
        return False
    if earlier.kind == "wish":
        return request.clause.joined
    return earlier.by_verb and has("prescribing", earlier.rest)
