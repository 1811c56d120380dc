"""What one clause asks for, short of saving or discarding: by its verb, or else by a telling word."""

import re
from dataclasses import dataclass

from core.routing.clauses import Clause
from core.routing.reading import Route
from core.routing.vocabulary import ends, find, has, only, starts, without

# The names are those of word lists. Of two phrases that start together the longer wins, then the earlier.
_VERBS = {
    "rewrite": Route.DRAFT,
    "remove": Route.DRAFT,
    "review": Route.REVIEW,
    "summarize": Route.SUMMARIZE,
    "show": Route.SHOW,
    "write": Route.DRAFT,
    "edit": Route.DRAFT,
    "enumerate": Route.SUMMARIZE,
    "read": Route.SHOW,
    "give": Route.SHOW,
    "tell": Route.SUMMARIZE,
    "find": Route.ASK,
    "need": Route.DRAFT,
}
_CUES = {
    "wish": Route.DRAFT,
    "complaint": Route.DRAFT,
    "briefly": Route.SUMMARIZE,
    "faults": Route.REVIEW,
    "verbatim": Route.SHOW,
    "style": Route.DRAFT,
}
# These take their meaning from their object: "give me the gist", "give me your comments".
CARRIERS = ("write", "show", "enumerate", "read", "give", "tell", "find", "need")


@dataclass(frozen=True)
class Request:
    route: Route
    kind: str  # the word list that it was found by
    clause: Clause
    before: str
    phrase: str  # the verb or the cue
    rest: str
    refused: bool = False  # negated or put off

    @property
    def by_verb(self) -> bool:
        return self.kind in _VERBS

    @property
    def has_no_object(self) -> bool:
        return only("glue", self.before + self.rest) or (self.by_verb and only("glue", self.rest))


def request_of(clause: Clause, previous: Request | None) -> Request | None:
    if has("subordinate", clause.core) and not clause.in_question:
        return None
    if clause.is_aside and not clause.is_narration:
        return None
    request = _by_verb(clause, previous) or _by_cue(clause)
    if request and clause.is_narration:  # "we decided that 4 should...", "я прочитал пятую перепиши её"
        is_order = request.by_verb and request.phrase.endswith(("и ", "й ", "те ", "вь ", "рь "))
        return request if is_order or (request.kind == "wish" and clause.citations) else None
    return request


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


def _by_verb(clause: Clause, previous: Request | None) -> Request | None:
    text = clause.text
    found = [(match, kind) for kind in _VERBS if (match := _command(kind, text))]
    if not found:
        return None
    # "Нужно проверить" and "I need you to check" ask for the second verb.
    found = [one for one in found if one[1] != "need" or not _leads_to(one[0], found)]
    match, kind = min(found, key=lambda one: (one[0].start(), -one[0].end()))
    before, rest = text[: match.start()], text[match.end() :]
    if kind == "write" and match[0] == "do " and (starts("negation", rest) or clause.is_question):
        later = [one for one in found if one[0].start() > match.start()]
        if not later and not has("polite", before):
            return None
        match, kind = min(later, key=lambda one: (one[0].start(), -one[0].end()), default=(match, kind))
        before, rest = text[: match.start()], text[match.end() :]
    shares_negation = (
        clause.joined
        and previous is not None
        and previous.refused
        and previous.by_verb
        and (before == "and " or (before == "и " and match[0].endswith("ть ")))
    )
    is_put_off = has("later", before + rest) and only("glue", without("later", before + rest))
    is_put_off = is_put_off or (
        has("later", before) and match[0].split()[0].endswith(("ем", "им"))
    )  # "завтра начнём"
    is_declined = match[0].endswith("ть ") and ends("refusal", rest) and not has("blocker", rest)
    refused = is_negated(before, rest) or is_declined or shares_negation or is_put_off
    return Request(_route(kind, before, rest), kind, clause, before, match[0], rest, refused)


def _leads_to(need: re.Match[str], found: list[tuple[re.Match[str], str]]) -> bool:
    return any(kind != "need" and match.end() > need.end() for match, kind in found)


def _command(kind: str, text: str) -> re.Match[str] | None:
    """The first verb of the list that is addressed to the reader."""
    start = 0
    while match := find(kind, text, start):
        before = text[: match.start()]
        if not match[0].replace("§", "").isascii():
            if not has("blocker", before):
                return match
        elif _opens_command(before) and not (
            match[0].count(" ") == 1 and starts("noun_sequel", text[match.end() :])
        ):
            return match
        start = match.end()
    return None


