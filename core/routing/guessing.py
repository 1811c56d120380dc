"""The reading of a message in which no verb or cue asks for anything."""

from dataclasses import replace

from core.routing import consent
from core.routing.citations import Citation
from core.routing.clauses import Clause
from core.routing.reading import Reading, Route
from core.routing.requests import Request
from core.routing.targets import aimed, target
from core.routing.vocabulary import has, only, without


def guess(clauses: list[Clause], requests: list[Request]) -> Reading:
    """A bare "don't save", a question or a citation may still be about the document."""
    if reading := _not_saving(clauses):
        return reading
    refused = [request.clause for request in requests if request.refused]
    said = [clause for clause in clauses if clause not in refused and not clause.is_empty]
    for clause in said:
        text = clause.text
        if clause.is_aside or has("later", text) or has("save", text):
            continue
        if not clause.is_question and "§" not in text.split()[:8]:
            continue  # cited in passing
        if cited := _cited(clause, clauses):
            if clause.is_question and (only("glue", text) or not has("inviting", clause.core)):
                return replace(aimed(_of_question(clause, said), cited, clauses), sure=has("saying", text))
            if not any(_is_content(other) for other in clauses if other is clause or not other.citations):
                return replace(aimed(_of_statement(clause, said), cited, clauses), sure=False)
        elif clause.is_question and (has("asking", text) or (has("document", text) and has("lookup", text))):
            return Reading(Route.ASK)
    return Reading(Route.CHAT)


def _not_saving(clauses: list[Clause]) -> Reading | None:
    for clause in clauses:
        if consent.refuses_saving(clause) and not clause.is_question:
            is_put_off = any(has("for_now", other.text) or has("later", other.text) for other in clauses)
            if is_put_off or not only("object", without("refusing", clause.text)):
                return Reading(Route.CHAT)
            cited = target(Route.DISCARD, clause, clauses, [])
            is_rejected = any(has("rejection", other.text) for other in clauses if not other.is_empty)
            return replace(aimed(Route.DISCARD, cited, clauses), sure=is_rejected)
    return None


def _cited(clause: Clause, clauses: list[Clause]) -> Citation | None:
    """The section that the clause is about. With no verb to go by, a bare number is seldom one."""
    text = clause.text
    is_next = has("onward", text) and only("glue", without("onward", text))  # "now 6"
    is_pointed = is_next or (clause.is_question and has("saying", text))
    found = [one for one in clause.citations if not one.external and (is_pointed or not one.faint)]
    likely = target(Route.DRAFT, clause, [clause], [])
    if not found or (not likely and any(other.citations for other in clauses[clauses.index(clause) + 1 :])):
        return None
    cited = likely if likely in found else found[0]
    is_elsewhere = has("foreign", text) or any(has("whereabouts", other.text) for other in clauses)
    return None if cited and cited.bare and is_elsewhere else cited


def _of_question(clause: Clause, said: list[Clause]) -> Route:
    if has("factual", clause.core):
        return Route.SUMMARIZE
    is_glance = said == [clause] and only("glue", clause.text) and not has("question", clause.core)
    return Route.SHOW if is_glance else Route.REVIEW  # "а пятая?" is a glance


def _of_statement(clause: Clause, said: list[Clause]) -> Route:
    if said == [clause] and only("glue", clause.text) and not has("onward", clause.text):
        return Route.SHOW
    return Route.REVIEW if any(has("hands_off", other.text) for other in said) else Route.DRAFT


def _is_content(clause: Clause) -> bool:
    """Such as "5 is fine" and "leave 5 alone"."""
    is_praise = (
        has("praise", clause.core) and not has("negation", clause.text) and not has("measure", clause.text)
    )
    return is_praise or has("sparing", clause.text)
