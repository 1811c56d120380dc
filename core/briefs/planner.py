"""Asks the model for titles and points, a few at a time. Counting, order and numbers are left to code."""

import math
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import TypeVar

from pydantic import model_validator

from core.briefs.brief import Size, size_of
from core.briefs.listing import read_listing, title_and_point
from core.briefs.outline import Outline, key_of, unnumbered, unrepeated, with_points
from core.model.port import PromptMessage, Request
from core.model.prompts import Prompts
from core.model.roles import Agent
from core.model.structured import Form, Malformed, bounded, schema_of, structured
from core.model.window import Window
from core.style.house import Heading
from core.texts import Phrase, Refusal
from core.turn import Turn

prompts = Prompts("core.briefs")

MOST_AT_ONCE, MOST_REVISED, CHAPTER_LENGTH = 20, 30, 6  # sections
_LANGUAGES = {"en": ("English", 70), "ru": ("Russian", 130)}  # with the tokens that a section may take
_CHAPTER = re.compile(r"\b(?:chapter|part|глав\w+) (\d{1,3})\b", re.IGNORECASE)
_RELATIVE = re.compile(
    r"\b(?:add|insert|remove|delete|drop|more|fewer|less|split|merge|добав|удал|убер|ещ[её]|разб|объедин)",
    re.I,
)


class Item(Form):
    title: str = bounded(maxLength=80)
    point: str = bounded(maxLength=200)

    @model_validator(mode="before")
    @classmethod
    def _completed(cls, given: object) -> object:
        """Where the schema is not enforced, a title alone will do."""
        if isinstance(given, str):
            given = dict(zip(("title", "point"), title_and_point(unnumbered(given)), strict=True))
        return {"point": "", "chapter": "", **given} if isinstance(given, dict) else given


class Sections(Form):
    sections: list[Item]


class Whole(Form):
    title: str = bounded(maxLength=120)
    sections: list[Item]


class Placed(Item):
    chapter: str = bounded(maxLength=80)


class Rearranged(Form):
    sections: list[Placed]


F = TypeVar("F", Sections, Whole, Rearranged)


