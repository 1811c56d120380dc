"""What one clause asks for, short of saving or discarding: by its verb, or else by a telling word."""

import re
from dataclasses import dataclass

from core.routing.clauses import Clause
from core.routing.objects import CARRIERS, is_negated, route_by_object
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
    if clause.is_aside and not clause.is_narration:
        return None
    request = _by_verb(clause, previous) or _by_cue(clause)
    # A Russian imperative is an order wherever it stands: "перед отправкой проверь".
    if not request or (request.by_verb and request.phrase.endswith(("и ", "й ", "те ", "вь ", "рь "))):
        return request
    if has("subordinate", clause.core) and not clause.in_question:
        return None
    is_decision = request.kind == "wish" and clause.citations  # "we decided that 4 should..."
    return request if is_decision or not clause.is_narration else None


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
    is_planned = has("later", before) and match[0].split()[0].endswith(("ем", "им"))  # "завтра начнём"
    is_declined = match[0].endswith("ть ") and ends("refusal", rest) and not has("blocker", rest)
    refused = is_negated(before, rest) or is_declined or shares_negation or is_put_off or is_planned
    route = route_by_object(kind, before, match[0], rest) if kind in CARRIERS else None
    return Request(route or _VERBS[kind], kind, clause, before, match[0], rest, refused)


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


def _by_cue(clause: Clause) -> Request | None:
    text = clause.text
    if clause.is_question and has("subject", text) and not has("expert", text):
        return None  # the "risks" of "what does it say about risks?" is only a subject
    found = [(match, kind) for kind in _CUES if (match := find(kind, text))]
    # "Is 5 too harsh?" wants an opinion, and "can you make it less so?" a change.
    if clause.is_question and not has("inviting", clause.core):
        opinions = [(match, "faults") for match, kind in found if kind == "complaint"]
        if not has("open_question", clause.core):
            opinions += [(match, "faults") for match, kind in found if kind == "wish"]
            is_asked = "?" in clause.mark or has("question", clause.core) or not has("negation", text)
            if is_asked and not found and (quality := find("quality", text, len(text) - len(clause.core))):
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
