"""Carries out plain words that stand for a command, if the state of the chat bears that reading out."""

from core.commands.running import run_line
from core.documents.focus import focus_of
from core.documents.library import named_card
from core.documents.pointing import quoted_label
from core.documents.proposals import latest_pending, own_pending
from core.routing import Doubt, Errand, read_errand
from core.store import Records
from core.team.approving import approval_meant
from core.team.comments import replied_comment
from core.texts import Refusal
from core.turn import Turn
from core.voice.confirming import refuse_if_dictated


async def run_errand(turn: Turn, text: str, *, has_document: bool) -> bool:
    """False if the words are no errand here."""
    errand = read_errand(text, has_document=has_document)
    if not errand and has_document and (label := replied_comment(turn.event)):
        errand = Errand(f"/reply {label} {text}")
    if not errand:
        return False
    async with turn.services.store.reading() as records:
        line = await _line(turn, records, errand)
    if line:
        await run_line(turn, line)
    return bool(line)


async def _line(turn: Turn, records: Records, errand: Errand) -> str | None:
    if errand.line.split()[0] == "/approve" and (meant := await approval_meant(turn, records)):
        if errand.line != "/approve" or not errand.doubt:  # it names something, which is shown first
            return errand.line
        refuse_if_dictated(turn, meant)
        return meant
    if errand.doubt and await _is_about_proposal(turn, records, errand.doubt):
        return None
    if errand.title:
        try:
            await named_card(turn, records, errand.title)
        except Refusal:
            return None
    return errand.line


async def _is_about_proposal(turn: Turn, records: Records, doubt: Doubt) -> bool:
    if turn.after_kept or quoted_label(turn.event):
        return True
    pending, seen = await latest_pending(turn, records), (await focus_of(turn, records)).proposal
    if doubt is Doubt.SEEN:
        return pending is not None and pending.id == seen
    return bool(pending or await own_pending(turn, records))
