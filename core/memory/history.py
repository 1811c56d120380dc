"""Searching a chat's stored messages, for what never became a fact and for what is to be forgotten."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass, field

from core.conversation.records import own_words
from core.conversation.withholding import WHOLE, mark_of, sentences
from core.events import Conversation
from core.memory.likeness import Traces, is_question, roots
from core.memory.records import Said
from core.store import Store

_AT_ONCE = 500
_MOST_SEARCHED = 5000  # messages, for a person's words; forgetting reads them all


@dataclass
class Findings:
    marks: dict[int, set[str]] = field(default_factory=dict)  # by message
    summaries: set[int] = field(default_factory=set)

    @property
    def first(self) -> int | None:
        """Every summary from this message on may hold something of them."""
        return min((*self.marks, *self.summaries), default=None)


async def stated(
    store: Store, chat: Conversation, words: str, most: int, author: str | None = None
) -> list[tuple[Said, str]]:
    """People's statements that have all the words, the newest first."""
    wanted, read = roots(words), 0
    found: dict[str, tuple[Said, str]] = {}

    def search(page: Sequence[Said]) -> None:
        for said in page:
            if said.role == "user" and author in (None, said.author):
                for sentence in sentences(own_words(said.text)):
                    if not is_question(sentence) and wanted <= roots(sentence):
                        found.setdefault(sentence, (said, sentence))

    async for page in _pages(store, chat):
        read += len(page)
        if not wanted or len(found) >= most or read > _MOST_SEARCHED:
            break
        await asyncio.to_thread(search, page)
    return list(found.values())[:most]


async def traces_in(store: Store, chat: Conversation, traces: Traces, answers: Collection[int]) -> Findings:
    """An answer may put a fact in other words, so one that had it before its eyes is withheld whole."""
    findings = Findings({answer: {WHOLE} for answer in answers})
    replies: dict[int, list[int]] = {}

    def search(page: Sequence[Said]) -> None:
        for said in page:
            if said.summary and any(map(traces.are_in, sentences(said.summary))):
                findings.summaries.add(said.id)
            if said.role == "assistant" and said.parent:
                replies.setdefault(said.parent, []).append(said.id)
            if marks := {mark_of(one) for one in sentences(said.text) if traces.are_in(one)}:
                findings.marks.setdefault(said.id, set()).update(marks)
                findings.marks |= {reply: {WHOLE} for reply in replies.get(said.id, ())}

    async for page in _pages(store, chat):
        await asyncio.to_thread(search, page)
    return findings


async def _pages(store: Store, chat: Conversation) -> AsyncIterator[list[Said]]:
    before = None
    while True:
        async with store.reading() as records:
            page = await records.memory.of(chat).said(before, _AT_ONCE)
        if not page:
            return
        yield page
        before = page[-1].id
