"""Speech can be misheard, so it does nothing that cannot be undone."""

from core.replies import fits_button
from core.texts import Refusal
from core.turn import Turn


def refuse_if_dictated(turn: Turn, command: str) -> None:
    """Offers the command that does it."""
    if turn.event.dictated:
        refusal = Refusal("hearing-confirm", command=(command := command.strip()))
        raise refusal.offering("button-yes-run", command) if fits_button(command) else refusal
