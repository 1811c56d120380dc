"""What a platform does for an address with `via`. Finished replies need nobody: the outbox posts them.

It all goes through the tables, so a worker reaches a page that the leader serves, and a reload loses nothing.
"""

from core.delivery.platform import Rejected, Unreachable
from core.events import Address, Attachment, Event
from core.peers import Peers
from core.richtext import RichText
from core.store import Store, StoreUnavailable
from core.web.door import Door
from core.web.records import UPLOAD
from core.web.watching import Watchers

LONGEST_PART = 200_000  # characters


class PageCarrier:
    def __init__(self, store: Store, peers: Peers) -> None:
        self._store = store
        self.door, self.watchers = Door(peers), Watchers(peers)

    def fits(self, text: RichText) -> bool:
        return len(text.plain) <= LONGEST_PART

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        try:
            async with self._store.writing(own_rows=True) as records:
                await records.web.note_preview(to.fallback, text)
        except StoreUnavailable as error:
            raise Unreachable(str(error)) from error
        self.watchers.stir(to.conversation)
        return message or "preview"

    async def typing(self, event: Event) -> None:
        """The page sees for itself that a request waits."""

    async def stream(self, event: Event, text: RichText, message: str | None) -> str | None:
        return await self.preview(event.address, text, message)

    async def fetch(self, attachment: Attachment) -> bytes:
        async with self._store.reading() as records:
            content = await records.web.upload(attachment.handle.removeprefix(UPLOAD))
        if content is None:
            raise Rejected("it is no longer stored")
        return content
