"""What a document was asked to be, kept for those who write its sections."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.documents.records import Card
from core.store import Records

KEY = "plan"


@dataclass(frozen=True)
class Plan:
    brief: str = ""
    facts: tuple[str, ...] = ()  # the answers to the questions, each a line that stands alone
    unknown: tuple[str, ...] = ()  # what was asked and not answered
    points: Mapping[int, str] = field(default_factory=dict)  # what each section is to say, by its id


async def plan_of(records: Records, card: Card) -> Plan:
    return await records.notes.get(card, KEY, Plan) or Plan()
