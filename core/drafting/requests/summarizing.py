"""The Lawyer's summaries and lists, which change nothing."""

import asyncio
import re
from dataclasses import dataclass, replace
from functools import partial

from core.commands.table import split_word
from core.documents.focus import shift_focus
from core.documents.keeper import ALL
from core.documents.numbers import split_citation
from core.documents.readable import readable
from core.documents.shelf import Opened, cited_section, open_document
from core.documents.tree import Kind, Section
from core.documents.views import name_of
from core.drafting.gopher.condensing import Condenser, stretches, summary_request
from core.drafting.gopher.dossier import gather
from core.drafting.jobs.document import card_of
from core.drafting.parts import in_parts
from core.drafting.requests.subject import of_section
from core.jobs.commands import start_job
from core.jobs.run import Run
from core.markdown import read_markdown
from core.model.roles import Agent
from core.replies import Reply
from core.texts import Phrase, Refusal
from core.turn import Turn

KIND = "summary"
# A list is its parts' lists put together. Condensing those again would drop entries.
_LISTS = re.compile(r"\b(?:list|enumerate|перечисл|выпиш|спис[ок]|перечень)", re.IGNORECASE)


@dataclass(frozen=True)
class State:
    version: int
    request: str
    size: int
    holder: int | None = None
    summary: str = ""


async def summarize(turn: Turn, words: str) -> None:
    opened, (first, rest) = await open_document(turn), split_word(words)
    if first.lower() in ALL:
        await summarize_part(turn, opened, None, rest)
    elif first[:1].isdigit() or split_citation(opened.document, words)[0]:
        await summarize_part(turn, opened, *cited_section(opened.document, words))
    else:
        await summarize_part(turn, opened, None, words)


async def summarize_part(turn: Turn, opened: Opened, section: Section | None, request: str) -> None:
    """Of one section, a chapter or the whole. What one call cannot read becomes a job."""
    if section and all(child.kind is Kind.CLAUSE for child in section.children):
        await _of_section(turn, opened, section, request)
        return
    name, size = name_of(section) if section else opened.card.title, (await turn.window(Agent.SUMMARY)).size
    parts = await asyncio.to_thread(stretches, opened.document, size, section)
    if parts[1:]:
        state = State(opened.card.version, request, size, section.id if section else None)
        await start_job(turn, KIND, opened.card.id, len(parts) + 1, state)
        return
    ask = partial(turn.ask, agent=Agent.SUMMARY, doing=Phrase("lawyer-reading", name=name))
    summary = await Condenser(turn.services, opened.card, ask, turn.language, request).gist("".join(parts))
    turn.say(Phrase("summary-of", name=name), read_markdown(summary))


async def _of_section(turn: Turn, opened: Opened, section: Section, request: str) -> None:
    async with turn.services.store.reading() as records:
        subject = await of_section(turn, records, opened, section)
    if not readable(subject.text, opened.document.markup):
        raise Refusal("section-empty")
    name, window = name_of(section), await turn.window(Agent.SUMMARY)
    frame = (await gather(turn.services, opened, section, window.size)).frame
    doing = Phrase("lawyer-reading", name=name)
    answers = [
        await turn.ask(
            partial(summary_request, frame, part, request, turn.language), agent=Agent.SUMMARY, doing=doing
        )
        for part in in_parts(subject.text, window, window.size // 2)
    ]
    about = Phrase("summary-of-draft", name=name, label=subject.draft.label) if subject.draft else None
    async with turn.commit() as records:
        await shift_focus(turn, records, document=opened.card.id, section=section.id)
        turn.say(
            about or Phrase("summary-of", name=name),
            *(read_markdown(answer.text) for answer in answers),
            *([Phrase("answer-cut-off")] if any(answer.cut_off for answer in answers) else []),
        )


class Summarizing:
    """A step for each part, and a last one that puts their summaries together."""

    def __init__(self, run: Run, state: State, name: str | Phrase, parts: list[str]) -> None:
        self._run, self._state, self._name, self._parts = run, state, name, parts

    @classmethod
    async def resumed(cls, run: Run) -> "Summarizing":
        async with run.services.store.reading() as records:
            state, card = await records.jobs.state(run.job, State), await card_of(run, records)
            document = await records.documents.load(card, state.version)
        holder = None if state.holder is None else document.get(state.holder)
        parts = await asyncio.to_thread(stretches, document, state.size, holder)
        return cls(run, state, name_of(holder) if holder else card.title, parts)

    async def step(self) -> None:
        run, state = self._run, self._state
        async with run.services.store.reading() as records:
            card = await card_of(run, records)
        ask = partial(run.ask, agent=Agent.SUMMARY, doing=Phrase("lawyer-reading", name=self._name))
        condenser = Condenser(run.services, card, ask, run.language, state.request)
        if run.job.done < len(self._parts):
            await condenser.gist(self._parts[run.job.done])
        elif _LISTS.search(state.request):
            state = replace(state, summary="\n\n".join([await condenser.gist(part) for part in self._parts]))
        else:
            state = replace(state, summary=(await condenser.whole(self._parts, state.size))[0])
        async with run.commit(state, step_done=True):
            self._state = state

    async def report(self) -> Reply:
        if not self._state.summary:
            return self._run.reply(Phrase("summary-unfinished"))
        return self._run.reply(Phrase("summary-of", name=self._name), read_markdown(self._state.summary))