@dataclass(frozen=True)
class Planner:
    """Its methods raise ModelFailure, and Interrupted on `/stop`."""

    turn: Turn
    brief: str
    language: str
    template: Sequence[Heading]

    async def plan(self, size: Size) -> Outline:
        chaptered = size.sections > MOST_AT_ONCE if size.chaptered is None else size.chaptered
        if chaptered:
            count = size.chapters or min(math.ceil((size.sections or 24) / CHAPTER_LENGTH), 25)
            title, found = await self._whole("chapters", count, count)
            spare = [Heading(one.chapter or one.title) for one in self.template]
            found = (found + unrepeated(spare, found))[:count]
            return await self.fill(
                Outline(title, tuple(Heading("", one.point, one.title) for one in found)), size
            )
        count = min(size.sections, MOST_AT_ONCE)
        title, found = await self._whole("sections", count or 6, count or 14)
        if size.sections:
            found += await self._more("this document", size.sections - len(found), found)
            found = (found + unrepeated(self.template, found))[: size.sections]
        return Outline(title, with_points((replace(one, chapter="") for one in found), self.template))

    async def fill(self, outline: Outline, size: Size) -> Outline:
        """Plans, chapter by chapter, those that have no sections yet."""
        taken = [one for one in outline.headings if one.title]
        waiting = [own for _, own in outline.chapters if not own[0].title]
        headings: list[Heading] = []
        for title, own in outline.chapters:
            if not own[0].title:
                waiting.pop(0)
                fixed, free = sum(len(one) for one in waiting if one[1:]), sum(not one[1:] for one in waiting)
                share = math.ceil((size.sections - len(taken) - fixed) / (free + 1)) if size.sections else 4
                place = f'the chapter "{title}" only' + (f" ({own[0].point})" if own[0].point else "")
                found = await self._more(place, len(own) if own[1:] else max(share, 1), taken, title)
                own = [replace(one, chapter=title) for one in found or [replace(own[0], title=title)]]
                taken += own
            headings += own
        return replace(outline, headings=with_points(headings, self.template))

    async def revise(self, outline: Outline, instruction: str) -> Outline:
        """Of a long outline, only the chapter that the instruction names."""
        start, end = 0, len(outline.headings)
        chapters = [own for title, own in outline.chapters if title]
        if end > MOST_REVISED:
            named = {int(number) for number in _CHAPTER.findall(instruction)}
            if len(named) != 1 or not 0 < min(named) <= len(chapters):
                raise Refusal("brief-revise-long", limit=MOST_REVISED)
            start = outline.headings.index(chapters[min(named) - 1][0])
            end = start + len(chapters[min(named) - 1])
        old, size = outline.headings[start:end], size_of(instruction)
        count = 0 if _RELATIVE.search(instruction) else size.sections
        chaptered = bool(chapters) if size.chaptered is None else size.chaptered
        numbers = {own[0].chapter: number for number, own in enumerate(chapters, 1)}
        lines = [
            f"{number}. {one.title}"
            + (f" (chapter {numbers[one.chapter]}: {one.chapter})" if one.chapter else "")
            for number, one in enumerate(old, start + 1)
        ]
        task = prompts(
            "revise",
            outline="\n".join(lines),
            instruction=instruction[:1000],
            chapters=' A "chapter" is the title of its chapter.' if chaptered else "",
            language=_LANGUAGES[self.language][0],
        )
        limits = (count or 1, count or len(old) + 6)
        answer = await (
            self._ask(Rearranged, task, *limits) if chaptered else self._ask(Sections, task, *limits)
        )
        points = {key_of(one.title): one.point for one in old}
        new = [
            replace(one, point=points.get(key_of(one.title)) or one.point)
            for one in _headings(answer.sections)[: limits[1]]
        ]
        if not new:
            raise Malformed(None)
        order = list(dict.fromkeys(one.chapter for one in new))
        new.sort(key=lambda one: order.index(one.chapter))
        return replace(outline, headings=(*outline.headings[:start], *new, *outline.headings[end:]))

    async def _whole(self, units: str, least: int, most: int) -> tuple[str, list[Heading]]:
        count = str(most) if least == most else f"{least} to {most}"
        task = prompts("whole", count=count, units=units, language=_LANGUAGES[self.language][0])
        answer = await self._ask(Whole, task, least, most)
        # A small model that has run out of sections gives the document's title as one more.
        if not (found := unrepeated(_headings(answer.sections), [Heading(answer.title)])[:most]):
            raise Malformed(None)
        return unnumbered(answer.title), found

    async def _more(
        self, place: str, count: int, taken: Sequence[Heading], chapter: str = ""
    ) -> list[Heading]:
        """Up to `count` new sections. A model that only repeats itself is not asked for ever."""
        found: list[Heading] = []
        for _ in range(1 + math.ceil(count / MOST_AT_ONCE)):
            if (wanted := min(count - len(found), MOST_AT_ONCE)) <= 0:
                break
            known = [*taken, *found]
            titles = "; ".join(one.title for one in known[-30:]) or "nothing yet"
            task = prompts(
                "more", taken=titles, count=wanted, place=place, language=_LANGUAGES[self.language][0]
            )
            answer = await self._ask(Sections, task, wanted, wanted, chapter)
            if not (new := unrepeated(_headings(answer.sections), known)[:wanted]):
                break
            found += new
        return found

    async def _ask(self, form: type[F], task: str, least: int, most: int, chapter: str = "") -> F:
        schema = schema_of(form)
        schema["properties"]["sections"] |= {"minItems": least, "maxItems": most}

        def compose(window: Window) -> Request:
            guide = window.clip(", ".join(one.title for one in self.template), window.size // 16)
            opening = prompts("brief", guide=guide, brief=window.clip(self.brief, window.size // 6))
            messages = [
                PromptMessage("system", prompts("system")),
                PromptMessage("user", f"{opening}\n\n{window.clip(task, window.size // 5)}"),
            ]
            return Request(
                messages, min(100 + most * _LANGUAGES[self.language][1], window.size // 2), 0.3, schema
            )

        doing = Phrase("brief-planning-chapter", title=chapter) if chapter else Phrase("brief-planning")
        try:
            return await structured(
                partial(self.turn.ask, agent=Agent.PLANNER, doing=doing, show=None), compose, form
            )
        except Malformed as failure:
            listing = read_listing(failure.prose.text if failure.prose else "")
            items = [asdict(one) | {"title": one.title or one.chapter} for one in listing.headings]
            if not items:
                raise
            return form.model_validate({"title": listing.title, "sections": items})


def _headings(items: Sequence[Item]) -> list[Heading]:
    def heading(item: Item) -> Heading:
        title, point = unnumbered(item.title[:200]), " ".join(item.point.split())[:300]
        chapter = unnumbered(item.chapter[:200]) if isinstance(item, Placed) else ""
        return Heading(title, "" if key_of(point) == key_of(title) else point, chapter)

    return unrepeated(map(heading, items))
