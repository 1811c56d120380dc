"""Whether a request is about the document at all: "write 5" is, and "write a haiku" is not."""

from core.routing.citations import Citation
from core.routing.clauses import Clause
from core.routing.consent import refuses_saving
from core.routing.reading import Route
from core.routing.requests import Request
from core.routing.vocabulary import after, ends, find, has, only, starts, without


def concerns_document(request: Request, cited: Citation | None, clauses: list[Clause]) -> bool | None:
    """True if the request is about the document, False if it may be, None if it is ordinary talk."""
    text, kind = request.clause.text, request.kind
    topic = find("topic", request.rest)
    thing = request.rest[: topic.start()] if topic else request.rest
    if cited and cited.external:
        return False if request.by_verb and kind not in ("tell", "summarize") else None
    is_passing = not (request.by_verb or request.clause.is_question or request.has_no_object)
    if cited and is_passing and kind == "faults" and (cited.faint or not request.clause.citations):
        return None  # "Article 7: audit rights", "в суд к 10"
    if cited and not cited.bare:
        is_remark = kind == "faults" and not request.clause.is_question and has("stating", text)
        return not is_remark and not (kind in ("need", "read") and request.has_no_object)
    scope = thing if request.by_verb else text
    if cited and (place := find("inward", scope)):  # what is put into a section may be about anything
        scope = scope[: place.start()]
    if has("foreign", scope) and not has("document", thing):
        return None
    if cited:
        return kind != "need" or request.route is not Route.DRAFT
    if request.by_verb and ":" in request.clause.mark and request.has_no_object and not has("document", text):
        is_pasted = request.clause is not clauses[-1] and (
            request.route is not Route.DRAFT or "this " in text
        )
        if is_pasted:
            return None  # "summarize this: ..."
    if not request.by_verb and not request.clause.is_question and has("enacting", text):
        return None  # a pasted "The Tenant must ..."
    if _implies_document(request, clauses) or has("document", text) or is_new_document(request):
        return kind != "need" or request.route is not Route.DRAFT
    if request.route is Route.SUMMARIZE and _only_asks_for_brevity(request, clauses):
        return None
    is_near = any(has("document", other.text) or refuses_saving(other) for other in clauses)
    if not request.by_verb:
        if request.has_no_object or is_near:
            is_idle = kind in ("faults", "wish") and only("vague", without("glue", text))
            return None if is_idle and not is_near else kind != "wish"
        return False if request.route is Route.DRAFT and has("legal", text) and kind != "style" else None
    if kind == "rewrite":
        return True
    if kind == "enumerate" and has("legal", thing) and only("glue", without("legal", request.rest)):
        return True  # "list all the deadlines"
    if kind in ("tell", "need", "give", "find", "read", "enumerate"):
        left = without("glue", _without_cues(request.rest))
        is_described = left.count(" ") == 1 and (
            ends("summary", request.rest) or ends("critique", request.rest)
        )
        is_named = request.route is not Route.DRAFT and (not left or is_described)
        return True if is_named and not request.has_no_object else None
    if request.has_no_object:
        if kind in ("review", "summarize") and _asks_of_the_world(request, clauses):
            return None
        is_idle = only("vague", request.phrase) and not has("whole", text) and not has("version", text)
        return None if is_idle else True
    if starts("pronoun", request.rest) and (kind != "write" or has("making", text)):
        return True
    if only("glue", _without_cues(request.rest)) or is_near:
        return True
    if kind in ("edit", "remove"):
        if starts("everyday", request.phrase):
            return False if has("legal", text) and has("definite", text) else None
        return has("legal", text)
    if kind == "write" and request.route is Route.DRAFT and has("unit", thing):
        return True
    if kind == "write" and has("style", thing) and has("legal", thing) and starts("definite", thing):
        return True  # "make the notice period longer"
    is_retry = kind == "write" and any(has("rejection", other.text) for other in clauses[:-1])
    return False if is_retry or (kind == "review" and has("legal", thing)) else None


def _implies_document(request: Request, clauses: list[Clause]) -> bool:
    """Without naming it: "what would a judge say to this?", "a summary for the board"."""
    text = request.clause.text
    if has("remarks", text) or (request.by_verb and has("reviewer", request.phrase)):
        return True
    if request.kind == "faults" and request.clause.is_question:
        is_judged = has("judging", text) and ends("pronoun", without("judging", text))
        return is_judged or any(has("here", other.text) for other in clauses)
    if request.route is Route.SUMMARIZE and (reader := find("audience", request.rest)):
        thing = request.rest[: reader.start()]
        is_summary = request.kind == "summarize" or has("summary", request.phrase + thing)
        return is_summary and only("glue", request.before + _without_cues(thing))
    return request.kind in ("read", "review") and has("whole", text)


def _asks_of_the_world(request: Request, clauses: list[Clause]) -> bool:
    """Whether a bare verb's object is a general question: "проверь, сколько будет 7 на 8"."""
    text = "".join(clause.text for clause in clauses[clauses.index(request.clause) + 1 :])
    is_ours = any(
        has(name, text) for name in ("faults", "briefly", "pronoun", "legal", "quality", "document")
    )
    return bool(starts("open_question", text)) and not is_ours and not only("glue", text)


def _only_asks_for_brevity(request: Request, clauses: list[Clause]) -> bool:
    """Whether it wants a short answer, and no summary: "in short, what is a tort?"."""
    later = [clause.text for clause in clauses[clauses.index(request.clause) + 1 :]]
    text = later[0] if later else ""
    is_ours = has("document", "".join(later)) or any(
        has(name, without("general", text)) for name in ("briefly", "pronoun", "here")
    )
    is_manner = has("briefly", request.clause.text) and only("glue", _without_cues(request.rest))
    return (
        is_manner
        and bool(starts("open_question", text) or starts("question", text))
        and not is_ours
        and not only("glue", text)
    )


def _without_cues(text: str) -> str:
    for name in ("briefly", "faults", "verbatim", "style"):
        text = without(name, text)
    return text


def is_new_document(request: Request) -> bool:
    kind = find("kind", request.rest)
    if request.kind not in ("write", "need") or request.route is not Route.DRAFT or not kind:
        return False
    ahead, behind = request.rest[: kind.start()], request.rest[kind.end() :]
    is_part = "§" in ahead or has("unit", ahead) or starts("unit", behind) or has("topic", ahead)
    return not is_part and not has("definite", ahead) and not has("style", after("glue", behind))
