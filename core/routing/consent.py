"""Whether a person has said to save or to drop a draft.

Elsewhere the rules look for words that they know. Here a clause counts only if they know every word in it, so
that a negation, a date or another sense of "save" that nobody foresaw is a reason to do nothing.
"""

import re
from dataclasses import dataclass

from core.routing.clauses import Clause
from core.routing.objects import is_negated
from core.routing.requests import Request
from core.routing.tokens import QUOTED
from core.routing.vocabulary import after, ends, find, has, only, starts, without

DISCARDING = ("discard", "restore", "cancel")


@dataclass(frozen=True)
class Word:
    clause: Clause
    kind: str  # the word list that it was found by


def _plain(kind: str, clause: Clause) -> Word | None:
    """The clause is this verb with the draft as its object, and nothing else."""
    match = find(kind, clause.text) or (find(kind, clause.core) if clause.core != clause.text else None)
    if not match:
        return None
    before, rest = match.string[: match.start()], match.string[match.end() :]
    is_polite = has("polite", before) and not (clause.is_question and has("permission", clause.text))
    if (clause.in_question or has("question", clause.core)) and not is_polite:
        return None
    before = without("polite", before)
    is_english = match[0].replace("§", "").isascii() and kind not in ("accepted", "discard")
    if before.endswith("no ") or (is_english and not only("filler", before.replace("§ ", ""))):
        return None
    inside = match[0].split()[1:-1] if kind in ("accept", "discard", "place") else []
    unknown = without("particle", without("object", " ".join([*inside, ""])))
    return Word(clause, kind) if not unknown and only("object", before) and only("object", rest) else None


def save_word(clauses: list[Clause]) -> Word | None:
    """The clause that says to save, if there is one, whatever the others say."""
    plain = [one for one in clauses if not has("doubt", one.text) and not has("restore", one.text)]
    for clause in plain:
        if word := _plain("save", clause) or _plain("place", clause):
            return word
    for clause in plain:
        text, place = clause.text, clauses.index(clause)
        others = [other for other in clauses if other is not clause]
        if has("provisional", text) or (has("resigned", text) and not all(map(_is_about_text, others))):
            continue  # "keep this one for now", "accept it, that's life"
        is_named = has("fresh", text) or has("unsaved", text)
        if has("into_section", text) and not is_named:
            continue  # "зафиксируй это в пятой" asks for new words
        if word := _plain("accept", clause) or _plain("accepted", clause):
            return word
        # "Keep it" and "оставь" may as well mean the text as it was.
        is_praised = any(_praises(other) for other in clauses[:place]) and not clause.citations
        if (has("fresh", text) or is_praised) and (word := _plain("keep", clause)):
            return word
    return None


def decides(clauses: list[Clause]) -> bool:
    return bool(save_word(clauses) or discard_word(clauses))


def repeats(clause: Clause, word: Word) -> bool:
    """Whether the clause is the word itself or says it again: "approved, make it official"."""
    if clause is word.clause:
        return True
    if clause.citations and clause.citations != word.clause.citations:
        return False
    kinds = DISCARDING if word.kind in DISCARDING else ("accept", "place")
    return any(_plain(kind, clause) for kind in kinds)


def _praises(clause: Clause) -> bool:
    return has("praise", clause.text) and only("glue", without("praise", clause.text))


def _is_about_text(clause: Clause) -> bool:
    return clause.is_empty or any(
        has(name, clause.text) for name in ("praise", "version", "document", "onward")
    )


def is_withheld(word: Word, clauses: list[Clause], requests: list[Request]) -> bool:
    """Whether another clause makes the word conditional, reported, postponed or taken back."""
    place = clauses.index(word.clause)
    if ":" in word.clause.mark and not all("§" in other.text for other in clauses[place + 1 :]):
        return True  # "save this: ..."
    if any(has("undecided", other.text) and not other.citations for other in clauses):
        return True
    for other in clauses[:place]:
        is_report = (ends("reporting", without("glue", other.text)) and not has("verdict", other.text)) or (
            ":" in other.mark and not other.is_empty and not other.citations and not _praises(other)
        )
        is_cut_off = (
            word.kind not in DISCARDING and other.core and only("dangling", other.core)
        )  # "do not, ever, save"
        if (
            is_report
            or is_cut_off
            or only("hedge", other.text)
            or has("condition", other.text)
            or _is_only_a_time(other)
        ):
            return True
    asked = [request.clause for request in requests if not request.refused]
    for other in clauses[place + 1 :]:
        if _is_of_another(other, word) and has("later", other.text):
            continue  # "save 3, 4 can wait"
        if has("retraction", other.text) or _is_only_a_time(other) or starts("condition", other.core):
            return True
        if has("beforehand", other.text) and not has("subordinate", other.core):
            return True
        is_tag = other.in_question and other not in asked and only("glue", other.text)
        is_report = has("reporting", other.text) and not starts("as_told", other.text)
        if is_tag or (is_report and len(other.text.split()) < 4):
            return True
    return False


