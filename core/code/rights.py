"""Who may see a run, and who may decide on it."""

from core.access.records import Standing
from core.code.records import CodeRun
from core.code.workshop import Repository
from core.events import Conversation
from core.texts import Refusal
from core.turn import Turn


def may_use(turn: Turn, repository: Repository) -> bool:
    return not repository.is_self or turn.event.sender.key in turn.services.workshop.operators


def is_here(turn: Turn, run: CodeRun) -> bool:
    return (
        bool(run.conversation)
        and Conversation.from_key(run.conversation).whole_chat == turn.conversation.whole_chat
    )


def may_see(turn: Turn, run: CodeRun) -> bool:
    """Its own chat does, and in private so do the owners, who alone can merge it."""
    return is_here(turn, run) or (turn.standing is Standing.OWNER and turn.event.private)


def check_decision(turn: Turn, run: CodeRun, *, merging: bool = False) -> None:
    repository = turn.services.workshop.repositories.get(run.repository)
    if repository and repository.is_self:
        if not may_use(turn, repository):
            raise Refusal("code-operators-only")
    elif turn.standing is not Standing.OWNER:
        if merging:
            raise Refusal("code-owners-merge", label=run.label)
        if run.person != turn.event.sender.key:
            raise Refusal("code-not-yours", name=run.name)
