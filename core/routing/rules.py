"""Weighs what the clauses of a message ask for, and settles on one reading."""

from dataclasses import replace

from core.routing import consent
from core.routing.citations import Citation
from core.routing.clauses import Clause, split
from core.routing.guessing import guess
from core.routing.objects import CARRIERS
from core.routing.reading import Reading, Route
from core.routing.relevance import concerns_document, is_new_document
from core.routing.requests import Request, request_of
from core.routing.targets import aimed, target
from core.routing.vocabulary import after, has, only, starts, without
from core.routing.weights import by_weight

_CHAT = Reading(Route.CHAT)
_UNCLEAR = Reading(Route.CHAT, sure=False)
_WORDY = 200  # characters: past this, a "should" or a citation is more often quoted prose than a hint
_LONG = 500  # characters: past this, most of a message is pasted material


def read_request(text: str) -> Reading:
    """What a plain message asks for, judged by its words alone."""
    text = text.strip()
    if len(text) > _LONG:
        return _read_long(text)
    clauses = split(text)
    requests = _requests(clauses)
    if reading := _consent(clauses, requests):
        return reading
    if len(text) <= _WORDY:
        return _asked(clauses, requests) or guess(clauses, requests)
    pointed = [
        one for one in clauses if one.in_question or (one in clauses[:2] and "§" in one.text.split()[:4])
    ]
    requests = [request for request in requests if request.by_verb or request.clause in pointed]
    return _asked(clauses, requests) or guess(pointed, requests)


def is_mere_talk(text: str) -> bool:
    """True only if it cites nothing, saves nothing and names no kind of document. Quicker than reading it."""
    if len(text := text.strip()) > _LONG:
        return False
    clauses = split(text)
    return not any(one.citations or has("kind", one.text) for one in clauses) and not consent.save_word(
        clauses
    )


def is_question(text: str) -> bool:
    """Whether it asks something that a document could answer, unlike "what is a tort?" or "how are you?"."""
    if len(text := text.strip()) > _WORDY or not (clauses := split(text)):
        return False
    asks = text.endswith("?") or starts("open_question", clauses[0].text)
    is_other = any(
        has(name, after("opener", one.text))
        for one in clauses
        for name in ("abstract", "of_ourselves", "idiom", "keeping")
    )
    return bool(asks) and not is_other and not any(one.citations for one in clauses)


