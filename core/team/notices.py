"""News of a proposal, for its author in another chat."""

from core.documents.records import Card, Proposal, ProposalState
from core.documents.views import action_of
from core.store import Records
from core.team.people import team_of, tell
from core.texts import Phrase
from core.turn import Turn


async def tell_proposer(
    turn: Turn, records: Records, card: Card, proposal: Proposal, state: ProposalState
) -> None:
    """Says that it was saved or discarded, unless they read this chat anyway."""
    if proposal.stamp.person == turn.event.sender.key:
        return
    team = await team_of(turn, records, card)
    news = Phrase(
        "notice-proposal",
        name=turn.event.sender.name,
        state=state.value,
        label=proposal.label,
        title=card.title,
        action=action_of(proposal.stamp),
    )
    await tell(turn, records, team.reading(team.seats(proposal.stamp.person), ""), news)
