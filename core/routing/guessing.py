"""The reading of a message in which no verb or cue asks for anything."""

from dataclasses import replace

from core.routing import consent
from core.routing.clauses import Clause
from core.routing.reading import Reading, Route
from core.routing.requests import Request
from core.routing.targets import aimed, target
from core.routing.vocabulary import has, only, without


def guess(clauses: list[Clause], requests: list[Request]) -> Reading:
    """A bare "don't save", a question or a citation may still be about the document."""
    refused = [request.clause for request in requests if request.refused]
    for clause in clauses:
        if consent.refuses_saving(clause) and not clause.is_question:
            is_put_off = any(has("for_now", other.text) or has("later", other.text) for other in clauses)
            if is_put_off or not only("object", without("refusing", clause.text)):
                return Reading(Route.CHAT)
            cited = target(Route.DISCARD, clause, clauses, [])
            is_rejected = any(has("rejection", other.text) for other in clauses if not other.is_empty)
            return replace(aimed(Route.DISCARD, cited, clauses), sure=is_rejected)
    for clause in clauses:
        text = clause.text
        if clause in refused or clause.is_aside or has("later", text) or has("save", text):
            continue
        cited = next((one for one in clause.citations if not one.external and not one.faint), None)
        if not clause.is_question and "§" not in text.split()[:8]:
            continue  # cited in passing
        if cited and cited.bare and has("foreign", text):
            continue
        is_next = has("onward", text) and only("glue", without("onward", text))  # "now 6"
        if not cited and (is_next or (clause.is_question and has("saying", text))):
            cited = next((one for one in clause.citations if not one.external), None)
        if clause.is_question and cited:
            is_fact = has("factual", clause.core)
            is_glance = only("glue", text) and not has("question", clause.core)  # "а пятая?"
            route = Route.SUMMARIZE if is_fact else Route.SHOW if is_glance else Route.REVIEW
            return replace(aimed(route, cited, clauses), sure=has("saying", text))
        if cited and not any(
            _is_content(other) for other in clauses if other is clause or not other.citations
        ):
            is_alone = len(clauses) == 1 and only("glue", text) and not has("onward", text)
            return replace(aimed(Route.SHOW if is_alone else Route.DRAFT, cited, clauses), sure=False)
        if clause.is_question and (has("asking", text) or (has("document", text) and has("lookup", text))):
            return Reading(Route.ASK)
    return Reading(Route.CHAT)


def _is_content(clause: Clause) -> bool:
    """Such as "5 is fine" and "leave 5 alone"."""
    is_praise = has("praise", clause.core) and not has("negation", clause.text)
    return is_praise or has("sparing", clause.text)
