"""One piece of work on one section, as it passes from agent to agent."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.documents.readable import readable
from core.documents.shelf import Opened
from core.documents.tree import Section
from core.documents.views import name_of
from core.drafting.expert.objections import Objection, Review
from core.drafting.expert.review import Expert
from core.drafting.gopher.dossier import Dossier, gather, mentioned
from core.drafting.inspection import faults
from core.drafting.lawyer import amending, intent
from core.drafting.lawyer.facts import as_blanks, unsupported
from core.drafting.lawyer.figures import with_figure
from core.drafting.lawyer.losses import losses
from core.drafting.lawyer.prose import Lawyer, same_words
from core.jobs.run import Run
from core.model.roles import Agent
from core.review_loop import goes_round, in_round
from core.routing import read_request
from core.texts import Phrase
from core.turn import Turn


class Stage(StrEnum):
    LAWYER = "lawyer"
    CHECK = "check"
    EXPERT = "expert"
    KEEPER = "keeper"


@dataclass(frozen=True)
class Sheet:
    """How far the work is. A job stores it after each agent, and goes on from it after a crash."""

    text: str
    stage: Stage = Stage.LAWYER
    round: int = 0
    faults: tuple[Objection, ...] = ()  # the mechanical check's
    review: Review = field(default_factory=Review)
    answered: tuple[Objection, ...] = ()
    warnings: tuple[str, ...] = ()  # about the model's answers, in every round
    doubts: tuple[str, ...] = ()  # about the present text

    @property
    def objections(self) -> tuple[Objection, ...]:
        """Those on the present text."""
        return (*self.faults, *self.review.objections)


@dataclass
class Assignment:
    asker: Turn | Run
    opened: Opened  # with any drafts that the agents are to take as written
    section: Section
    sheet: Sheet
    keep: Callable[["Assignment"], Awaitable[None]]  # the Keeper's part: it stores and shows the result
    words: str = ""  # the Lawyer's instruction or, if the work starts with the Expert, the question
    stance: str = ""
    earlier: str = ""  # what people asked for, or typed, in the pending draft that this one continues
    looped: bool = False  # the Expert reviews what the Lawyer writes
    one_of_many: bool = False  # the instruction is for many sections, and may not concern this one
    record: Callable[[Sheet], Awaitable[None]] | None = None
    dossier: Dossier = field(init=False)
    window: int = field(init=False)

    async def gather(self) -> None:
        # A swap of quoted words or of a figure needs no model, and must not wait for one.
        is_swap = self.sheet.stage is Stage.LAWYER and not (self.one_of_many or self.looped)
        is_swap = is_swap and bool(
            with_figure(self.sheet.text, self.opened.document.markup, self.words, self.section.title)
        )
        self.window = 0 if is_swap or intent.replacement(self.words) else await self._smallest_window()
        self.dossier = await gather(self.asker.services, self.opened, self.section, self.window)

    async def write(self) -> Sheet:
        sheet, document = self.sheet, self.opened.document
        doing = self._doing("lawyer-answering" if sheet.objections else "lawyer-working", sheet.round + 1)
        lawyer = Lawyer(self.asker, self.dossier.frame, document, self.section, doing, self._reference())
        answered: list[Objection] = []
        if sheet.objections:
            text, answered = await amending.answer(lawyer, sheet.text, sheet.objections, self.words)
        elif sheet.text.strip():
            text = await amending.amend(lawyer, sheet.text, self.words, may_not_apply=self.one_of_many)
        else:
            asked = self.words if intent.says_more(self.words) else ""
            subject = " ".join(filter(None, (self.dossier.point, asked))) or self.words or self.section.title
            text = await lawyer.write(subject, self.dossier.facts)
        if same_words(text, sheet.text):  # another round would say the same again
            faults, objections = answered[: len(sheet.faults)], answered[len(sheet.faults) :]
            review = replace(sheet.review, objections=tuple(objections))
            return replace(sheet, stage=Stage.KEEPER, faults=tuple(faults), review=review)
        text, doubts = await asyncio.to_thread(self._vetted, text)
        told = (warning.plain(self.asker.language) for warning in lawyer.warnings)
        return Sheet(
            text,
            Stage.CHECK,
            sheet.round + 1,
            answered=(*sheet.answered, *answered),
            warnings=tuple(dict.fromkeys((*sheet.warnings, *told))),
            doubts=tuple(doubt.plain(self.asker.language) for doubt in doubts),
        )

    async def check(self) -> Sheet:
        sheet, opened = self.sheet, self.opened
        found = await asyncio.to_thread(faults, opened.document, self.section, sheet.text, opened.card.rules)
        objections = tuple(Objection(fault.plain(self.asker.language)) for fault in found)
        return replace(sheet, stage=Stage.EXPERT if self.looped else Stage.KEEPER, faults=objections)

    async def review(self) -> Sheet:
        sheet, saved = self.sheet, self.section.content
        review = await self.expert().review(sheet.text, "" if same_words(saved, sheet.text) else saved)
        sheet = replace(sheet, review=review)
        if self.looped and not review.objections and (review.unverified or review.prose):
            sheet = replace(
                sheet, doubts=(*sheet.doubts, Phrase("draft-unreviewed").plain(self.asker.language))
            )
        again = self.looped and goes_round(sheet.objections, sheet.round)
        return replace(sheet, stage=Stage.LAWYER if again else Stage.KEEPER)

    def expert(self) -> Expert:
        doing, markup = self._doing("expert-working", self.sheet.round), self.opened.document.markup
        asked = ("", "") if self.looped else (self.words, self._reference())
        return Expert(self.asker, self.dossier.frame, markup, doing, self.stance, *asked)

    async def _smallest_window(self) -> int:
        """The Lawyer and the Expert read the same notes, and may have different models."""
        alone = Agent.EXPERT if self.sheet.stage is Stage.EXPERT else Agent.LAWYER
        agents = (Agent.LAWYER, Agent.EXPERT) if self.looped else (alone,)
        return min([(await self.asker.window(agent)).size for agent in agents])

    def _reference(self) -> str:
        reading = read_request(self.words)
        numbers = filter(None, (reading.section, *reading.also, *reading.mentioned))
        return mentioned(self.opened.document, self.section, numbers, self.window // 4)

    def _vetted(self, text: str) -> tuple[str, list[Phrase]]:
        """Against the saved text, so that a warning lasts through later drafts while its cause does."""
        saved, markup = self.section.content, self.opened.document.markup
        asked = f"{self.earlier}\n{self.words}"
        # A mere rewording has no use for another section's figure.
        notes = () if saved.strip() and intent.rewrites(self.words) else self.dossier.frame.notes
        wording = "\n".join((*notes, self._reference(), saved.strip() or self.sheet.text))
        invented = unsupported(text, f"{self.dossier.given}\n{asked}", wording)
        if not saved.strip():
            lost = losses(readable(self.sheet.text, markup), readable(text, markup), self.words)
            return as_blanks(text, invented), lost
        # In an amendment the figure may be derived ("double it"), so it is not made a blank.
        words = ", ".join(dict.fromkeys(f"“{text[start:end]}”" for start, end in invented))
        warnings = [Phrase("draft-unsupported", words=words)] if invented else []
        return text, [*warnings, *losses(readable(saved, markup), readable(text, markup), asked)]

    def _doing(self, text: str, round_: int) -> Phrase:
        doing = Phrase(text, name=name_of(self.section))
        return in_round(doing, round_) if self.looped else doing
