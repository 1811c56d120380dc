"""The steps from a brief to a document. Each ends its turn with the next thing to answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.briefs import plan, state
from core.briefs.brief import has_subject, size_of
from core.briefs.edits import ORDER, edited
from core.briefs.listing import read_listing
from core.briefs.opening import LONGEST_BRIEF, opened
from core.briefs.outline import Outline, as_document, checked, with_points
from core.briefs.planner import Planner
from core.briefs.questions import read_answers
from core.briefs.state import Interview, Stage
from core.briefs.views import show
from core.documents.files import Imported
from core.documents.shelf import make_open, stamp
from core.interruption import Interrupted
from core.model.port import ModelFailure
from core.model.structured import Malformed
from core.store import Records
from core.style.files import shipped
from core.style.house import HouseStyle
from core.style.view import length_warnings
from core.texts import Phrase, Refusal
from core.turn import Turn

_AGAIN = ("again", "retry", "try again", "заново", "ещё раз", "еще раз")
_TEMPLATE = ("template", "шаблон")


async def begin(turn: Turn, words: str) -> None:
    earlier = await state.load(turn)
    awaited = earlier is not None and earlier.stage is Stage.BRIEF
    if earlier and not awaited and turn.event.pressed:
        show(turn, earlier, earlier.step, Phrase("button-stale"))
        return
    interview, notes = await opened(turn, words, earlier.style if earlier and awaited else None)
    if earlier and not awaited:
        notes.append(Phrase("brief-replaced", title=earlier.outline.title or earlier.name))
    notes += length_warnings(interview.style or HouseStyle())
    if interview.stage is Stage.QUESTIONS and not interview.questions:
        await propose(turn, interview, notes)
    else:
        await _put(turn, interview, notes)


async def answer(turn: Turn, interview: Interview, words: str, notes: Sequence[Phrase] = ()) -> None:
    """With no words, every question is skipped."""
    facts, unknown = _answers(interview, words)
    size = size_of(words)
    size = size if size.sections or size.chapters else interview.size
    await propose(turn, replace(interview, facts=tuple(facts), unknown=tuple(unknown), size=size), notes)


async def answer_late(turn: Turn, interview: Interview, words: str) -> None:
    """The outline stays. A new answer to a question takes the old one's place."""
    facts, unknown = _answers(interview, words)
    topics = (f"{one.topic}: " for one in interview.questions)
    answered = tuple(topic for topic in topics if any(fact.startswith(topic) for fact in facts))
    kept = [fact for fact in interview.facts if not fact.startswith(answered)]
    still = tuple(topic for topic in interview.unknown if topic in unknown)
    notes = [Phrase("brief-noted", facts="; ".join(facts)[:500])] if facts else []
    await _put(turn, replace(interview, facts=(*kept, *facts), unknown=still), notes)


async def propose(turn: Turn, interview: Interview, notes: Sequence[Phrase] = ()) -> None:
    """Plans whatever the person has not listed. The template stands in for a model that fails."""
    outline, size, notes = interview.outline, interview.size, list(notes)
    try:
        if not all(one.title for one in outline.headings):
            outline = await _planner(turn, interview).fill(outline, size)
        elif outline.headings:
            pass
        elif has_subject(interview.brief) or interview.facts or size.sections or size.chaptered:
            planned = await _planner(turn, interview).plan(size)
            outline = replace(planned, title=outline.title or planned.title[:200])
        else:
            outline = _from_template(interview)
    except (ModelFailure, Interrupted) as failure:
        notes += [failure.phrase] if isinstance(failure, ModelFailure) else []
        notes.append(Phrase("brief-chapters-instead" if outline.headings else "brief-template-instead"))
        outline = _from_template(interview)
    if size.sections and len(outline.headings) != size.sections:
        notes.append(Phrase("brief-count-differs", asked=size.sections, count=len(outline.headings)))
    outline = checked(replace(outline, title=outline.title or interview.name))
    await _put(turn, replace(interview, stage=Stage.OUTLINE, outline=outline), notes)


