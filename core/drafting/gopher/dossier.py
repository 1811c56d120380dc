"""The Gopher gathers what the others need to know about the rest of the document. It is code, not a model.

Its notes depend on the saved text alone, not on the request or a draft, so every call about a section
starts alike.
"""

import asyncio
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from core.briefs.plan import Plan, plan_of
from core.documents.checking.topics import stems
from core.documents.numbers import find
from core.documents.readable import heading, inline
from core.documents.references import Reference, references
from core.documents.shelf import Opened
from core.documents.terms.glossary import Glossary
from core.documents.tree import Document, Kind, Section
from core.drafting.gopher.outline import bounded_outline, path_to
from core.drafting.gopher.running_summary import first_sentences, written_summary
from core.drafting.prompt import LIMIT, Frame, clipped, note, within
from core.search.service import Hit, Search
from core.services import Services
from core.texts import language_of

# Characters for each kind of note. Together they leave room for the longest usual task.
_BRIEF, _FACTS, _OUTLINE, _SUMMARY, _CITES, _TERMS, _CITED, _NEAR = 400, 500, 700, 400, 800, 500, 300, 450
_ALL_NOTES = 3300
_MENTIONED = 2000
_NEAREST = 2
_USED = 400
_TASK = 2200
_SENTENCES = re.compile(r"(?<=[.!?])\s+(?=[A-ZА-ЯЁ])|\n")


@dataclass(frozen=True)
class Dossier:
    frame: Frame
    point: str  # what the outline says that the section is to cover
    facts: str  # what people have said that belongs in this section rather than another
    given: str  # everything that people have said about the document, unabridged
    sources: tuple[str, ...]  # the numbers of the other sections that the notes quote


async def gather(services: Services, opened: Opened, section: Section, window: int) -> Dossier:
    async with services.store.reading() as records:
        plan = await plan_of(records, opened.card)
        summary = await written_summary(records, opened.card)
    return await dossier(services.search, opened, section, plan, summary, window)


async def dossier(
    search: Search, opened: Opened, section: Section, plan: Plan, summary: str, window: int
) -> Dossier:
    """`window` is in tokens. The notes take a fifth of it at most, even in Russian."""
    card, document, point = opened.card, opened.document, plan.points.get(section.id, "")
    subject = f"{section.title} {point} {inline(section.content[:600], document.markup)}"
    hits = [hit for hit in await search.find(card.id, document, subject, _NEAREST + 4) if hit.related]
    summary = clipped(summary, _SUMMARY) or first_sentences(document, section, _SUMMARY)
    language = language_of(inline(section.source[:2000], document.markup) + document.title)
    frame = Frame(language, card.rules, clipped(heading(section), 200))
    room = min(
        LIMIT - _TASK - sum(len(message.text) for message in frame.opening), _ALL_NOTES, window * 2 // 5
    )
    notes, sources = await asyncio.to_thread(_notes, opened, section, plan, subject, summary, hits, room)
    frame = replace(frame, notes=tuple(notes))
    said = "\n".join((plan.brief, *plan.facts, *card.rules.facts))
    facts = (
        "" if section.content.strip() else await asyncio.to_thread(_belonging, opened, section, plan, said)
    )
    return Dossier(frame, point, facts, f"{said}\n{point}", sources)


def mentioned(document: Document, section: Section, numbers: Iterable[str], limit: int) -> str:
    """The other sections that a request names. They go with the task, since the notes must not change."""
    inside = {one.id for one in section.walk()}
    found = [one for number in numbers for one in find(document, number)[:1] if one.id not in inside]
    return "\n".join(_excerpts("mentioned", document, found, min(limit, _MENTIONED)) if limit else ())


