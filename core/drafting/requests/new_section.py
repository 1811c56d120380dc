"""A request for a section that the document does not have yet."""

import re
from dataclasses import replace
from functools import partial

from core.documents.edits import Insert
from core.documents.numbers import find, split_citation
from core.documents.parsing.labels import follows, order
from core.documents.shelf import Opened
from core.documents.tree import Document, Kind
from core.drafting.lawyer import intent
from core.drafting.lawyer.facts import stated
from core.drafting.prompt import Frame, clipped, prompts
from core.drafting.requests.subject import Subject, of_new_section
from core.model.prompts import LANGUAGE_NAMES
from core.model.roles import Agent
from core.model.structured import Form, Malformed, bounded, structured
from core.texts import Phrase, language_of
from core.turn import Turn

_UNIT = r"(?:article|section|clause|стать[юя]|раздел|пункт)"
_NEW = re.compile(
    rf"\b(?:(?:new|нов(?:ую|ая|ый))\s+(?:\w+\s+)?|(?:add|insert)\s+(?:an?\s+(?:\w+\s+)?)?"
    rf"|(?:добав|встав)\w+\s+(?:(?:после|перед)\s+\S+(?:\s+\S+)?\s+)?){_UNIT}\b",
    re.IGNORECASE,
)
_INTO = re.compile(r"\s+(?:to|in|into|в|к)\s", re.IGNORECASE)
_SIDE = re.compile(r"\b(?:(before|перед)|after|после)\s+", re.IGNORECASE)
_LABEL = re.compile(r"^[#*\s]*(?:Article|Section|Статья|§)?\s*[\dIVXLC][\w.-]*[.)]\s+")


class _Title(Form):
    title: str = bounded(maxLength=80)


def place_for(document: Document, number: str | None, words: str, *, exists: bool) -> Insert | None:
    """Where the new section goes, if the words ask for one: beside a section, at a free number, or last."""
    wants_new, articles = _NEW.search(words), document.articles
    if wants_new and _INTO.match(words, wants_new.end()):  # "add a clause to article 2" amends 2
        wants_new = None
    for side in _SIDE.finditer(words) if wants_new else ():
        rest = words[side.end() :]
        is_period = any(start == 0 for start, _ in stated(rest))  # "after 3 days"
        if not is_period and len(found := split_citation(document, rest)[0]) == 1:
            return Insert(found[0].id, bool(side[1]), "", "")
    is_numbered = wants_new and number and words[wants_new.end() :].lstrip().startswith(number)
    if is_numbered and len(taken := find(document, number or "")) == 1 and taken[0].content.strip():
        return Insert(taken[0].id, True, "", "")  # "add a new clause 3.2" moves the present one down
    if exists or (intent.amends(words) and not (wants_new or intent.creates(words))):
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
        try:
            ask = partial(turn.ask, agent=Agent.LAWYER, doing=Phrase("lawyer-titling"), show=None)
            request = partial(frame.request, answer=60, temperature=0.2)
            said = (
                await structured(ask, lambda window: request(window, "", task), _Title, prose_will_do=True)
            ).title
        except Malformed as malformed:
            if not malformed.prose:
                raise
            said = malformed.prose.text.partition("\n")[0]
        title = clipped(_LABEL.sub("", said, count=1).strip('#*"“”«». '), 80)
        insert = replace(insert, title=title[:1].upper() + title[1:])
    return await of_new_section(opened, insert)