def _is_of_another(clause: Clause, word: Word) -> bool:
    ours, theirs = ({number for one in c.citations for number in one.numbers} for c in (word.clause, clause))
    return bool(ours and theirs and not ours & theirs)


def _is_only_a_time(clause: Clause) -> bool:
    return has("later", clause.text) and only("filler", without("later", clause.text))


def leaves_doubt(word: Word, clauses: list[Clause], requests: list[Request]) -> bool:
    """Whether another clause may ask for a change that the rules did not understand, or object to saving."""
    place = clauses.index(word.clause)
    settled = [request.clause for request in requests if request.refused]
    asked = [request.clause for request in requests if not request.refused]
    if place and starts("sequel", word.clause.text):
        previous = clauses[place - 1]
        is_waived = has("waiving", previous.text)  # "skip the review and save"
        if not (is_waived or previous.is_empty or _praises(previous) or _plain("accept", previous)):
            return True  # "I will read it and save it"
    for at, other in enumerate(clauses):
        if other is word.clause or other.is_empty:
            continue
        if refuses_saving(other) or has("excepting", other.text):
            if not _is_of_another(other, word):
                return True
        elif other in settled or other.is_aside or has("later", other.text):
            continue
        elif at < place or other not in asked:
            is_reservation = at > place and (starts("contrast", other.text) or starts("content", other.text))
            if QUOTED in other.text or (at < place and _states_a_term(other)):
                return True
            if is_reservation and not only("object", other.text):
                return True
    return False


def _states_a_term(clause: Clause) -> bool:
    """Such as "payment within a month", which may be meant for the text."""
    is_legal = has("legal", without("unit", clause.text)) and not has("praise", clause.text)
    return is_legal or bool(re.search("[0-9]", clause.text))


def refuses_saving(clause: Clause) -> bool:
    match = find("save", clause.text) or find("accept", clause.text) or find("saving", clause.text)
    return bool(match and is_negated(clause.text[: match.start()], clause.text[match.end() :]))


def discard_word(clauses: list[Clause]) -> tuple[Word, bool] | None:
    """The clause that says to drop the draft, and whether it can mean nothing else."""
    is_rejected = any(refuses_saving(other) or has("rejection", other.text) for other in clauses)
    is_named = any(has("unsaved", other.text) for other in clauses)
    for clause in sorted(clauses, key=lambda clause: not clause.citations):
        if word := _plain("discard", clause) or _plain("restore", clause):
            return word, True
        if not (word := _plain("cancel", clause)) or has("from", clause.text):
            continue
        if has("unsaved", clause.text):
            return word, True
        is_of_document = clause.citations or has("document", clause.text)
        if is_of_document and has("remove", clause.text) and not any(c.label for c in clause.citations):
            continue  # "delete article 5" changes the document
        return word, is_rejected or is_named or any(citation.label for citation in clause.citations)
    for clause in clauses:  # "bin that dreadful draft of yours"
        verb = find("discard", clause.core) or find("cancel", clause.core)
        if verb and not verb.start() and not clause.is_question and not has("from", clause.text):
            thing = after("object", clause.core[verb.end() :])
            if ends("unsaved", " ".join(thing.split()[:2]) + " "):
                return Word(clause, "discard"), False
        is_unwanted = has("unwanted", clause.text) and only("object", without("unwanted", clause.text))
        if (
            is_unwanted
            and has("unsaved", clause.text)
            and has("fresh", clause.text)
            and not clause.is_question
        ):
            return Word(clause, "discard"), False  # "этот вариант не нужен"
    return None
