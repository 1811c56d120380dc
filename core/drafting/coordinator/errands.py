"""Carries out plain words that stand for a command, if the chat's documents bear that reading out."""

from core.commands.running import run_line
from core.digests.plain import schedule_in
from core.documents.library import named_card
from core.documents.proposals import latest_pending, own_pending
from core.routing.errands import Errand, errand_in
from core.routing.orders import order_in
from core.texts import Refusal
from core.turn import Turn


def read_errand(text: str, *, has_document: bool = True) -> Errand | None:
    if when := schedule_in(text):
        return Errand(f"/digest {when}")
    return errand_in(text, has_document=has_document) or (order_in(text) if has_document else None)


async def run_errand(turn: Turn, text: str, *, has_document: bool) -> bool:
    """False if the words are no errand here."""
    errand = read_errand(text, has_document=has_document)
    if not errand or not await _fits(turn, errand):
        return False
    await run_line(turn, errand.line)
    return True


async def _fits(turn: Turn, errand: Errand) -> bool:
    async with turn.services.store.reading() as records:
        if errand.yields:
            is_reply = turn.after_kept or turn.event.quote
            return not (is_reply or await own_pending(turn, records) or await latest_pending(turn, records))
        if errand.title:
            try:
                await named_card(turn, records, errand.title)
            except Refusal:
                return False
    return True