def _opens_command(before: str) -> bool:
    """An English verb is a command only by its place: "check" in "a duty to check" is none."""
    lead = without("filler", before)
    return (
        not lead
        or ends("opener", lead)
        or ends("prohibition", lead)
        or (lead.endswith("§ ") and bool(starts("setting", lead)))
    )


def _route(kind: str, before: str, rest: str) -> Route:
    if kind not in CARRIERS:
        return _VERBS[kind]
    topic = find("topic", rest)
    thing = before + (rest[: topic.start()] if topic else rest)
    is_advice = has("hands_off", rest)  # "suggest something, without rewriting it"
    if kind in ("write", "need"):
        # In "make 3 say that a summary is sent" the summary is a part of the text.
        is_wording = (
            has("placed", thing) if kind == "write" else ends("placed", before) or rest.startswith("§ to ")
        )
        if not has("remarks", before + rest) and not is_wording:
            for name, route in (("summary", Route.SUMMARIZE), ("critique", Route.REVIEW)):
                if _names(name, thing):
                    return route
        if has("listing", thing):
            return Route.REVIEW if _names("faults", thing) else Route.SUMMARIZE
        if kind == "need" and (_names("verbatim", thing) or _names("faults", thing)) and not topic:
            return Route.SHOW if _names("verbatim", thing) else Route.REVIEW
        return Route.REVIEW if is_advice else Route.DRAFT
    if kind in ("tell", "find") or not without("glue", thing).strip():
        thing = before + rest if "§" not in thing or kind in ("tell", "find") else thing
    for name, route in (("summary", Route.SUMMARIZE), ("faults", Route.REVIEW), ("briefly", Route.SUMMARIZE)):
        if _names(name, thing):
            return route
    if _names("verbatim", before + rest):
        return Route.SHOW
    is_other_thing = "§" in rest and not only("glue", rest.partition("§")[0])  # "get a line on fees into 9"
    if kind == "give" and (is_other_thing or has("style", rest) or has("newness", thing)):
        return Route.SUMMARIZE if has("briefly", rest) else Route.REVIEW if is_advice else Route.DRAFT
    if kind == "show" and has("style", rest) and has("version", rest):  # "show me a softer version"
        return Route.DRAFT
    if kind == "tell" and (has("complaint", rest) or has("quality", rest)):
        return Route.REVIEW
    if kind == "tell" and "§" in rest and has("doubting", rest) and not has("saying", rest):
        return Route.REVIEW
    return Route.SUMMARIZE if has("briefly", rest) else _VERBS[kind]


def _names(name: str, text: str) -> bool:
    """Whether the text names such a thing, unlike "the review clause" and "not a summary"."""
    match = find(name, text)
    return bool(
        match
        and not (match[0].isascii() and starts("compound", text[match.end() :]))
        and not is_negated(text[: match.start()], "")
    )


def _by_cue(clause: Clause) -> Request | None:
    text = clause.text
    if clause.is_question and has("subject", text) and not has("expert", text):
        return None  # the "risks" of "what does it say about risks?" is only a subject
    found = [(match, kind) for kind in _CUES if (match := find(kind, text))]
    if clause.is_question and not has(
        "inviting", clause.core
    ):  # "is 5 too harsh?" wants an opinion, not a change
        opinions = [(match, "faults") for match, kind in found if kind == "complaint"]
        if not has("open_question", clause.core):
            opinions += [(match, "faults") for match, kind in found if kind == "wish"]
            if not found and (quality := find("quality", text, len(text) - len(clause.core))):
                opinions.append((quality, "faults"))
        found = [one for one in found if one[1] not in ("wish", "complaint")] + opinions
    if not found:
        return None
    # "What are the risks of 5, briefly" is still a review, and so is "what does the expert say".
    kinds = {kind for _, kind in found}
    if "faults" in kinds and not kinds & {"wish", "complaint"} and not has("summary", text):
        found = [one for one in found if one[1] == "faults"]
    elif "briefly" in kinds and "wish" not in kinds:
        found = [one for one in found if one[1] == "briefly"]
    match, kind = min(found, key=lambda one: (one[0].start(), -one[0].end()))
    before, rest = text[: match.start()], text[match.end() :]
    refused = kind != "wish" and not clause.is_question and is_negated(before, rest)
    is_put_off = has("later", text) and kind != "wish"
    return Request(_CUES[kind], kind, clause, before, match[0], rest, refused or is_put_off)
