"""A new document in the making: one for each person in a chat, kept until it is approved or expires."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import TypeAdapter

from core.briefs.brief import Size
from core.briefs.outline import Outline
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


async def save(turn: Turn, records: Records, interview: Interview | None) -> None:
    if interview:
        interview = replace(
            interview, thread=turn.conversation.thread, step=turn.entry.number, at=turn.services.now()
        )
    stored = _STORED.dump_json(interview).decode() if interview else None
    await records.preferences.set(Preference.INTERVIEW, _scope(turn), stored)


def _scope(turn: Turn) -> str:
    return f"{turn.conversation.whole_chat.key} {turn.event.sender.key}"
