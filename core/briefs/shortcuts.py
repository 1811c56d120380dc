"""The usual commands, given by someone who is looking at a new document that does not exist yet."""

from core.briefs import commands, state, steps
from core.briefs.state import Interview, Stage
from core.briefs.views import remind, show
from core.documents.keeper import ALL
from core.documents.proposals import latest_pending
from core.texts import Phrase, Refusal
from core.turn import Turn

_BARE = ("save", "discard", "approve", "outline")
_NEED_DOCUMENT = (*_BARE, "draft", "show", "review", "summarize", "ask", "check", "export", "style")


async def takes_over(turn: Turn, name: str, arguments: str) -> bool:
    """False if the command is for the open document, and is to run as usual."""
    interview = await state.listening(turn) if name in _NEED_DOCUMENT else None
    if not interview or not await state.is_foremost(turn, interview):
        return False
    if name == "draft" and arguments.lower().partition(" ")[0] in ALL and interview.stage is not Stage.BRIEF:
        if interview.stage is Stage.OUTLINE:
            return False  # the job approves the outline as it starts
        await steps.answer(turn, interview, "", [Phrase("brief-outline-first")])
    elif name in _BARE and not arguments and interview.stage is not Stage.BRIEF:
        return await _bare(turn, interview, name)
    elif interview.beside.document:
        return False
    else:
        remind(turn, interview)
    return True


async def _bare(turn: Turn, interview: Interview, name: str) -> bool:
    has_outline, is_other_open = interview.stage is Stage.OUTLINE, bool(interview.beside.document)
    async with turn.services.store.reading() as records:
        pending = await latest_pending(turn, records) if name in ("save", "discard") else None
    if pending and has_outline and name == "save":
        raise (
            Refusal("brief-or-proposal", title=interview.outline.title, label=pending.label)
            .offering("button-brief-approve", f"/doc approve {interview.step}")
            .offering("button-save", f"/save {pending.label}")
        )
    if pending or (name == "outline" and is_other_open and not has_outline):
        return False
    if has_outline and name in ("save", "approve"):
        await commands.approve(turn, "")
    elif has_outline and name == "outline":
        show(turn, interview, interview.step, *([Phrase("brief-other-outline")] if is_other_open else []))
    else:
        remind(turn, interview)
    return True
