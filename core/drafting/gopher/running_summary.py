"""The document in a few lines, for the Gopher. It is never older than the text.

The model writes it when idle. Until it has caught up, some sections' first sentences stand in.
"""

import asyncio
import logging
import re
from dataclasses import dataclass, replace
from functools import partial

from core.documents.readable import inline
from core.documents.records import Card
from core.documents.shelf import Opened
from core.documents.tree import Document, Section
from core.drafting.gopher.condensing import PREFIX, Condenser, stretches
from core.drafting.prompt import clipped
from core.events import Conversation
from core.interruption import Interrupted
from core.model.calls import Claim
from core.model.port import ModelFailure
from core.model.roles import Agent
from core.preferences import chosen_model
from core.services import Services
from core.store import Records
from core.texts import language_of

log = logging.getLogger(__name__)

KEY = "summary"
SHORT = 4000  # characters: the other notes tell enough of a document as short as this
_SENTENCE = re.compile(r"[^\W\d].{30,}?[.;:](?=\s|$)")


@dataclass(frozen=True)
class Summary:
    conversation: str  # whose choice of model writes it
    text: str = ""
    version: int = 0


async def written_summary(records: Records, card: Card) -> str:
    summary = await records.notes.get(card, KEY, Summary)
    return summary.text if summary and summary.version == card.version else ""


def first_sentences(document: Document, section: Section, limit: int) -> str:
    """Of a few other sections, spread over the document."""
    written = [
        one for one in document.articles if one.id != section.id and (one.children or one.body.strip())
    ]
    chosen = written[:: max(len(written) // 3, 1)][:3]
    leads = ((one, _SENTENCE.search(inline(one.content[:1000], document.markup))) for one in chosen)
    return " ".join(clipped(f"({one.number}) {lead[0]}", limit // 3 - 1) for one, lead in leads if lead)


async def want_summary(records: Records, opened: Opened, conversation: Conversation) -> None:
    """Only a document that a model has been asked to work on is sent to one unasked."""
    if len(opened.document.source) > SHORT and not await records.notes.get(opened.card, KEY, Summary):
        await records.notes.put(replace(opened.card, version=0), KEY, Summary(conversation.key))


async def refresh_summaries(services: Services) -> None:
    """The scheduler's job. What it has done stays when it gives way to a person."""
    if not services.caller.idle:
        return
    async with services.store.reading() as records:
        outdated = await records.notes.outdated(KEY, Summary)
    for document, summary in outdated:
        try:
            await _refresh(services, document, Conversation.from_key(summary.conversation))
        except Interrupted:
            if not services.caller.idle:  # else another chat's host may be
                return


async def _refresh(services: Services, document_id: int, conversation: Conversation) -> None:
    async with services.store.reading() as records:
        card = await records.documents.card(conversation, document_id)
        model = await chosen_model(records.preferences, conversation)
    if card is None or not await services.caller.models.available(
        services.caller.name_for(model, Agent.SUMMARY)
    ):
        return
    async with services.store.reading() as records:
        document = await records.documents.load(card)
    ask = partial(services.caller.ask_while_idle, model, claim=Claim(conversation))
    condenser = Condenser(services, card, ask, language_of(document.source))
    try:
        size = (await services.caller.window(model, Agent.SUMMARY)).size
        text, keys = await condenser.whole(await asyncio.to_thread(stretches, document, size), size)
    except ModelFailure as failure:
        log.warning("Document %s is not summarized until it next changes: %s", card.id, failure)
        text, keys = "", []
    async with services.store.writing() as records:
        await records.notes.put(card, KEY, Summary(conversation.key, text, card.version))
        if keys:
            await records.notes.prune(card, PREFIX, keys)
