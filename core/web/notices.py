"""What a group hears of the page: whatever changes what its members share, as if it had been typed there."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from core.commands.table import Pace, is_talk
from core.events import Address
from core.replies import Reply
from core.richtext import RichText, excerpt
from core.routing import Route, read_request
from core.store import Records
from core.texts import Phrase

if TYPE_CHECKING:
    from core.turn import Turn


async def tell_group(turn: "Turn", records: Records, replies: Sequence[Reply]) -> None:
    """Call it in the transaction of a turn that came from the page and has changed something."""
    event = turn.event
    if event.private or not replies or not _is_news(turn):
        return
    who = turn.text(Phrase("web-done-on-page", name=event.sender.name, words=excerpt(event.text, 300)))
    first, *others = replies
    for reply in (replace(first, text=RichText.join("\n\n", (who, first.text))), *others):
        await records.outbox.add(Address(turn.conversation, channel=event.address.channel), reply)


def _is_news(turn: "Turn") -> bool:
    event, commands = turn.event, turn.services.commands
    if is_talk(event):
        return read_request(event.text).route in (Route.SAVE, Route.DISCARD)
    name = found[0].name if (found := commands.called(event)) else ""
    # `/unshare` waits for nothing, though it changes something; one's own data is nobody else's matter.
    return name == "unshare" or (commands.pace(event) is Pace.CHANGES and not name.startswith("mydata"))
