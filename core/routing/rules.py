"""Weighs what the clauses of a message ask for, and settles on one reading."""

from dataclasses import replace

from core.routing import consent
from core.routing.citations import Citation
from core.routing.clauses import Clause, split
from core.routing.reading import Reading, Route
from core.routing.requests import CARRIERS, Request, request_of
from core.routing.targets import aimed, target
from core.routing.vocabulary import after, find, has, only, starts, without

_CHAT = Reading(Route.CHAT)
_UNCLEAR = Reading(Route.CHAT, sure=False)
_LONG = 500  # characters: past this, most of a message is pasted material


def read_request(text: str) -> Reading:
    """What a plain message asks for, judged by its words alone."""
    text = text.strip()
    if len(text) > _LONG:
        return _read_long(text)
    clauses = split(text)
    requests = _requests(clauses)
    return _consent(clauses, requests) or _asked(clauses, requests) or _unasked(clauses, requests)


def _read_long(text: str) -> Reading:
    """Only an outright request that names its object counts, in the first paragraph or on the last line."""
    _, newline, last = text[-_LONG // 2 :].rpartition("\n")
    for part in (text[:_LONG].partition("\n\n")[0], last if newline else ""):
        clauses = split(part)
        requests = [request for request in _requests(clauses) if request.by_verb and _is_outright(request)]
        reading = _asked(clauses, requests)
        if reading and reading.sure and (reading.section or reading.new_document or reading.whole):
            return reading
    return _CHAT


def _is_outright(request: Request) -> bool:
    """Unlike the "(a) delete the data under Section 5" of a pasted contract."""
    ahead = " ".join(request.rest.split()[:4]) + " "
    is_near = "§" in request.before + ahead or request.has_no_object or request.kind in ("write", "rewrite")
    return is_near and only("glue", without("opener", request.before)) and request.kind != "need"


def _requests(clauses: list[Clause]) -> list[Request]:
    requests: list[Request] = []
    previous = None
    for clause in clauses:
        if not clause.is_empty or len(clauses) == 1:
            previous = request_of(clause, previous)
            requests += [previous] if previous else []
    return requests


def _consent(clauses: list[Clause], requests: list[Request]) -> Reading | None:
    saving, dropping = consent.save_word(clauses), consent.discard_word(clauses)
    word = saving or (dropping[0] if dropping else None)
    if not word:
        return None
    others = [request for request in requests if request.clause is not word.clause]
    live = [request for request in others if not request.refused and _outweighs(request, word, clauses)]
    route = Route.SAVE if saving else Route.DISCARD
    cited = target(route, word.clause, clauses, others)
    reading = replace(aimed(route, cited, clauses), whole=not cited and has("whole", word.clause.text))
    if live:
        following = (
            _asked(clauses[clauses.index(word.clause) + 1 :], live) if _follow(live, word, clauses) else None
        )
        if not following or not following.section or following.section == reading.section:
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
    if word.kind in ("discard", "restore", "cancel"):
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
    for request in _by_weight([request for request in requests if not request.refused], requests):
        cited = target(request.route, request.clause, clauses, requests)
        sure = _concerns_document(request, cited, clauses)
        if sure is not None:
            return _reading(request, cited, clauses, sure)
    return None


def _by_weight(live: list[Request], requests: list[Request]) -> list[Request]:
    """The weightiest first: a change before a look at the text, a verb before a hint."""
    no_changes = any(request.refused and request.route is Route.DRAFT for request in requests)
    opening = next((request for request in live if request.by_verb), None)

    def weight(request: Request) -> int:
        if not request.by_verb:
            if request.route is Route.DRAFT:
                return 1 if no_changes or request.kind != "wish" else 3
            return 4 if request.clause.is_question or request.route is not Route.SHOW else 2
        is_vague = request.kind in CARRIERS and request.has_no_object and not request.clause.citations
        if request.kind in ("read", "tell") or is_vague:
            return 4 if request.route is Route.REVIEW else 2 if request.kind != "tell" else 0
        if request.kind in ("give", "need") and request.route in (Route.SHOW, Route.DRAFT):
            return 3
        if request.route is Route.DRAFT and request.kind not in CARRIERS:
            # "Summarize 5 and cut the jargon" is about the summary.
            is_manner = (
                opening and (opening.route is Route.SUMMARIZE or no_changes) and opening is not request
            )
            return 1 if is_manner and not request.clause.citations else 6
        return 5

    return sorted(live, key=lambda request: -weight(request))


def _concerns_document(request: Request, cited: Citation | None, clauses: list[Clause]) -> bool | None:
    """True if the request is about the document, False if it may be, None if it is ordinary talk."""
    text, kind = request.clause.text, request.kind
    topic = find("topic", request.rest)
    thing = request.rest[: topic.start()] if topic else request.rest
    if cited and cited.external:
        return False if request.by_verb and kind not in ("tell", "summarize") else None
    if cited and not cited.bare:
        is_remark = kind == "faults" and not request.clause.is_question and has("stating", text)
        return not is_remark and not (kind in ("need", "read") and request.has_no_object)
    if has("foreign", thing if request.by_verb else text) and not has("document", thing):
        return None
    if cited and (cited in request.clause.citations or request.has_no_object):
        return kind != "need" or request.route is not Route.DRAFT
    if request.by_verb and ":" in request.clause.mark and request.has_no_object and not has("document", text):
        is_pasted = request.clause is not clauses[-1] and (
            request.route is not Route.DRAFT or "this " in text
        )
        if is_pasted:
            return None  # "summarize this: ..."
    if has("document", text) or _is_new_document(request) or has("remarks", text):
        return kind != "need" or request.route is not Route.DRAFT
    if not request.by_verb:
        is_near = len(clauses) > 1 and any(has("document", other.text) for other in clauses)
        if request.has_no_object or is_near:
            is_idle = kind in ("faults", "wish") and only("vague", without("glue", text))
            return None if is_idle and not is_near else kind != "wish"
        return False if request.route is Route.DRAFT and has("legal", text) and kind != "style" else None
    if kind == "rewrite":
        return True
    if kind in ("tell", "need", "give", "find", "read", "enumerate"):
        is_named = request.route is not Route.DRAFT and only("glue", _without_cues(request.rest))
        return True if is_named and not request.has_no_object else None
    if request.has_no_object:
        is_idle = kind in ("write", "summarize") and not has("whole", text) and has("vague", text)
        return None if is_idle else True
    if starts("pronoun", request.rest) and (kind != "write" or has("making", text)):
        return True
    if only("glue", _without_cues(request.rest)) or any(has("document", other.text) for other in clauses):
        return True
    if kind in ("edit", "remove"):
        return has("legal", text)
    if kind == "write" and request.route is Route.DRAFT and has("unit", thing):
        return True
    return False if kind == "review" and has("legal", thing) else None


def _without_cues(text: str) -> str:
    for name in ("briefly", "faults", "verbatim", "style"):
        text = without(name, text)
    return text


def _is_new_document(request: Request) -> bool:
    kind = find("kind", request.rest)
    if request.kind not in ("write", "need") or request.route is not Route.DRAFT or not kind:
        return False
    ahead, behind = request.rest[: kind.start()], request.rest[kind.end() :]
    is_part = "§" in ahead or has("unit", ahead) or starts("unit", behind) or has("topic", ahead)
    return not is_part and not has("definite", ahead) and not has("style", after("glue", behind))


def _reading(request: Request, cited: Citation | None, clauses: list[Clause], sure: bool) -> Reading:
    route, text = request.route, request.clause.text
    message = "".join(clause.text for clause in clauses)
    if route is Route.ASK and cited:
        route = Route.SUMMARIZE
    elif not cited and request.kind == "tell" and route is Route.SUMMARIZE and not has("briefly", message):
        route = Route.ASK if has("lookup", without("document", text)) else route
    outline = route is Route.SHOW and not cited and has("outline", text)
    is_new = not cited and _is_new_document(request)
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


def _unasked(clauses: list[Clause], requests: list[Request]) -> Reading:
    """No verb or cue asks for anything, yet a question or a citation may."""
    refused = [request.clause for request in requests if request.refused]
    for clause in clauses:
        if consent.refuses_saving(clause) and not clause.is_question:
            is_put_off = any(has("for_now", other.text) or has("later", other.text) for other in clauses)
            if is_put_off or not only("object", without("refusing", clause.text)):
                return _CHAT
            cited = target(Route.DISCARD, clause, clauses, [])
            is_rejected = any(has("rejection", other.text) for other in clauses if not other.is_empty)
            return replace(aimed(Route.DISCARD, cited, clauses), sure=is_rejected)
    for clause in clauses:
        text = clause.text
        if clause in refused or clause.is_aside or has("later", text) or has("save", text):
            continue
        cited = next((one for one in clause.citations if not one.external and not one.bare), None)
        if clause.is_question and not cited:
            cited = next((one for one in clause.citations if not one.external and has("saying", text)), None)
        if clause.is_question and cited:
            is_open = has("open_question", clause.core)
            route = Route.SUMMARIZE if is_open else Route.SHOW if only("glue", text) else Route.REVIEW
            return replace(aimed(route, cited, clauses), sure=has("saying", text))
        if cited and not any(has("praise", other.core) or has("sparing", other.text) for other in clauses):
            is_alone = len(clauses) == 1 and only("glue", text) and not has("onward", text)
            return replace(aimed(Route.SHOW if is_alone else Route.DRAFT, cited, clauses), sure=False)
        if clause.is_question and (has("asking", text) or (has("document", text) and has("lookup", text))):
            return Reading(Route.ASK)
    return _CHAT
