"""What a drafting job has to show."""

import asyncio
from collections.abc import Sequence

from core.briefs.plan import Plan, plan_of
from core.documents.keeper import labels
from core.documents.tree import Document
from core.documents.views import file_name, name_of, with_overflow
from core.drafting.expert.remarks import open_objections
from core.drafting.jobs.document import current, pending_drafts, with_drafts
from core.drafting.lawyer.facts import unsupported
from core.drafting.prompt import clipped
from core.jobs.run import Run
from core.replies import File, Reply
from core.texts import Phrase


async def drafts_report(run: Run, failures: Sequence[tuple[int, str]], again: str) -> Reply:
    """`again` is the command that would do what is left, if one would."""
    job = run.job
    async with run.services.store.reading() as records:
        opened = await current(run, records)
        made = [
            one
            for one in (await pending_drafts(records, opened, job.person.key)).values()
            if one.job == job.id
        ]
        remarks, plan = await open_objections(records, opened), await plan_of(records, opened.card)
    sections = {section.id: section for section in opened.document.walk()}
    lines = [
        Phrase(
            "draft-all-line",
            label=one.label,
            name=name_of(sections[one.wording.section]),
            objections=sum(remark.proposal == one.id for remark in remarks),
            warnings=len(one.warnings),
        )
        for one in made
        if one.wording and one.wording.section in sections
    ]
    lines += [
        Phrase("draft-all-failed", name=name_of(sections[section]), cause=cause)
        for section, cause in failures
        if section in sections
    ]
    text, _ = with_overflow([line.rich(run.language) for line in lines], "\n", "", run.language)
    unfinished = (job.done < job.total or failures) and again
    buttons = [("button-continue", again)] if unfinished else []
    if not made:
        return run.reply(Phrase("draft-all-none"), text, buttons=buttons)
    whole = await asyncio.to_thread(with_drafts, opened.document, made)
    unused = await asyncio.to_thread(_unused, plan, whole)
    return run.reply(
        Phrase("draft-all-done", title=opened.card.title, labels=labels(made), job=job.label),
        text,
        *([Phrase("proposal-warning", text=Phrase("draft-all-unused", facts=unused))] if unused else []),
        buttons=[
            ("button-save-all", f"/save {job.label}"),
            ("button-first", f"/show {made[0].label}"),
            *buttons,
        ],
        file=File(file_name(opened.card, f"{job.label}-draft.md"), whole.source.encode()),
    )


def _unused(plan: Plan, document: Document) -> str:
    """The figures that the brief gives and a finished draft does not have."""
    if not all(article.content.strip() for article in document.articles):
        return ""
    said = "\n".join((plan.brief, *plan.facts))
    facts = dict.fromkeys(f"“{said[start:end]}”" for start, end in unsupported(said, "", document.source))
    return clipped(", ".join(facts), 400)
