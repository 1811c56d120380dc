"""One request from the page. Each begins by checking that its session and its person still stand."""

from dataclasses import dataclass

from core.access.records import Standing
from core.events import Event
from core.services import Services
from core.turn import Turn
from core.web.records import Session
from core.web.sessions import digest


class SignedOut(Exception):
    """The session has ended, or its person is no longer admitted."""


class NotFound(Exception):
    """It does not exist, or this chat may not see it."""


@dataclass(frozen=True)
class Visit:
    session: Session
    turn: Turn

    @property
    def services(self) -> Services:
        return self.turn.services

    @classmethod
    async def of(cls, services: Services, token: str) -> "Visit":
        async with services.store.reading() as records:
            session = await records.web.session(digest(token), services.now())
        if session is None or session.chat.platform not in services.courier.platforms:
            raise SignedOut
        if not session.private and services.courier.chats.is_shut_out(session.chat):
            raise SignedOut
        event = Event("", session.address, session.person, "", session.private)
        turn = await Turn.looking(services, event)
        if turn.standing is Standing.STRANGER:
            raise SignedOut
        return cls(session, turn)


async def sign_out(services: Services, token: str) -> None:
    async with services.store.writing() as records:
        await records.web.sign_out(digest(token))
