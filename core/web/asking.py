"""What is typed or pressed on the page becomes an event in the chat's own conversation."""

from dataclasses import dataclass, replace

from core.delivery.platform import Receiver
from core.events import Attachment, Conversation, Event, medium_of
from core.replies import File, read_button
from core.web.records import UPLOAD, VIA
from core.web.sessions import digest
from core.web.visit import NotFound, Visit


@dataclass(frozen=True)
class Said:
    id: str  # the page's own, and the same when it tries again
    text: str
    anchor: int = 0  # the last message shown
    branching: bool = False  # it goes on from the anchor, or is a new root; otherwise from the latest message
    pressed: int = 0  # the reply whose button it is; the text is then the button's data
    document: int = 0  # the one shown


async def ask(visit: Visit, said: Said, file: File | None, receive: Receiver) -> str:
    """Returns the request's id once it is in the inbox."""
    session, services = visit.session, visit.services
    request = digest(f"{session.person.key} {session.chat.key} {said.id}")[:32]
    conversation = await _conversation(visit, said.anchor)
    event = Event(
        f"{VIA}:{request}",
        replace(session.address, conversation=conversation, via=VIA, fallback=request),
        session.person,
        said.text,
        session.private,
        attachments=(_attachment(file, request),) if file else (),
        message_id=f"{VIA}:{request}",
        pressed=str(said.pressed or ""),
        document=said.document or None,
        below=said.anchor if said.branching else None,
    )
    shown = services.secrets.hide(read_button(event.text)[0] if event.pressed else event.text)
    async with services.store.writing() as records:
        await records.web.ask(event, shown, said.anchor, services.now(), file)
    await receive([event])
    services.courier.page.watchers.stir(conversation)
    return request


def _attachment(file: File, request: str) -> Attachment:
    return Attachment(file.name, UPLOAD + request, len(file.content), medium_of(file.name))


async def _conversation(visit: Visit, anchor: int) -> Conversation:
    """A message in one of the chat's threads is answered in that thread."""
    if not anchor:
        return visit.session.address.conversation
    async with visit.services.store.reading() as records:
        if tree := await records.messages.tree(visit.session.chat, anchor):
            return tree.conversation
    raise NotFound
