"""A request for a section that the document does not have yet."""

import re
from dataclasses import replace
from functools import partial

from core.documents.edits import Insert
from core.documents.numbers import follows, order, split_citation
from core.documents.shelf import Opened
from core.documents.tree import Document, Kind
from core.drafting import intent
from core.drafting.prompt import LANGUAGE_NAMES, Frame, clipped, prompts
from core.drafting.subject import Subject, of_new_section
from core.model.structured import Form, bounded, structured
from core.texts import Phrase, language_of
from core.turn import Turn

_UNIT = r"(?:article|section|clause|стать[юя]|раздел|пункт)"
_NEW = re.compile(
    rf"\b(?:(?:new|нов(?:ую|ая|ый))\s+(?:\w+\s+)?|(?:add|insert)\s+an?\s+(?:\w+\s+)?|(?:добав|встав)\w+\s+){_UNIT}\b",
    re.IGNORECASE,
)
_SIDE = re.compile(r"\b(?:(before|перед)|after|после)\s+", re.IGNORECASE)
_LABEL = re.compile(r"(?:Article|Section|Статья|§)?\s*[\dIVXLC][\w.-]*[.)]\s+")


class _Title(Form):
    title: str = bounded(maxLength=80)


def place_for(document: Document, number: str | None, words: str, *, exists: bool) -> Insert | None:
    """Where the new section goes, if the words ask for one: beside a section, at a free number, or last."""
    wants_new, articles = _NEW.search(words), document.articles
    for side in _SIDE.finditer(words) if wants_new else ():
        if len(found := split_citation(document, words[side.end() :])[0]) == 1:
            return Insert(found[0].id, bool(side[1]), "", "")
    if exists or intent.rewrites(words):
        return None
    if number is None:
        return Insert(articles[-1].id, False, "", "") if wants_new and articles else None
    for series in (
        articles,
        [one for one in document.walk() if one.kind is Kind.CLAUSE and "." in one.number],
    ):
        earlier = [one for one in series if follows(one.number, number) and order(one.number) < order(number)]
        if earlier:
            return Insert(earlier[-1].id, False, "", "")
    return None


async def new_section(turn: Turn, opened: Opened, insert: Insert, instruction: str) -> Subject:
    """With a title from the model, if its neighbour has one."""
    neighbour = opened.document.get(insert.anchor)
    if neighbour and neighbour.title:
        language = language_of(neighbour.source)
        task = prompts("title", instruction=clipped(instruction, 1000), language=LANGUAGE_NAMES[language])
        frame = Frame(language, opened.card.rules, "")
        answer = await structured(
            partial(turn.ask, doing=Phrase("lawyer-titling"), show=None),
            lambda window: frame.request(window, "", task, answer=60, temperature=0.2),
            _Title,
            lambda answer: "" if answer.title else "the title was empty",
        )
        title = clipped(_LABEL.sub("", answer.title, count=1).strip('#*"“”«». '), 120)
        insert = replace(insert, title=title[:1].upper() + title[1:])
    return await of_new_section(opened, insert)
