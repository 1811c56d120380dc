"""Which of the cited sections is to be acted on, and which are only mentioned."""

from dataclasses import replace

from core.routing.citations import Citation
from core.routing.clauses import Clause
from core.routing.reading import Reading, Route
from core.routing.requests import Request
from core.routing.vocabulary import ends, has, only, without


def _cited(clause: Clause) -> tuple[list[Citation], list[Citation], list[Citation]]:
    """The likely targets; the possible ones, as in "with 5"; and the points of reference, as in "like 5"."""
    likely: list[Citation] = []
    possible: list[Citation] = []
    references: list[Citation] = []
    places = [place for place, letter in enumerate(clause.text) if letter == "§"]
    for place, citation in zip(places, clause.citations, strict=True):
        before = clause.text[:place].removesuffix("the ")
        if ends("reference", before) and not ends("wanting", before):
            references.append(citation)
        elif citation.external:
            (possible if len(before.split()) < 3 else references).append(citation)
        else:
            (possible if ends("source", before) else likely).append(citation)
    # In "replace 10 by 15 in article 7" the article is the better guess.
    likely.sort(key=lambda citation: citation.faint and has("swap", clause.text))
    return likely, possible, references


def target(route: Route, clause: Clause, clauses: list[Clause], requests: list[Request]) -> Citation | None:
    likely, possible, references = _cited(clause)
    place = clauses.index(clause)
    if likely:
        return _corrected(clauses[place + 1 :]) or likely[0]
    spared = [
        one.clause for one in requests if one.refused and one.route is route and not _yields(one, clause)
    ]
    earlier, later = clauses[:place][::-1], clauses[place + 1 :]
    if route in (Route.SAVE, Route.DISCARD):
        if possible:
            return possible[0]
        later = [other for other in later[:1] if only("object", other.text) and not has("onward", other.text)]
    elif route is Route.DRAFT and possible and not has("pronoun", clause.text):
        return possible[0]
    around = [*earlier, *later]
    if route in (
        Route.DRAFT,
        Route.REVIEW,
    ):  # in "4 is fine, but 9 is not: fix it" the praised one comes last
        around.sort(key=lambda other: has("praise", other.text) and not has("negation", other.text))
    for other in around:
        # In "we will save 8 later, now add a fee to it" only the saving is put off.
        is_same_text = route is Route.DRAFT and has("save", other.text) and has("pronoun", clause.text)
        if (
            other in spared
            or (has("later", other.text) and not is_same_text)
            or (has("sparing", other.text) and route is not Route.SAVE)
        ):
            continue
        if other.is_aside and (other in later or not _refers_back(clause)):
            continue
        if route is Route.DRAFT and other in later and has("purpose", other.text):
            continue  # "shorten it, because 5 already says so"
        nearby, weaker, _ = _cited(other)
        if has("latter", clause.text) and other.citations:
            return replace(other.citations[-1], numbers=other.citations[-1].numbers[-1:])
        if found := [one for one in nearby + weaker if not one.external and not _is_time(one, other)]:
            return found[0]
    if route in (Route.DRAFT, Route.SAVE, Route.DISCARD):
        return None
    fallback = possible + ([] if has("pronoun", clause.text) else references)
    return next((citation for citation in fallback if not citation.external or citation in possible), None)


def _refers_back(clause: Clause) -> bool:
    """By a pronoun, or by leaving the object out: "седьмую согласовали, вноси"."""
    is_bare = without("filler", clause.text).count(" ") == 1 and not has("onward", clause.text)
    return is_bare or has("pronoun", clause.text)


def _yields(refused: Request, clause: Clause) -> bool:
    """Whether only the verb is refused and not its section: "don't delete 5, just shorten it"."""
    return refused.kind in ("remove", "rewrite") and has("merely", clause.text)


def _corrected(following: list[Clause]) -> Citation | None:
    """The 6 of "show 5, sorry, I mean 6"."""
    text = ""
    for clause in following:
        text += clause.text
        if not only("glue", without("correction", text)):
            break
        if clause.citations:
            return clause.citations[0] if has("correction", text) else None
    return None


def _is_time(citation: Citation, clause: Clause) -> bool:
    return citation.bare and has("clock", clause.text)


def aimed(route: Route, cited: Citation | None, clauses: list[Clause]) -> Reading:
    numbers = tuple(dict.fromkeys(cited.numbers)) if cited else ()
    others = (
        number
        for clause in clauses
        for citation in clause.citations
        for number in citation.numbers
        if number not in numbers and not citation.external
    )
    return Reading(
        route,
        section=numbers[0] if numbers else None,
        also=numbers[1:],
        mentioned=tuple(dict.fromkeys(others)),
        label=cited.label if cited else None,
        division=bool(cited and cited.division),
    )