def _notes(
    opened: Opened, section: Section, plan: Plan, subject: str, summary: str, hits: Sequence[Hit], room: int
) -> tuple[list[str], tuple[str, ...]]:
    document, path = opened.document, path_to(opened.document, section.id)
    inside = {one.id for one in section.walk()}
    found, glossary = _survey(document)
    cites, cited = _linked(document, found, inside)
    seen = {one.id for one in (*path, *cites, *cited)}
    near = [hit for hit in hits if hit.unit.id not in seen and hit.clause.id not in seen][:_NEAREST]
    lead_ins = [one for one in path[:-1] if one.kind in (Kind.ARTICLE, Kind.CLAUSE, Kind.ANNEX)]
    lead_in = " ".join(inline(one.head + one.body, document.markup)[:200] for one in lead_ins)
    whole = (
        note("document", clipped(opened.card.title, 150)),
        note("brief", clipped(plan.brief, _BRIEF)),
        note("facts", " ".join(_facts((*plan.facts, *opened.card.rules.facts), subject))),
        note("unknown", clipped("; ".join(plan.unknown), 200)),
        note("outline", bounded_outline(document, path, _OUTLINE)),
    )
    own = (
        note("within", clipped(lead_in, 300)),
        *_excerpts("cites", document, cites, _CITES),
        *within(_terms(glossary, inside, subject), _TERMS),
        *_excerpts("cited", document, cited, _CITED),
        note("summary", summary),
        *(note("near", clipped(f"{heading(hit.unit)}: {hit.passage}", _NEAR // _NEAREST)) for hit in near),
    )
    notes = within((*whole, *own), room)
    excerpts = "\n".join(line for line in notes if line in own)
    quoted = (one for one in (*cites, *cited, *(hit.unit for hit in near)) if one.number)
    sources = (one.number for one in quoted if f" {heading(one)}: "[:60] in excerpts)
    return notes, tuple(dict.fromkeys(sources))


@lru_cache(maxsize=4)
def _survey(document: Document) -> tuple[list[Reference], Glossary]:
    """The only part that reads the whole text, so it is done once for each version."""
    return references(document), Glossary(document)


def _linked(
    document: Document, found: list[Reference], inside: set[int]
) -> tuple[list[Section], list[Section]]:
    """What the section cites, and what cites it."""
    sections = {one.id: one for one in document.walk()}
    cites = (target for one in found if one.section in inside for target in one.targets[:3])
    cited = (one.section for one in found if inside.intersection(one.targets))
    out, into = ([sections[one] for one in dict.fromkeys(ids) if one not in inside] for ids in (cites, cited))
    return out, into


def _excerpts(kind: str, document: Document, sections: Sequence[Section], limit: int) -> list[str]:
    """The room is shared equally, as far as that leaves each something worth reading."""
    shown = sections[: max(limit // 150, 1)]
    return [
        note(
            kind,
            clipped(f"{heading(one)}: {inline(one.content[:5000], document.markup)}", limit // len(shown)),
        )
        for one in shown
    ]


def _terms(glossary: Glossary, inside: set[int], subject: str) -> list[str]:
    """Those that the section uses. One that is yet to be written may need any, those in its subject first."""
    own = [passage for passage in glossary.passages if passage.section.id in inside]
    meanings = {one.name: one.meaning for one in glossary.definitions if one.passage.section.id not in inside}
    used = [mention.name.text for passage in own for mention in glossary.mentions(passage)]
    if not any(passage.section.content.strip() for passage in own):
        used += sorted(meanings, key=lambda name: glossary.names[name].stem not in subject.lower())
    names = [name for name in dict.fromkeys(used) if name in meanings]
    room = max(_TERMS // max(len(names), 1) - 20, 140)
    return [note("term", clipped(meanings[name], room)) for name in names]


def _facts(facts: Sequence[str], subject: str) -> list[str]:
    """In their own order if all fit, so that every section's prompt starts alike."""
    facts = [clipped(fact, _FACTS // 2).rstrip(".") + "." for fact in facts]
    if sum(map(len, facts)) + len(facts) < _FACTS:
        return facts
    return within(sorted(facts, key=lambda fact: -overlap(fact, subject)), _FACTS)


def _belonging(opened: Opened, section: Section, plan: Plan, said: str) -> str:
    """The sentences that no other article's title and point match better. A title counts double."""
    general = stems(opened.card.title)
    subjects = {
        one.id: (stems(one.title) - general, stems(plan.points.get(one.id, "")) - general)
        for one in (*opened.document.articles, section)
    }

    def belongs(sentence: str) -> bool:
        words = stems(sentence)
        scores = {
            key: 2 * len(words & title) + len(words & point) for key, (title, point) in subjects.items()
        }
        return 0 < scores[section.id] == max(scores.values())

    return " ".join(within(list(filter(belongs, dict.fromkeys(_SENTENCES.split(said)))), _USED))


def overlap(one: str, other: str) -> int:
    """How many words the two have in common, in any form."""
    return len(stems(one) & stems(other))