async def change(turn: Turn, interview: Interview, words: str) -> None:
    old = interview.outline
    if words.lower().rstrip(".") in _AGAIN:
        listed = tuple(replace(one, title="") if one.title == one.chapter else one for one in old.headings)
        title = "" if old.title == interview.name else old.title
        kept = Outline(title, listed if listed != old.headings else ())
        await propose(turn, replace(interview, outline=kept))
        return
    if words.lower() in _TEMPLATE:
        outline = _from_template(replace(interview, outline=Outline(old.title)))
    elif not (outline := changed_by_code(old, words) or Outline()).headings:
        try:
            outline = await _planner(turn, interview).revise(old, words)
        except Malformed as failure:  # keeping the request for a retry would only repeat it
            raise Refusal("brief-revise-failed") from failure
    if not all(one.title for one in outline.headings):
        await propose(turn, replace(interview, outline=checked(outline)))
    else:
        notes = [Phrase("brief-unchanged")] if outline == old else []
        await _put(turn, replace(interview, outline=checked(outline)), notes)


def changed_by_code(outline: Outline, words: str) -> Outline | None:
    if small := edited(outline, re.sub(r"(?m)^\d{1,2}[.)] (?=[a-zа-я])", "", words)):
        return small
    listing = read_listing(words, expected=True)
    orders = sum(bool(ORDER.match(one.title)) for one in listing.headings)
    if 2 * orders < len(listing.headings):  # else it is a list of wishes
        return Outline(listing.title or outline.title, with_points(listing.headings, outline.headings))
    return None


async def create(turn: Turn, records: Records, interview: Interview) -> Phrase:
    """Makes the approved outline the open document, and ends the interview in the same transaction."""
    outline, style = interview.outline, interview.style or HouseStyle()
    if not (document := as_document(outline, style)):
        raise Refusal("brief-unreadable")
    name = "-".join(re.findall(r"\w+", outline.title.lower()))[:60] or "document"
    made = stamp(turn, "new", outline.title)
    card = await records.documents.add(turn.conversation, f"{name}.md", Imported(document), made)
    await records.documents.set_rules(card, style)
    pairs = zip(document.articles, outline.headings, strict=True)
    points = {section.id: heading.point for section, heading in pairs if heading.point}
    await records.notes.put(
        card, plan.KEY, plan.Plan(interview.brief, interview.facts, interview.unknown, points)
    )
    await make_open(turn, records, card)
    await state.save(turn, records, None)
    return Phrase("brief-created", title=card.title, count=len(document.articles))


async def _put(turn: Turn, interview: Interview, notes: Sequence[Phrase]) -> None:
    style = interview.style
    if interview.stage is Stage.OUTLINE and style and not as_document(interview.outline, style):
        # Under very few or very short chapters, bare numbers read as the chapters' own clauses.
        word = shipped("law", style.language or "en").article_word
        interview = replace(interview, style=replace(style, article_word=word))
    async with turn.commit() as records:
        await state.save(turn, records, interview)
        show(turn, interview, turn.entry.number, *notes)


def _answers(interview: Interview, words: str) -> tuple[list[str], list[str]]:
    if len(words) > LONGEST_BRIEF:
        raise Refusal("brief-too-long", limit=LONGEST_BRIEF)
    return read_answers(interview.questions, words)


def _planner(turn: Turn, interview: Interview) -> Planner:
    style = interview.style or HouseStyle()
    brief = "\n".join((interview.brief or interview.name, *interview.facts))
    return Planner(turn, brief, style.language or "en", style.outline)


def _from_template(interview: Interview) -> Outline:
    """Chapters that the person has listed are kept, each with one section for a start."""
    outline = interview.outline
    listed = dict.fromkeys(replace(one, title=one.title or one.chapter) for one in outline.headings)
    return replace(outline, headings=tuple(listed) or (interview.style or HouseStyle()).outline)