def _read_long(text: str) -> Reading:
    """Only an outright request that names its object counts, in the first paragraph or on the last line."""
    _, newline, last = text[-_LONG // 2 :].rpartition("\n")
    for part in (text[:_LONG].partition("\n\n")[0], last if newline else ""):
        clauses = split(part)
        requests = [request for request in _requests(clauses) if _is_outright(request, clauses)]
        reading = _asked(clauses, requests)
        if not reading or not reading.sure:
            continue
        goes_on = (
            reading.route is Route.DRAFT and not set(text) & set(":\n") and requests[0].clause in clauses[:2]
        )
        if reading.section or reading.new_document or reading.whole or goes_on:
            return reading
    return _CHAT


def _is_outright(request: Request, clauses: list[Clause]) -> bool:
    """Unlike the "(a) delete the data under Section 5" of a pasted contract."""
    if not request.by_verb:
        return request.clause is clauses[0] and request.clause.in_question
    is_first = all(other.is_empty for other in clauses[: clauses.index(request.clause)])
    if not is_first and not request.clause.citations:
        return False
    ahead = " ".join(request.rest.split()[:4]) + " "
    is_near = "§" in request.before + ahead or request.has_no_object or request.kind in ("write", "rewrite")
    return is_near and only("glue", without("opener", request.before)) and request.kind != "need"


def _requests(clauses: list[Clause]) -> list[Request]:
    requests: list[Request] = []
    previous = None
    for clause in clauses:
        if not clause.is_empty or len(clauses) == 1 or has("rewrite", clause.text):
            previous = request_of(clause, previous)
            requests += [previous] if previous else []
    return requests


def _consent(clauses: list[Clause], requests: list[Request]) -> Reading | None:
    saving, dropping = consent.save_word(clauses), consent.discard_word(clauses)
    word = saving or (dropping[0] if dropping else None)
    if not word:
        return None
    others = [request for request in requests if not consent.repeats(request.clause, word)]
    live = [request for request in others if not request.refused and _outweighs(request, word, clauses)]
    route = Route.SAVE if saving else Route.DISCARD
    cited = target(route, word.clause, clauses, others)
    reading = replace(aimed(route, cited, clauses), whole=not cited and has("whole", word.clause.text))
    if live:
        following = (
            _asked(clauses[clauses.index(word.clause) + 1 :], live) if _follow(live, word, clauses) else None
        )
        # In "сохрани пятую, а шестую убери" the verb means "leave".
        if not following or following.removal or following.section in (None, reading.section):
            return _asked(clauses, others) or _UNCLEAR
        reading = replace(reading, then=following)
    if consent.is_withheld(word, clauses, others):
        return _CHAT
    if not saving:
        return replace(reading, sure=bool(dropping and dropping[1]))
    if dropping or consent.leaves_doubt(word, clauses, others) or (cited and cited.external):
        return _UNCLEAR
    return reading


def _outweighs(request: Request, word: consent.Word, clauses: list[Clause]) -> bool:
    """Whether this request stands in the way of a save or a discard, rather than give its reason."""
    if request.by_verb:
        return request.kind not in ("need", "tell", "give") or "§" in request.clause.text
    if word.kind in consent.DISCARDING:
        return False
    is_after = clauses.index(request.clause) > clauses.index(word.clause)
    if request.route is Route.DRAFT:
        return is_after or (request.kind != "style" and not has("concession", word.clause.text))
    return request.clause.is_question


def _follow(requests: list[Request], word: consent.Word, clauses: list[Clause]) -> bool:
    """Whether they are the next job, as in "save 2 and write 3", and no condition of the save."""
    following = clauses[clauses.index(word.clause) + 1 :]
    return (
        word.kind == "save"
        and all(request.clause in following for request in requests)
        and not any(starts("contrast", other.text) or has("beforehand", other.text) for other in following)
        and (bool(word.clause.citations) or all(one.kind in (*CARRIERS, "review") for one in requests))
    )


def _asked(clauses: list[Clause], requests: list[Request]) -> Reading | None:
    for request in by_weight(requests):
        if has("shortening", request.phrase) and any(map(_spares_document, requests)):
            request = replace(request, route=Route.SUMMARIZE)
        cited = target(request.route, request.clause, clauses, requests)
        sure = concerns_document(request, cited, clauses)
        if sure is not None:
            return _reading(request, cited, clauses, sure)
    return None


def _spares_document(request: Request) -> bool:
    return request.refused and request.kind == "edit" and has("entire", request.clause.text)


def _reading(request: Request, cited: Citation | None, clauses: list[Clause], sure: bool) -> Reading:
    route, text = request.route, request.clause.text
    message = "".join(clause.text for clause in clauses)
    if route is Route.ASK and cited:
        route = Route.SUMMARIZE
    elif route is Route.DRAFT and request.kind in ("need", "give") and has("hands_off", message):
        route = Route.REVIEW
    elif not cited and route in (Route.SUMMARIZE, Route.SHOW) and has("subject", text):
        route = Route.ASK
    elif not cited and request.kind == "tell" and route is Route.SUMMARIZE and not has("briefly", message):
        route = Route.ASK if has("lookup", without("document", text)) else route
    if cited and cited.bare and not request.clause.citations and is_new_document(request):
        cited = None  # the brief's own list: "draft a policy, with sections: 1. Scope 2. Duties"
    outline = route is Route.SHOW and not cited and has("outline", text)
    is_new = not cited and is_new_document(request)
    names_whole = has("whole", text) or (route is not Route.DRAFT and has("entire", text))
    is_all_of_it = only("filler", without("removing", request.before + request.rest).replace("§ ", "", 1))
    return replace(
        aimed(route, cited, clauses),
        sure=sure,
        whole=not cited and not is_new and not outline and route is not Route.ASK and names_whole,
        remarks=route is Route.DRAFT and has("remarks", message),
        outline=outline,
        new_document=is_new,
        removal=route is Route.DRAFT and "§" in text and has("repealing", text) and is_all_of_it,
    )
