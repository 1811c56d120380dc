"""The document that a job works on."""

from core.documents.records import Card
from core.documents.shelf import Opened
from core.jobs.run import Run
from core.store import Records
from core.texts import Refusal


async def card_of(run: Run, records: Records) -> Card:
    """Asked at every step: the document may be deleted, or no longer shared with the chat."""
    card = await records.documents.card(run.job.address.conversation, run.job.subject)
    if card is None:
        raise Refusal("job-document-gone")
    return card


async def current(run: Run, records: Records, last: Opened | None = None) -> Opened:
    card = await card_of(run, records)
    same = last is not None and last.card.version == card.version
    return Opened(card, last.document if last and same else await records.documents.load(card))
