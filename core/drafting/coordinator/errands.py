"""Carries out plain words that stand for a command, if the state of the chat bears that reading out."""

from core.commands.running import run_line
from core.documents.focus import focus_of
from core.documents.library import named_card
from core.documents.pointing import quoted_label
from core.documents.proposals import latest_pending, own_pending
from core.routing import Doubt, Errand, Route, is_question, read_errand, read_request
from core.store import Records
from core.team.approving import approval_meant
from core.team.comments import replied_comment
from core.texts import Refusal
from core.turn import Turn
from core.voice.confirming import refuse_if_dictated

_NEED_WORDS = ("digest", "approvals request")


async def run_errand(turn: Turn, text: str, *, has_document: bool) -> bool:
    """False if the words are no errand here."""
    errand = read_errand(text, has_document=has_document)
    if has_document and (not errand or errand.affirms):
        _refuse_if_meant_for_comment(turn, text, agrees=bool(errand))
    if not errand:
        return False
    async with turn.services.store.reading() as records:
        line = await _line(turn, records, errand)
    if line and errand.offered:
        raise _offer(turn, line)
    if line:
        await run_line(turn, line)
    return bool(line)


def _refuse_if_meant_for_comment(turn: Turn, text: str, *, agrees: bool) -> None:
    """An answer to a comment may go to the other side, so it takes the command."""
    label = replied_comment(turn.event) if turn.event.quote else None
    if label and (agrees or (read_request(text).route is Route.CHAT and not is_question(text))):
        raise Refusal("errand-reply", label=label)


def _offer(turn: Turn, line: str) -> Refusal:
    """With no button for `/undo`, which would mean something else if pressed later or twice."""
    found = turn.services.commands.match(line)
    assert found
    command = found[0]
    if command.name in _NEED_WORDS:
        return Refusal("errand-meant", line=command.usage, summary=command.summary)
    refusal = Refusal("errand-meant", line=line, summary=command.summary)
    return refusal if line == "/undo" else refusal.offering("button-yes-run", line)


async def _line(turn: Turn, records: Records, errand: Errand) -> str | None:
    if errand.line.split()[0] == "/approve" and (meant := await approval_meant(turn, records)):
        if not errand.affirms:
            return errand.line  # which only shows the words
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
