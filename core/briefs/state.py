"""A new document in the making: one for each person in a chat, kept until it is approved or expires."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import TypeAdapter

from core.briefs.brief import Size
from core.briefs.outline import Outline
from core.documents.proposals import own_pending
from core.documents.shelf import last_opened
from core.preferences import Preference
from core.store import Records
from core.style.house import HouseStyle, Question
from core.turn import Turn

LISTENS_FOR = timedelta(hours=12)  # plain words are taken as an answer for so long after the last step
KEPT_FOR = timedelta(days=7)  # commands and buttons work for so long


class Stage(StrEnum):
    BRIEF = "brief"
    QUESTIONS = "questions"
    OUTLINE = "outline"


@dataclass(frozen=True)
class Work:
    """What else the person has in hand. 0 is none."""

    document: int = 0  # the open one
    proposal: int = 0  # their newest that is pending, a job's apart


@dataclass(frozen=True)
class Interview:
    stage: Stage
    style: HouseStyle | None = None  # None only while the brief is awaited
    brief: str = ""
    size: Size = field(default_factory=Size)
    outline: Outline = field(default_factory=Outline)
    name: str = ""  # the title, if neither the person nor the model gives one
    questions: tuple[Question, ...] = ()
    facts: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    thread: str = ""
    step: int = 0  # the inbox number of its latest change, which tells a stale button
    at: datetime | None = None
    beside: Work = field(default_factory=Work)  # as it was then

    def is_within(self, span: timedelta, now: datetime) -> bool:
        return self.at is not None and now - self.at <= span


_STORED = TypeAdapter(Interview)


async def load(turn: Turn, records: Records | None = None) -> Interview | None:
    if records is None:
        async with turn.services.store.reading() as own:
            return await load(turn, own)
    stored = await records.preferences.get(Preference.INTERVIEW, _scope(turn))
    interview = _STORED.validate_json(stored) if stored else None
    return interview if interview and interview.is_within(KEPT_FOR, turn.services.now()) else None


async def listening(turn: Turn) -> Interview | None:
    """The one that the sender's words, here and now, may be about."""
    interview = await load(turn)
    if interview and interview.thread in ("", turn.conversation.thread):
        return interview if interview.is_within(LISTENS_FOR, turn.services.now()) else None
    return None


async def is_foremost(turn: Turn, interview: Interview) -> bool:
    """False once another document is opened or a change is proposed: "ok" and "save" are then about that."""
    async with turn.services.store.reading() as records:
        work = await _work(turn, records)
    return work.document == interview.beside.document and work.proposal <= interview.beside.proposal


async def save(turn: Turn, records: Records, interview: Interview | None, step: int = 0) -> None:
    """`step` is the old one if nothing has changed, so that the buttons stay good."""
    if interview:
        interview = replace(
            interview,
            thread=turn.conversation.thread,
            step=step or turn.entry.number,
            at=turn.services.now(),
            beside=await _work(turn, records),
        )
    stored = _STORED.dump_json(interview).decode() if interview else None
    await records.preferences.set(Preference.INTERVIEW, _scope(turn), stored)


async def _work(turn: Turn, records: Records) -> Work:
    chosen = await last_opened(records, turn.conversation)
    own = (one.id for one in await own_pending(turn, records) if one.job is None)
    return Work(chosen or 0, max(own, default=0))


def _scope(turn: Turn) -> str:
    return f"{turn.conversation.whole_chat.key} {turn.event.sender.key}"
