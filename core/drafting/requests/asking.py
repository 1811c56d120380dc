"""Answers a question from the document's own words, or says that the document is silent."""

from collections.abc import Sequence
from functools import partial

from core.documents.numbers import citation
from core.documents.quotes import quoted_words
from core.documents.readable import heading, inline
from core.documents.shelf import open_document
from core.documents.tree import Document, Section
from core.documents.views import name_of
from core.drafting.prompt import Frame, clipped, prompts, question_example, within
from core.model.prompts import LANGUAGE_NAMES
from core.model.roles import Agent
from core.model.structured import Form, Malformed, bounded, structured
from core.richtext import RichText
from core.search.service import Hit
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

MOST_HITS, MOST_NEAREST = 5, 3
_ROOM = 4500  # characters for the passages


class _Answer(Form):
    quotes: list[str] = bounded(maxItems=3)
    answer: str = bounded(maxLength=600)


async def ask(turn: Turn, question: str) -> None:
    opened = await open_document(turn)
    if not question:
        raise Refusal("ask-usage")
    document, title = opened.document, opened.card.title
    hits = await turn.services.search.find(opened.card.id, document, question, MOST_HITS)
    if not (hits := [hit for hit in hits if hit.related]):
        turn.say(Phrase("ask-silent", title=title))
        return
    text = "\n\n".join(within([_excerpt(document, hit, _ROOM // len(hits) - 2) for hit in hits], _ROOM))
    language = language_of(text)
    frame = Frame(language, opened.card.rules, clipped(title, 150), further=question_example(language))
    task = prompts("ask", question=question, language=LANGUAGE_NAMES[turn.language])

    def cited(answer: _Answer) -> list[Phrase]:
        quotes = (answer.answer, *answer.quotes)  # a small model may put its quotation in the answer
        found = filter(None, (_source(document, hits, quote) for quote in quotes))
        return [_citing(document, *source) for source in dict.fromkeys(found)]

    try:
        answer = await structured(
            partial(turn.ask, agent=Agent.LAWYER, doing=Phrase("lawyer-looking"), show=None),
            lambda window: frame.request(window, text, task, answer=window.answer_room // 2, temperature=0.1),
            _Answer,
            lambda answer: (
                "no quote was in the text; copy exactly" if answer.quotes and not cited(answer) else ""
            ),
        )
    except Malformed:
        answer = None
    if answer and (quotes := cited(answer)):
        turn.say(RichText.of(answer.answer), *quotes)
        return
    # An answer that rests on no words of the document is not shown.
    nearest = [_citing(document, hit.clause, clipped(hit.passage, 300)) for hit in hits[:MOST_NEAREST]]
    is_silent = answer is not None and not answer.quotes
    turn.say(
        Phrase("ask-maybe-silent" if is_silent else "ask-unsupported", title=title),
        Phrase("ask-nearest"),
        *nearest,
    )


def _excerpt(document: Document, hit: Hit, room: int) -> str:
    """The whole unit if it fits, since the exception is often in the next clause."""
    whole = f"{heading(hit.unit)}: {inline(hit.unit.content[: 3 * room], document.markup)}"
    return whole if len(whole) < room else clipped(f"{heading(hit.unit)}: {hit.passage}", room - 1)


def _source(document: Document, hits: Sequence[Hit], quote: str) -> tuple[Section, str] | None:
    """The deepest section that has the words. Code names it, so a citation cannot be invented."""
    for hit in hits if len(quote.split()) > 1 else ():
        holders = sorted(hit.unit.walk(), key=lambda section: len(section.source))
        for section in holders:
            if words := quoted_words(inline(section.source, document.markup), quote):
                return section, words
    return None


def _citing(document: Document, section: Section, words: str) -> Phrase:
    unit = next(
        (one for one in document.articles if any(part.id == section.id for part in one.walk())), section
    )
    place = "" if unit.id == section.id else f", {citation(document, section)}"
    return Phrase("ask-quote", name=name_of(unit), place=place, quote=words)
