"""Finding a chat's facts. No language model is called."""

import asyncio
from typing import TYPE_CHECKING

from core.events import Conversation
from core.memory.records import Fact, State
from core.services import Services

if TYPE_CHECKING:
    from core.memory.index import FactIndex
    from core.memory.ranking import Stage

PATIENCE = 8.0  # seconds for the embedding model, when a person has asked for the search itself
_LONGEST_QUESTION = 1000  # characters


async def index_of(services: Services, chat: Conversation) -> "FactIndex | None":
    return await services.memory.index(services.store, services.search, chat)


async def recall(
    services: Services,
    chat: Conversation,
    question: str,
    limit: int = 5,
    *,
    outdated: bool = False,
    unasked: bool = False,
    patience: float = PATIENCE,
    stages: "Stage | None" = None,
    only_related: bool = True,
) -> list[Fact]:
    """The best first. They are read after they are ranked, so no forgotten one is among them."""
    index = await index_of(services, chat)
    if not (index and index.slots and any(map(str.isalnum, question))):
        return []
    from core.memory.ranking import EVERY_STAGE, NEAREST, Question, Stage, rank

    stages = stages or EVERY_STAGE
    if len(question) > _LONGEST_QUESTION:  # what is asked of a long paste stands before or after it
        question = f"{question[: _LONGEST_QUESTION // 2]}\n{question[-_LONGEST_QUESTION // 2 :]}"
    vectors = index.vectors if Stage.VECTORS in stages else None
    asked, near = await asyncio.gather(
        asyncio.to_thread(Question.of, question),
        vectors.nearest(question, NEAREST, patience) if vectors else asyncio.sleep(0),
    )
    ranked = rank(index, asked, near, limit, stages, outdated=outdated, unasked=unasked)
    ids = [one.id for one in ranked if one.related or not only_related][:limit]
    async with services.store.reading() as records:
        facts = await records.memory.of(chat).get(ids)
    states = (State.CURRENT, State.OUTDATED) if outdated else (State.CURRENT,)
    return [facts[number] for number in ids if number in facts and facts[number].state in states]
